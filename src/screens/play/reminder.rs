//! Pointing out, once, what a move is about to leave unused.

use std::collections::HashSet;

use bevy::prelude::*;

use crate::{engine::umpire::UnusedChance, render::table::Stage};

#[derive(Resource, Default)]
pub struct Reminder {
    /// A player who has passed one over does not want to hear of it in every turn.
    told: HashSet<UnusedChance>,
    /// They hold only for the table as it was shown then, which also keeps them from the other player.
    showing: (u64, Vec<UnusedChance>),
}

impl Reminder {
    /// Returns whether there is anything new to point out.
    pub fn raise(&mut self, stage: &Stage) -> bool {
        let untold: Vec<_> = stage.view().unused_chances().into_iter().filter(|&it| self.told.insert(it)).collect();
        self.showing = (stage.revision(), untold);
        !self.showing.1.is_empty()
    }

    pub fn showing(&self, stage: &Stage) -> &[UnusedChance] {
        if self.showing.0 == stage.revision() { &self.showing.1 } else { &[] }
    }
}
