//! The files that the page keeps. A folder is there for as long as it has a file in it.

use std::{
    io,
    path::{Component, Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use crate::engine::machine::{browser, time::SystemTime};

/// The path as the page spells it.
fn key(path: &Path) -> String {
    let mut parts = Vec::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => parts.push(name.to_string_lossy()),
            Component::ParentDir => _ = parts.pop(),
            _ => {}
        }
    }
    format!("/{}", parts.join("/"))
}

fn missing() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "there is no such file")
}

pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    read_part(path, 0, most)
}

pub fn read_part(path: &Path, start: u64, most: u64) -> io::Result<Vec<u8>> {
    browser::read(&key(path), start as f64, most as f64).ok_or_else(missing)
}

pub fn open(path: &Path) -> io::Result<io::Cursor<Vec<u8>>> {
    read(path, u64::MAX).map(io::Cursor::new)
}

pub fn exists(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

pub fn is_file(path: &Path) -> bool {
    browser::size(&key(path)).is_some()
}

pub fn is_folder(path: &Path) -> bool {
    !list(path).is_empty()
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    is_file(one) && key(one) == key(other)
}

pub fn size(path: &Path) -> io::Result<Option<u64>> {
    real_path(path).map(|path| browser::size(&key(&path)).map(|bytes| bytes as u64))
}

pub fn last_written(path: &Path) -> Option<SystemTime> {
    Some(SystemTime::UNIX_EPOCH + Duration::from_millis(browser::written(&key(path))? as u64))
}

pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    exists(path).then(|| key(path).into()).ok_or_else(missing)
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    browser::list(&key(folder)).into_iter().map(|name| folder.join(name)).collect()
}

pub fn make_folder(folder: &Path) -> io::Result<()> {
    if is_file(folder) { Err(io::ErrorKind::NotADirectory.into()) } else { Ok(()) }
}

pub fn remove(path: &Path) -> io::Result<()> {
    browser::remove(&key(path));
    Ok(())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    match exists(to) {
        true if is_same_file(from, to) => Ok(()),
        true => Err(io::Error::new(io::ErrorKind::AlreadyExists, "that name is taken")),
        false => keep_copy(from, to).and_then(|()| remove(from)),
    }
}

pub fn keep_copy(file: &Path, copy: &Path) -> io::Result<()> {
    read(file, u64::MAX).map(|bytes| browser::write(&key(copy), &bytes))
}

/// It lasts until it is dropped, or its tab closes.
pub struct FileLock(PathBuf);

impl FileLock {
    pub fn on(path: &Path) -> io::Result<Option<Self>> {
        Ok(browser::claim(&key(path)).then(|| Self(path.to_owned())))
    }

    pub fn forget(self) {}

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        browser::release(&key(&self.0));
    }
}

/// The page takes a file whole, so it is gathered here first.
pub struct Staged {
    bytes: Vec<u8>,
    target: PathBuf,
}

impl Staged {
    pub const PREFIX: &str = ".vedette-";

    pub fn beside(target: PathBuf) -> io::Result<Self> {
        if is_folder(&target) {
            Err(io::ErrorKind::IsADirectory.into())
        } else {
            Ok(Self { bytes: Vec::new(), target })
        }
    }

    pub fn write(&mut self, contents: &[u8]) -> io::Result<()> {
        self.bytes.extend_from_slice(contents);
        Ok(())
    }

    pub fn commit(files: impl Into<Vec<Self>>) -> io::Result<()> {
        files.into().iter().for_each(|file| browser::write(&key(&file.target), &file.bytes));
        Ok(())
    }
}

#[derive(Debug)]
pub struct ScratchFile {
    unflushed: Vec<u8>,
    path: PathBuf,
}

impl ScratchFile {
    pub fn new() -> io::Result<Self> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Ok(Self { unflushed: Vec::new(), path: format!("/scratch/{}", MADE.fetch_add(1, Ordering::Relaxed)).into() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl io::Write for ScratchFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unflushed.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = read(&self.path, u64::MAX).unwrap_or_default();
        browser::write(&key(&self.path), &[flushed, std::mem::take(&mut self.unflushed)].concat());
        Ok(())
    }
}

impl Drop for ScratchFile {
    fn drop(&mut self) {
        browser::remove(&key(&self.path));
    }
}
