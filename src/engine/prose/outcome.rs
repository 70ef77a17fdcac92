//! How a battle is won, and why it was.

use super::counted;
use crate::engine::{
    rules::{RuleSet, brigades::Score},
    scenario::Army,
    umpire::{Outcome, Reason, View},
};

pub fn headline(table: View, outcome: &Outcome) -> String {
    outcome
        .winner
        .map_or_else(|| "A drawn battle".to_owned(), |army| format!("{} victory", table.setting().armies[army].name))
}

pub fn reason(table: View, outcome: &Outcome) -> String {
    let name = |army: Army| &table.setting().armies[army].name;
    let loser = outcome.winner.map_or(Army::Second, Army::enemy);
    let [first, second] = Army::BOTH.map(|army| format!("{} {}", name(army), outcome.points[army]));
    let needs = Army::BOTH.into_iter().filter_map(|army| {
        table.setting().armies[army].wins_with.map(|needed| format!(" The {} army needed {needed}.", name(army)))
    });
    let points = format!("Objective points: {first}, {second}.{}", needs.collect::<String>());
    match outcome.reason {
        Reason::Conceded => format!("The {} army gave up the field.", name(loser)),
        Reason::BaggageTaken => format!("The {} army's baggage was taken.", name(loser)),
        Reason::InfantryBroken => format!("The {} army lost half or more of its infantry.", name(loser)),
        Reason::Objectives => format!("The last turn is over. {points}"),
        Reason::Score => format!("The last turn is over. Points for objectives and losses: {first}, {second}."),
        Reason::BothQualified => format!("Both armies were beaten in the same turn. {points}"),
    }
}

/// How the battle is won: by objectives, and then outright.
pub fn aims(table: View) -> [String; 2] {
    let setting = table.setting();
    if setting.rule_set == RuleSet::Brigades {
        let Score { worn, spent, destroyed, battery } = table.rules().brigades.score;
        let losses = format!(
            "Flags score, and each enemy worn {worn}, spent {spent}, destroyed {destroyed}, battery wrecked {battery}."
        );
        return [format!("Most points after turn {} wins.", setting.turns), losses];
    }
    let target =
        Army::BOTH.into_iter().find_map(|army| Some((&setting.armies[army].name, setting.armies[army].wins_with?)));
    let objectives = match target {
        _ if setting.objectives.is_empty() => format!("After turn {} it is a draw.", setting.turns),
        Some((name, needed)) => {
            format!("{name} must hold flags worth {} after turn {}.", counted(needed, "point"), setting.turns)
        }
        None => format!("Most objective points after turn {} wins.", setting.turns),
    };
    [objectives, "Or kill half their infantry, or take their unpacked baggage.".to_owned()]
}
