//! What the demonstration table has beyond a game: chalk, rewinding, and a lesson that is recorded by doing it.

mod act;
pub mod cards;
mod composer;
pub mod figures;
mod recording;
mod rehearsal;
pub mod steps;
pub mod strip;

use bevy::prelude::*;

pub use self::act::plugin;
use crate::{
    engine::{ron::Flaw, save::Unplayed, scenario::Step},
    ui::chalk::Mark,
};

#[derive(Resource, Default)]
pub struct Demonstration {
    pub chalk: Vec<Mark>,
    /// The table was set up from the manuscript. One that was taken over has none, until it is recorded or edited.
    pub has_lesson: bool,
    pub is_recording: bool,
    /// The steps before this one have been played, and new ones go in here.
    pub cursor: usize,
    pub flaws: Vec<Flaw>,
    /// The entries of the journal that the script, or the take-over, accounts for. Any more were played off the record.
    scripted: usize,
    /// The entries that have been looked at.
    heard: usize,
}

/// A lesson for the player to show, in place of the replay of the table.
#[derive(Resource)]
pub struct Screening {
    pub lesson: Unplayed,
    pub from_step: usize,
    pub exports: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Direction {
    Record,
    Stop,
    Rewind,
    Wipe,
    Redo,
    /// Adds a step at the cursor.
    Add(Step),
    Seek(usize),
    Retitle(String),
    /// New words, seconds or dice for the step of that index.
    Reword(usize, Step),
    /// A row of the list.
    Delete(usize),
    /// Swaps a row with the next.
    Exchange(usize),
    Preview,
    Export,
    Save,
    Edit,
}

impl Demonstration {
    /// Starts on a table whose journal has so many entries.
    pub fn new(entries: usize) -> Self {
        Self { scripted: entries, heard: entries, ..default() }
    }

    pub fn has_strayed(&self) -> bool {
        self.heard > self.scripted
    }
}
