//! Which of the game screen's dialogs is open.

use bevy::prelude::*;

use crate::engine::{scenario::Army, umpire::Seating};

#[derive(Resource, Default)]
pub struct Dialogs {
    pub open: Open,
    pub page: SidePage,
    /// A dialog or a text field has the keyboard, so the game's shortcuts are off.
    pub has_keys: bool,
    /// Typed, but not yet added to the lesson.
    pub caption: String,
    pub save_name: String,
    pub ending_shown: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Open {
    #[default]
    Nothing,
    Menu,
    Help,
    /// The form for a house rule, on the demonstration table.
    Figures,
    Conceding(Army),
    /// Asking whether the players agree to sit in a way that shows secrets.
    Sitting(Seating),
    Ending,
}

/// What the side panel shows. The table stays in view beside each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SidePage {
    #[default]
    Orders,
    Briefing,
    Armies,
}

impl Dialogs {
    /// Whether the players are reading something, so that nothing should happen unasked.
    pub fn are_reading(&self) -> bool {
        self.open != Open::Nothing || self.page == SidePage::Briefing
    }

    pub fn toggle_help(&mut self) {
        self.open = if self.open == Open::Help { Open::Nothing } else { Open::Help };
    }
}
