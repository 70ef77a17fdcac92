//! Writing a file so that a crash leaves either the old one or the new.

use std::{
    fs, io,
    io::Write,
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use crate::engine::ron::folder_of;

/// A file being written beside the one that it is to replace. Dropped, it is removed.
pub struct Staged {
    beside: NamedTempFile,
    target: PathBuf,
}

impl Staged {
    pub const PREFIX: &str = ".vedette-";

    pub fn beside(target: PathBuf) -> io::Result<Self> {
        if target.is_dir() {
            return Err(io::Error::new(io::ErrorKind::IsADirectory, format!("{} is a folder", target.display())));
        }
        // Made as any new file would be, where a plain temporary file would be private to its owner.
        let create = |path: &Path| fs::OpenOptions::new().write(true).create_new(true).open(path);
        Ok(Self { beside: tempfile::Builder::new().prefix(Self::PREFIX).make_in(folder_of(&target), create)?, target })
    }

    pub fn path(&self) -> &Path {
        self.beside.path()
    }

    pub fn write(&mut self, contents: &[u8]) -> io::Result<()> {
        self.beside.as_file_mut().write_all(contents)
    }

    /// None is renamed until all are safely on the disk.
    pub fn commit<const N: usize>(files: [Self; N]) -> io::Result<()> {
        files.iter().try_for_each(|file| file.beside.as_file().sync_all())?;
        files.into_iter().try_for_each(|file| file.beside.persist(file.target).map(drop).map_err(io::Error::from))
    }
}

/// Writes beside, syncs, and renames.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = Staged::beside(path.to_owned())?;
    file.write(contents)?;
    Staged::commit([file])
}
