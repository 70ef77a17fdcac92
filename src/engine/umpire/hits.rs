//! The hits system: it turns hits into losses and retreats.

use serde::{Deserialize, Serialize};

use super::{
    Event, Loss, Manner, View,
    agenda::{Ruling, Task, Truth},
    recoil::Retreat,
};
use crate::engine::{
    rules::{
        Bearing, Side,
        blocks::{Fate, Walk},
    },
    scenario::PieceId,
};

/// What one throw of the dice did to the two sides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    pub pieces: [PieceId; 2],
    pub walks: [Walk; 2],
    /// The way that each side would retreat.
    pub away: [Bearing; 2],
}

pub fn hits(truth: Truth) -> Option<Ruling> {
    let table = truth.table();
    match *truth.task()? {
        Task::Hits(ref round) => Some(resolve(table, round)),
        Task::Losses(losses) => {
            Some(Ruling::of(table.on_table(losses.piece).into_iter().flat_map(|unit| losses.events(table, unit))))
        }
        Task::WreckCharge(piece) => Some(Ruling::of(
            table.on_table(piece).into_iter().flat_map(|piece| table.drill().wreck_charge(table, piece)),
        )),
        _ => None,
    }
}

/// Both sides' hits fall at once, so neither leaves the table until both have taken theirs.
fn resolve(table: View, round: &Round) -> Ruling {
    // The attacker's dice are read first, so the defender is first to suffer.
    let struck = [Side::Defender, Side::Attacker].into_iter().filter(|&side| !round.walks[side].hits.is_empty());
    let taken = |side: Side| Event::HitsTaken { piece: round.pieces[side], walk: round.walks[side].clone() };
    let having = |fate| Side::BOTH.into_iter().filter(move |&side| round.walks[side].fate == fate);
    let eliminated = |side: Side| Event::Eliminated { piece: round.pieces[side], loss: Loss::Hits };
    let retreat = |side: Side| {
        let (piece, towards, distance) = (round.pieces[side], round.away[side], table.rules().blocks.retreat);
        Task::Retreat(Retreat { piece, towards, distance, manner: Manner::Retreat, forced: true })
    };
    Ruling::of(struck.map(taken))
        .and(having(Fate::Eliminated).map(eliminated))
        .then(having(Fate::Retreats).map(retreat))
}
