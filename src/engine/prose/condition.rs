//! What has become of a unit, in a word or two.

use super::counted;
use crate::engine::{
    rules::State,
    umpire::{Condition, Piece},
};

/// The worst that it has suffered, if anything.
pub fn harm(piece: Piece) -> Option<&'static str> {
    plight(piece.condition).or(match piece.condition {
        now if now.state == State::Spent => Some("spent"),
        now if now.state == State::Worn => Some("worn"),
        now if now.stands < now.mustered => Some("thinned"),
        now => now.disordered.then_some("disordered"),
    })
}

/// How it stands, harmed or not. A brigade goes by its stands, so that a single loss tells.
pub fn standing(piece: Piece) -> String {
    let now = piece.condition;
    match plight(now) {
        Some(plight) => plight.to_owned(),
        None if now.has_stands() && !piece.is_battery() => {
            format!("{}{}", counted(now.stands, "stand"), if now.disordered { " in disorder" } else { "" })
        }
        None => now.state.name().to_lowercase(),
    }
}

/// What matters more than its strength.
fn plight(now: Condition) -> Option<&'static str> {
    match now {
        _ if now.state == State::Eliminated => Some("eliminated"),
        _ if now.captured_by.is_some() => Some("captured"),
        _ => now.immobilized.then_some("stuck fast"),
    }
}
