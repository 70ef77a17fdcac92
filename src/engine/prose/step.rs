//! A step of a script, as its author's list has it.

use super::counted;
use crate::engine::scenario::{Choice, Scenario, Step};

pub fn step(lesson: &Scenario, step: &Step) -> String {
    let named = |key: &str| {
        let units = lesson.armies.iter().flat_map(|army| &army.units).map(|unit| (&unit.id, &unit.name));
        let commands = lesson.armies.iter().flat_map(|army| &army.commands).map(|command| (&command.id, &command.name));
        units.chain(commands).find(|(id, _)| *id == key).and_then(|(_, name)| name.clone()).unwrap_or(key.to_owned())
    };
    match step {
        Step::Dice(_) => "The next dice".to_owned(),
        Step::Move { unit, .. } => format!("Move {}", named(unit)),
        Step::Attack { unit, target } => format!("Attack: {} on {}", named(unit), named(target)),
        Step::Support { unit, friend } => format!("Support: {} behind {}", named(unit), named(friend)),
        Step::Fight { unit, rounds: None } => format!("Fight it out: {}", named(unit)),
        Step::Fight { unit, rounds: Some(rounds) } => {
            format!("Fight {}: {}", counted(*rounds, "round"), named(unit))
        }
        Step::Shoot { unit, target } => format!("Fire: {} at {}", named(unit), named(target)),
        Step::BreakOff { unit } => format!("Break off: {}", named(unit)),
        Step::Entrench { unit } => format!("Entrench: {}", named(unit)),
        Step::Maneuver { unit } => format!("Maneuver roll: {}", named(unit)),
        Step::Rally { unit } => format!("Rally {}", named(unit)),
        Step::Form { unit, formation } => format!("{formation:?}: {}", named(unit)),
        Step::Overrule { unit, .. } => format!("Overrule: {}", named(unit)),
        Step::TurnWorks { facing, .. } => format!("Turn the works to {:.0}°", facing.degrees()),
        Step::Choose(Choice::Unit(unit)) => format!("Choose {}", named(unit)),
        Step::Choose(Choice::Recoil) => "Recoil".to_owned(),
        Step::Choose(Choice::PressOn) => "Press on".to_owned(),
        Step::Choose(Choice::Roll) => "Roll for the trail".to_owned(),
        Step::Choose(Choice::Link) => "Link the towns".to_owned(),
        Step::Choose(Choice::Support) => "Send in support".to_owned(),
        Step::Choose(Choice::Breakthrough) => "Break through".to_owned(),
        Step::Choose(Choice::Decline) => "Stay back".to_owned(),
        Step::Turn(turn) => format!("Turn {turn}"),
        Step::EndTurn => "End the turn".to_owned(),
        Step::Concede(army) => format!("{army} concedes"),
        Step::With(rule) => format!("With {}", rule.name()),
        Step::Without(rule) => format!("Without {}", rule.name()),
        Step::Marker { id, number } => format!("Put number {number} under {id}"),
        Step::Chapter(text) | Step::Card { title: text, .. } | Step::Say(text) | Step::Speak { text, .. } => {
            text.clone()
        }
        Step::Rewind => "Rewind to the chapter's start".to_owned(),
        Step::Pause(seconds) => format!("Pause for {seconds} s"),
        Step::At(second) => format!("At {second} s"),
        Step::Look { width, .. } => format!("Camera: {width} wide"),
        Step::Arrow { .. } => "Chalk an arrow".to_owned(),
        Step::Ring { .. } => "Chalk a ring".to_owned(),
        Step::Compare(rule) => format!("Compare {}", rule.name()),
        Step::ShowAs(army) => format!("Show what {army} knows"),
        Step::ShowAll => "Show all".to_owned(),
    }
}
