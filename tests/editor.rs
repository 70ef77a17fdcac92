//! The editor and the demonstration table in the real window. The files that they write tell what the clicks did.

use crate::{
    desktop::{BRASS, Desktop, Spot},
    program::vedette,
};

const WOOD: Spot = (50, 122);
const MARKER: Spot = (50, 375);
const RED: Spot = (150, 466);
const INFANTRY: Spot = (50, 497);
const CAVALRY: Spot = (140, 497);
const DITCHES: Spot = (1050, 135);
const DEMONSTRATE: Spot = (1056, 22);
const PLAY: Spot = (1150, 14);
const RECOVER: Spot = (500, 382);
const RECORD: Spot = (1080, 14);
const CAPTION: Spot = (140, 135);
const PRESS_ON: Spot = (1120, 226);
const FIGHT: Spot = (1000, 196);
const MENU: Spot = (40, 22);
const SAVE_NAME: Spot = (540, 318);
const OVERRULE: Spot = (252, 22);

impl Desktop {
    fn has_drafted(&self, words: &str) -> bool {
        self.written_in("unsaved").is_some_and(|(_, text)| text.contains(words))
    }

    #[track_caller]
    fn wait_for_draft(&self, words: &str) {
        self.wait_for(words, || self.has_drafted(words));
    }

    fn type_and_enter(&self, word: &str) {
        self.xdotool(&format!("type --delay 120 {word}"));
        self.xdotool("key Return sleep 0.4");
    }
}

fn set_the_table(desktop: &Desktop) {
    desktop.wait_for("the editor", || desktop.colour_at(PLAY) == BRASS);
    desktop.click(WOOD);
    desktop.drag((300, 180), (480, 330));
    desktop.wait_for_draft("Wood(");
    for (clicks, words) in [
        (&[MARKER, (600, 370)][..], "marker-1"),
        (&[DITCHES], "number: 1"),
        (&[CAVALRY, (600, 490)], "Cavalry"),
        (&[RED, INFANTRY, (600, 260)], "Infantry"),
    ] {
        clicks.iter().for_each(|&spot| desktop.click(spot));
        desktop.wait_for_draft(words);
    }
}

#[test]
fn a_table_is_drawn_survives_a_crash_and_a_charge_recorded_on_it_runs_to_the_same_result() {
    let desktop = Desktop::new();
    let window = desktop.launch(&["edit"]);
    set_the_table(&desktop);
    drop(window);
    desktop.wait_for("the window to go", || desktop.colour_at(PLAY) != BRASS);

    let _window = desktop.launch(&["edit"]);
    desktop.wait_for("the recovery", || (desktop.click(RECOVER), desktop.colour_at(PLAY) == BRASS).1);
    desktop.click(DEMONSTRATE);
    desktop.press_brass(RECORD);
    desktop.wait_for("the recording", || desktop.colour_at(RECORD) != BRASS);
    desktop.click(CAPTION);
    desktop.type_and_enter("Forward");
    desktop.drag((632, 520), (632, 308));
    desktop.wait_for_draft("Attack(");
    desktop.wait_for("the answer", || desktop.has_drafted("Choose(PressOn)") || (desktop.click(PRESS_ON), false).1);
    desktop.press_brass(FIGHT);
    desktop.wait_for_draft("Fight(");

    // The table's own journal is the witness.
    desktop.click(MENU);
    desktop.click(SAVE_NAME);
    desktop.type_and_enter("witness");
    desktop.wait_for("the game", || desktop.written_in("saves").is_some());
    desktop.xdotool("sleep 0.5 key Escape sleep 1 key ctrl+s sleep 1");
    desktop.type_and_enter("Charge");
    desktop.wait_for("the lesson", || {
        desktop.written_in("scenarios").is_some() && desktop.written_in("unsaved").is_none()
    });

    let [(game, _), (lesson, text)] = ["saves", "scenarios"].map(|folder| desktop.written_in(folder).unwrap());
    assert!(
        lesson.ends_with("Charge.ron") && ["Wood(", "Say(\"Forward\")", "Dice(["].iter().all(|it| text.contains(it)),
        "{text}"
    );
    let seen = vedette(["run", &game, "--json"]).json();
    assert_ne!(seen["units"]["horse-1"]["state"], "fresh");
    for seed in ["0", "9"] {
        let ran = vedette(["run", &lesson, "--json", "--seed", seed]).json();
        assert!(["units", "markers", "events"].iter().all(|part| ran[part] == seen[part]), "{ran:#}\n{seen:#}");
    }
}

#[test]
fn one_click_plays_a_draft_and_the_umpire_is_overruled_in_it() {
    let desktop = Desktop::new();
    desktop.home.write("config/vedette/settings.ron", "(format: 1, tempo: 20, seating: OpenTable)");
    let _window = desktop.launch(&["edit", "first-battle"]);
    desktop.press_brass(PLAY);
    desktop.wait_for("the match", || desktop.written_in("autosaves").is_some() && desktop.colour_at(RECORD) == BRASS);
    desktop.click(OVERRULE);
    // The Guards, from (9.3, 2.2) to the far corner.
    desktop.drag((474, 594), (855, 109));
    let game = || vedette(["run", &desktop.written_in("autosaves").unwrap().0]).stdout;
    desktop.wait_for("the log", || game().contains("Umpire overruled: Guards. Moved 12."));
}
