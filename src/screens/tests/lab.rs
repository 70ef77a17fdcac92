//! The rule lab.

use super::driver::Driver;
use crate::engine::rules::{HouseRule, Rules, Switch};

fn in_the_lab(home: &std::path::Path) -> Driver {
    let mut window = Driver::launch(home, None);
    window.click("Rule lab");
    window
}

#[test]
fn a_changed_figure_and_a_variant_outlive_the_window_and_the_rule_is_saved() {
    let home = tempfile::tempdir().unwrap();
    let mut window = in_the_lab(home.path());
    window.click("fortifications.fort.cover");
    window.read("Show me");
    window.click("Keep as a variant");
    drop(window);

    let mut window = in_the_lab(home.path());
    window.read("Show me");
    window.click("Save");
    let saved = Switch::Own(HouseRule::locate(&window.folders.own_rules()[0].path).unwrap());
    assert!(!Rules::with([saved]).fortifications.fort.cover);
    window.escape();
    ["Play without it", "My house rule (variant 1)", "Delete variant", "For good?"]
        .into_iter()
        .for_each(|label| window.click(label));
    assert!(window.folders.variants().is_empty() && window.shows("Play without it"));
}
