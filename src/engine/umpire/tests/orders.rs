//! Bombarding, forming, packing and rallying.

use crate::engine::{
    rules::{Formation, Inches, State},
    testing::bench::*,
    umpire::{Order, Refusal},
};

fn battery() -> TestTable {
    table().blue(guns("g", (12.0, 4.0), 0))
}

fn may_fire(field: TestTable) -> Verdict {
    field.demonstration().shoot("g", "d", MISSES)
}

#[test]
fn fresh_guns_bombard_to_their_front_and_within_range() {
    assert_eq!(may_fire(battery().red(foot("d", (12.0, 9.62), 180))), Ok(()));
    assert!(matches!(may_fire(battery().red(foot("d", (12.0, 9.7), 180))), Err(Refusal::OutOfRange { .. })));
    assert_eq!(may_fire(battery().red(foot("d", (16.0, 5.0), 180))), Err(Refusal::NotInFront));
    let spent = table().blue(guns("g", (12.0, 4.0), 0).and("spent: true"));
    assert_eq!(may_fire(spent.red(foot("d", (12.0, 8.0), 180))), Err(Refusal::CannotBombard));
}

#[test]
fn sight_runs_into_ground_that_blocks_it_but_not_past() {
    let target = || battery().red(foot("d", (12.0, 9.0), 180));
    for kind in ["Wood", "Town", "Fort"] {
        assert_eq!(may_fire(target().area(kind, [8.0, 6.0, 16.0, 6.5])), Err(Refusal::OutOfSight), "past a {kind}");
        assert_eq!(may_fire(target().area(kind, [8.0, 7.0, 16.0, 12.0])), Ok(()), "into a {kind}");
    }
    assert_eq!(may_fire(target().area("Wood", [8.0, 6.7, 16.0, 12.0])), Err(Refusal::OutOfSight));
    assert_eq!(may_fire(target().blue(foot("masking", (12.0, 6.0), 0))), Err(Refusal::OutOfSight));
    assert_eq!(
        may_fire(target().area("Wood", [8.0, 6.0, 16.0, 6.5]).marker("orchard", (9.0, 6.2), 12)),
        Err(Refusal::OutOfSight)
    );
}

#[test]
fn only_cover_modifies_a_bombardment_and_it_never_eliminates_by_hits() {
    let mut play = battery().red(foot("d", (14.0, 8.0), 0).and("quality: Militia")).demonstration();
    play.shoot("g", "d", [3, 3, 3]).unwrap();
    assert_eq!(play.state("d"), State::Fresh);
    play.shoot("g", "d", [6, 6, 6]).unwrap();
    assert_eq!(play.state("d"), State::Spent);
    play.assert_at("d", (14.783, 9.565));
}

#[test]
fn a_bombardment_shows_both_blocks_and_takes_the_whole_move() {
    let mut play = battery().blue(guns("moved", (15.0, 4.0), 0)).red(foot("d", (13.0, 8.0), 180)).game();
    play.order(Order::Shoot { piece: play.id("g"), target: play.id("d") }).unwrap();
    assert!(
        !play.seen_by(RED).piece(play.id("g")).unwrap().is_blank()
            && !play.seen_by(BLUE).piece(play.id("d")).unwrap().is_blank()
    );
    assert_eq!(play.go("g", (12.0, 3.0)), Err(Refusal::Done));
    play.form("moved", Formation::Column).unwrap();
    assert_eq!(
        play.order(Order::Shoot { piece: play.id("moved"), target: play.id("d") }),
        Err(Refusal::NeedsWholeMove)
    );
}

#[test]
fn forming_or_leaving_column_costs_a_third_before_or_after_the_move() {
    let mut play = table().blue(foot("a", (12.0, 4.0), 0)).game();
    play.form("a", Formation::Column).unwrap();
    play.go("a", (12.0, 5.75)).unwrap();
    play.form("a", Formation::Line).unwrap();
    assert!(matches!(play.form("a", Formation::Column), Err(Refusal::TooFar { .. })));
}

#[test]
fn baggage_unpacks_instead_of_moving_and_shows_itself() {
    let mut play = table().blue(baggage("b", (12.0, 4.0), 0)).red(foot("d", (4.0, 14.0), 180)).game();
    assert_eq!(play.attack("b", "d"), Err(Refusal::NeverAttacks));
    play.form("b", Formation::Unpacked).unwrap();
    assert_eq!(play.form("b", Formation::Packed), Err(Refusal::Done));
    play.wait_for(BLUE, 2);
    assert!(!play.seen_by(RED).piece(play.id("b")).unwrap().is_blank());
    assert_eq!(play.go("b", (12.0, 5.0)), Err(Refusal::Unpacked));
}

fn camp(formation: &str) -> TestTable {
    let spent = |id, at| foot(id, at, 0).and("spent: true");
    let field = table()
        .blue(baggage("b", (12.0, 4.0), 0).and(formation))
        .blue(spent("near", (12.0, 6.8)))
        .blue(spent("far", (12.0, 1.0)));
    field.blue(spent("moves", (9.0, 4.0))).blue(spent("threatened", (15.0, 4.0))).red(foot("d", (17.0, 5.0), 180))
}

#[test]
fn a_block_that_stays_near_unpacked_baggage_and_clear_of_the_enemy_rallies_unasked() {
    let mut play = camp("formation: Unpacked").game();
    play.go("moves", (9.0, 4.5)).unwrap();
    play.end_move();
    let states = ["near", "far", "moves", "threatened"].map(|id| play.state(id));
    assert_eq!(states, [State::Fresh, State::Spent, State::Spent, State::Spent]);
}

#[test]
fn packed_baggage_rallies_nobody() {
    let mut play = camp("formation: Packed").demonstration();
    assert_eq!(play.order(Order::Rally { piece: play.id("near") }), Err(Refusal::NoBaggageNear(Inches(2.5))));
}
