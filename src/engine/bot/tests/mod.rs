//! The computer players: they win, they keep to what their army knows, and their games do not hang on the threads.

mod chances;
mod fairness;
mod habits;
mod strength;
mod tactics;

use crate::engine::{
    draft::quick_battle,
    rules::RuleSet,
    testing::bench::checked,
    umpire::{GameSetup, Mode},
};

pub fn quick_setup(rule_set: RuleSet, seed: u64) -> GameSetup {
    checked(&quick_battle(rule_set, seed), seed, Mode::Match)
}
