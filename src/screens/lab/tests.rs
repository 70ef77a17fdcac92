//! The lab's fights are the umpire's own, and what is typed in its form is what a file would say.

use serde_json::json;

use super::*;
use crate::engine::{
    duel::DuelGround,
    ron::tidy,
    rules::{FigureValues, HIGHEST_NUMBER, HouseRule, MarkerGround, RuleSet},
    save::{Folders, RuleBook},
    scenario::TerrainKind,
};

fn path(dotted: &str) -> Vec<String> {
    dotted.split('.').map(str::to_owned).collect()
}

fn trying(example: &str, duel: Duel) -> Experiment {
    let work = RuleDraft::new((*HouseRule::from_library(example).unwrap()).clone());
    Experiment { rivals: Lab::default().rivals(&work), duel, is_chosen: false }
}

#[test]
fn a_rule_made_figure_by_figure_is_the_same_as_its_file_and_can_be_unmade() {
    let (mut rule, figure) = (HouseRule::blank("Stout forts"), path("fortifications.fort.hits_ignored"));
    rule.changes.set(&figure, Some(json!(2))).unwrap();
    assert!(rule.changes.set(&figure, Some(json!(7))).unwrap_err().contains("from 0 to 6"));
    assert_eq!(rule, *HouseRule::from_library("stout-forts").unwrap());
    rule.changes.set(&figure, None).unwrap();
    assert_eq!(rule, HouseRule::blank("Stout forts"));
}

#[test]
fn the_rule_between_two_sets_of_rules_turns_one_into_the_other() {
    let (bare, all) = (Rules::with([]), Rules::with(Switch::BUILT_IN));
    for (from, to) in [(&bare, &all), (&all, &bare)] {
        let turned = from.flipped(&Switch::Own(Arc::new(HouseRule::between("It", from, to))), true);
        assert_eq!(FigureValues::of(&turned), FigureValues::of(to));
    }
}

#[test]
fn saving_again_replaces_the_file_unless_that_would_lose_comments() {
    let home = tempfile::tempdir().unwrap();
    let (folders, mut book) = (Folders::within(home.path()), RuleBook::default());
    let mut rule = (*HouseRule::from_library("kinder-river").unwrap()).clone();
    let first = book.keep(&mut rule, &folders).unwrap();
    rule.changes.set(&path("blocks.combat.dice"), Some(json!(2))).unwrap();
    assert_eq!((book.keep(&mut rule, &folders).unwrap(), &*HouseRule::locate(&first).unwrap()), (first.clone(), &rule));
    std::fs::write(&first, format!("// Mine\n{}", tidy(&rule).unwrap())).unwrap();
    assert_ne!(book.keep(&mut rule, &folders).unwrap(), first);
    assert_eq!(rule.name, "A kinder river 2");
}

#[test]
fn a_kinder_river_tells_only_at_the_numbers_that_it_changes() {
    let changes = |&number: &u8| {
        let duel = Duel { ground: DuelGround::Find(MarkerGround::River, number), ..Duel::plain(RuleSet::Blocks) };
        let [before, after] = trying("kinder-river", duel.clone()).odds(&duel).unwrap();
        before != after
    };
    assert_eq!((1..=HIGHEST_NUMBER).filter(changes).collect::<Vec<_>>(), [4, 5, 6]);
}

#[test]
fn the_lab_finds_the_fight_that_a_rule_changes() {
    let telling = trying("stout-forts", Duel::plain(RuleSet::Blocks)).findings().unwrap().duel;
    assert!(telling.ground == DuelGround::Terrain(TerrainKind::Fort));
}

#[test]
fn a_rule_that_changes_no_fight_says_what_it_bears_on() {
    let experiment = trying("no-rally-in-cover", Duel::plain(RuleSet::Blocks));
    assert!(!experiment.findings().unwrap().tells);
    assert!(experiment.why_no_fight().contains("It bears on rallying"));
}
