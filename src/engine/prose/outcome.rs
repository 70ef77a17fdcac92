//! Who won a battle, and why.

use super::blocks::breaking_point;
use crate::engine::{
    scenario::Army,
    umpire::{Outcome, Reason, View},
};

pub fn headline(view: View, outcome: &Outcome) -> String {
    outcome
        .winner
        .map_or_else(|| "A drawn battle".to_owned(), |army| format!("{} victory", view.setting().armies[army].name))
}

pub fn reason(view: View, outcome: &Outcome) -> String {
    let name = |army: Army| &view.setting().armies[army].name;
    let loser = outcome.winner.map_or(Army::Second, Army::enemy);
    let [first, second] = Army::BOTH.map(|army| format!("{} {}", name(army), outcome.points[army]));
    let needs = Army::BOTH.into_iter().filter_map(|army| {
        view.setting().armies[army].wins_with.map(|needed| format!(" The {} army needed {needed}.", name(army)))
    });
    let points = format!("Objective points: {first}, {second}.{}", needs.collect::<String>());
    match outcome.reason {
        Reason::Conceded => format!("The {} army gave up the field.", name(loser)),
        Reason::BaggageTaken => format!("The {} army's baggage was taken.", name(loser)),
        Reason::InfantryBroken => {
            format!("The {} army lost at least {}.", name(loser), breaking_point(view.rules(), "its"))
        }
        Reason::Objectives => format!("The last turn is over. {points}"),
        Reason::Score => format!("The last turn is over. Points for objectives and losses: {first}, {second}."),
        Reason::BothQualified => format!("Both armies were beaten in the same turn. {points}"),
    }
}
