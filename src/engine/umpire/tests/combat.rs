//! Rounds, retreats, breaking off and support.

use crate::engine::{
    rules::{State, Switch},
    testing::bench::*,
    umpire::{Answer, Order, Refusal, Topic},
};

fn defender() -> TestUnit {
    foot("d", (12.0, 9.0), 180)
}

fn assault(field: TestTable) -> Play {
    let mut play = field.blue(foot("a", (12.0, 6.0), 0)).demonstration();
    play.attack("a", "d").unwrap();
    play
}

#[test]
fn modifiers_add_up() {
    let needs =
        |attacker: TestUnit, defender: TestUnit| table().blue(attacker).red(defender).demonstration().hits_on("a", "d");
    assert_eq!(needs(foot("a", (16.0, 9.0), 270), defender()), [3, 5]);
    assert_eq!(needs(foot("a", (12.0, 12.0), 180), defender()), [3, 5]);
    assert_eq!(needs(horse("a", (12.0, 6.0), 0), defender()), [5, 4]);
    assert_eq!(needs(horse("a", (16.0, 9.0), 270), defender().and("spent: true")), [2, 5]);
    assert_eq!(needs(foot("a", (12.0, 6.0), 0), horse("d", (12.0, 9.0), 180)), [4, 5]);
    assert_eq!(needs(horse("a", (12.0, 6.0), 0), guns("d", (12.0, 9.0), 180)), [4, 4]);
}

#[test]
fn a_column_counts_as_flanked_whichever_side_it_is() {
    let column = |unit: TestUnit| unit.and("formation: Column");
    assert_eq!(
        table().blue(foot("a", (12.0, 6.0), 0)).red(column(defender())).demonstration().hits_on("a", "d"),
        [3, 5]
    );
    assert_eq!(
        table().blue(column(foot("a", (12.0, 6.0), 0))).red(defender()).demonstration().hits_on("a", "d"),
        [5, 3]
    );
}

#[test]
fn a_six_always_hits() {
    let field = table().area("Wood", [8.0, 8.9, 16.0, 12.0]).red(defender());
    assert_eq!(field.blue(horse("a", (12.0, 6.0), 0).and("formation: Column")).demonstration().hits_on("a", "d")[0], 6);
}

#[test]
fn both_sides_suffer_at_once_and_retreat_square_away() {
    let mut play = assault(table().red(defender()));
    play.round("a", [4, 5, 1], [6, 4, 3]);
    play.assert_at("a", (12.0, 6.875));
    play.assert_at("d", (12.0, 10.75));
    play.assert_facing("a", 0.0);
    assert_eq!([play.state("a"), play.state("d")], [State::Spent; 2]);
}

#[test]
fn a_retreat_passes_through_friends_to_the_first_clear_spot() {
    let mut play = assault(table().red(defender()).red(foot("friend", (12.0, 10.8), 180)));
    play.round("a", [6, 6, 1], MISSES);
    play.assert_at("d", (12.0, 11.18));
}

#[test]
fn a_retreat_stops_at_an_enemy_and_is_fatal_under_half_an_inch() {
    for (enemy_at, state) in [(9.9, State::Spent), (9.8, State::Eliminated)] {
        let mut play = assault(table().red(defender()).blue(foot("behind", (12.0, enemy_at), 0)));
        play.round("a", [6, 6, 1], MISSES);
        assert_eq!(play.state("d"), state);
    }
}

#[test]
fn breaking_off_needs_a_round_fought_and_room_behind() {
    let mut play = assault(table().river(9.9).red(defender()));
    let break_off = |play: &mut Play, id| play.order(Order::BreakOff { piece: play.id(id) });
    assert_eq!(break_off(&mut play, "a"), Err(Refusal::NoRoundYet));
    play.round("a", MISSES, MISSES);
    assert_eq!(break_off(&mut play, "d"), Err(Refusal::NoWayBack));
    break_off(&mut play, "a").unwrap();
    play.assert_at("a", (12.0, 6.875));
    assert_eq!(play.state("a"), State::Fresh);
}

fn supported(support: TestUnit) -> Play {
    assault(table().red(defender().and("quality: Elite")).red(support))
}

#[test]
fn a_friend_at_the_rear_may_step_in_with_its_own_immunities() {
    let mut play = supported(foot("s", (12.2, 9.375), 180).and("quality: Elite"));
    play.round("a", [6, 6, 6], [6, 1, 1]);
    play.answer(Answer::Piece(play.id("s")));
    play.assert_at("s", (12.0, 9.0));
    play.round("a", [6, 1, 1], [6, 1, 1]);
    assert_eq!(play.state("s"), State::Fresh);
    play.assert_at("a", (12.0, 6.875));
}

#[test]
fn support_may_be_declined_and_must_touch() {
    let mut play = supported(foot("s", (12.0, 9.375), 180));
    play.round("a", [6, 6, 6], MISSES);
    play.answer(Answer::Decline);
    assert!(play.truth().progress().contacts.is_empty());
    let mut play = supported(foot("s", (12.0, 9.45), 180));
    play.round("a", [6, 6, 6], MISSES);
    assert_eq!(play.topic(), None);
}

#[test]
fn guns_may_fill_an_attackers_place_but_the_combat_ends() {
    let mut play =
        table().blue(foot("a", (12.0, 8.625), 0)).blue(guns("g", (12.0, 8.25), 0)).red(defender()).demonstration();
    play.round("a", MISSES, [6, 6, 6]);
    assert!(matches!(play.topic(), Some(Topic::Support { .. })));
    play.answer(Answer::Piece(play.id("g")));
    play.assert_at("g", (12.0, 8.625));
    assert!(play.truth().progress().contacts.is_empty());
}

#[test]
fn several_attackers_are_one_combat_for_the_defender() {
    let field =
        table().with(Switch::Fortifications).red(defender().and("improved: true")).blue(foot("b", (12.0, 12.0), 180));
    let mut play = assault(field);
    play.attack("b", "d").unwrap();
    play.round("a", [6, 6, 6], [6, 6, 6]);
    assert_eq!([play.state("a"), play.state("d")], [State::Eliminated, State::Spent]);
    play.round("b", [6, 1, 1], MISSES);
    assert_eq!(play.state("d"), State::Eliminated);
}

#[test]
fn packed_baggage_is_overrun_and_unpacked_baggage_is_never_fought() {
    let mut play = assault(table().red(baggage("d", (12.0, 9.0), 180)));
    play.round("a", MISSES, MISSES);
    assert_eq!((play.state("d"), play.0.loaded_dice().len()), (State::Eliminated, 6));
    let play = assault(table().red(baggage("d", (12.0, 9.0), 180).and("formation: Unpacked")));
    assert!(play.truth().progress().contacts.is_empty());
}

#[test]
fn a_defender_that_about_faces_in_contact_shows_its_other_side() {
    let mut play = assault(table().red(foot("d", (12.0, 9.0), 0)));
    assert_eq!(play.hits_on("a", "d"), [3, 5]);
    play.turn("d", 180.0).unwrap();
    assert_eq!((play.hits_on("a", "d"), play.truth().progress().contacts.len()), ([4, 4], 1));
}
