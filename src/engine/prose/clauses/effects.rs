//! What a clause does, in words: in its own sentence, and where it has acted.

use super::figures;
use crate::engine::{
    prose::{
        captions::Subject,
        words::{capitalised, listed, multiple, number_of, signed},
    },
    rules::clause::{Clause, CombatResult, Effect, Keep, NewState, When},
    umpire::{RuleUse, View},
};

/// What an effect has a unit do. It starts with a verb as it is after "they".
pub(super) fn predicate_of(effect: &Effect, when: When, has_happened: bool) -> String {
    let dice = |count: u8| number_of(count.into(), "die").replace("dies", "dice");
    match *effect {
        Effect::Roll(amount) if when == When::Maneuver => format!("take {} on the maneuver roll", signed(amount)),
        Effect::Roll(amount) => format!("roll at {}", signed(amount)),
        Effect::Dice(count) => format!("roll {}", dice(count.clamp(1, 12))),
        Effect::MoreDice(more) => {
            format!("roll {} {}", dice(more.unsigned_abs()), if more < 0 { "fewer" } else { "more" })
        }
        Effect::RerollMisses => "roll each miss again".to_owned(),
        Effect::Reroll(1) => "roll one miss again".to_owned(),
        Effect::Reroll(most) => format!("roll up to {most} misses again"),
        Effect::RollTwice(keep) => {
            let what = match keep {
                Keep::Average => "average",
                Keep::Higher => "higher",
                Keep::Lower => "lower",
            };
            format!(
                "take the {what} of two D10s{}",
                if when == When::Maneuver && !has_happened { " for the maneuver roll" } else { "" }
            )
        }
        Effect::FireTimes(factor) => format!("give {} fire", multiple(factor)),
        Effect::MostHits(0) => "score no hits".to_owned(),
        Effect::MostHits(most) => format!("score no more than {} at once", number_of(most.into(), "hit")),
        Effect::IgnoreHits(count) if has_happened => format!("ignore {}", if count == 1 { "a hit" } else { "hits" }),
        Effect::IgnoreHits(count) => format!(
            "ignore {}{}",
            number_of(count.into(), "hit"),
            if when == When::Fight { " in each combat" } else { "" }
        ),
        Effect::CountsAs(quality) => format!("count as {}", quality.name()),
        Effect::NoFlanks => "have no flanks".to_owned(),
        Effect::Instead(from, to) if has_happened => format!("{} instead of {}", result(to)[0], result(from)[2]),
        Effect::Instead(from, to) => format!("{} when it would {}", result(to)[0], result(from)[1]),
        Effect::Change(_) => "use other figures".to_owned(),
        Effect::Forbid if has_happened => "stay in disorder".to_owned(),
        Effect::Forbid => "are forbidden".to_owned(),
        Effect::Allow => "are allowed to act".to_owned(),
        Effect::Become(NewState::Fresh) => "become fresh".to_owned(),
        Effect::Become(NewState::Spent) => "become spent".to_owned(),
        Effect::Become(NewState::Disordered) => "fall into disorder".to_owned(),
        Effect::Retreat(distance) => format!("fall back {distance}"),
        Effect::Lose(stands) => format!("lose {}", number_of(stands.into(), "stand")),
        Effect::Tag(ref tag) => format!("gain the tag “{tag}”"),
        Effect::Untag(ref tag) => format!("lose the tag “{tag}”"),
        Effect::LeaderFalls => "lose an attached leader".to_owned(),
        Effect::Foe(ref effect) => predicate_of(effect, when, has_happened),
    }
}

/// As a deed, after "would", and after "instead of".
fn result(result: CombatResult) -> [&'static str; 3] {
    match result {
        CombatResult::Spent => ["are only spent", "become spent", "becoming spent"],
        CombatResult::Disordered => ["are disordered", "be disordered", "being disordered"],
        CombatResult::Holds => ["hold on", "hold on", "holding on"],
        CombatResult::Retreat => ["retreat", "retreat", "retreating"],
        CombatResult::Eliminated => ["are eliminated", "be eliminated", "being eliminated"],
    }
}

/// What a menu calls an effect.
pub fn effect_label(effect: &Effect, when: When) -> String {
    let said = Subject { name: String::new(), plural: false }.agree(&predicate_of(effect, when, false));
    match effect {
        Effect::Forbid => "May not".to_owned(),
        Effect::Allow => "May, whatever its arm or state".to_owned(),
        Effect::Foe(_) => format!("Its foe {said}"),
        _ => capitalised(&said),
    }
}

/// What a clause has just done, as a sentence that does not name the rule.
pub fn rule_use(view: View, applied: &RuleUse) -> String {
    let unit = Subject::of(view, applied.piece);
    let has_stands = view.piece(applied.piece).is_some_and(|it| it.condition.has_stands());
    let said = match &applied.effect {
        None => unit.does(&format!("roll a {} for it", applied.dice.first().unwrap_or(&0))).replace(" a 8", " an 8"),
        Some(Effect::Change(patch)) => format!("for {}, {}", unit.name, listed(&figures::statements(patch))),
        Some(Effect::IgnoreHits(_)) if has_stands => unit.does("ignore a loss"),
        Some(effect) => unit.does(&predicate_of(effect, When::Fight, true)),
    };
    capitalised(&format!("{said}."))
}

/// For a card of odds, which has named the unit already.
pub fn brief_effect(clause: &Clause, effect: &Effect, when: When) -> String {
    let said = match effect {
        Effect::Change(patch) => listed(&figures::statements(patch)),
        _ => Subject { name: String::new(), plural: false }.agree(&predicate_of(
            effect,
            when,
            matches!(effect, Effect::Instead(..)),
        )),
    };
    clause.unit.hits.map_or(said.clone(), |least| format!("{said}, at {least} hits"))
}
