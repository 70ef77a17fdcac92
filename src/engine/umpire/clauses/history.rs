//! What each piece has done so far, for the clauses that ask. Both armies have seen all of it.

use bevy::ecs::prelude::*;

use crate::engine::{
    rules::{Side, clause::When},
    scenario::PieceId,
    umpire::{
        Event, Manner, Piece, View,
        components::{Expected, Index},
        progress::Progress,
    },
};

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct History {
    /// In this turn.
    pub has_moved: bool,
    /// How many combats it has begun.
    fights: u8,
    /// A bit for each other moment that it has met.
    met: u16,
}

impl View<'_> {
    pub fn has_met(self, piece: Piece, when: When) -> bool {
        let history = self.history(piece);
        let is_marked = |when: When| history.met >> when as u8 & 1 == 1;
        piece.condition.seasoned
            || match when {
                When::Fight | When::AfterFight => history.fights > 0,
                When::AfterMove => is_marked(When::Move),
                When::AfterFire => is_marked(When::Fire),
                _ => is_marked(when),
            }
    }

    /// Whether the combat that a piece is in, or is about to be, is its first.
    pub fn is_its_first_fight(self, piece: Piece, has_fought: bool) -> bool {
        !piece.condition.seasoned && self.history(piece).fights <= u8::from(has_fought)
    }
}

/// It must come before the event has changed the contacts.
pub fn remember(world: &mut World, event: &Event) {
    let meet = |world: &mut World, piece, when: When| change(world, piece, |it| it.met |= 1 << when as u8);
    let fight = |world: &mut World, piece| change(world, piece, |it| it.fights = it.fights.saturating_add(1));
    match *event {
        Event::Moved { piece, manner: Manner::March | Manner::Attack, .. } => {
            change(world, piece, |it| (it.has_moved, it.met) = (true, it.met | 1 << When::Move as u8));
        }
        Event::Contacted(contact) if !contact.under_way => meet(world, contact.attacker, When::Attack),
        Event::Rallied { piece } => meet(world, piece, When::Rally),
        Event::Entrenched { piece } => meet(world, piece, When::Entrench),
        Event::Maneuvered { piece, result, .. } => {
            meet(world, piece, When::Maneuver);
            let was_disordered = View::of(world).piece(piece).is_some_and(|it| it.condition.disordered);
            (was_disordered && !result.disordered).then(|| meet(world, piece, When::Rally));
        }
        Event::RoundRolled { pieces: [gun, target], matchup, .. } if matchup.bombardment => {
            meet(world, gun, When::Fire);
            meet(world, target, When::UnderFire);
        }
        Event::VolleyFired { ref shares, target, .. } => {
            shares.iter().for_each(|share| meet(world, share.piece, When::Fire));
            meet(world, target, When::UnderFire);
        }
        Event::RoundRolled { pieces, matchup, .. } => {
            Side::BOTH
                .into_iter()
                .filter(|&side| !matchup.fighters[side].tally.has_fought)
                .for_each(|side| fight(world, pieces[side]));
        }
        Event::MeleeRolled { pieces: [_, defender], .. } => {
            let contacts = world.resource::<Progress>().contacts.iter().filter(|it| it.defender == defender);
            let is_new = contacts.clone().all(|it| it.rounds == 0);
            let attackers = contacts.filter(|it| it.rounds == 0).map(|it| it.attacker);
            let fighters: Vec<_> = attackers.chain(is_new.then_some(defender)).collect();
            fighters.into_iter().for_each(|piece| fight(world, piece));
        }
        Event::TurnBegan { .. } => {
            let has_ended_a_turn = u16::from(world.resource::<Progress>().turn > 0) << When::TurnEnd as u8;
            for mut history in world.query_filtered::<&mut History, Without<Expected>>().iter_mut(world) {
                (history.has_moved, history.met) = (false, history.met | has_ended_a_turn);
            }
        }
        _ => {}
    }
}

fn change(world: &mut World, piece: PieceId, change: impl FnOnce(&mut History)) {
    let entity = world.resource::<Index>().pieces.get(piece.index()).copied().flatten();
    if let Some(mut history) = entity.and_then(|entity| world.get_mut::<History>(entity)) {
        change(&mut history);
    }
}
