//! Keeping a match on the disk, and knowing when the player must hear that it is not there.

use std::{io, io::Write, mem, path::Path};

use super::Host;
use crate::engine::save::{Autosave, AutosaveError, Folders};

/// Whether the autosave is behind the game, and how often the player has been told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AutosaveStatus {
    None,
    Told,
    WarnedOnLeaving,
}

impl Host {
    pub fn is_autosave_failing(&self) -> bool {
        self.status != AutosaveStatus::None
    }

    /// Writes the autosave if the game has changed. Returns any error that is news.
    pub fn autosave(&mut self, folders: &Folders) -> Option<AutosaveError> {
        let autosave = self.autosave.as_mut().filter(|_| mem::take(&mut self.has_changed))?;
        self.folders.get_or_insert_with(|| folders.clone());
        let error = autosave.keep(&self.game, folders).err();
        let has_failed = matches!(error, Some(AutosaveError::Unwritten(..)));
        let before =
            mem::replace(&mut self.status, if has_failed { AutosaveStatus::Told } else { AutosaveStatus::None });
        error.filter(|_| !has_failed || before == AutosaveStatus::None)
    }

    /// Tries a failing autosave once more. It objects only once, so that the player can still leave.
    pub fn objection_to_leaving(&mut self, folders: &Folders) -> Option<AutosaveError> {
        let autosave = self.autosave.as_mut().filter(|_| self.status != AutosaveStatus::None)?;
        let why = autosave.keep(&self.game, folders).err().filter(|why| matches!(why, AutosaveError::Unwritten(..)))?;
        (mem::replace(&mut self.status, AutosaveStatus::WarnedOnLeaving) == AutosaveStatus::Told).then_some(why)
    }

    pub fn save_as(&mut self, path: &Path) -> io::Result<()> {
        self.game.store(path)?;
        // There is nothing to lose until the next order.
        if self.is_autosave_failing() {
            self.status = AutosaveStatus::WarnedOnLeaving;
        }
        Ok(())
    }
}

/// Cmd+Q on a Mac, Ctrl+C and a logout all end the program with no chance to warn. A game that is not on the disk is
/// then saved wherever it can be.
impl Drop for Host {
    fn drop(&mut self) {
        let Some(folders) = self.folders.clone().filter(|_| self.status == AutosaveStatus::Told) else { return };
        if self.objection_to_leaving(&folders).is_some() {
            _ = match Autosave::rescue(&self.game, &folders) {
                Ok(path) => writeln!(
                    io::stderr(),
                    "vedette: the autosave was failing, so the game is saved as {}",
                    path.display()
                ),
                Err(why) => writeln!(io::stderr(), "vedette: the game could not be saved anywhere: {why}"),
            };
        }
    }
}
