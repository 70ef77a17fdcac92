//! A duel is the umpire's own fight, and one can be found for any rule that changes a fight.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Duel, DuelGround, telling_duel};
use crate::engine::{
    rules::{Arm, FigureValues, HIGHEST_NUMBER, HouseRule, MarkerGround, RuleSet, Rules, Side, State, Switch},
    scenario::TerrainKind,
    script,
    testing::bench::{clauses, library_rule},
};

fn usual() -> Arc<Rules> {
    Arc::new(Rules::with([Switch::VariableTerrain, Switch::Fortifications]))
}

fn found_for(rule: &Switch) -> Option<Duel> {
    telling_duel(rule.rule().unwrap(), &[usual(), Arc::new(usual().flipped(rule, true))], RuleSet::Blocks)
}

#[test]
fn every_fortification_shelters_its_defender_and_can_be_attacked() {
    for rule_set in RuleSet::BOTH {
        let duel = |ground, in_the_flank| Duel { ground, in_the_flank, ..Duel::plain(rule_set) };
        let holds = |duel: Duel| duel.odds(&usual()).unwrap().defender_holds;
        assert!(holds(duel(DuelGround::Open, true)) < holds(duel(DuelGround::Open, false)));
        for ground in Duel::plain(rule_set)
            .fortifications()
            .skip(1)
            .chain(DuelGround::OTHERS)
            .filter(|&it| it != DuelGround::Terrain(TerrainKind::Field))
        {
            assert!(holds(duel(ground, false)) > holds(duel(DuelGround::Open, false)), "{rule_set:?} {ground:?}");
            for duel in [duel(ground, false), duel(ground, true)] {
                let played = script::perform(duel.setup(&usual(), duel.attack()).unwrap(), None);
                assert!(played.is_ok(), "{duel:?}: {:?}", played.err());
            }
        }
    }
}

#[test]
fn each_figure_of_each_fortification_changes_some_fight() {
    let duels = |ground| {
        let mut duels = [(); 4].map(|()| Duel { ground, ..Duel::plain(RuleSet::Blocks) });
        duels[1].in_the_flank = true;
        (duels[2].troops[Side::Attacker].arm, duels[2].fires_from) = (Arm::Artillery, Some(Duel::USUAL_RANGE));
        duels[3].troops[Side::Defender].state = State::Spent;
        duels
    };
    let figures = FigureValues::of(&usual());
    for (kind, ground) in figures
        .members(&vec!["fortifications".into()])
        .into_iter()
        .zip(Duel::plain(RuleSet::Blocks).fortifications().skip(1))
    {
        // Guns can do no more than drive off a block that would go, and only what has flanks can be flanked.
        let mut frail = HouseRule::blank("Frail");
        for (field, value) in [("ignores_retreat", false), ("has_flanks", true)] {
            frail.changes.set(&[kind.clone(), vec![field.into()]].concat(), Some(json!(value))).unwrap();
        }
        let frail = Switch::Own(Arc::new(frail));
        for figure in figures.members(&kind) {
            let mut rule = HouseRule::blank("It");
            let other = match figures.at(&figure) {
                Value::Bool(is_on) => json!(!is_on),
                Value::Number(_) => json!(2),
                _ => json!("Round"),
            };
            rule.changes.set(&figure, Some(other)).unwrap();
            let rule = Switch::Own(Arc::new(rule));
            let tells = |is_frail| {
                let before = Arc::new(usual().flipped(&frail, is_frail));
                let after = Arc::new(before.flipped(&rule, true));
                duels(ground).iter().any(|duel| duel.odds(&before) != duel.odds(&after))
            };
            assert!(tells(false) || tells(true), "{figure:?} does nothing");
        }
    }
}

#[test]
fn every_fight_that_can_be_chosen_has_odds() {
    let finds = MarkerGround::ALL.into_iter().flat_map(|it| (1..=HIGHEST_NUMBER).map(move |n| DuelGround::Find(it, n)));
    for plain in RuleSet::BOTH.map(Duel::plain) {
        let mut duels: Vec<_> = finds.clone().map(|ground| Duel { ground, ..plain.clone() }).collect();
        for (side, ground) in Side::BOTH.into_iter().flat_map(|side| plain.fortifications().map(move |it| (side, it))) {
            for arm in [Arm::Infantry, Arm::Cavalry, Arm::Artillery, Arm::HorseArtillery] {
                for (stands, in_the_flank, fires_from) in
                    [(2, false, None), (9, true, None), (6, true, Some(Duel::USUAL_RANGE))]
                {
                    let mut duel = Duel { ground, in_the_flank, fires_from, ..plain.clone() };
                    (duel.troops[side].arm, duel.troops[side].stands) = (arm, stands);
                    duels.push(duel.made_possible());
                }
            }
        }
        duels.iter().for_each(|duel| assert_eq!(duel.odds(&usual()).err(), None, "{duel:?}"));
    }
}

#[test]
fn a_fight_is_found_for_each_library_rule_that_changes_one() {
    let unfound: Vec<_> = HouseRule::library()
        .iter()
        .map(|(name, _)| *name)
        .filter(|name| found_for(&library_rule(name)).is_none())
        .collect();
    assert_eq!(
        unfound,
        [
            "army-commander",
            "corps-leaders",
            "fallen-leaders",
            "long-supply",
            "night-rally",
            "no-rally-in-cover",
            "slow-militia",
            "stopped-by-fire",
            "woods-tire"
        ]
    );
}

#[test]
fn each_test_of_a_clause_can_be_arranged_for_either_side() {
    let tests = [
        "arm: Cavalry",
        "quality: Militia",
        "state: Spent",
        "formation: Column",
        "formation: DoubleLine",
        "formation: Dismounted",
        "army: \"Prussians\"",
        "tag: \"guard\"",
        "ground: Wood",
        "ground: Slope",
        "ground: River",
        "flanked: true",
        "fortified: true",
        "cover: true",
        "disordered: true",
        "supported: true",
        "moved: false",
        "fired: true",
        "pressed_on: true",
        "stands: 9",
        "rating: 5",
        "near: (who: Leader, within: 0.1)",
        "near: (who: Friend, within: 2, is: (arm: Artillery))",
        "near: (who: Enemy, within: 3, is: (arm: Cavalry))",
        "first: Round",
        "not: (first: Time)",
        "any: [(arm: Cavalry), (quality: Elite)]",
    ];
    for (test, whom) in tests.into_iter().flat_map(|test| [(test, "unit"), (test, "foe")]) {
        assert!(
            found_for(&clauses(&format!("(when: Fight, {whom}: ({test}), then: Roll(1))"))).is_some(),
            "{whom}: {test}"
        );
    }
}
