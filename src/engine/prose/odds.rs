//! Odds in words, for the cards, the films and `vedette odds`.

use super::{
    blocks::rounds::resilience,
    clauses::brief_effect,
    names,
    words::{capitalised, counted, dice, signed, those_that_hold},
};
use crate::engine::{
    rules::{
        Fortification, Modifier, Side,
        brigades::Firing,
        clause::{Effect, Effects, When},
    },
    scenario::Army,
    umpire::{Fight, Forecast, Piece, Uncounted, View},
};

/// The ways that a fight or a volley can end.
#[derive(Clone, Debug, PartialEq)]
pub struct Chances {
    pub heading: &'static str,
    /// They add up to 1. Each has the army that it favours, if any.
    pub shares: Vec<(String, Option<Army>, f64)>,
    pub uncounted: Vec<Uncounted>,
}

/// How one side fights.
pub struct SideOfAFight {
    /// What it rolls, such as "3 dice, hitting on 4+". None for a target that cannot reply.
    pub roll: Option<String>,
    pub modifiers: Vec<Modifier>,
    /// What softens or sharpens the harm to it: each cause, and its effect.
    pub defences: Vec<(String, String)>,
}

impl Chances {
    pub fn of(view: View, forecast: &Forecast) -> Self {
        let (Forecast { pieces, odds, .. }, fires) = (forecast, forecast.fight.is_a_bombardment());
        let [attacker, defender] = Side::BOTH.map(|side| {
            let name =
                if fires { ["Driven off", "Stays"][side].to_owned() } else { names::piece(view, pieces[side].id) };
            (name, Some(pieces[side].army), odds.holds[side])
        });
        let neither = (odds.neither >= 0.0005).then(|| ("Neither".to_owned(), None, odds.neither));
        Self {
            heading: if fires { "The odds" } else { "Odds to hold the spot" },
            shares: [Some(attacker), neither, Some(defender)].into_iter().flatten().collect(),
            uncounted: forecast.uncounted.clone(),
        }
    }

    pub fn of_volley(view: View, [chief, target]: [Piece; 2], firing: &Firing) -> Self {
        let mut chances = [0.0; 3];
        for (effect, chance) in firing.odds() {
            chances[if effect.stands > 0 { 0 } else { 2 - usize::from(effect.disorders) }] += chance;
        }
        let shaken = if target.is_battery() { "Silenced" } else { "Disorder" };
        let shares = vec![
            ("Losses".to_owned(), Some(chief.army), chances[0]),
            (shaken.to_owned(), None, chances[1]),
            ("No effect".to_owned(), Some(target.army), chances[2]),
        ];
        Self { heading: "The odds", shares, uncounted: view.uncounted_in_fire(chief, target) }
    }
}

impl SideOfAFight {
    pub fn of(fight: &Fight, side: Side) -> Self {
        match fight {
            Fight::Blocks(fight) => {
                let [own, others] = [side, side.other()].map(|side| fight.dice(side));
                let defences = if others > 0 {
                    resilience(&fight.matchup.fighters[side], &fight.figures[side])
                } else {
                    Vec::new()
                };
                Self {
                    roll: (own > 0).then(|| format!("{}, hitting on {}+", dice(own), fight.hits_on(side))),
                    modifiers: fight.modifiers(side),
                    defences: [defences, clauses_in_force(fight.effects(side), When::Fight)].concat(),
                }
            }
            Fight::Melee(melee) => {
                let modifiers = melee.modifiers(side);
                let shelter = melee.position().shelter.filter(|_| side == Side::Defender);
                let total = i8::try_from(Modifier::total(0, &modifiers))
                    .map_or(String::new(), |total| format!(" {}", signed(total)));
                Self {
                    roll: Some(format!("a D10{total}")),
                    modifiers,
                    defences: shelter
                        .and_then(|it| saves(it.kind, melee.saves(), it.ignores_retreat))
                        .into_iter()
                        .chain(clauses_in_force(&melee.roller(side).effects, When::Fight))
                        .collect(),
                }
            }
        }
    }
}

/// Each effect that is not a modifier: its rule's name, and what it does.
fn clauses_in_force(effects: &Effects, when: When) -> Vec<(String, String)> {
    let all = effects
        .after_hits(u8::MAX)
        .into_iter()
        .filter(|(_, effect)| !matches!(effect, Effect::Roll(_) | Effect::Allow | Effect::Forbid));
    all.map(|(clause, effect)| (clause.name.to_string(), brief_effect(clause, effect, when))).collect()
}

/// What a fortification will do for a brigade, if anything: its name, and its effect.
fn saves(kind: Fortification, stands: u8, stands_firm: bool) -> Option<(String, String)> {
    let effects = those_that_hold([
        (stands > 0, format!("saves {}", counted(stands, "stand"))),
        (stands_firm, "no retreat".to_owned()),
    ]);
    (!effects.is_empty()).then(|| (capitalised(kind.name()), effects.join(", ")))
}

/// What some odds leave out, as a sentence and in a few words.
pub fn uncounted(what: Uncounted) -> [&'static str; 2] {
    match what {
        Uncounted::BlankBlock => ["A blank block is counted as fresh Regular infantry.", "Blank block not counted"],
        Uncounted::TargetsGround => {
            ["Unscouted ground is not counted, and may shelter the target.", "Unscouted ground not counted"]
        }
        Uncounted::GroundOnTheWay => ["Unscouted ground on the way is not counted.", "Unscouted ground not counted"],
        Uncounted::GroundBehind => {
            ["Unscouted ground is not counted, and may bar a retreat.", "Unscouted ground not counted"]
        }
        Uncounted::AfterEffects => ["House rules that act afterwards are not counted.", "After-effects not counted"],
        Uncounted::OtherAttackers => {
            ["The other attackers fight in their turn, and are not counted.", "Other attackers not counted"]
        }
    }
}

/// All but modifiers that bears on a volley: each cause, and its effect.
pub fn defences_under_fire(firing: &Firing) -> Vec<(String, String)> {
    let shelter = firing.volley.shelter.and_then(|it| saves(it.kind, it.hits_ignored, false));
    shelter.into_iter().chain(firing.effects.iter().flat_map(|effects| clauses_in_force(effects, When::Fire))).collect()
}
