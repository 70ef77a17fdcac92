//! Keeping two copies of the program off one file.

use std::{
    fs,
    fs::{File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use crate::engine::machine::storage::folder_of;

/// It lasts until it is dropped, or the process ends in any way.
pub struct FileLock {
    path: PathBuf,
    /// On a file beside it, since the file itself is replaced at every write.
    _lock: File,
}

impl FileLock {
    /// None if it is claimed already. Where the file system has no locks, every claim is granted.
    pub fn on(path: &Path) -> io::Result<Option<Self>> {
        fs::create_dir_all(folder_of(path))?;
        let lock = File::options().write(true).create(true).truncate(false).open(lock_of(path))?;
        let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        Ok((!is_taken).then(|| Self { path: path.to_owned(), _lock: lock }))
    }

    /// Gives up the lock on a file that has been deleted or renamed.
    pub fn forget(self) {
        _ = super::remove(&lock_of(&self.path));
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

fn lock_of(path: &Path) -> PathBuf {
    path.with_added_extension("lock")
}
