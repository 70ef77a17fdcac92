//! No button that reveals or destroys takes a click that was meant for what was there before.

use std::fs;

use super::driver::{Driver, opening, read_game, stored_save};
use crate::{
    engine::{
        save::EditedScenario,
        umpire::{Decision, Seat, Seating, Topic},
    },
    screens::{Start, editor::Editing, play::OpenGame},
};

/// In seconds, from as quick as can be to as slow as a double click is.
const GAPS: [f64; 3] = [0.0, 0.1, 0.25];

#[test]
fn skipping_the_chit_at_any_moment_never_lifts_the_curtain() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("settings.ron"), "(format: 1, warns_of_unused_chances: false)").unwrap();
    let mut window = Driver::launch(home.path(), opening("first-battle", Seating::TakingTurns));
    window.wait_for("player is ready");
    let label = window.labels().into_iter().find(|it| it.ends_with("player is ready")).unwrap();
    let ready = window.read(&label);
    for (gap, delay) in GAPS.into_iter().flat_map(|gap| [0.0, 0.4].map(|delay| (gap, delay))) {
        if window.view().seat() == Seat::Shared {
            window.sit_down();
        }
        let seated = window.view().seat();
        let (end_move, turn) = (window.read("End move"), window.view().progress().turn);
        window.click_at(end_move);
        window.pass(delay);
        window.double_click_at(ready, gap);
        window.wait_until("the next move", |it| it.stage().is_still());
        // A player who moves twice running keeps the screen.
        assert!([Seat::Shared, seated].contains(&window.view().seat()), "turn {turn}, {gap} s apart, after {delay} s");
    }
}

#[test]
fn a_double_click_ends_only_one_move() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("settings.ron"), "(format: 1, tempo: 50)").unwrap();
    let mut window = Driver::launch(home.path(), opening("first-battle", Seating::OpenTable));
    for (moves, gap) in (1..).zip(GAPS) {
        let end_move = window.read("End move");
        window.double_click_at(end_move, gap);
        assert_eq!(window.game().0.journal().len(), 1 + moves);
    }
}

/// Each is double-clicked as it appears, which must not answer it, and then again, which must give just one order.
#[test]
fn each_question_takes_one_answer_and_only_once_it_has_been_seen() {
    let mut kinds = Vec::new();
    for file in fs::read_dir(stored_save("").parent().unwrap()).unwrap() {
        let path = file.unwrap().path();
        let launch = |home: &std::path::Path| {
            let mut game = Box::new(read_game(&path));
            (game.seating, game.computer) = (Seating::OpenTable, None);
            Driver::launch(home, Some(Start::Play(OpenGame::Game { game, autosave: None })))
        };
        let game = read_game(&path).umpire;
        let view = game.view(Seat::Umpire);
        let label = match view.decision() {
            _ if !view.is_match() => continue,
            Decision::Question(question) => match question.topic {
                Topic::Ditch { .. } => "Press on".to_owned(),
                Topic::Trail { .. } => "Roll for it".to_owned(),
                Topic::Support { .. } | Topic::Breakthrough { .. } => "No, stay back".to_owned(),
                Topic::NextAttacker { .. } => "Send in *".to_owned(),
            },
            Decision::Combat(_) => "Fight on".to_owned(),
            Decision::Fire(_) => "Fire".to_owned(),
            _ => continue,
        };
        let home = tempfile::tempdir().unwrap();
        let mut window = launch(home.path());
        let at = window.find(&label).unwrap_or_else(|| panic!("{label}"));
        window.double_click_at(at, 0.1);
        assert_eq!(window.game().0.journal().len(), game.journal().len(), "{label}");
        let at = window.read(&label);
        window.double_click_at(at, 0.1);
        assert_eq!(window.game().0.journal().len(), game.journal().len() + 1, "{label}");
        kinds.push(label);
    }
    assert!(
        ["Press on", "Roll for it", "No, stay back"].iter().all(|it| kinds.iter().any(|kind| kind == it)),
        "{kinds:?}"
    );
}

#[test]
fn whatever_lies_under_a_button_that_asks_first_is_not_clicked() {
    for (opens, confirms) in
        [("An open table", "Yes: an open table"), ("Side by side", "Yes: side by side"), ("Concede: Red", "Concede")]
    {
        let home = tempfile::tempdir().unwrap();
        let mut window = Driver::launch(home.path(), opening("first-battle", Seating::TakingTurns));
        let army = window.sit_down();
        window.click("Menu");
        let at = window.read(opens);
        window.click_at(at);
        window.wait_until(confirms, |it| it.find(confirms).is_some());
        let at = window.find(confirms).unwrap();
        window.click_at(at);
        window.pass(0.3);
        assert_eq!((window.view().seat(), window.folders.autosaves().len()), (Seat::Army(army), 0), "{opens}");
        assert!(window.find(confirms).is_some());
    }
}

#[test]
fn discard_and_delete_take_two_separate_clicks() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Driver::launch(home.path(), None);
    read_game(&stored_save("blocks-asking-ditch")).store(&window.folders.named_save("mine")).unwrap();
    let mut draft = EditedScenario::open(crate::engine::save::locate("first-battle".as_ref()).unwrap()).unwrap();
    draft.draft.change(None, |it| it.title = "Unsaved".to_owned()).unwrap();
    draft.keep_recovery_file(&window.folders).unwrap();
    window.click("Saved games");
    let mut editor = Driver::launch(home.path(), Some(Start::Edit(Editing::Resumed)));
    let files = |window: &Driver| window.folders.named_saves().len() + window.folders.recovery_files().len();
    for (window, label, left) in [(&mut window, "Delete", 1), (&mut editor, "Discard", 0)] {
        let at = window.read(label);
        window.double_click_at(at, 0.1);
        assert_eq!(files(window), left + 1);
        window.click("For good?");
        assert_eq!(files(window), left);
    }
}
