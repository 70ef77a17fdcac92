//! Forts, works and Improved Positions. `tests/cases` holds the rule's worked examples.

use crate::engine::{
    rules::{Fortification, Inches, State, Switch},
    testing::bench::*,
    umpire::{Order, Refusal},
};

fn fortified() -> TestTable {
    table().with(Switch::Fortifications)
}

fn behind(kind: &str, field: TestTable, attacker: TestUnit) -> Play {
    let works = format!("{kind}(id: \"w\", line: [(10.5, 8.5), (13.5, 8.5)], facing: 180)");
    let mut play = field.terrain(&works).blue(attacker).red(foot("d", (12.0, 9.0), 180)).demonstration();
    play.attack("a", "d").unwrap();
    play
}

#[test]
fn breastworks_are_an_improved_position_and_trenches_one_with_cover() {
    for (kind, needs) in [("Breastworks", 4), ("Trenches", 5)] {
        let mut play = behind(kind, fortified(), foot("a", (12.0, 6.0), 0));
        assert_eq!(play.hits_on("a", "d")[0], needs);
        play.round("a", [6, 6, 6], MISSES);
        play.assert_at("d", (12.0, 9.0));
        assert_eq!(play.state("d"), State::Spent);
    }
}

#[test]
fn with_the_rule_off_works_are_plain_cover_and_an_improved_position_is_nothing() {
    let mut play = behind("Trenches", table(), foot("a", (12.0, 6.0), 0));
    play.round("a", [5, 4, 4], MISSES);
    assert_eq!(play.state("d"), State::Spent);
    let play = table().red(foot("d", (12.0, 9.0), 180).and("improved: true")).demonstration();
    assert_eq!(play.truth().fortification(play.piece("d")), None);
}

#[test]
fn from_behind_works_give_no_cover_but_still_take_the_hit_unless_flanked_works_fail() {
    for (field, state) in [(fortified(), State::Fresh), (fortified().with(Switch::FlankedWorksFail), State::Spent)] {
        let mut play = behind("Trenches", field, foot("a", (12.0, 12.0), 180));
        play.round("a", [3, 1, 1], MISSES);
        assert_eq!(play.state("d"), state);
    }
}

#[test]
fn only_a_defender_gains() {
    let mut play = fortified()
        .area("Fort", [8.0, 5.0, 16.0, 8.8])
        .blue(foot("a", (12.0, 7.0), 0))
        .red(foot("d", (12.0, 9.0), 180))
        .demonstration();
    play.attack("a", "d").unwrap();
    play.round("a", MISSES, [4, 4, 1]);
    play.assert_at("a", (12.0, 6.875));
}

#[test]
fn two_fortifications_absorb_no_more_than_one() {
    let field =
        fortified().area("Fort", [10.0, 8.0, 14.0, 11.0]).red(foot("d", (12.0, 9.0), 180).and("improved: true"));
    let mut play = field.blue(guns("g", (12.0, 5.0), 0)).demonstration();
    assert_eq!(play.truth().fortification(play.piece("d")), Some(Fortification::Fort));
    play.shoot("g", "d", [6, 6, 1]).unwrap();
    assert_eq!(play.state("d"), State::Spent);
}

#[test]
fn a_fortified_block_may_still_break_off() {
    let mut play = behind("Trenches", fortified(), foot("a", (12.0, 6.0), 0));
    play.round("a", [6, 6, 6], MISSES);
    play.order(Order::BreakOff { piece: play.id("d") }).unwrap();
    play.assert_at("d", (12.0, 10.75));
}

#[test]
fn fresh_infantry_clear_of_the_enemy_entrenches_where_the_scenario_allows() {
    let field =
        fortified().blue(foot("a", (4.0, 6.0), 0)).blue(horse("h", (8.0, 6.0), 0)).blue(foot("near", (12.0, 7.5), 0));
    let field = field.red(foot("d", (12.0, 9.0), 180));
    let dig = |play: &mut Play, id| play.order(Order::Entrench { piece: play.id(id) });
    assert_eq!(dig(&mut field.game(), "a"), Err(Refusal::NoEntrenching));
    let mut play = field.and("entrenching: true").game();
    assert_eq!(
        [dig(&mut play, "h"), dig(&mut play, "near")],
        [Err(Refusal::CannotEntrench), Err(Refusal::EnemyTooNear(Inches(1.75)))]
    );
    dig(&mut play, "a").unwrap();
    assert_eq!((play.piece("a").condition.improved, play.go("a", (4.0, 7.0))), (true, Err(Refusal::Done)));
    play.wait_for(BLUE, 2);
    play.turn("a", 10.0).unwrap();
    assert!(!play.piece("a").condition.improved);
}
