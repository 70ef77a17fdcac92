//! All that happened in a script or a game, with what was later rewound or only compared.

use std::ops::Range;

use crate::engine::{
    rules::Switch,
    scenario::{PieceId, Step},
    umpire::{Entry, Refusal, Terms, Umpire},
};

#[derive(Clone)]
pub struct Reel {
    pub tracks: Vec<Track>,
    /// The first is the deal.
    pub takes: Vec<Take>,
    /// Empty for a saved game.
    pub script: Vec<Step>,
}

/// One unbroken game. A rewind or a comparison branches off another.
#[derive(Clone)]
pub struct Track {
    pub terms: Terms,
    pub journal: Vec<Entry>,
}

/// A step of a script, or a run of a saved game's orders.
#[derive(Clone)]
pub struct Take {
    pub step: Option<usize>,
    pub own: Footage,
    pub compared: Option<Switch>,
    /// What the same step did with the compared rule the other way.
    pub rival: Option<Footage>,
}

#[derive(Clone)]
pub struct Footage {
    pub track: usize,
    pub entries: Range<usize>,
    pub halt: Option<Halt>,
}

/// An order that one side of a comparison could not carry out.
#[derive(Clone, Debug, PartialEq)]
pub struct Halt {
    pub piece: Option<PieceId>,
    pub refusal: Refusal,
}

impl Reel {
    pub fn terms(&self) -> &Terms {
        &self.tracks[0].terms
    }

    pub fn step(&self, take: &Take) -> Option<&Step> {
        self.script.get(take.step?)
    }

    pub fn entries(&self, footage: &Footage) -> &[Entry] {
        &self.tracks[footage.track].journal[footage.entries.clone()]
    }

    /// The entries that came before.
    pub fn past(&self, footage: &Footage) -> &[Entry] {
        &self.tracks[footage.track].journal[..footage.entries.start]
    }

    /// Starts a track with the game so far, and returns its number.
    pub(super) fn branch(&mut self, umpire: &Umpire) -> usize {
        self.tracks.push(Track { terms: umpire.terms().clone(), journal: umpire.journal().to_vec() });
        self.tracks.len() - 1
    }

    /// Brings a track up to date with its game.
    pub(super) fn film(&mut self, track: usize, umpire: &Umpire, halt: Option<Halt>) -> Footage {
        let journal = &mut self.tracks[track].journal;
        let entries = journal.len()..umpire.journal().len();
        journal.extend_from_slice(&umpire.journal()[entries.clone()]);
        Footage { track, entries, halt }
    }
}
