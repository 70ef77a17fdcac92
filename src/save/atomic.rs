//! Writing a file so that a crash leaves either the old one or the new.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

/// Writes beside, syncs, and renames.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made as any new file would be, where a plain temporary file would be private to its owner.
    let create = |path: &Path| fs::OpenOptions::new().write(true).create_new(true).open(path);
    let mut beside = tempfile::Builder::new().prefix(".vedette-").make_in(folder, create)?;
    beside.write_all(contents)?;
    beside.as_file().sync_all()?;
    beside.persist(path)?;
    Ok(())
}
