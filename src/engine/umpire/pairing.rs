//! Giving one game the dice of another, so that only the rules differ between them.

use std::collections::{HashMap, VecDeque};

use super::{Entry, Event, dice::Stream};
use crate::engine::{
    rules::Side,
    scenario::{CommandId, MarkerId, PieceId},
};

/// What dice are thrown for. It names the same throw in two games that have gone different ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Occasion {
    /// One side's dice in a combat or a melee, round after round.
    Round {
        pieces: [PieceId; 2],
        attacking: bool,
    },
    Volley {
        by: PieceId,
        on: PieceId,
    },
    Maneuver(PieceId),
    Find(MarkerId),
    Altering(CommandId),
}

impl Occasion {
    pub fn round(pieces: [PieceId; 2], side: Side) -> Self {
        Self::Round { pieces, attacking: side == Side::Attacker }
    }

    pub fn stream(self) -> Stream {
        match self {
            Self::Round { pieces: [by, _], attacking: true } | Self::Round { pieces: [_, by], .. } => Stream::Of(by),
            Self::Volley { by, .. } | Self::Maneuver(by) => Stream::Of(by),
            Self::Find(marker) => Stream::Under(marker),
            Self::Altering(command) => Stream::Altering(command),
        }
    }

    /// The dice that an event shows.
    fn all_in(event: &Event) -> Vec<(Self, Vec<u8>)> {
        match *event {
            Event::RoundRolled { pieces, ref throws, .. } => {
                Side::BOTH.map(|side| (Self::round(pieces, side), throws[side].faces.clone())).into()
            }
            Event::MeleeRolled { pieces, faces, .. } => {
                Side::BOTH.map(|side| (Self::round(pieces, side), vec![faces[side]])).into()
            }
            Event::VolleyFired { ref shares, target: on, face, .. } => {
                shares.iter().take(1).map(|chief| (Self::Volley { by: chief.piece, on }, vec![face])).collect()
            }
            Event::Maneuvered { piece, face, .. } => vec![(Self::Maneuver(piece), vec![face])],
            Event::WorksShown { marker, ref dice, .. } | Event::TrailShown { marker, ref dice, .. } => {
                vec![(Self::Find(marker), dice.clone())]
            }
            Event::AlterRolled { command, face, .. } => vec![(Self::Altering(command), vec![face])],
            _ => Vec::new(),
        }
    }
}

/// The other game's dice that have not yet fallen in this one, by turn and occasion.
#[derive(Default)]
pub struct Pairing {
    turn: u16,
    waiting: HashMap<(u16, Occasion), VecDeque<u8>>,
}

impl Pairing {
    /// The entries begin in that turn.
    pub fn new(first_turn: u16, entries: &[Entry]) -> Self {
        let (mut waiting, mut now) = (HashMap::<_, VecDeque<u8>>::new(), first_turn);
        for event in entries.iter().flat_map(|entry| &entry.events) {
            if let Event::TurnBegan { turn } = *event {
                now = turn;
            }
            for (occasion, faces) in Occasion::all_in(event) {
                waiting.entry((now, occasion)).or_default().extend(faces);
            }
        }
        Self { turn: first_turn, waiting }
    }

    pub fn faces(&self, occasion: Occasion) -> impl Iterator<Item = u8> {
        self.waiting.get(&(self.turn, occasion)).into_iter().flatten().copied()
    }

    /// Uses up the dice that an event of this game shows.
    pub fn follow(&mut self, event: &Event) {
        if self.waiting.is_empty() {
            return;
        }
        if let Event::TurnBegan { turn } = *event {
            self.turn = turn;
        }
        for (occasion, fallen) in Occasion::all_in(event) {
            if let Some(faces) = self.waiting.get_mut(&(self.turn, occasion)) {
                faces.drain(..fallen.len().min(faces.len()));
            }
        }
    }
}
