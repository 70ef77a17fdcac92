//! The scenario's advice for new players, each piece of it at its own moment.

use bevy::prelude::*;

use super::{hand::Hand, session::Session};
use crate::{
    engine::{
        rules::RuleSet,
        scenario::{Army, Cue},
        umpire::{Discovery, Event, Order},
    },
    render::table::{Phase, Stage},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, listen.in_set(Phase::Aim).run_if(resource_exists::<Session>));
}

#[derive(Resource, Default)]
pub struct Hints {
    /// Both players may be new, so each hears each cue once while moving. In a combat, both do.
    heard: Vec<(Option<Army>, Cue)>,
    showing: Option<(Option<Army>, String)>,
    /// The hint came up during the animation that is still playing, so it has not been read yet.
    fresh: bool,
}

impl Hints {
    pub fn showing(&self) -> Option<&str> {
        self.showing.as_ref().map(|(_, text)| text.as_str())
    }

    pub fn dismiss(&mut self) {
        self.showing = None;
    }
}

fn cue_of(event: &Event) -> Option<Cue> {
    match *event {
        Event::Discovered { how: Discovery::Scouted, .. } => Some(Cue::Scouted),
        Event::Discovered { how: Discovery::Blundered, .. } => Some(Cue::Blundered),
        Event::Contacted(contact) if !contact.under_way => Some(Cue::Attacked),
        Event::CombatOpened { .. } => Some(Cue::Combat),
        Event::FireOpened(_) => Some(Cue::Fire),
        _ => None,
    }
}

fn listen(mut hints: ResMut<Hints>, mut stage: Single<&mut Stage>, hand: Res<Hand>, session: Res<Session>) {
    let shown = stage.bypass_change_detection().take_shown();
    let view = stage.view();
    let seat = view.progress().cup.drawn.map(|chit| chit.army(view.setting()));
    // Advice on a melee must outlast it, since nothing waits for the players then.
    let lingers =
        |told: &Option<Army>| told.is_none() && view.setting().rule_set == RuleSet::Brigades && hand.pieces.is_empty();
    hints.showing.take_if(|(told, _)| *told != seat && !lingers(told));
    let deciding = session.is_live(&stage) && stage.is_still() && view.progress().cup.drawn.is_some();
    let has_moved = hand.single().is_some_and(|piece| matches!(session.last_move_of(piece), Some(Order::Move(_))));
    let moments = [(true, Cue::Turn(view.progress().turn)), (hand.is_aiming(), Cue::Selected), (has_moved, Cue::Moved)];
    let moments = moments.into_iter().filter(|&(holds, _)| holds && deciding).map(|(_, cue)| cue);
    // A recap shows the enemy's doings, which are no cue for advice.
    let happenings = shown.iter().filter(|_| !session.offers_recap()).filter_map(cue_of);
    for cue in happenings.chain(moments) {
        let hint = view.setting().hints.iter().find(|hint| hint.when == cue);
        if let Some(hint) =
            hint.filter(|_| (!hints.fresh || cue == Cue::Attacked) && !hints.heard.contains(&(seat, cue)))
        {
            hints.heard.push((seat, cue));
            (hints.showing, hints.fresh) = (Some((seat, hint.text.clone())), true);
        }
    }
    hints.fresh &= !stage.is_still();
}
