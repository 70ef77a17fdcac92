//! What the real window makes of damaged files, and of a second window. Its warnings reach the terminal too.

use std::{fs, fs::File, process::Command};

use crate::{
    desktop::{Desktop, Process, Spot},
    program::{in_project, vedette},
};

const CONTINUE: Spot = (90, 147);

impl Desktop {
    fn launch_into(&self, log: &str, arguments: &[&str]) -> Process {
        self.open(self.command(arguments).stderr(File::create(self.home.path(log)).unwrap()))
    }

    #[track_caller]
    fn wait_to_hear(&self, log: &str, words: &str) {
        self.wait_for(words, || fs::read_to_string(self.home.path(log)).unwrap().contains(words));
    }
}

#[test]
fn corrupt_settings_and_a_cut_off_autosave_are_named_and_kept_and_the_game_goes_on() {
    let (desktop, good) = (Desktop::new(), in_project("tests/format-1/saves/blocks-asking-ditch.ron"));
    let save = fs::read(&good).unwrap();
    let cut = desktop.home.write("data/vedette/autosaves/game 1.ron", &save[..save.len() / 2]);
    desktop.home.write("data/vedette/autosaves/game 1.ron.bak", &save);
    let settings = desktop.home.write("config/vedette/settings.ron", "(format: 1, scale: \0\0");
    let _window = desktop.launch_into("log", &[]);
    desktop.wait_to_hear("log", "settings.ron:1:");
    assert_eq!(fs::read(format!("{settings}.bak")).unwrap(), fs::read(&settings).unwrap());

    desktop.xdotool("sleep 1 key Escape");
    desktop.press_brass(CONTINUE);
    desktop.wait_to_hear("log", "The one before it has been opened");
    let saves = || fs::read_dir(desktop.home.path("data/vedette/autosaves")).unwrap().map(|it| it.unwrap().path());
    let fresh = || saves().find(|path| path.extension().is_some_and(|it| it == "ron") && *path != *cut);
    desktop.wait_for("a new autosave", || fresh().is_some());
    let [now, before] = [fresh().unwrap(), good].map(|save| vedette(["run", save.to_str().unwrap(), "--json"]).json());
    assert_eq!((now, fs::read(cut).unwrap().len()), (before, save.len() / 2));
}

#[test]
fn a_second_window_says_so_and_plays_a_copy_of_a_game_that_the_first_has_open() {
    let desktop = Desktop::new();
    let _first = desktop.launch_into("first", &["play", "first-battle"]);
    desktop.wait_for("the autosave", || desktop.written_in("autosaves").is_some());
    let (path, text) = desktop.written_in("autosaves").unwrap();
    let _second = desktop.launch_into("second", &["play", &path]);
    desktop.wait_to_hear("second", "Vedette is open in another window");
    desktop.wait_to_hear("second", "goes on as a copy");
    assert_eq!(fs::read_to_string(path.replace(" 1.ron", " 2.ron")).unwrap(), text);
    assert!(!fs::read_to_string(desktop.home.path("first")).unwrap().contains("another window"));
}

#[test]
fn a_sleeping_window_closes_when_it_is_asked_to_terminate() {
    let desktop = Desktop::new();
    let mut window = desktop.launch(&["play", "first-battle"]);
    desktop.wait_for("the autosave", || desktop.written_in("autosaves").is_some());
    // Long enough for it to have fallen asleep.
    desktop.xdotool("sleep 4");
    assert!(Command::new("sh").args(["-c", &format!("kill {}", window.0.id())]).status().unwrap().success());
    desktop.wait_for("the window to close", || window.0.try_wait().unwrap().is_some());
}
