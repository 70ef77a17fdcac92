//! The two house rules from the wrong side, at an angle and at a distance.

use crate::engine::{
    prose::LoggedKnowledge,
    rules::{Fortification, State, Switch, WorksKind},
    testing::bench::*,
    umpire::{Answer, Event, Order, Refusal, Seat, Topic, Uncounted},
};

fn brigade(id: &str, at: (f64, f64), facing: i32) -> TestUnit {
    foot(id, at, facing).and("stands: 4")
}

fn trenches() -> TestTable {
    brigades().with(Switch::Fortifications).terrain(r#"Trenches(id: "t", facing: 0, line: [(4, 9), (20, 9)])"#)
}

fn log(play: &Play, seat: Seat) -> String {
    let lines = LoggedKnowledge::after(play.0.setup(), seat, play.0.journal()).log.lines;
    lines.iter().map(|line| format!("{line}\n")).collect::<String>().to_lowercase()
}

#[test]
fn works_are_held_only_from_behind_the_line() {
    let holds = |y, facing| {
        let play = trenches().blue(brigade("a", (12.0, y), facing)).demonstration();
        play.truth().fortification(play.piece("a")).is_some()
    };
    assert_eq!(
        [holds(8.5, 0), holds(8.6, 0), holds(9.1, 180), holds(9.3, 180), holds(9.4, 0)],
        [true, true, false, false, false]
    );
}

#[test]
fn works_do_not_shelter_a_brigade_that_attacks_along_them() {
    let mut play = trenches()
        .blue(brigade("d", (12.0, 8.5), 0))
        .red(foot("a", (18.0, 8.45), 270).and("stands: 1"))
        .demonstration();
    let held = |play: &Play| ["a", "d"].map(|id| play.truth().fortification(play.piece(id)));
    let works = Some(Fortification::Works(WorksKind::Trenches));
    assert_eq!(held(&play), [works, works]);
    play.attack("a", "d").unwrap();
    assert_eq!(held(&play), [None, works]);
}

#[test]
fn nor_does_a_fort_shelter_the_brigade_that_is_storming_it() {
    let fort = brigades().with(Switch::Fortifications).area("Fort", [8.0, 6.0, 16.0, 12.0]);
    let mut play = fort.blue(brigade("d", (12.0, 9.0), 0)).red(brigade("a", (12.0, 14.0), 180)).demonstration();
    play.attack("a", "d").unwrap();
    assert_eq!(["a", "d"].map(|id| play.truth().fortification(play.piece(id))), [None, Some(Fortification::Fort)]);
}

#[test]
fn a_block_that_overlaps_a_town_is_seen_only_under_its_own_base() {
    let shot = |gun, facing| {
        table()
            .area("Town", [9.0, 7.0, 15.0, 9.0])
            .blue(guns("g", gun, facing))
            .red(foot("d", (12.0, 9.8), 90))
            .demonstration()
            .shoot("g", "d", MISSES)
    };
    assert_eq!([shot((12.0, 6.0), 0), shot((12.0, 13.0), 180)], [Err(Refusal::OutOfSight), Ok(())]);
}

/// Red has found trenches in a field, and holds them.
fn behind_hidden_trenches(field: TestTable, defender: TestUnit, firer: TestUnit) -> Play {
    field
        .with(Switch::Fortifications)
        .area("Field", [6.0, 8.0, 18.0, 12.0])
        .marker("m", (12.0, 10.0), 1)
        .red(defender)
        .blue(firer)
        .demonstration()
}

#[test]
fn a_bombardment_tells_the_firer_of_cover_and_not_of_what_it_is() {
    let mut play = behind_hidden_trenches(table(), foot("d", (12.0, 8.4), 180), guns("g", (12.0, 4.0), 0));
    let blue = play.seen_by(BLUE);
    let forecast = blue.forecast(play.piece("g"), blue.piece(play.id("d")).unwrap()).unwrap();
    assert!(forecast.uncounted.contains(&Uncounted::TargetsGround));
    play.shoot("g", "d", [4, 5, 1]).unwrap();
    assert_eq!((play.state("d"), play.marker("m").known_to), (State::Fresh, [false, true]));
    let [told, own] = [BLUE, RED].map(|army| log(&play, Seat::Army(army)));
    assert!(
        told.contains("cover −1") && told.contains("absorbed by cover") && own.contains("absorbed by the trenches"),
        "{told}"
    );
    assert!(
        !format!("{:?}", play.0.seen_by(Seat::Army(BLUE), 0..play.0.journal().len()).collect::<Vec<_>>())
            .contains("Trenches")
    );
}

#[test]
fn and_so_does_a_volley() {
    let mut play =
        behind_hidden_trenches(brigades(), brigade("d", (12.0, 8.5), 180), foot("a", (12.0, 5.0), 0).and("stands: 12"));
    let blue = play.seen_by(BLUE);
    assert_eq!(blue.uncounted_in_fire(play.piece("a"), play.piece("d")), [Uncounted::TargetsGround]);
    play.fire("a", "d", 9).unwrap();
    assert_eq!((play.piece("d").condition.stands, play.seen_by(BLUE).works().count()), (4, 0));
    let [told, own] = [BLUE, RED].map(|army| log(&play, Seat::Army(army)));
    assert!(
        told.contains("heavy cover −2") && told.contains("cover saves one stand") && !told.contains("trenches"),
        "{told}"
    );
    assert!(own.contains("the trenches save one stand"), "{own}");
}

#[test]
fn a_charge_that_presses_on_ends_where_its_ghost_stood() {
    let sunken_road = table().area("Field", [6.0, 4.0, 18.0, 12.0]).marker("m", (7.0, 11.0), 3);
    let mut play = sunken_road.blue(horse("a", (12.0, 2.0), 0)).red(foot("d", (12.0, 9.7), 180)).demonstration();
    play.attack("a", "d").unwrap();
    let Some(&Topic::Ditch { ends: [_, ghost], .. }) = play.topic() else { panic!("it was not asked") };
    play.answer(Answer::PressOn);
    play.assert_at("a", (12.0, 9.325));
    assert_near(ghost.at, (12.0, 9.325));
}

#[test]
fn a_captured_battery_scores_as_a_wrecked_one() {
    let field =
        brigades().blue(brigade("a", (12.0, 3.0), 0)).red(guns("g", (12.0, 15.0), 180).and("immobilized: true"));
    let mut play = field.game();
    play.order(Order::Concede(RED)).unwrap();
    assert!(play.events().any(|event| event == Event::Captured { piece: play.id("g"), by: BLUE }));
    assert_eq!((play.truth().progress().outcome.unwrap().points, play.truth().score()), ([1, 0], [1, 0]));
}
