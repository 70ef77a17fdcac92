//! The ways on from the film of a rule that a friend has sent: to play it, and to change it.

use bevy::prelude::*;

use super::{Seeds, Start, lab, player, player::TryRule};
use crate::{
    engine::{
        bot::Skill,
        ron::Faults,
        rules::{HouseRule, RuleSet, Switch},
        save::{Document, locate},
        scenario::{Army, Overrides},
        umpire::Seating,
    },
    ui::Notices,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, act);
}

fn act(
    mut commands: Commands,
    mut requests: MessageReader<TryRule>,
    mut seeds: ResMut<Seeds>,
    mut notices: ResMut<Notices>,
) {
    match requests.read().last() {
        Some(TryRule::Play(rule)) => match game_with(rule, &mut seeds) {
            Ok(start) => {
                commands.queue(player::leave);
                commands.queue(start);
            }
            Err(faults) => notices.tell("That cannot be played", faults),
        },
        Some(TryRule::Change(rule)) => {
            commands.queue(player::leave);
            commands.queue(lab::open_rule(rule.clone()));
        }
        None => {}
    }
}

/// The guided battle of its rule set, against the computer, since the reader may never have played.
fn game_with(rule: &Switch, seeds: &mut Seeds) -> Result<Start, Faults> {
    let name = match rule.rule().and_then(HouseRule::rule_set) {
        Some(RuleSet::Brigades) => "first-brigades",
        _ => "first-battle",
    };
    let battle = Document::read(locate(name.as_ref())?, &Overrides { with: vec![rule.clone()], without: Vec::new() })?;
    Ok(Start::new(battle, None, seeds, Seating::TakingTurns)?.against(Some(Army::Second), Skill::Quick))
}
