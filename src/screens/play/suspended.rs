//! A game that is put aside while its replay is watched.

use bevy::prelude::*;

use super::{hints::Hints, session::Session};
use crate::engine::{save::Game, umpire::Seat};

#[derive(Resource)]
pub struct SuspendedGame {
    pub(super) session: Session,
    pub(super) hints: Hints,
}

impl SuspendedGame {
    /// A copy of the game, and the seat that was at the screen.
    pub fn for_replay(&self) -> (Game, Seat) {
        self.session.for_replay()
    }

    pub fn take_commentary(&mut self, copy: &Game) {
        self.session.take_commentary(copy);
    }
}
