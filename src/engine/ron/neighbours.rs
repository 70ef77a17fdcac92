//! The sounds and pictures that a file names. A file that is shared may name only those in its own folder.

use std::{
    ffi::OsStr,
    io,
    path::{Path, PathBuf},
};

use unicode_normalization::UnicodeNormalization;

use crate::engine::machine::storage;

/// The file that a name leads to, unless it leads out of the folder, even through a link.
pub fn named_within(folder: Option<&Path>, name: &str) -> Result<PathBuf, String> {
    let outside = || "it is outside the scenario's own folder".to_owned();
    let folder = folder.ok_or_else(outside)?;
    let path = Path::new(name).iter().fold(folder.to_owned(), |path, part| spelt_as_stored(&path, part));
    let real = storage::real_path(&path).map_err(|error| match error.kind() {
        // RON reads a backslash before "n", "r" or "t" as an escape.
        _ if name.contains(|it: char| it == '\\' || it.is_control()) => "in a path, write / in place of \\".to_owned(),
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        _ => error.to_string(),
    })?;
    if storage::real_path(folder).is_ok_and(|folder| real.starts_with(folder)) { Ok(path) } else { Err(outside()) }
}

/// Windows and Macs ignore letter case, and a Mac stores accents apart from their letters. So a name that is not there
/// as written stands for the one file that differs from it only in those ways.
fn spelt_as_stored(folder: &Path, name: &OsStr) -> PathBuf {
    let (as_written, folded) =
        (folder.join(name), |name: &OsStr| name.to_string_lossy().to_lowercase().nfc().collect::<String>());
    if storage::exists(&as_written) {
        return as_written;
    }
    let mut alike = storage::list(folder);
    alike.retain(|path| path.file_name().is_some_and(|other| folded(other) == folded(name)));
    alike.pop().filter(|_| alike.is_empty()).unwrap_or(as_written)
}

/// What a scenario in `folder` would call a file, if that is within it.
pub fn name_within(folder: &Path, file: &Path) -> Option<String> {
    let (folder, file) = (storage::real_path(folder).ok()?, storage::real_path(file).ok()?);
    let parts: Option<Vec<_>> = file.strip_prefix(folder).ok()?.iter().map(|part| part.to_str()).collect();
    Some(parts?.join("/")).filter(|name| !name.contains([':', '\\']))
}
