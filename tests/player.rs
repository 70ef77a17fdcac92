//! The player in the real window: timing a lesson to a recording, exporting it, and taking it over.

use std::{fs, process::Command};

use crate::{
    desktop::{BRASS, Desktop, Spot},
    program::vedette,
};

const EXPORT: Spot = (1220, 697);
const START_EXPORT: Spot = (445, 495);
const CANCEL: Spot = (430, 423);
const TAKE_OVER: Spot = (1000, 697);
const START_IT: Spot = (30, 697);
const MENU: Spot = (40, 22);
const SAVE_NAME: Spot = (540, 318);

const LESSON: &str = r#"(format: 1, title: "Mine", rules: Blocks, table: (14, 8), // A comment of the author's.
    armies: [(name: "Blue", units: [(id: "a", arm: Infantry, at: (7, 1), facing: 0)]),
             (name: "Red", units: [(id: "d", arm: Infantry, at: (7, 7), facing: 180)])],
    script: [Say("One."), Move(unit: "a", to: (7, 3)), Say("Two."), Pause(600)])"#;

#[test]
fn a_lesson_is_timed_by_taps_exported_with_its_voice_and_taken_over() {
    let desktop = Desktop::new();
    let (lesson, voice) = (desktop.home.write("mine.ron", LESSON), desktop.home.path("voice.wav"));
    assert!(
        Command::new("ffmpeg")
            .args(["-v", "error", "-f", "lavfi", "-i", "sine=d=20", &voice])
            .status()
            .unwrap()
            .success()
    );
    let files =
        || fs::read_dir(desktop.home.path("")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let is_exporting = || files().any(|name| name.starts_with(".vedette-"));
    // A dialog dims it.
    let shows_the_bar = || desktop.colour_at((EXPORT.0 - 40, EXPORT.1)) == BRASS;
    let close_notice = || {
        desktop.wait_for("the notice to go", || (desktop.xdotool("sleep 0.5 key Escape sleep 0.5"), shows_the_bar()).1)
    };
    let export = || {
        desktop.click(EXPORT);
        desktop.wait_for("the form", || desktop.colour_at((START_EXPORT.0 - 80, START_EXPORT.1)) == BRASS);
        desktop.click(START_EXPORT);
    };

    let window = desktop.launch(&["play", &lesson]);
    desktop.wait_for("the player", shows_the_bar);
    export();
    desktop.wait_for("the export", is_exporting);
    desktop.wait_for("its end", || !is_exporting() || (desktop.click(CANCEL), false).1);
    assert!(files().all(|name| !name.starts_with("Mine")));
    drop(window);

    fs::write(&lesson, LESSON.replace(", Pause(600)", "")).unwrap();
    let _window = desktop.launch(&["play", &lesson, "--audio", &voice]);
    desktop.wait_for("the sound", || desktop.colour_at(START_IT) == BRASS);
    desktop.xdotool("key space sleep 0.5 key space sleep 0.5 key space");
    desktop.wait_for("the times", || fs::read_to_string(&lesson).unwrap().matches("At(").count() == 3);
    assert!(
        ["audio: \"voice.wav\"", "// A comment"].iter().all(|kept| fs::read_to_string(&lesson).unwrap().contains(kept))
    );
    close_notice();
    export();
    desktop.wait_for("the video", || files().any(|name| name == "Mine.chapters.txt"));
    let probe = ["-v", "error", "-show_entries", "stream=codec_name", "-of", "csv=p=0", &desktop.home.path("Mine.mp4")];
    assert_eq!(Command::new("ffprobe").args(probe).output().unwrap().stdout[..9], *b"h264\naac\n");

    close_notice();
    desktop.xdotool("key End sleep 0.3");
    desktop.click(TAKE_OVER);
    desktop.wait_for("the table", || !shows_the_bar());
    desktop.click(MENU);
    desktop.click(SAVE_NAME);
    desktop.xdotool("type --delay 120 taken");
    desktop.xdotool("key Return");
    let save = desktop.home.path("data/vedette/saves/taken.ron");
    desktop.wait_for("the save", || fs::exists(&save).unwrap());
    assert_eq!(vedette(["run", &save, "--json"]).json()["units"]["a"]["at"][1], 3.0);
}
