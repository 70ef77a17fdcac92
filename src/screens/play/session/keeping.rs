//! Keeping a match on the disk, and knowing when the player must hear that it is not there.

use std::{io, mem, path::Path};

use super::Session;
use crate::engine::save::{Folders, Setback};

/// Whether the autosave is behind the game, and how often the player has been told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Peril {
    None,
    Told,
    WarnedOnLeaving,
}

impl Session {
    pub fn is_autosave_failing(&self) -> bool {
        self.peril != Peril::None
    }

    /// Writes the autosave if the game has changed. Returns any setback that is news.
    pub fn autosave(&mut self, folders: &Folders) -> Option<Setback> {
        let autosave = self.autosave.as_mut().filter(|_| mem::take(&mut self.has_changed))?;
        let setback = autosave.keep(&self.game, folders).err();
        let has_failed = matches!(setback, Some(Setback::Unwritten(..)));
        let before = mem::replace(&mut self.peril, if has_failed { Peril::Told } else { Peril::None });
        setback.filter(|_| !has_failed || before == Peril::None)
    }

    /// Tries a failing autosave once more. It objects only once, so that the player can still leave.
    pub fn objection_to_leaving(&mut self, folders: &Folders) -> Option<Setback> {
        let autosave = self.autosave.as_mut().filter(|_| self.peril != Peril::None)?;
        let why = autosave.keep(&self.game, folders).err().filter(|why| matches!(why, Setback::Unwritten(..)))?;
        (mem::replace(&mut self.peril, Peril::WarnedOnLeaving) == Peril::Told).then_some(why)
    }

    pub fn save_as(&mut self, path: &Path) -> io::Result<()> {
        self.game.store(path)?;
        // There is nothing to lose until the next order.
        if self.is_autosave_failing() {
            self.peril = Peril::WarnedOnLeaving;
        }
        Ok(())
    }
}
