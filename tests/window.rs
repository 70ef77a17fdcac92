//! A match in the real window. The autosave tells what the clicks did.

use std::fs;

use serde_json::Value;

use crate::{
    desktop::{BRASS, Desktop, Spot},
    program::vedette,
};

const CONTINUE: Spot = (190, 147);
const BEGIN: Spot = (1105, 638);
const READY: Spot = (640, 320);
const END_MOVE: Spot = (1165, 22);
const FIGHT_TO_THE_END: Spot = (1192, 98);
const PRESS_ON: Spot = (1120, 182);
const SAVE_NAME: Spot = (540, 248);
const MENU: Spot = (40, 22);
const QUIT: Spot = (525, 518);
/// Bare paper, or the curtain's band.
const CORNER: Spot = (230, 660);
const BAND: Spot = (100, 180);

/// Where a point of the first battle's table is on screen.
fn on_table(x: f64, y: f64) -> Spot {
    ((13.2 + x * 49.55) as u32, (703.6 - y * 49.55) as u32)
}

impl Desktop {
    fn shows_the_table(&self) -> bool {
        self.colour_at(CORNER).iter().all(|&channel| channel > 130)
    }

    /// The army for which the curtain waits, by the colour of its band.
    fn curtain(&self) -> Option<&'static str> {
        match self.colour_at(BAND) {
            [0x14, 0x2B, 0x4B] => Some("Blue"),
            [0x6E, 0x20, 0x16] => Some("Red"),
            _ => None,
        }
    }

    /// Waits for the curtain, lifts it, and says whose it was.
    fn sit_down(&self) -> &'static str {
        self.wait_for("the curtain", || self.curtain().is_some());
        let army = self.curtain().unwrap();
        assert!(!self.shows_the_table());
        self.click(READY);
        self.wait_for("the table", || self.shows_the_table());
        army
    }

    /// The autosaved game, as `run --json` prints it.
    fn game(&self, more: &[&str]) -> Value {
        let saves = fs::read_dir(self.home.path("data/vedette/autosaves")).unwrap().map(|entry| entry.unwrap().path());
        let saves: Vec<_> = saves.filter(|path| path.extension().is_some_and(|ending| ending == "ron")).collect();
        assert_eq!(saves.len(), 1, "one game has one autosave");
        vedette(["run", saves[0].to_str().unwrap(), "--json"].iter().chain(more)).json()
    }

    fn log_has(&self, words: &str) -> bool {
        self.game(&[])["events"].as_array().unwrap().iter().any(|event| event["text"].as_str().unwrap().contains(words))
    }
}

/// Blue scouts the barley by dragging. Red's 9th Line stays where it is.
fn scout(desktop: &Desktop) {
    desktop.drag(on_table(9.3, 2.2), on_table(9.3, 5.0));
    desktop.wait_for("the discovery", || desktop.log_has("Guards scouted Barley field"));
    assert!(desktop.game(&["--as", "Blue"])["markers"]["barley"]["number"].is_u64());
    assert!(desktop.game(&["--as", "Red"])["markers"]["barley"]["number"].is_null());
    desktop.xdotool("key Escape sleep 0.3");
}

/// A move by two clicks, undone by key, and made again.
fn advance(desktop: &Desktop) {
    let rifles_y = || desktop.game(&[])["units"]["rifles"]["at"][1].as_f64().unwrap();
    for undo in [true, false] {
        desktop.click(on_table(11.6, 2.2));
        desktop.click(on_table(12.0, 3.6));
        desktop.wait_for("the move", || (rifles_y() - 3.6).abs() < 0.1);
        if undo {
            desktop.xdotool("key ctrl+z");
            desktop.wait_for("the undo", || rifles_y() == 2.2);
        }
    }
}

#[test]
fn menu_move_discovery_hand_over_combat_quit_and_continue() {
    let desktop = Desktop::new();
    let mut window = desktop.launch(&[]);
    desktop.wait_for("the menu", || desktop.colour_at((BEGIN.0 - 100, BEGIN.1)) == BRASS);
    desktop.click(BEGIN);

    // The seed is the menu's own, so either army may be drawn first.
    for _ in ["one army", "the other"] {
        if desktop.sit_down() == "Blue" {
            scout(&desktop);
            advance(&desktop);
            // The Hussars charge the 9th Line. They arrive whatever the marker between them hides, pressing on through any ditch.
            desktop.click(on_table(13.9, 2.9));
            desktop.click(on_table(12.9, 7.95));
            desktop.wait_for("the charge", || desktop.log_has("Hussars blundered"));
            desktop.wait_for("the contact", || desktop.log_has("Hussars closed") || (desktop.click(PRESS_ON), false).1);
        }
        desktop.click(END_MOVE);
    }
    desktop.wait_for("the combat", || desktop.log_has("Hussars attacked 9th Line"));
    desktop.wait_for("its end", || desktop.game(&[])["turn"] == 2 || (desktop.click(FIGHT_TO_THE_END), false).1);
    desktop.wait_for("the next chit", || desktop.curtain().is_some());
    let (waiting, before) = (desktop.curtain(), desktop.game(&[]));

    desktop.click(MENU);
    desktop.click(QUIT);
    desktop.wait_for("the window to close", || window.0.try_wait().unwrap().is_some());
    assert!(window.0.wait().unwrap().success());

    let _window = desktop.launch(&[]);
    desktop.wait_for("Continue", || desktop.colour_at((CONTINUE.0 - 100, CONTINUE.1)) == BRASS);
    desktop.click(CONTINUE);
    assert_eq!((Some(desktop.sit_down()), desktop.game(&[])), (waiting, before));

    // A name that is typed fires none of the game's shortcuts, such as Ctrl+Z or M.
    desktop.click(MENU);
    desktop.click(SAVE_NAME);
    desktop.xdotool("type --delay 120 mwasd");
    desktop.xdotool("key Return");
    desktop.wait_for("the named save", || fs::exists(desktop.home.path("data/vedette/saves/mwasd.ron")).unwrap());
}

#[test]
fn on_a_dense_screen_all_is_drawn_and_clicked_at_twice_the_size() {
    let desktop = Desktop::scaled(2);
    let _window = desktop.launch(&[]);
    desktop.press_brass((BEGIN.0 - 100, BEGIN.1));
    if desktop.sit_down() == "Red" {
        desktop.click(END_MOVE);
        assert_eq!(desktop.sit_down(), "Blue");
    }
    scout(&desktop);
}
