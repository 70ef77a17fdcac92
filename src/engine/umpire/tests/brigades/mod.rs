//! The rules of Brigades. `tests/cases` holds their worked examples.

mod fire;
mod maneuver;
mod melee;
mod movement;

use crate::engine::testing::bench::*;

fn infantry(id: &str, stands: u8, at: (f64, f64), facing: i32) -> TestUnit {
    foot(id, at, facing).and(&format!("stands: {stands}"))
}

fn cavalry(id: &str, stands: u8, at: (f64, f64), facing: i32) -> TestUnit {
    horse(id, at, facing).and(&format!("stands: {stands}"))
}

fn stands(play: &Play, id: &str) -> u8 {
    play.piece(id).condition.stands
}
