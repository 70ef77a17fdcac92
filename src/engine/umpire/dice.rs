//! The umpire's dice. Each is a pure function of the seed, a stream and a counter that events advance.

use std::collections::{BTreeMap, VecDeque};

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Event, Refusal,
    agenda::Ruling,
    pairing::{Occasion, Pairing},
};
use crate::engine::{
    rules::{Die, clause::Effects, draw},
    scenario::{CommandId, MarkerId, PieceId},
};

/// Everything that rolls has its own stream, so a secret roll never shifts a public one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stream {
    Chits,
    Of(PieceId),
    Under(MarkerId),
    Altering(CommandId),
    /// The dice that clauses add, which so leave the usual ones as they would have been.
    ClausesOf(PieceId),
}

impl Stream {
    /// Stream 0 is the deal's.
    fn number(self) -> u64 {
        let (kind, index) = match self {
            Self::Chits => (1, 0),
            Self::Of(piece) => (2, piece.index()),
            Self::Under(marker) => (3, marker.index()),
            Self::Altering(command) => (4, command.index()),
            Self::ClausesOf(piece) => (5, piece.index()),
        };
        kind << 32 | index as u64
    }
}

#[derive(Resource)]
pub struct Dice {
    seed: u64,
    counters: BTreeMap<Stream, u64>,
    scripted: VecDeque<u8>,
    /// Empty, but on one side of a comparison.
    pub pairing: Pairing,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { seed, counters: BTreeMap::new(), scripted: VecDeque::new(), pairing: Pairing::default() }
    }

    pub fn loaded(&self) -> Vec<u8> {
        self.scripted.iter().copied().collect()
    }

    pub fn load(&mut self, faces: Vec<u8>) {
        self.scripted = faces.into();
    }

    pub fn advance(&mut self, stream: Stream, drawn: u32, scripted: u32) {
        *self.counters.entry(stream).or_default() += u64::from(drawn);
        self.scripted.drain(..self.scripted.len().min(scripted as usize));
    }

    /// Rolls so many dice, and notes their use in the ruling. Paired ones fall first, and then scripted ones.
    pub fn roll(&self, ruling: &mut Ruling, occasion: Occasion, die: Die, count: u8) -> Vec<u8> {
        let (stream, count) = (occasion.stream(), usize::from(count));
        let (drawn, scripted) = used(ruling, stream);
        let mut faces: Vec<u8> = self.pairing.faces(occasion).skip(drawn as usize).take(count).collect();
        let paired = faces.len();
        faces.extend(self.scripted.iter().skip(scripted).take(count - paired));
        if let Some(&face) = faces.iter().find(|&&face| !die.can_show(face.into())) {
            ruling.fault = Some(Refusal::ImpossibleDie { face, faces: die.faces });
        }
        let from_script = faces.len() - paired;
        let places = paired as u32..(count - from_script) as u32;
        ruling.events.push(Event::DiceUsed { stream, drawn: places.end, scripted: from_script as u32 });
        faces.extend(places.map(|nth| self.nth(stream, drawn + nth, die.faces.into()) as u8 + 1));
        faces
    }

    pub fn roll_one(&self, ruling: &mut Ruling, occasion: Occasion, die: Die) -> u8 {
        self.roll(ruling, occasion, die, 1)[0]
    }

    /// One D10, or two if a clause says so. Returns the face that counts, and both dice if there were two.
    pub fn roll_d10(
        &self,
        ruling: &mut Ruling,
        occasion: Occasion,
        piece: PieceId,
        effects: &Effects,
    ) -> (u8, Vec<u8>) {
        let first = self.roll_one(ruling, occasion, Die::D10);
        let Some(keep) = effects.keep() else { return (first, Vec::new()) };
        let second = self.roll_one(ruling, Occasion::Clause(piece), Die::D10);
        (keep.of(first.min(Die::D10.faces), second.min(Die::D10.faces)), vec![first, second])
    }

    /// Picks one of so many things. A script has no say in it.
    pub fn pick(&self, ruling: &mut Ruling, stream: Stream, choices: usize) -> usize {
        let (drawn, _) = used(ruling, stream);
        ruling.events.push(Event::DiceUsed { stream, drawn: 1, scripted: 0 });
        self.nth(stream, drawn, choices)
    }

    fn nth(&self, stream: Stream, ahead: u32, choices: usize) -> usize {
        let counter = self.counters.get(&stream).copied().unwrap_or(0);
        draw(self.seed, stream.number(), counter + u64::from(ahead), choices)
    }
}

/// What a ruling that is not yet applied has taken from one stream, and from the script.
fn used(ruling: &Ruling, wanted: Stream) -> (u32, usize) {
    ruling.events.iter().fold((0, 0), |(from_seed, from_script), event| match *event {
        Event::DiceUsed { stream, drawn, scripted } => {
            (from_seed + if stream == wanted { drawn } else { 0 }, from_script + scripted as usize)
        }
        _ => (from_seed, from_script),
    })
}
