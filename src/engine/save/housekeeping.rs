//! Deleting and renaming saved games, as their player asks.

use std::io;

use super::{Game, StoredFile, folders::file_name, game::previous_of, locate};
use crate::engine::machine::{storage, storage::FileLock};

impl StoredFile {
    /// It reads the whole game, so it can take a while.
    pub fn is_damaged_save(&self) -> bool {
        locate(&self.path).and_then(|source| Game::read(&source)).is_err()
    }

    /// The save before it goes too.
    pub fn delete_save(&self) -> io::Result<()> {
        self.while_locked(|| storage::remove(&self.path).and_then(|()| storage::remove(&previous_of(&self.path))))
    }

    /// It stays in its folder, beside its picture, and never replaces another.
    pub fn rename_save(&self, name: &str) -> io::Result<()> {
        let path = self.path.with_file_name(format!("{}.ron", file_name(name.trim_end_matches(".ron"))));
        self.while_locked(|| {
            storage::rename(&self.path, &path)?;
            // There may be none.
            _ = storage::rename(&previous_of(&self.path), &previous_of(&path));
            Ok(())
        })
    }

    fn while_locked(&self, change: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        let lock = FileLock::on(&self.path)?.ok_or_else(|| io::Error::other("it is being played in another window"))?;
        let changed = change();
        lock.forget();
        changed
    }
}
