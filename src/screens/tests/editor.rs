//! The editor and the demonstration table. The files that they write tell what the clicks did.

use std::fs;

use bevy::prelude::*;

use super::driver::{Driver, read_game};
use crate::{
    engine::{
        save::{EditedScenario, LoadedScenario, locate},
        scenario::Overrides,
        testing::random_play::snapshot,
        umpire::Seat,
    },
    screens::{Start, editor::Editing},
};

impl Driver {
    #[track_caller]
    fn assert_drafted(&self, words: &str) {
        let text = fs::read_to_string(&self.folders.recovery_files()[0].path).unwrap();
        assert!(text.contains(words), "{text}");
    }
}

fn set_the_table(window: &mut Driver) {
    window.click("Wood");
    window.drag_table((2.0, 12.0), (6.0, 15.0));
    window.assert_drafted("Wood(");
    window.click("Marker");
    window.click_table((12.0, 8.0));
    window.click("1  ditches");
    window.assert_drafted("number: 1");
    window.click("Cavalry");
    window.click_table((12.0, 4.5));
    ["Red", "Infantry"].into_iter().for_each(|label| window.click(label));
    window.click_table((12.0, 11.0));
    window.assert_drafted("Infantry");
}

#[test]
fn a_table_is_drawn_survives_a_crash_and_a_charge_recorded_on_it_runs_to_the_same_result() {
    let home = tempfile::tempdir().unwrap();
    set_the_table(&mut Driver::launch(home.path(), Some(Start::Edit(Editing::Resumed))));
    let mut window = Driver::launch(home.path(), Some(Start::Edit(Editing::Resumed)));
    ["Recover *", "Demonstrate", "Record", "Type a caption*"].into_iter().for_each(|label| window.click(label));
    window.type_and_enter("Forward");
    window.drag_table((12.0, 4.5), (12.0, 11.0));
    ["Press on", "Fight it out", "Menu", "A name for this game"].into_iter().for_each(|label| window.click(label));
    window.type_and_enter("witness");
    window.escape();
    window.shortcut("s", KeyCode::KeyS);
    window.wait_for("Save the lesson");
    window.pass(0.2);
    window.type_and_enter("Charge");

    let (witness, file) =
        (read_game(&window.folders.named_saves()[0].path).umpire, window.folders.own_scenarios().remove(0));
    assert!(file.name == "Charge" && window.folders.recovery_files().is_empty());
    let text = fs::read_to_string(&file.path).unwrap();
    assert!(
        ["Wood(", "Say(\"Forward\")", "Choose(PressOn)", "Dice([", "Fight("].iter().all(|it| text.contains(it)),
        "{text}"
    );
    let lesson = LoadedScenario::read(locate(&file.path).unwrap(), &Overrides::default()).unwrap();
    for seed in [0, 9] {
        assert_eq!(
            snapshot(lesson.perform(seed, None).unwrap().umpire.view(Seat::Open)),
            snapshot(witness.view(Seat::Open))
        );
    }
}

#[test]
fn one_click_plays_a_draft_the_umpire_is_overruled_in_it_and_trials_share_an_autosave() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("settings.ron"), "(format: 1, seating: OpenTable)").unwrap();
    let draft = EditedScenario::open(locate("first-battle".as_ref()).unwrap()).unwrap();
    let mut window = Driver::launch(home.path(), Some(Start::Edit(Editing::Opened(Box::new(draft)))));
    for x in [17.0, 16.0] {
        ["Play", "Overrule"].into_iter().for_each(|label| window.click(label));
        window.drag_table((9.3, 2.2), (x, 12.0));
        window.game().assert_at("guards", (x, 12.0));
        assert!(window.log_has(Seat::Open, "Umpire overruled: Guards. Moved"));
        window.click("Editor");
    }
    assert_eq!(window.folders.autosaves().len(), 1);
}

#[test]
fn a_draft_can_be_shared_without_saving_it() {
    let home = tempfile::tempdir().unwrap();
    let draft = EditedScenario::open(locate("first-battle".as_ref()).unwrap()).unwrap();
    let mut window = Driver::launch(home.path(), Some(Start::Edit(Editing::Opened(Box::new(draft)))));
    window.click("Share");
    window.wait_for("Save the page");
    assert!(window.shows("Save only its file"));
}
