//! The player: timing a lesson to a recording, exporting it, and taking it over.

use std::{fs, process::Command, time::Duration};

use bevy::{input::keyboard::Key, prelude::*};

use super::driver::{Driver, opening, read_game};
use crate::{
    engine::{
        save::Game,
        script::Interest,
        testing::{
            bench::Play,
            random_play::{every_battle, play_out},
            second_process,
        },
        umpire::{Seat, Seating},
    },
    film::projection::Projector,
    screens::{
        Screen, Start,
        player::{OpenPlayer, Replay},
    },
};

const LESSON: &str = r#"(format: 1, title: "Mine", rules: Blocks, table: (14, 8), // A comment of the author's.
    armies: [(name: "Blue", units: [(id: "a", arm: Infantry, at: (7, 1), facing: 0)]),
             (name: "Red", units: [(id: "d", arm: Infantry, at: (7, 7), facing: 180)])],
    script: [Say("One."), Move(unit: "a", to: (7, 3)), Say("Two."), Pause(600)])"#;

/// It runs in a process of its own, whose home is the test's.
#[test]
fn a_lesson_is_timed_by_taps_exported_with_its_voice_and_taken_over() {
    let Some(folders) = second_process::folders() else {
        let home = tempfile::tempdir().unwrap();
        let mut test = second_process::this_test(&[], home.path());
        return second_process::must_pass(test.env("HOME", home.path()).env_remove("XDG_CONFIG_HOME"));
    };
    let home = folders.settings().parent().unwrap().to_owned();
    let (lesson, voice) = (home.join("mine.ron"), home.join("voice.wav"));
    assert!(
        Command::new("ffmpeg")
            .args(["-v", "error", "-f", "lavfi", "-i", "sine=d=20"])
            .arg(&voice)
            .status()
            .unwrap()
            .success()
    );
    let files = || fs::read_dir(&home).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let export = |window: &mut Driver| ["Export", "Small", "Export"].into_iter().for_each(|label| window.click(label));

    fs::write(&lesson, LESSON).unwrap();
    let mut window = Driver::launch(&home, opening(&lesson, Seating::OpenTable));
    export(&mut window);
    window.click("Cancel");
    window.wait_until("the export to stop", |it| !it.shows("Exporting"));
    assert!(files().all(|name| !name.starts_with("Mine") && !name.starts_with(".vedette-")));

    fs::write(&lesson, LESSON.replace(", Pause(600)", "")).unwrap();
    let Some(Start::Watch(mut viewing)) = opening(&lesson, Seating::OpenTable) else { panic!("it is no lesson") };
    viewing.recording = Some(voice);
    let mut window = Driver::launch(&home, Some(Start::Watch(viewing)));
    (0..3).for_each(|_| window.click("Next step (Space)"));
    window.wait_for("The times are kept");
    let text = fs::read_to_string(&lesson).unwrap();
    assert!(text.matches("At(").count() == 3 && text.contains("audio: \"voice.wav\"") && text.contains("// A comment"));
    window.escape();
    export(&mut window);
    window.wait_for("The video is ready");
    let probe = ["-v", "error", "-show_entries", "stream=codec_name", "-of", "csv=p=0"];
    assert_eq!(
        Command::new("ffprobe").args(probe).arg(home.join("Mine.mp4")).output().unwrap().stdout[..9],
        *b"h264\naac\n"
    );

    window.escape();
    window.press(Key::End, KeyCode::End);
    ["Take over from here", "Menu", "A name for this game"].into_iter().for_each(|label| window.click(label));
    window.type_and_enter("taken");
    Play(read_game(&folders.named_save("taken")).umpire).assert_at("a", (7.0, 3.0));
}

#[test]
fn a_comment_is_typed_over_a_report_and_saved_with_its_game() {
    let home = tempfile::tempdir().unwrap();
    let (setup, path) = (every_battle(1).next().unwrap(), home.path().join("ours.ron"));
    Game::new(play_out(setup), Seating::OpenTable).store(&path).unwrap();
    let viewing = OpenPlayer::new(Replay::of_game(read_game(&path), Seat::Open), Screen::Menu).commenting();
    let mut window = Driver::launch(home.path(), Some(Start::Watch(Box::new(viewing))));
    window.click("Your words for this moment");
    window.type_and_enter("We had a plan.");
    ["Star", "The whole game", "A 2-minute report"].into_iter().for_each(|label| window.click(label));
    window.wait_for("0:00 / 2:00");
    let remark = read_game(&path).commentary.on(&(0..usize::MAX));
    assert_eq!((remark.caption.as_str(), remark.interest), ("We had a plan.", Interest::Starred));
}

#[test]
fn a_click_on_the_graph_of_a_finished_game_goes_to_that_moment() {
    let home = tempfile::tempdir().unwrap();
    let game = Game::new(play_out(every_battle(1).next().unwrap()), Seating::OpenTable);
    let viewing = OpenPlayer::new(Replay::of_game(game, Seat::Open), Screen::Menu);
    let mut window = Driver::launch(home.path(), Some(Start::Watch(Box::new(viewing))));
    window.press(Key::Space, KeyCode::Space);
    window.wait_for("Chances of winning");
    let before = window.app.world().resource::<Projector>().time;
    window.click("Chances of winning");
    assert!(window.app.world().resource::<Projector>().time > before + Duration::from_secs(10));
    window.click("Chances");
    assert!(!window.shows("Chances of winning"));
}

#[test]
fn the_moment_that_is_showing_is_saved_as_a_picture_which_replaces_no_other() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Driver::launch(home.path(), Some(Start::Address("play/forts".to_owned())));
    for (key, place) in [(Key::Home, KeyCode::Home), (Key::End, KeyCode::End)] {
        window.wait_for("Export");
        window.press(key, place);
        ["Export", "Small", "Save this moment as a PNG"].into_iter().for_each(|label| window.click(label));
        window.wait_for("The picture is ready");
        window.escape();
    }
    let [first, last] = ["Forts", "Forts 2"].map(|name| {
        image::open(window.folders.video("Any", "png").with_file_name(format!("{name}.png"))).unwrap().into_rgba8()
    });
    assert!(first.dimensions() == (800, 450) && first != last);
}
