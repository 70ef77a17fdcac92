//! Where the window gets a seed when the player has not chosen one.

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

#[derive(Resource)]
pub struct Seeds(Xoshiro256PlusPlus);

impl Default for Seeds {
    fn default() -> Self {
        Self::following(rand::random())
    }
}

impl Seeds {
    /// Seeds that count up from the first, so that a test is repeatable.
    pub fn following(first: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(first))
    }

    pub fn for_a_game(&mut self) -> u64 {
        self.0.random()
    }

    /// One that is short enough to tell a friend.
    pub fn for_a_map(&mut self) -> u64 {
        self.0.random_range(1..100_000)
    }
}
