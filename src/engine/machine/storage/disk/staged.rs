//! Writing a file so that a crash leaves either the old one or the new.

use std::{
    fs, io,
    io::Write,
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use crate::engine::machine::storage::folder_of;

/// A file being written beside the one that it is to replace. Dropped, it is removed.
pub struct Staged {
    beside: NamedTempFile,
    target: PathBuf,
}

impl Staged {
    pub const PREFIX: &str = ".vedette-";

    /// Through a link, it is the file behind that will change. That keeps its permissions, and may not be read-only.
    pub fn beside(target: PathBuf) -> io::Result<Self> {
        let target = behind_links(target);
        let old = target.metadata().ok();
        let refused = |kind, why| Err(io::Error::new(kind, format!("{} {why}", target.display())));
        match &old {
            Some(old) if old.is_dir() => return refused(io::ErrorKind::IsADirectory, "is a folder"),
            Some(old) if !old.is_file() => return refused(io::ErrorKind::InvalidInput, "is not a plain file"),
            Some(old) if old.permissions().readonly() => {
                return refused(io::ErrorKind::PermissionDenied, "is read-only");
            }
            _ => {}
        }
        // Made as any new file would be, where a plain temporary file would be private to its owner.
        let create = |path: &Path| fs::OpenOptions::new().write(true).create_new(true).open(path);
        let beside = tempfile::Builder::new().prefix(Self::PREFIX).make_in(folder_of(&target), create)?;
        // Some file systems, such as a memory stick's, have no permissions to set.
        _ = old.map(|old| beside.as_file().set_permissions(old.permissions()));
        Ok(Self { beside, target })
    }

    #[cfg(feature = "gui")]
    pub fn path(&self) -> &Path {
        self.beside.path()
    }

    pub fn write(&mut self, contents: &[u8]) -> io::Result<()> {
        self.beside.as_file_mut().write_all(contents)
    }

    /// None is renamed until all are safely on the disk.
    pub fn commit(files: impl Into<Vec<Self>>) -> io::Result<()> {
        let files = files.into();
        files.iter().try_for_each(|file| file.beside.as_file().sync_all())?;
        files.into_iter().try_for_each(|file| file.beside.persist(file.target).map(drop).map_err(io::Error::from))
    }
}

/// The file need not exist, so this is more than `canonicalize` can do.
fn behind_links(path: PathBuf) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let chain = std::iter::successors(Some(path), |link| Some(folder_of(link).join(link.read_link().ok()?)));
    chain.take(MOST_LINKS).last().unwrap_or_default()
}
