//! What the demonstration table remembers.

use bevy::prelude::*;

use crate::{
    engine::{ron::Flaw, save::LoadedScenario},
    ui::chalk::Mark,
};

#[derive(Resource, Default)]
pub struct Demonstration {
    pub chalk: Vec<Mark>,
    /// The table was set up from the edited scenario. One that was taken over has none, until it is recorded or edited.
    pub has_lesson: bool,
    pub is_recording: bool,
    /// The steps before this one have been played, and new ones go in here.
    pub cursor: usize,
    pub flaws: Vec<Flaw>,
    /// The entries of the journal that the script, or the take-over, accounts for. Any more were played off the record.
    pub(super) scripted: usize,
    /// The entries that have been looked at.
    pub(super) heard: usize,
}

/// A lesson for the player to show, in place of the replay of the table.
#[derive(Resource)]
pub struct LessonPreview {
    pub lesson: LoadedScenario,
    pub from_step: usize,
    pub exports: bool,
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
