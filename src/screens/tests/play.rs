//! A match between two people. The autosave tells what the clicks did.

use bevy::{input::keyboard::Key, prelude::*};

use super::driver::{Driver, opening};
use crate::engine::{
    bot::Skill,
    prose::LoggedKnowledge,
    scenario::Army,
    testing::bench::{BLUE, Play, RED},
    umpire::{Seat, Seating},
};

impl Driver {
    /// Waits for the curtain, lifts it, and says whose it was.
    pub fn sit_down(&mut self) -> Army {
        self.wait_for("player is ready");
        assert_eq!(self.view().seat(), Seat::Shared);
        let (army, name) = if self.shows("Blue player is ready") { (BLUE, "Blue") } else { (RED, "Red") };
        self.click(&format!("{name} player is ready"));
        assert_eq!(self.view().seat(), Seat::Army(army));
        army
    }

    /// The first army's move is ended if need be.
    fn sit_down_as_blue(&mut self) {
        if self.sit_down() == RED {
            self.end_move();
            assert_eq!(self.sit_down(), BLUE);
        }
    }

    pub fn game(&self) -> Play {
        Play(self.autosaved().umpire)
    }

    pub fn log_has(&self, seat: Seat, words: &str) -> bool {
        let game = self.game().0;
        LoggedKnowledge::after(game.setup(), seat, game.journal())
            .log
            .lines
            .iter()
            .any(|line| line.to_string().contains(words))
    }

    /// Blue scouts the barley by dragging.
    fn scout(&mut self) {
        self.drag_table((9.3, 2.2), (9.3, 5.0));
        assert!(self.log_has(Seat::Shared, "Blue block scouted Barley field"));
        assert_eq!(self.game().marker("barley").known_to, [true, false]);
        self.wait_until("the find to be shown", |it| it.stage().is_still());
        self.escape();
    }
}

#[test]
fn menu_move_discovery_hand_over_combat_quit_and_continue() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Driver::launch(home.path(), None);
    ["Begin the battle", "To battle"].into_iter().for_each(|label| window.click(label));
    for _ in Army::BOTH {
        if window.sit_down() == BLUE {
            window.scout();
            window.click("Rifles");
            window.click_table((12.0, 3.6));
            window.game().assert_at("rifles", (12.0, 3.6));
            window.shortcut("z", KeyCode::KeyZ);
            window.game().assert_at("rifles", (11.6, 2.2));
            window.click("Hussars");
            window.click_table((12.9, 7.95));
            if window.game().topic().is_some() {
                window.click("Press on");
            }
            assert!(window.log_has(Seat::Shared, "closed with"));
        }
        window.end_move();
    }
    window.wait_until("the next turn", |it| {
        if it.find("Fight to the end").is_some() {
            it.click("Fight to the end");
        }
        it.shows("player is ready")
    });
    assert!(window.log_has(Seat::Shared, "Hussars attacked 9th Line"));
    let before = window.game().0.journal().to_vec();
    window.click("Menu");
    let quit = window.read("Quit");
    window.click_at(quit);
    window.wait_until("the end", |it| it.app.should_exit().is_some());
    drop(window);

    let mut window = Driver::launch(home.path(), None);
    window.click("Continue");
    assert_eq!((Some(window.sit_down()), window.game().0.journal()), (window.game().mover(), &before[..]));
    window.click("Menu");
    window.click("A name for this game");
    // Typing fires no shortcut, and a cell from a spreadsheet loses its line break.
    window.type_text("m");
    window.paste("ine\r\n");
    window.press(Key::Enter, KeyCode::Enter);
    window.pass(0.15);
    assert_eq!(window.folders.named_saves()[0].name, "mine");
    window.escape();
    assert!(!window.shows("measure from"));
}

#[test]
fn on_a_dense_screen_the_same_drag_does_the_same() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Driver::on_screen(home.path(), opening("first-battle", Seating::TakingTurns), 2);
    window.sit_down_as_blue();
    window.scout();
}

#[test]
fn each_seat_keeps_its_own_camera() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Driver::launch(home.path(), opening("first-battle", Seating::TakingTurns));
    let first = window.sit_down();
    let whole = window.camera().place();
    window.click("+");
    window.press(Key::ArrowLeft, KeyCode::ArrowLeft);
    window.pass(0.2);
    let own = window.camera().place();
    assert_ne!(own, whole);
    for _ in 0..3 {
        window.end_move();
        let army = window.sit_down();
        assert_eq!(window.camera().place(), if army == first { own } else { whole });
    }
}

#[test]
fn opening_the_table_is_asked_about_and_goes_into_both_logs() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Driver::launch(home.path(), opening("first-battle", Seating::TakingTurns));
    let army = window.sit_down();
    window.click("Menu");
    window.click("An open table");
    assert_eq!(window.view().seat(), Seat::Army(army));
    window.click("Yes: an open table");
    assert_eq!(window.view().seat(), Seat::Open);
    window.shortcut("z", KeyCode::KeyZ);
    assert!(Army::BOTH.into_iter().all(|army| window.log_has(Seat::Army(army), "an open table")));
}

#[test]
fn the_computer_makes_its_move_unasked() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Driver::launch(home.path(), None);
    ["Two people play", "Computer: Red", "Begin the battle", "To battle"]
        .into_iter()
        .for_each(|label| window.click(label));
    window.end_move();
    window.wait_until("its move", |it| it.log_has(Seat::Shared, "Red block moved"));
    assert_eq!(window.autosaved().computer, Some(RED));
}

#[test]
fn ctrl_q_warns_of_a_game_that_is_not_saved() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("autosaves"), "").unwrap();
    let mut window = Driver::launch(home.path(), opening("first-battle", Seating::OpenTable));
    window.end_move();
    window.wait_for("could not be autosaved");
    window.escape();
    window.shortcut("q", KeyCode::KeyQ);
    window.wait_for("This game is not saved");
    assert!(window.app.should_exit().is_none());
}

#[test]
fn a_suggestion_can_be_taken_against_the_strong_player() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Driver::launch(home.path(), None);
    ["Two people play", "Computer: Red", "Strong: it thinks ahead", "Begin the battle"]
        .into_iter()
        .for_each(|label| window.click(label));
    window.wait_for("You have the Blue army. The computer's strong player has the Red army.");
    window.click("To battle");
    window.wait_for("Suggest");
    window.wait_until("a still table", |it| it.stage().is_still());
    let before = window.autosaved().umpire.journal().len();
    window.click("Suggest");
    window.wait_for("Do that");
    window.click("Do that");
    window.wait_until("the order", |it| it.autosaved().umpire.journal().len() > before);
    assert_eq!(window.autosaved().skill, Skill::Strong);
    window.wait_for("Do that");
}
