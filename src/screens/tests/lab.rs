//! The rule lab.

use super::driver::Driver;
use crate::engine::{
    rules::{HouseRule, Rules, Switch},
    testing::bench::clauses,
};

fn in_the_lab(home: &std::path::Path) -> Driver {
    let mut window = Driver::launch(home, None);
    window.click("Rule lab");
    window
}

#[test]
fn a_changed_figure_and_a_variant_outlive_the_window_and_the_rule_is_saved() {
    let home = tempfile::tempdir().unwrap();
    let mut window = in_the_lab(home.path());
    ["Figures", "Search the figures"].into_iter().for_each(|label| window.click(label));
    window.type_text("fortifications fort cover");
    window.click("fortifications.fort.cover");
    window.read("The film plays it*");
    window.click("Keep as a variant");
    drop(window);

    let mut window = in_the_lab(home.path());
    window.read("The film plays it*");
    window.click("Save");
    let saved = Switch::Own(HouseRule::locate(&window.folders.own_rules()[0].path).unwrap());
    assert!(!Rules::with([saved]).fortifications.fort.cover);
    window.escape();
    ["Play without it", "My house rule (variant 1)", "Delete variant", "For good?"]
        .into_iter()
        .for_each(|label| window.click(label));
    assert!(window.folders.variants().is_empty() && window.shows("Play without it"));
}

#[test]
fn a_clause_is_built_read_back_measured_and_saved_by_mouse() {
    let home = tempfile::tempdir().unwrap();
    let mut window = in_the_lab(home.path());
    let when = ["Add a clause", "In a fight"];
    let who = ["Add a test of the unit", "Arm*", "Cavalry", "Add a test of its foe", "Stands in*", "Wood"];
    when.into_iter().chain(who).chain(["Add an effect", "Rolls one die fewer"]).for_each(|label| window.click(label));
    window.wait_for("Cavalry that fights a unit in a wood rolls one die fewer.");
    window.read("The film plays it*");
    assert!(window.shows("Wood"));
    window.click("Save");
    let saved = HouseRule::locate(&window.folders.own_rules()[0].path).unwrap();
    let written = clauses("(when: Fight, unit: (arm: Cavalry), foe: (ground: Wood), then: MoreDice(-1))");
    assert_eq!(saved.clauses, written.rule().unwrap().clauses);
}

#[test]
fn a_rule_becomes_a_film_that_opens_in_the_editor() {
    let home = tempfile::tempdir().unwrap();
    let mut window = in_the_lab(home.path());
    window.click("Make the film");
    window.wait_for("This rule has no film");
    window.click("Close");
    window.click("Open ⏷");
    window.click("Search*");
    window.type_text("ridden");
    ["Ridden down", "Make the film"].into_iter().for_each(|label| window.click(label));
    window.wait_for("Back to the lab");
    window.click("Open in the editor");
    window.wait_for("The steps");
}

#[test]
fn a_study_shows_its_first_games_and_keeps_them_when_it_is_stopped() {
    let home = tempfile::tempdir().unwrap();
    let mut window = in_the_lab(home.path());
    window.click("Open ⏷");
    window.click("Search*");
    window.type_text("one-die");
    ["One-die combat", "Whole battles", "100 games each way", "10000 games each way", "Simulate"]
        .into_iter()
        .for_each(|label| window.click(label));
    window.wait_for("Watch it come into play");
    window.click("Stop");
    window.click("Watch it come into play");
    window.wait_for("Back to the lab");
}
