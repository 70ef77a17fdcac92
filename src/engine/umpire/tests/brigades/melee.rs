//! Melees: their modifiers, their table, ties and breakthroughs.

use super::*;
use crate::engine::{
    geometry::Sector,
    rules::{Inches, Modifier, ModifierSource, Side, State, Switch},
    umpire::{Answer, Fight, Mode, Topic, tests::odds::assert_agree},
};

fn attacker() -> TestUnit {
    infantry("a", 6, (12.0, 2.0), 0)
}

fn defender() -> TestUnit {
    infantry("d", 6, (12.0, 4.0), 180)
}

fn modifiers(field: TestTable, attacker: TestUnit, defender: TestUnit) -> [i32; 2] {
    let play = field.blue(attacker).red(defender).demonstration();
    let melee = play.melee("a", "d");
    Side::BOTH.map(|side| Modifier::total(0, &melee.modifiers(side)))
}

#[test]
fn every_modifier() {
    let plain = |attacker, defender| modifiers(brigades(), attacker, defender);
    assert_eq!(plain(attacker(), defender()), [2, 2]);
    assert_eq!(plain(attacker().and("formation: DoubleLine"), defender().and("formation: Column")), [3, -1]);
    assert_eq!(plain(cavalry("a", 6, (12.0, 8.0), 180), defender()), [3, -1]);
    assert_eq!(
        [5, 4, 3, 2, 1].map(|few| plain(attacker(), infantry("d", few, (12.0, 4.0), 180))[1]),
        [2, 1, 0, -1, -2]
    );
    assert_eq!(plain(attacker(), guns("d", (12.0, 5.0), 180).and("formation: Limbered")), [2, -7]);
    let led = brigades().army(BLUE, "ferocious: true, commands: [(id: \"l\", rating: 3, at: (12, 2))]");
    assert_eq!(modifiers(led, attacker(), defender()), [4, 2]);
    let fort = brigades().area("Fort", [8.0, 3.0, 16.0, 6.0]);
    assert_eq!(modifiers(fort, infantry("a", 6, (12.0, 9.0), 180), defender()), [2, 5]);
}

fn fought(field: TestTable, dice: &[u8]) -> Play {
    let mut play = field.blue(attacker()).demonstration();
    play.attack("a", "d").unwrap();
    play.load(dice);
    play.fight_it_out("a");
    play
}

#[test]
fn every_row_of_the_melee_table() {
    for (margins, lost, retreat) in [(1..=3, 0, 2.0), (4..=6, 1, 8.0), (7..=9, 2, 12.0)] {
        for margin in margins {
            let play = fought(brigades().red(defender()), &[1 + margin, 1]);
            play.assert_at("d", (12.0, 4.0 + retreat));
            assert_eq!(
                (stands(&play, "d"), play.piece("d").condition.disordered, play.piece("a").condition.disordered),
                (6 - lost, true, false)
            );
            assert_eq!(matches!(play.topic(), Some(Topic::Breakthrough { .. })), margin >= 7);
        }
    }
}

#[test]
fn a_tie_costs_both_a_stand_and_is_rolled_again_with_new_modifiers() {
    // After the tie the Elite defender is still fresh, so equal dice lose by 2.
    let play = fought(brigades().red(defender().and("quality: Elite")), &[5, 5, 5, 5]);
    play.assert_at("a", (12.0, 1.25));
    assert_eq!(([stands(&play, "a"), stands(&play, "d")], play.piece("d").condition.disordered), ([5, 5], true));
}

#[test]
fn a_battery_that_loses_is_wrecked() {
    assert_eq!(fought(brigades().red(guns("d", (12.0, 5.0), 180)), &[1, 6]).state("d"), State::Eliminated);
}

#[test]
fn several_attackers_add_their_stands_and_the_largest_leads() {
    let mut play = brigades().blue(attacker()).blue(cavalry("b", 3, (12.0, 8.0), 180)).red(defender()).demonstration();
    ["b", "a"].iter().for_each(|id| play.attack(id, "d").unwrap());
    // No flank and no mounted charge, but nine stands to six: 1+2 against 6+2-1.
    play.load(&[1, 6]);
    play.fight_it_out("b");
    assert_eq!(([stands(&play, "a"), stands(&play, "b")], play.piece("b").condition.disordered), ([5, 3], true));
    play.assert_at("b", (12.0, 12.875));
}

#[test]
fn a_fortified_defender_saves_one_stand_a_melee_and_the_victor_falls_back() {
    let works = "Breastworks(id: \"w\", line: [(8, 3.5), (16, 3.5)], facing: 180)";
    let play = fought(brigades().with(Switch::Fortifications).terrain(works).red(defender()), &[3, 1, 10, 1]);
    play.assert_at("d", (12.0, 4.0));
    play.assert_at("a", (12.0, 1.25));
    assert_eq!([stands(&play, "a"), stands(&play, "d")], [5, 5]);
}

#[test]
fn a_breakthrough_is_a_half_move_with_one_more_charge_and_comes_only_once() {
    let mut play = fought(brigades().red(defender()).red(infantry("e", 6, (12.0, 8.0), 180)), &[10, 1]);
    play.answer(Answer::BreakThrough);
    assert_eq!(play.truth().allowance(play.piece("a")).0, 6.0);
    play.attack("a", "e").unwrap();
    play.load(&[7, 1]);
    play.fight_it_out("a");
    assert_eq!((stands(&play, "e"), play.topic()), (4, None));
}

#[test]
fn a_breakthrough_has_odds_only_against_an_enemy_that_its_charge_would_reach() {
    let has_odds = |at, facing| {
        let play = fought(brigades().red(defender()).red(infantry("e", 2, at, facing)), &[10, 1]);
        assert!(play.piece("a").base.is_within(Inches(6.0), play.piece("e").base));
        play.truth().odds_of_answer(play.topic().unwrap(), Answer::BreakThrough).is_some()
    };
    assert_eq!([has_odds((14.0, 8.0), 180), has_odds((20.5, 3.0), 270)], [true, false]);
}

#[test]
fn a_melees_odds_agree_with_many_seeded_melees() {
    let works = "Breastworks(id: \"w\", line: [(8, 8.5), (16, 8.5)], facing: 180)";
    for field in [brigades(), brigades().with(Switch::Fortifications).terrain(works)] {
        let field = field.blue(cavalry("a", 2, (12.0, 6.0), 0)).red(infantry("d", 2, (12.0, 9.0), 180));
        let (before, setup) = (field.demonstration(), field.setup(Mode::Demonstration).unwrap());
        let odds = before.forecast("a", "d").odds;
        assert_agree(odds, |seed| Play::dealt(&setup, seed));
    }
}

#[test]
fn a_frontal_attack_does_not_become_a_flank_attack_as_the_defender_shrinks() {
    let field = brigades().blue(infantry("a", 6, (17.0, 7.0), 0)).red(infantry("d", 6, (12.0, 10.0), 180));
    let mut play = field.demonstration();
    let from = play.piece("a").pose().at;
    play.attack("a", "d").unwrap();
    let (view, attacker) = (play.truth(), play.piece("a"));
    let thinned = play.piece("d").thinned(view, 3);
    assert_eq!([play.piece("d"), thinned].map(|it| it.base.sector_of(from) == Sector::Front), [true, false]);
    let Fight::Melee(melee) = view.forecast(attacker, thinned).unwrap().fight else { panic!("it is a melee") };
    assert!(melee.modifiers(Side::Defender).iter().all(|it| it.source != ModifierSource::Exposed));
}
