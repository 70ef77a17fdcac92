//! How clauses combine, and what they may tell whom.

use super::{forbidden_by, out_of};
use crate::engine::{
    rules::{Side, State},
    testing::bench::{BLUE, MISSES, Play, RED, TestTable, clauses, foot, guns, horse, table},
    umpire::{Refusal, Seat},
};

fn face_to_face(rule: &str) -> TestTable {
    table().with(clauses(rule)).blue(foot("a", (12.0, 6.0), 0)).red(foot("d", (12.0, 9.0), 180))
}

fn assault(rule: &str) -> Play {
    let mut play = face_to_face(rule).demonstration();
    play.attack("a", "d").unwrap();
    play
}

#[test]
fn some_effects_add_up_and_of_the_others_the_last_wins() {
    let play = assault(
        "(when: Fight, then: [MoreDice(1), Dice(5), Roll(1)]), (when: Fight, unit: (role: Attacking), then: [Dice(1), MoreDice(1), Roll(9)])",
    );
    assert_eq!(
        (Side::BOTH.map(|side| play.blocks_fight("a", "d").dice(side)), play.hits_on("a", "d")),
        ([3, 6], [2, 3])
    );
}

#[test]
fn a_result_is_swapped_once() {
    let mut play = assault("(when: Fight, then: [Instead(Retreat, Eliminated), Instead(Eliminated, Retreat)])");
    play.round("a", [6, 6, 1], [6, 6, 6]);
    assert_eq!([play.state("a"), play.state("d")], [State::Spent, State::Eliminated]);
}

#[test]
fn forbid_beats_allow_and_allow_lifts_only_the_bar_that_it_tests() {
    let attack = |rule: &str| {
        table()
            .with(clauses(rule))
            .blue(guns("a", (12.0, 6.0), 0))
            .red(foot("d", (12.0, 9.0), 180))
            .demonstration()
            .attack("a", "d")
    };
    assert_eq!(attack("(when: Attack, unit: (arm: Artillery), then: Allow)"), Ok(()));
    assert_eq!(attack("(when: Attack, unit: (state: Fresh), then: Allow)"), Err(Refusal::NeverAttacks));
    assert_eq!(
        attack("(when: Attack, then: Forbid), (when: Attack, unit: (arm: Artillery), then: Allow)"),
        forbidden_by("Mine")
    );
}

#[test]
fn a_fight_in_which_nobody_can_be_hurt_ends_with_the_attacker_giving_up() {
    let mut play = assault("(when: Fight, then: MostHits(0))");
    assert_eq!(out_of(1.0, play.forecast("a", "d").odds.holds), [0.0, 1.0]);
    play.fight_it_out("a");
    play.assert_at("a", (12.0, 6.875));
    assert!(play.truth().progress().contacts.is_empty());
}

#[test]
fn a_clause_never_sets_off_another() {
    let mut play = face_to_face(
        r#"(when: AfterMove, then: Tag("marched")), (when: AfterMove, unit: (tag: "marched"), then: Become(Spent))"#,
    )
    .demonstration();
    for (y, state) in [(5.0, State::Fresh), (4.0, State::Spent)] {
        play.go("a", (12.0, y)).unwrap();
        assert_eq!(play.state("a"), state);
    }
}

#[test]
fn what_an_army_does_not_know_never_forbids_its_order() {
    let field =
        table().with(clauses("(when: Attack, foe: (arm: Cavalry), then: Forbid)")).blue(foot("a", (12.0, 6.0), 0));
    let attack = |fields| field.clone().red(horse("d", (12.0, 9.0), 180).and(fields)).demonstration().attack("a", "d");
    assert_eq!([attack(""), attack("spent: true")], [Ok(()), forbidden_by("Mine")]);
}

#[test]
fn an_effect_on_a_blank_block_is_named_only_to_its_owner() {
    let mut play = face_to_face(r#"(when: AfterMove, unit: (arm: Infantry), then: Tag("footsore"))"#).demonstration();
    play.go("a", (12.0, 5.0)).unwrap();
    assert_eq!([BLUE, RED].map(|army| play.log(Seat::Army(army)).contains("footsore")), [true, false]);
    assert!(play.seen_by(RED).piece(play.id("a")).unwrap().is_blank());
}

#[test]
fn a_blank_neighbour_whose_secret_tells_in_the_open_turns_face_up() {
    let field =
        face_to_face("(when: Fight, unit: (near: (who: Friend, within: 2, is: (quality: Elite))), then: Roll(1))");
    let mut play = field
        .red(foot("guard", (14.0, 9.0), 180).and("quality: Elite"))
        .red(foot("line", (10.0, 9.0), 180))
        .demonstration();
    play.attack("a", "d").unwrap();
    play.round("a", MISSES, [3, 1, 1]);
    assert_eq!(
        (play.state("a"), ["guard", "line"].map(|key| play.piece(key).condition.face_up)),
        (State::Spent, [true, false])
    );
}
