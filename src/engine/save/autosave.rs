//! The file that a match keeps itself in.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use super::{Claim, Folders, Game, Staged, claim::lock_of, folders::numbered_in, game::previous_of};
use crate::engine::scenario::Scan;

/// Each game has its own, so that starting a battle loses no other. Only so many are kept.
const KEPT: usize = 30;
/// A file this old cannot be one that another window is in the middle of writing.
const STALE: Duration = Duration::from_secs(3600);

pub struct Autosave {
    /// The file that the game was opened from, until it has been claimed.
    resumed: Option<PathBuf>,
    claim: Option<Claim>,
}

#[derive(Debug, thiserror::Error)]
pub enum Setback {
    #[error("{}: {}", .0.display(), .1)]
    Unwritten(PathBuf, io::Error),
    /// The game has been saved, but not where it came from.
    #[error("It is open in another window too. This one goes on as a copy, which saves itself as {}.", .0.display())]
    Forked(PathBuf),
}

impl Autosave {
    pub fn new(resumed: Option<PathBuf>) -> Self {
        Self { resumed, claim: None }
    }

    pub fn keep(&mut self, game: &Game, folders: &Folders) -> Result<(), Setback> {
        let claim = match &self.claim {
            Some(claim) => claim,
            None => {
                let claimed = self.first_free(&game.umpire.terms().battle.setting.title, folders);
                self.claim.insert(claimed.map_err(|why| Setback::Unwritten(folders.autosave_folder(), why))?)
            }
        };
        let (path, is_new) = (claim.path().to_owned(), !claim.path().exists());
        game.store(&path).map_err(|why| Setback::Unwritten(path.clone(), why))?;
        if is_new {
            prune(folders);
        }
        self.resumed.take().filter(|resumed| *resumed != path).map_or(Ok(()), |_| Err(Setback::Forked(path)))
    }

    fn first_free(&self, title: &str, folders: &Folders) -> io::Result<Claim> {
        let folder = folders.autosave_folder();
        let mut places = self.resumed.clone().into_iter().chain(numbered_in(&folder, title));
        places.find_map(|path| Claim::on(&path).transpose()).unwrap_or_else(|| Err(io::ErrorKind::StorageFull.into()))
    }
}

/// Removes the oldest games, and what they and any crashes left behind. A file that cannot be removed does no harm.
fn prune(folders: &Folders) {
    for old in folders.autosaves().into_iter().skip(KEPT) {
        if let Ok(Some(_claim)) = Claim::on(&old.path) {
            [previous_of(&old.path), lock_of(&old.path), old.path].iter().for_each(|path| _ = fs::remove_file(path));
        }
    }
    let is_stale = |path: &PathBuf| {
        path.metadata().and_then(|file| file.modified()).is_ok_and(|at| at.elapsed().is_ok_and(|age| age > STALE))
    };
    let files = fs::read_dir(folders.autosave_folder()).into_iter().flatten().flatten().map(|entry| entry.path());
    files.filter(is_stale).filter(|path| is_litter(path, folders)).for_each(|path| _ = fs::remove_file(path));
}

fn is_litter(path: &Path, folders: &Folders) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let may_name_it = |save: &Path| fs::read_to_string(save).map_or(true, |text| text.contains(&*name));
    name.starts_with(Staged::PREFIX)
        || name.starts_with(Scan::PREFIX) && !folders.autosaves().iter().any(|save| may_name_it(&save.path))
}
