//! Files and folders.

#[cfg(not(target_family = "wasm"))]
mod disk;
#[cfg(target_family = "wasm")]
mod in_browser;

use std::{
    io,
    path::{Path, PathBuf},
};

#[cfg(not(target_family = "wasm"))]
pub use disk::*;
#[cfg(target_family = "wasm")]
pub use in_browser::*;

/// Whether it is a file of just these bytes.
pub fn holds(path: &Path, contents: &[u8]) -> bool {
    is_file(path) && read(path, contents.len() as u64 + 1).is_ok_and(|there| there == contents)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// That path, and then the same with 2, 3 and so on before its ending.
pub fn numbered(path: &Path) -> impl Iterator<Item = PathBuf> + Clone {
    let with = move |number: u32| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!(" {number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    };
    [path.to_owned()].into_iter().chain((2..).map(with))
}

/// The first of [`numbered`] that is not taken.
pub fn free_name(path: &Path) -> PathBuf {
    numbered(path).find(|path| !exists(path)).unwrap_or_default()
}

/// Writes beside, syncs, and renames.
pub fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = Staged::beside(path.to_owned())?;
    file.write(contents)?;
    Staged::commit([file])
}

/// Writes a file whole or not at all, making its folder if need be.
pub fn write_in_new_folder(path: &Path, contents: &[u8]) -> io::Result<()> {
    make_folder(folder_of(path)).and_then(|()| write(path, contents))
}

/// Under that name or, if a different file has it, under a numbered one. Returns the file that now holds them.
pub fn write_without_replacing(path: &Path, contents: &[u8]) -> io::Result<PathBuf> {
    let path = numbered(path).find(|path| !exists(path) || holds(path, contents)).unwrap_or_default();
    if !exists(&path) {
        write_in_new_folder(&path, contents)?;
    }
    Ok(path)
}
