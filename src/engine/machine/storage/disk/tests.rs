//! Writing over a file keeps all that the user has set about it.

use std::{fs, path::PathBuf};

use crate::engine::machine::storage::*;

fn old_file() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    fs::write(&path, "old").unwrap();
    (folder, path)
}

#[test]
fn a_read_only_file_is_left_alone() {
    let (_folder, path) = old_file();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(write(&path, b"new").unwrap_err().to_string().ends_with("is read-only"));
    assert!(holds(&path, b"old"));
}

#[cfg(unix)]
#[test]
fn a_private_file_stays_private() {
    use std::os::unix::fs::PermissionsExt;
    let (_folder, path) = old_file();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    write(&path, b"new").unwrap();
    assert_eq!((path.metadata().unwrap().permissions().mode() & 0o777, holds(&path, b"new")), (0o600, true));
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_the_copy_that_is_kept_holds_the_old_contents() {
    let (folder, path) = old_file();
    let [link, copy] = ["link.ron", "link.ron.bak"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("game.ron", &link).unwrap();
    keep_copy(&link, &copy).unwrap();
    write(&link, b"new").unwrap();
    assert!(link.is_symlink() && holds(&path, b"new") && holds(&copy, b"old"));
}

#[test]
fn a_different_file_is_never_replaced_and_the_same_one_is_not_written_twice() {
    let (folder, path) = old_file();
    let names = [b"new", b"old", b"new"].map(|contents| write_without_replacing(&path, contents).unwrap());
    assert_eq!(names, ["game 2.ron", "game.ron", "game 2.ron"].map(|name| folder.path().join(name)));
    assert!(holds(&path, b"old") && rename(&names[0], &path).is_err());
}
