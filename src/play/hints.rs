//! The scenario's advice for new players, each piece of it at its own moment.

use bevy::prelude::*;

use super::hand::Hand;
use crate::{
    scenario::Cue,
    table::{Phase, Stage},
    umpire::{Discovery, Event, Manner},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, listen.in_set(Phase::Aim));
}

#[derive(Resource, Default)]
pub struct Hints {
    /// Each cue counts only the first time.
    heard: Vec<Cue>,
    waiting: Vec<Cue>,
    showing: Option<String>,
}

impl Hints {
    pub fn from_turn(turn: u16) -> Self {
        Self { waiting: vec![Cue::Turn(turn)], ..default() }
    }

    pub fn showing(&self) -> Option<&str> {
        self.showing.as_deref()
    }

    pub fn dismiss(&mut self) {
        self.showing = None;
    }
}

fn cue_of(event: &Event) -> Option<Cue> {
    match *event {
        Event::TurnBegan { turn } => Some(Cue::Turn(turn)),
        Event::Moved { manner: Manner::March, .. } => Some(Cue::Moved),
        Event::Discovered { how: Discovery::Scouted, .. } => Some(Cue::Scouted),
        Event::Discovered { how: Discovery::Blundered, .. } => Some(Cue::Blundered),
        Event::Contacted(_) => Some(Cue::Attacked),
        Event::CombatOpened { .. } => Some(Cue::Combat),
        _ => None,
    }
}

fn listen(mut hints: ResMut<Hints>, mut stage: ResMut<Stage>, hand: Res<Hand>) {
    let shown = stage.bypass_change_detection().take_shown();
    let waiting = std::mem::take(&mut hints.waiting);
    for cue in
        waiting.into_iter().chain(hand.is_aiming().then_some(Cue::Selected)).chain(shown.iter().filter_map(cue_of))
    {
        if !hints.heard.contains(&cue) {
            hints.heard.push(cue);
            let hint = stage.view().setting().hints.iter().find(|hint| hint.when == cue);
            // Advice for one turn is stale in the next.
            let stale = matches!(cue, Cue::Turn(_));
            hints.showing = hint.map(|hint| hint.text.clone()).or(hints.showing.take().filter(|_| !stale));
        }
    }
}
