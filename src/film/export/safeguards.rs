//! An export never costs the user a file: not one that it is made from, and not subtitles that were corrected by hand.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::{
    engine::{machine::storage, save::Folders},
    film::checksum,
};

/// How many side files are remembered. One that is forgotten is merely kept when it need not be.
const REMEMBERED: usize = 2000;
/// In bytes. Vedette writes none so large.
const LARGEST: u64 = 64 << 20;

#[derive(Debug, thiserror::Error)]
#[error("it is made from {}, which would be lost. Name another output", .0.display())]
pub struct IsAnInput(PathBuf);

#[derive(derive_more::Display)]
#[display("{} was not as Vedette wrote it, so it is kept as {}", was.display(), now.display())]
pub struct KeptFile {
    was: PathBuf,
    now: PathBuf,
}

pub fn require_apart(output: &Path, inputs: &[PathBuf]) -> Result<(), IsAnInput> {
    inputs
        .iter()
        .find(|input| storage::is_same_file(input, output))
        .map_or(Ok(()), |input| Err(IsAnInput(input.clone())))
}

/// Each side file is about to be given that text. Whatever it holds is kept, unless Vedette wrote just that.
pub fn keep_users_own<'a>(
    side_files: impl Iterator<Item = (&'a PathBuf, &'a String)>,
    folders: &Folders,
) -> io::Result<Vec<KeptFile>> {
    let (mut ours, mut kept) = (remembered(folders), Vec::new());
    for (path, text) in side_files {
        ours.insert(0, checksum::of(text));
        if storage::is_file(path) && !ours.contains(&checksum::of(storage::read(path, LARGEST)?)) {
            let now = storage::free_name(
                &path.with_extension("kept").with_added_extension(path.extension().unwrap_or_default()),
            );
            storage::keep_copy(path, &now)?;
            kept.push(KeptFile { was: path.clone(), now });
        }
    }
    ours.truncate(REMEMBERED);
    // Without the record, the next export only keeps more than it need.
    _ = storage::write_in_new_folder(&folders.side_file_record(), ours.join("\n").as_bytes());
    Ok(kept)
}

/// A side file that this export has no use for goes, if it is just as Vedette wrote it for an older one.
pub fn remove_if_ours(path: &Path, folders: &Folders) -> io::Result<()> {
    let is_ours = |there: Vec<u8>| remembered(folders).contains(&checksum::of(there));
    if storage::is_file(path) && storage::read(path, LARGEST).is_ok_and(is_ours) {
        storage::remove(path)
    } else {
        Ok(())
    }
}

/// The checksums of the side files that Vedette has written, newest first.
fn remembered(folders: &Folders) -> Vec<String> {
    let record = storage::read(&folders.side_file_record(), LARGEST).unwrap_or_default();
    String::from_utf8_lossy(&record).lines().map(str::to_owned).collect()
}
