//! All that happened in a script or a game, with what was later rewound or only compared.

use std::{ops::Range, sync::OnceLock};

use crate::engine::{
    bot::WinChances,
    rules::Switch,
    scenario::{PieceId, Step},
    umpire::{Entry, GameSetup, Refusal, Umpire},
};

#[derive(Clone)]
pub struct PlayHistory {
    pub tracks: Vec<Track>,
    /// The first is the deal.
    pub takes: Vec<PlayedStep>,
    /// Empty for a saved game.
    pub script: Vec<Step>,
    /// They take a second or so to work out, so that is done once, and perhaps beforehand.
    pub chances: OnceLock<WinChances>,
}

/// One unbroken game. A rewind or a comparison branches off another.
#[derive(Clone)]
pub struct Track {
    pub setup: GameSetup,
    pub journal: Vec<Entry>,
}

/// A step of a script, or a run of a saved game's orders.
#[derive(Clone)]
pub struct PlayedStep {
    pub step: Option<usize>,
    pub own: PlayedEntries,
    pub compared: Option<Switch>,
    /// What the same step did with the compared rule the other way.
    pub rival: Option<PlayedEntries>,
}

#[derive(Clone)]
pub struct PlayedEntries {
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

impl PlayHistory {
    pub fn setup(&self) -> &GameSetup {
        &self.tracks[0].setup
    }

    /// The game, if this is a whole match and nothing else.
    pub fn finished_match(&self) -> Option<&Track> {
        let is_a_save = self.script.is_empty() && self.tracks.len() == 1;
        self.tracks.first().filter(|it| is_a_save && WinChances::can_be_had(&it.setup, &it.journal))
    }

    pub fn win_chances(&self) -> Option<&WinChances> {
        self.finished_match().map(|game| self.chances.get_or_init(|| WinChances::of(&game.setup, &game.journal)))
    }

    pub fn step(&self, take: &PlayedStep) -> Option<&Step> {
        self.script.get(take.step?)
    }

    pub fn entries(&self, footage: &PlayedEntries) -> &[Entry] {
        &self.tracks[footage.track].journal[footage.entries.clone()]
    }

    /// The entries that came before.
    pub fn past(&self, footage: &PlayedEntries) -> &[Entry] {
        &self.tracks[footage.track].journal[..footage.entries.start]
    }

    /// Starts a track with the game so far, and returns its number.
    pub(super) fn branch(&mut self, umpire: &Umpire) -> usize {
        self.tracks.push(Track { setup: umpire.setup().clone(), journal: umpire.journal().to_vec() });
        self.tracks.len() - 1
    }

    /// Brings a track up to date with its game.
    pub(super) fn film(&mut self, track: usize, umpire: &Umpire, halt: Option<Halt>) -> PlayedEntries {
        let journal = &mut self.tracks[track].journal;
        let entries = journal.len()..umpire.journal().len();
        journal.extend_from_slice(&umpire.journal()[entries.clone()]);
        PlayedEntries { track, entries, halt }
    }
}
