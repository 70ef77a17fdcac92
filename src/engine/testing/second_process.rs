//! A test that must be killed, capped or given a screen runs itself again, as a second process.

use std::{env, path::Path, process::Command, thread};

use crate::engine::save::Folders;

const HOME: &str = "VEDETTE_TEST_HOME";

/// The folders to play in, if this is the second process.
pub fn folders() -> Option<Folders> {
    env::var_os(HOME).map(|home| Folders::within(home.as_ref()))
}

/// The present test alone, run by the program and arguments in `through` if there are any.
pub fn this_test(through: &[&str], home: &Path) -> Command {
    let mut words = through.iter().map(Into::into).chain([env::current_exe().unwrap()]);
    let mut command = Command::new(words.next().unwrap());
    command.args(words).args(["--exact", "--nocapture", thread::current().name().unwrap()]).env(HOME, home);
    command
}

#[track_caller]
pub fn must_pass(command: &mut Command) {
    let ran = command.output().unwrap();
    assert!(String::from_utf8_lossy(&ran.stdout).contains("ok. 1 passed"), "{ran:?}");
}
