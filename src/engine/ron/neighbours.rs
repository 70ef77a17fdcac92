//! The sounds and pictures that a file names. A file that is shared may name only those in its own folder.

use std::path::{Path, PathBuf};

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file that a name leads to, unless it leads out of the folder, even through a link.
pub fn named_within(folder: Option<&Path>, name: &str) -> Result<PathBuf, String> {
    let outside = || "it is outside the scenario's own folder".to_owned();
    let path = folder.ok_or_else(outside)?.join(name);
    let real = path.canonicalize().map_err(|error| error.to_string())?;
    let is_within = folder.and_then(|folder| folder.canonicalize().ok()).is_some_and(|folder| real.starts_with(folder));
    if is_within { Ok(path) } else { Err(outside()) }
}

/// What a scenario in `folder` would call a file, if that is within it.
pub fn name_within(folder: &Path, file: &Path) -> Option<String> {
    let (folder, file) = (folder.canonicalize().ok()?, file.canonicalize().ok()?);
    let parts: Option<Vec<_>> = file.strip_prefix(folder).ok()?.iter().map(|part| part.to_str()).collect();
    Some(parts?.join("/")).filter(|name| !name.contains([':', '\\']))
}
