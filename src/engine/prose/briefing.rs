//! How a battle stands, and what a player should know before he gives an order.

use super::{
    capitalised,
    captions::Subject,
    names,
    words::{counted, listed, number_of, those_that_hold},
};
use crate::engine::{
    rules::{RuleSet, State, brigades::Allowance},
    scenario::{Army, PieceId},
    umpire::{Piece, Threat, UnusedChance, View, WholeOdds},
};

/// More units than this are counted, and not named.
const MOST_NAMED: usize = 3;

/// Such as "2 points, 1 unit lost". A battle in which nothing scores goes by its losses.
pub fn score(view: View, army: Army) -> String {
    let lost = view
        .roll()
        .filter(|it| it.army == army && it.leads.is_none() && it.condition.state == State::Eliminated)
        .count();
    let has_points = !view.setting().objectives.is_empty() || view.setting().rule_set == RuleSet::Brigades;
    those_that_hold([
        (has_points, counted(view.score()[army], "point")),
        (lost > 0 || !has_points, format!("{lost} lost")),
    ])
    .join(", ")
}

pub fn how_it_is_won(view: View) -> String {
    super::words_for(view.setting().rule_set).winning(view).join(" ")
}

/// A warning for an army that is near to being beaten by its losses. Only its own seat knows how near.
pub fn near_to_breaking(view: View, army: Army) -> Option<String> {
    const NEAR: usize = 2;
    let (lost, breaking_point) = view.infantry_losses(army);
    let left = breaking_point.saturating_sub(lost);
    let applies = view.setting().rule_set == RuleSet::Blocks && view.seat().is_privy_to(army) && lost > 0;
    (applies && (1..=NEAR).contains(&left) && view.progress().outcome.is_none())
        .then(|| format!("Beaten if it loses {left} more infantry"))
}

/// What an army has on the table.
pub fn strength(view: View, army: Army) -> String {
    let stands: u32 = view.units_of(army).map(|it| u32::from(it.condition.stands)).sum();
    let units = counted(view.units_of(army).count() as u64, "unit");
    if stands > 0 { format!("{units}, of {stands} stands") } else { units }
}

/// A line for each turn on which that army has units still to come.
pub fn arrivals(view: View, army: Army) -> Vec<String> {
    let mut turns: Vec<_> = view
        .setting()
        .arrivals
        .iter()
        .filter(|&&(own, turn)| own == army && turn > view.progress().turn)
        .map(|&(_, turn)| turn)
        .collect();
    turns.sort_unstable();
    let line = |same: &[u16]| {
        let known = view.roll().filter(|it| it.army == army && it.leads.is_none() && it.due == Some(same[0]));
        let names: Vec<_> = known.map(|it| names::piece(view, it.id)).collect();
        format!("Turn {}: {}", same[0], if names.is_empty() { number_of(same.len(), "unit") } else { listed(&names) })
    };
    turns.chunk_by(u16::eq).map(line).collect()
}

/// What an army's maneuver rolls have allowed it, in a sentence.
pub fn maneuver_rolls(view: View, army: Army) -> String {
    let count =
        |allowance| view.units_of(army).filter(|it| !it.is_battery() && it.condition.allowance == allowance).count();
    let kinds = [
        (Allowance::Full, "may move in full"),
        (Allowance::Half, "may move half as far"),
        (Allowance::Nothing, "may not move"),
    ];
    let parts = those_that_hold(kinds.map(|(allowance, words)| {
        (count(allowance) > 0, format!("{} {words}", counted(count(allowance) as u64, "brigade")))
    }));
    if parts.is_empty() { String::new() } else { format!("By their rolls, {}.", listed(&parts)) }
}

pub fn unused_chance(view: View, chance: UnusedChance) -> String {
    let (deed, other) = match chance {
        UnusedChance::Attack { target, .. } => ("attack", target),
        UnusedChance::Bombard { target, .. } => ("bombard", target),
        UnusedChance::Unpack { spent, .. } => ("unpack, to rally", spent),
    };
    capitalised(&format!("{} could {deed} {}.", Subject::of(view, chance.piece()).name, Subject::of(view, other).name))
}

/// Empty if there are none.
pub fn threats(view: View, threats: &[(Piece, Threat)]) -> String {
    let part = |(kind, words): (Threat, &str)| {
        let pieces: Vec<_> = threats.iter().filter(|it| it.1 == kind).map(|it| it.0.id).collect();
        (!pieces.is_empty(), format!("{words} {}.", some_units(view, &pieces)))
    };
    those_that_hold([(Threat::Fire, "Open to fire from"), (Threat::Attack, "Within reach of")].map(part)).join(" ")
}

/// None unless others are in that melee already. All who attack one brigade share the die of the largest.
pub fn joint_attack(view: View, [attacker, defender]: [Piece; 2]) -> Option<String> {
    let others = view.progress().contacts.iter().filter(|it| it.defender == defender.id && it.attacker != attacker.id);
    let others: Vec<_> = others.map(|it| it.attacker).collect();
    (!others.is_empty()).then(|| format!("With {}. The largest sets these:", some_units(view, &others)))
}

/// What these odds count beyond the two who fight.
pub fn counted_in(view: View, whole: &WholeOdds) -> String {
    let parts = [(&whole.joining, "The odds include"), (&whole.firing, "The odds include the fire of")];
    those_that_hold(parts.map(|(pieces, words)| (!pieces.is_empty(), format!("{words} {}.", some_units(view, pieces)))))
        .join(" ")
}

fn some_units(view: View, pieces: &[PieceId]) -> String {
    let is_blank = |&piece: &PieceId| view.piece(piece).is_none_or(|it| it.is_blank());
    if pieces.len() > MOST_NAMED {
        return number_of(pieces.len(), "unit");
    }
    let (named, blanks) = (pieces.iter().filter(|it| !is_blank(it)), pieces.iter().filter(|it| is_blank(it)).count());
    listed(
        &named
            .map(|&it| Subject::of(view, it).name)
            .chain((blanks > 0).then(|| number_of(blanks, "blank block")))
            .collect::<Vec<_>>(),
    )
}
