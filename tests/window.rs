//! What only a real window can show, on a virtual screen. The screens themselves are tested in `src/screens/tests`.

use std::{
    fs,
    fs::File,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use crate::program::{Scratch, in_project};

/// How long anything may take. It bounds a hang, and measures nothing.
const PATIENCE: Duration = Duration::from_secs(90);
const AUTOSAVE: &str = "data/vedette/autosaves/game 1.ron";

/// A child process that does not outlive its test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Desktop {
    display: String,
    home: Scratch,
    _server: Process,
}

#[track_caller]
fn wait_for(what: &str, mut has_happened: impl FnMut() -> bool) {
    let started = Instant::now();
    while !has_happened() {
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        sleep(Duration::from_millis(250));
    }
}

impl Desktop {
    /// With one game in progress.
    fn new() -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"];
        let mut server = Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .spawn()
            .expect("Xvfb is installed: run scripts/test");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let home = Scratch::new();
        home.write(AUTOSAVE, fs::read(in_project("tests/format-1/saves/blocks-asking-ditch.ron")).unwrap());
        Self { display: format!(":{number}"), home, _server: Process(server) }
    }

    /// Opens that game, and returns once it has been saved again. Its messages go to the file `log`.
    fn launch(&self, log: &str) -> Process {
        let mut game = Command::new(env!("CARGO_BIN_EXE_vedette"));
        game.args(["play", &self.home.path(AUTOSAVE)])
            .env("DISPLAY", &self.display)
            .env("ALSA_CONFIG_PATH", "/dev/null")
            .stderr(File::create(self.home.path(log)).unwrap());
        game.env("XDG_DATA_HOME", self.home.path("data")).env("XDG_CONFIG_HOME", self.home.path("config"));
        let game =
            Process(game.env("HOME", self.home.path("")).env("XDG_RUNTIME_DIR", self.home.path("")).spawn().unwrap());
        wait_for("the autosave", || fs::exists(self.home.path(&format!("{AUTOSAVE}.bak"))).unwrap());
        game
    }

    fn xdotool(&self, commands: &str) {
        let status = Command::new("xdotool").args(commands.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool is installed: run scripts/test").success(), "xdotool {commands}");
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.home.path(file)).unwrap()
    }
}

impl Process {
    /// Whether it uses no processor time for a whole second.
    fn wait_until_asleep(&self) {
        let ticks = || {
            fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap().split(' ').nth(13).unwrap().to_owned()
        };
        let mut seen = Vec::new();
        wait_for("it to sleep", || {
            seen.push(ticks());
            seen.len() > 4 && seen[seen.len() - 5] == seen[seen.len() - 1]
        });
    }

    fn wait_until_closed(&mut self) {
        wait_for("the window to close", || self.0.try_wait().unwrap().is_some());
    }
}

#[test]
fn a_second_window_says_so_and_plays_a_copy_of_a_game_that_the_first_has_open() {
    let desktop = Desktop::new();
    let _windows = ["first", "second"].map(|log| desktop.launch(log));
    wait_for("its warnings", || {
        ["Vedette is open in another window", "goes on as a copy"].iter().all(|it| desktop.read("second").contains(it))
    });
    let copy = desktop.read("second").split("saves itself as ").nth(1).unwrap().trim().trim_end_matches('.').to_owned();
    assert_eq!(fs::read_to_string(copy).unwrap(), desktop.read(AUTOSAVE));
    assert!(!desktop.read("first").contains("another window"));
}

#[test]
fn a_window_falls_asleep_and_still_closes_when_it_is_asked_to_terminate() {
    let desktop = Desktop::new();
    let mut window = desktop.launch("log");
    window.wait_until_asleep();
    assert!(Command::new("sh").args(["-c", &format!("kill {}", window.0.id())]).status().unwrap().success());
    window.wait_until_closed();
}

#[test]
fn a_real_key_wakes_it() {
    let desktop = Desktop::new();
    let mut window = desktop.launch("log");
    window.wait_until_asleep();
    desktop.xdotool("search --name ^Vedette$ windowfocus --sync");
    // In a call of its own, the key goes to the keyboard and not to the window, which may close before the key is let go.
    desktop.xdotool("key ctrl+q");
    window.wait_until_closed();
    assert!(window.0.wait().unwrap().success());
}
