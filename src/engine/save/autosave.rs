//! The file that a match keeps itself in. Each game has its own, which only its player deletes.

use std::{
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use super::{Folders, Game, folders::numbered_in, locate};
use crate::engine::{
    machine::{
        storage,
        storage::{FileLock, Staged},
    },
    scenario::Scan,
};

/// A file this old cannot be one that another window is in the middle of writing.
const STALE: Duration = Duration::from_secs(3600);

pub struct Autosave {
    /// The file that the game was opened from, until it has been claimed.
    resumed: Option<PathBuf>,
    lock: Option<FileLock>,
}

#[derive(Debug, thiserror::Error)]
pub enum AutosaveError {
    #[error("{}: {}", .0.display(), .1)]
    Unwritten(PathBuf, io::Error),
    /// The game has been saved, but not where it came from.
    #[error("It is open in another window too. This one goes on as a copy, which saves itself as {}.", .0.display())]
    Forked(PathBuf),
}

impl Autosave {
    pub fn new(resumed: Option<PathBuf>) -> Self {
        Self { resumed, lock: None }
    }

    /// A game in which no order has been given is not worth a file.
    pub fn keep(&mut self, game: &Game, folders: &Folders) -> Result<(), AutosaveError> {
        if self.lock.is_none() && game.umpire.journal().len() <= 1 {
            return Ok(());
        }
        let lock = match &self.lock {
            Some(lock) => lock,
            None => {
                let claimed = self.first_free(&game.umpire.setup().battle.setting.title, folders);
                self.lock.insert(claimed.map_err(|why| AutosaveError::Unwritten(folders.autosave_folder(), why))?)
            }
        };
        let (path, is_new) = (lock.path().to_owned(), !storage::exists(lock.path()));
        game.store(&path).map_err(|why| AutosaveError::Unwritten(path.clone(), why))?;
        if is_new {
            clear_litter(folders);
        }
        self.resumed.take().filter(|resumed| *resumed != path).map_or(Ok(()), |_| Err(AutosaveError::Forked(path)))
    }

    /// The last resort: a file in the player's home, which Saved games lists.
    pub fn rescue(game: &Game, folders: &Folders) -> io::Result<PathBuf> {
        game.store_without_replacing(&folders.rescue())
    }

    fn first_free(&self, title: &str, folders: &Folders) -> io::Result<FileLock> {
        let folder = folders.autosave_folder();
        let mut places = self.resumed.clone().into_iter().chain(numbered_in(&folder, title));
        places
            .find_map(|path| FileLock::on(&path).transpose())
            .unwrap_or_else(|| Err(io::ErrorKind::StorageFull.into()))
    }
}

/// Removes what crashes and deleted games have left behind. A file that cannot be removed does no harm.
fn clear_litter(folders: &Folders) {
    let is_stale =
        |path: &PathBuf| storage::last_written(path).is_some_and(|at| at.elapsed().is_ok_and(|age| age > STALE));
    let files = storage::list(&folders.autosave_folder()).into_iter();
    files.filter(is_stale).filter(|path| is_litter(path, folders)).for_each(|path| _ = storage::remove(&path));
}

fn is_litter(path: &Path, folders: &Folders) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let may_name_it = |save: &Path| locate(save).map_or(true, |source| source.text().contains(&*name));
    name.starts_with(Staged::PREFIX)
        || name.starts_with(Scan::PREFIX) && !folders.autosaves().iter().any(|save| may_name_it(&save.path))
}
