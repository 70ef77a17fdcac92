//! Files on a disk.

mod lock;
mod staged;
#[cfg(test)]
mod tests;

use std::{
    fs,
    fs::File,
    io,
    io::Read,
    path::{Path, PathBuf},
};

pub use self::{lock::FileLock, staged::Staged};
use crate::engine::machine::time::SystemTime;

/// No more than `most` bytes of it.
pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// So many bytes from there on, or as many as it has.
#[cfg(feature = "gui")]
pub fn read_part(path: &Path, start: u64, most: u64) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (open(path)?, Vec::with_capacity(most as usize));
    io::Seek::seek(&mut file, io::SeekFrom::Start(start))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// For a reader that goes through it in its own way.
#[cfg(feature = "gui")]
pub fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// A link counts even if it leads nowhere.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// Whether two paths lead to one file, by whatever names or links.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    is_file(one) && is_file(other) && same_file::is_same_file(one, other).unwrap_or(false)
}

/// In bytes. None for anything but a plain file.
pub fn size(path: &Path) -> io::Result<Option<u64>> {
    path.metadata().map(|about| about.is_file().then_some(about.len()))
}

pub fn last_written(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// The path with every link followed.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// Nothing, for a folder that cannot be read.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

pub fn make_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

/// It is no fault if it has gone already.
pub fn remove(path: &Path) -> io::Result<()> {
    if exists(path) { fs::remove_file(path) } else { Ok(()) }
}

/// It never replaces another file.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    if exists(to) && !is_same_file(from, to) {
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, "that name is taken"));
    }
    fs::rename(from, to)
}

/// Makes `copy` hold what `file` holds now, whatever later replaces `file`. A link takes no room, where it can be had.
pub fn keep_copy(file: &Path, copy: &Path) -> io::Result<()> {
    let file = real_path(file)?;
    remove(copy)?;
    fs::hard_link(&file, copy).or_else(|_| fs::copy(&file, copy).map(drop))
}

/// A file that is removed when this is dropped.
#[cfg(feature = "gui")]
#[derive(Debug)]
pub struct ScratchFile(tempfile::NamedTempFile);

#[cfg(feature = "gui")]
impl ScratchFile {
    pub fn new() -> io::Result<Self> {
        tempfile::NamedTempFile::new().map(Self)
    }

    /// It holds what has been written, once that is flushed.
    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

#[cfg(feature = "gui")]
impl io::Write for ScratchFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
