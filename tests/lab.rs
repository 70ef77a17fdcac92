//! The lab and the computer player in the real window.

use crate::{
    desktop::{BRASS, Desktop, Process, Spot},
    program::{Ran, vedette},
};

const BEGIN: Spot = (1000, 616);
const RULE_LAB: Spot = (312, 203);
const FORT_IS_COVER: Spot = (295, 243);
const SAVE_RULE: Spot = (262, 100);
const SHOW_ME: Spot = (1136, 695);
const OPPONENT: Spot = (1100, 566);
const COMPUTER_IS_FIRST: Spot = (1100, 628);

fn at_the_menu() -> (Desktop, Process) {
    let desktop = Desktop::new();
    let window = desktop.launch(&[]);
    desktop.wait_for("the menu", || desktop.colour_at(BEGIN) == BRASS);
    (desktop, window)
}

#[test]
fn a_figure_that_is_changed_in_the_lab_outlives_a_kill_and_is_saved_as_a_rule_that_changes_the_odds() {
    let (desktop, window) = at_the_menu();
    desktop.click(RULE_LAB);
    desktop.wait_for("the lab", || desktop.colour_at(BEGIN) != BRASS);
    desktop.click(FORT_IS_COVER);
    desktop.wait_for("odds that differ", || desktop.colour_at(SHOW_ME) == BRASS);
    desktop.wait_for("its spare", || desktop.written_in("").is_some());
    drop(window);
    desktop.wait_for("the window to go", || desktop.colour_at(SHOW_ME) != BRASS);
    let _window = desktop.launch(&[]);
    desktop.wait_for("the menu", || desktop.colour_at(BEGIN) == BRASS);
    desktop.click(RULE_LAB);
    desktop.wait_for("the same odds", || desktop.colour_at(SHOW_ME) == BRASS);
    desktop.click(SAVE_RULE);
    desktop.wait_for("the rule", || desktop.written_in("rules").is_some());
    let (rule, _) = desktop.written_in("rules").unwrap();
    let holds = |flags: &[&str]| {
        let odds = vedette(["odds", "first-battle", "guards", "fusiliers", "--json"].iter().chain(flags)).json();
        odds["defender_holds"].as_f64().unwrap()
    };
    assert!(holds(&["--with", &rule]) < holds(&[]));
    let by_name =
        desktop.command(&["odds", "first-battle", "guards", "fusiliers", "--json", "--with", "my-house-rule"]).output();
    assert_eq!(Ran::from(by_name.unwrap()).json()["defender_holds"], holds(&["--with", &rule]));
}

#[test]
fn the_computer_makes_its_move_unasked() {
    let (desktop, _window) = at_the_menu();
    desktop.click(OPPONENT);
    desktop.wait_for("the list", || desktop.colour_at(BEGIN) != BRASS);
    desktop.click(COMPUTER_IS_FIRST);
    desktop.press_brass(BEGIN);
    // The person's chit may come out first.
    desktop.wait_for("an order from the computer", || {
        desktop.click((1150, 14));
        desktop
            .written_in("autosaves")
            .is_some_and(|(_, text)| text.contains("computer: First") && text.contains("Moved"))
    });
}
