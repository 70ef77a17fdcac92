//! The lab's fights are the umpire's own, and what is typed in its form is what a file would say.

use serde_json::{Value, json};

use super::{
    duel::{DuelGround, DuelTroops},
    *,
};
use crate::engine::{
    ron::{Source, tidy},
    rules::{Arm, FigureValues, HIGHEST_NUMBER, HouseRule, MarkerGround, Quality, RuleSet, Side},
    save::{Folders, RuleBook},
    scenario::{Overrides, TerrainKind},
    script,
    umpire::Event,
};

fn path(dotted: &str) -> Vec<String> {
    dotted.split('.').map(str::to_owned).collect()
}

fn trying(example: &str, duel: Duel) -> Experiment {
    let work = RuleDraft::new((*HouseRule::example(example).unwrap()).clone());
    Experiment { rivals: Lab::default().rivals(&work), duel }
}

#[test]
fn a_rule_made_figure_by_figure_is_the_same_as_its_file_and_can_be_unmade() {
    let (mut rule, figure) = (HouseRule::blank("Stout forts"), path("fortifications.fort.hits_ignored"));
    rule.set(&figure, Some(json!(2))).unwrap();
    assert!(rule.set(&figure, Some(json!(7))).unwrap_err().contains("from 0 to 6"));
    assert_eq!(rule, *HouseRule::example("stout-forts").unwrap());
    rule.set(&figure, None).unwrap();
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
    let mut rule = (*HouseRule::example("kinder-river").unwrap()).clone();
    let first = book.keep(&mut rule, &folders).unwrap();
    rule.set(&path("blocks.combat.dice"), Some(json!(2))).unwrap();
    assert_eq!((book.keep(&mut rule, &folders).unwrap(), &*HouseRule::locate(&first).unwrap()), (first.clone(), &rule));
    std::fs::write(&first, format!("// Mine\n{}", tidy(&rule).unwrap())).unwrap();
    assert_ne!(book.keep(&mut rule, &folders).unwrap(), first);
    assert_eq!(rule.name, "A kinder river 2");
}

#[test]
fn every_fortification_shelters_its_defender_and_can_be_attacked() {
    let rules = Arc::new(Lab::default().groundwork());
    for rule_set in RuleSet::BOTH {
        let duel = |ground, in_the_flank| Duel { rule_set, ground, in_the_flank, ..Duel::default() };
        let holds = |duel: Duel| duel.odds(&rules).unwrap().holds[Side::Defender];
        assert!(holds(duel(DuelGround::Open, true)) < holds(duel(DuelGround::Open, false)));
        for ground in duel(DuelGround::Open, false).fortifications().skip(1).chain(DuelGround::OTHERS) {
            assert!(holds(duel(ground, false)) > holds(duel(DuelGround::Open, false)), "{rule_set:?} {ground:?}");
            for duel in [duel(ground, false), duel(ground, true)] {
                let played = script::perform(duel.setup(&rules, duel.script()).unwrap(), None);
                assert!(played.is_ok(), "{duel:?}: {:?}", played.err());
            }
        }
    }
}

#[test]
fn each_figure_of_each_fortification_changes_some_fight() {
    let duels = |ground| {
        let plain = Duel { ground, ..Duel::default() };
        let [attacker, defender] = plain.troops;
        let (guns, spent) = (DuelTroops { arm: Arm::Artillery, ..attacker }, DuelTroops { spent: true, ..defender });
        let others = [[guns, defender], [attacker, spent]].map(|troops| Duel { troops, ..plain });
        [plain, Duel { in_the_flank: true, ..plain }].into_iter().chain(others)
    };
    let sheet = FigureValues::of(&Lab::default().groundwork());
    for (kind, ground) in
        sheet.members(&path("fortifications")).into_iter().zip(Duel::default().fortifications().skip(1))
    {
        for figure in sheet.members(&kind) {
            let mut rule = HouseRule::blank("It");
            let other = match sheet.at(&figure) {
                Value::Bool(is_on) => json!(!is_on),
                Value::Number(_) => json!(2),
                _ => json!("Round"),
            };
            rule.set(&figure, Some(other)).unwrap();
            // Guns can do no more than drive off a block that would go, and only what has flanks can be flanked.
            let mut frail = HouseRule::blank("Frail");
            for (field, value) in [("ignores_retreat", false), ("has_flanks", true)] {
                frail.set(&[kind.clone(), path(field)].concat(), Some(json!(value))).unwrap();
            }
            let [rule, frail] = [rule, frail].map(|rule| Switch::Own(Arc::new(rule)));
            let tells = |is_frail| {
                let before = Arc::new(Lab::default().groundwork().flipped(&frail, is_frail));
                let after = Arc::new(before.flipped(&rule, true));
                duels(ground).any(|duel| duel.odds(&before) != duel.odds(&after))
            };
            assert!(tells(false) || tells(true), "{figure:?} does nothing");
        }
    }
}

#[test]
fn a_kinder_river_tells_only_at_the_numbers_that_it_changes() {
    let changes = |&number: &u8| {
        let duel = Duel { ground: DuelGround::Find(MarkerGround::River, number), ..Duel::default() };
        let [before, after] = trying("kinder-river", duel).odds(duel).unwrap();
        before != after
    };
    assert_eq!((1..=HIGHEST_NUMBER).filter(changes).collect::<Vec<_>>(), [4, 5, 6]);
}

#[test]
fn show_me_finds_the_fight_that_the_rule_changes_and_dice_that_part_the_two() {
    let experiment = trying("stout-forts", Duel { ground: DuelGround::Open, ..Duel::default() });
    let telling = experiment.findings().unwrap().telling.unwrap();
    assert!(telling.ground == DuelGround::Terrain(TerrainKind::Fort) && telling.troops[1].quality != Quality::Elite);
    let (lesson, seed) = experiment.showing(telling).unwrap();
    let lesson = LoadedScenario::read(Source::new("lab", &tidy(&lesson).unwrap()), &Overrides::default()).unwrap();
    let history = lesson.perform(seed, None).unwrap().history;
    let events = |track: usize| history.tracks[track].journal.iter().flat_map(|entry| entry.events.clone());
    let falls = |track| events(track).any(|event| matches!(event, Event::Eliminated { .. }));
    assert!(falls(0) != falls(1));
}

#[test]
fn every_fight_that_can_be_chosen_has_odds() {
    let rules = Arc::new(Lab::default().groundwork());
    let finds = MarkerGround::ALL.into_iter().flat_map(|it| (1..=HIGHEST_NUMBER).map(move |n| DuelGround::Find(it, n)));
    let mut failures = Vec::new();
    for rule_set in RuleSet::BOTH {
        let usual = Duel { rule_set, ..Duel::default() };
        let mut duels: Vec<_> = finds.clone().map(|ground| Duel { ground, ..usual }).collect();
        for (side, ground) in Side::BOTH.into_iter().flat_map(|side| usual.fortifications().map(move |it| (side, it))) {
            for (&arm, (stands, in_the_flank)) in
                usual.arms(side).iter().flat_map(|it| [it; 2]).zip([(2, false), (9, true)].into_iter().cycle())
            {
                let mut duel = Duel { ground, in_the_flank, ..usual };
                duel.troops[side] = DuelTroops { arm, stands, ..duel.troops[side] };
                duels.push(duel);
            }
        }
        failures.extend(
            duels.into_iter().filter_map(|duel| duel.odds(&rules).err().map(|why| format!("{duel:?} {why:?}"))),
        );
    }
    assert_eq!(failures, [""; 0]);
}
