//! A shared rule, from its film to a game and to the lab.

use super::driver::Driver;
use crate::{
    engine::{
        rules::{HouseRule, Switch},
        save::{Parcel, locate},
        scenario::Scenario,
    },
    screens::Start,
};

fn shared_rule() -> (Switch, Option<Start>) {
    let rule = Switch::Own(HouseRule::from_library("ridden-down").unwrap());
    let lesson = Scenario::parse(&locate("forts".as_ref()).unwrap()).unwrap();
    let link = Parcel::of_rule(&rule, Some(&lesson)).unwrap().link("").unwrap();
    (rule, Some(Start::Address(link[1..].to_owned())))
}

#[test]
fn it_opens_on_its_sentences_and_is_played_against_the_computer() {
    let (home, (rule, start)) = (tempfile::tempdir().unwrap(), shared_rule());
    let mut window = Driver::launch(home.path(), start);
    window.wait_for("Play it");
    assert!(window.shows("cavalry"));
    window.click("Play it");
    window.wait_for("To battle");
    assert!(window.view().rules().has(&rule));
    ["Menu", "Main menu", "Back to what you were sent"].into_iter().for_each(|button| window.click(button));
    window.wait_for("Change it");
}

#[test]
fn it_is_changed_in_the_lab_and_never_joins_the_readers_own_rules() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Driver::launch(home.path(), shared_rule().1);
    window.wait_for("Change it");
    window.click("Change it");
    window.wait_for("Make the film");
    assert!(window.shows("cavalry") && window.folders.own_rules().is_empty());
}

#[test]
fn an_address_that_names_nothing_leaves_the_menu_and_says_so() {
    let home = tempfile::tempdir().unwrap();
    Driver::launch(home.path(), Some(Start::Address("play/../x".to_owned())))
        .wait_for("This page has no battle or lesson at that address.");
}
