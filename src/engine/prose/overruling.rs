//! What the players changed, in overruling the umpire.

use super::{capitalised, counted, words::to_a_tenth};
use crate::engine::{
    geometry::{Base, distance},
    rules::{Degrees, State},
    umpire::{Condition, Piece},
};

/// One sentence. `piece` is as it was before.
pub fn changes(piece: Piece, base: Base, now: Condition) -> String {
    let (was, mut parts) = (piece.condition, Vec::new());
    let moved = to_a_tenth(distance(piece.pose().at, base.pose.at));
    if was.state == State::Eliminated && now.state != State::Eliminated {
        parts.push("back on the table".to_owned());
    } else if base.pose.at != piece.pose().at && now.stands == was.stands {
        parts.push(format!("moved {moved}"));
    }
    if !piece.pose().facing.turn_to(base.pose.facing).within(Degrees(0.0)) {
        parts.push(format!("turned to face {:.0}°", base.pose.facing.degrees()));
    }
    parts.extend((now.stands != was.stands && now.stands > 0).then(|| counted(now.stands, "stand")));
    parts.extend((now.state != was.state).then(|| format!("now {}", now.state.name().to_lowercase())));
    for (was, now, words) in [
        (was.improved, now.improved, "dug in"),
        (was.immobilized, now.immobilized, "stuck fast"),
        (was.disordered, now.disordered, "disordered"),
        (was.silenced, now.silenced, "silenced"),
        (was.low_on_ammunition, now.low_on_ammunition, "low on ammunition"),
    ] {
        parts.extend((was != now).then(|| format!("{} {words}", if now { "now" } else { "no longer" })));
    }
    capitalised(&format!("{}.", parts.join(", ")))
}
