//! The library's rules for Brigades, with values worked out by hand.

use super::{forbidden_by, harmless};
use crate::engine::{
    rules::{Formation, Modifier, Side, State},
    testing::bench::{BLUE, RED, TestTable, TestUnit, brigades, foot, guns, library_rule},
    umpire::Event,
};

fn under(rule: &str) -> TestTable {
    brigades().with(library_rule(rule))
}

fn attacker() -> TestUnit {
    foot("a", (12.0, 4.0), 0).and("stands: 6")
}

fn defender() -> TestUnit {
    foot("d", (12.0, 8.0), 180).and("stands: 6")
}

fn leader(tag: &str, (x, y): (f64, f64)) -> String {
    format!("commands: [(id: \"l\", rating: 3, at: ({x}, {y}), tags: \"{tag}\")]")
}

/// What is added to the first maneuver roll. A fresh brigade has +2, and a leader near it +1.
fn maneuver_bonus(field: TestTable) -> i32 {
    let bonus = |event| {
        if let Event::Maneuvered { modifiers, .. } = event { Some(Modifier::total(0, &modifiers)) } else { None }
    };
    field.game().events().find_map(bonus).unwrap()
}

/// Six points disorder on a 5.
#[test]
fn first_volley() {
    let mut play = under("first-volley").blue(attacker()).red(defender()).demonstration();
    assert_eq!(harmless(&play, "a", "d"), 30.0);
    play.fire("a", "d", 4).unwrap();
    assert_eq!((play.piece("d").condition.disordered, harmless(&play, "a", "d")), (true, 40.0));
}

#[test]
fn corps_leaders() {
    let bonus = |tag, y| {
        maneuver_bonus(under("corps-leaders").sized(24, 30).army(BLUE, &leader(tag, (12.0, y))).blue(attacker()))
    };
    assert_eq!(
        [bonus("division", 16.0), bonus("division", 18.0), bonus("corps", 22.0), bonus("corps", 24.0)],
        [3, 2, 3, 2]
    );
}

/// In contact it stands at 7.25, and falls back 2".
#[test]
fn stopped_by_fire() {
    for (face, y, contacts) in [(4, 7.25, 1), (5, 5.25, 0)] {
        let mut play = under("stopped-by-fire").blue(attacker()).red(defender()).demonstration();
        play.attack("a", "d").unwrap();
        play.fire("d", "a", face).unwrap();
        play.assert_at("a", (12.0, y));
        assert_eq!(play.truth().progress().contacts.len(), contacts);
    }
}

/// An average of 4 or less is a sum of 8 or less, which is 1 + 2 + … + 7 throws of the hundred.
#[test]
fn average_dice() {
    let mut play = under("average-dice").blue(attacker()).red(defender()).demonstration();
    assert_eq!(harmless(&play, "a", "d"), 28.0);
    for (dice, is_disordered) in [([7, 1], false), ([1, 8], true)] {
        play.shoot("a", "d", dice).unwrap();
        assert_eq!(play.piece("d").condition.disordered, is_disordered);
    }
}

/// An attached leader usually gives +2 to maneuver and +1 in melee.
#[test]
fn poor_leaders() {
    for (tag, expected) in [("able", [4, 3]), ("poor", [2, 1])] {
        let field = under("poor-leaders").army(BLUE, &leader(tag, (12.0, 4.0))).blue(attacker()).red(defender());
        let in_melee = Modifier::total(0, &field.demonstration().melee("a", "d").modifiers(Side::Attacker));
        assert_eq!([maneuver_bonus(field), in_melee], expected);
    }
}

#[test]
fn slow_militia() {
    assert_eq!(
        ["quality: Regular", "quality: Militia"]
            .map(|it| maneuver_bonus(under("slow-militia").blue(attacker().and(it)))),
        [2, 1]
    );
}

#[test]
fn march_column() {
    let charge = |formation: Formation, target| {
        under("march-column")
            .blue(attacker().and(&format!("formation: {formation:?}")))
            .red(target)
            .demonstration()
            .attack("a", "d")
    };
    let battery = || guns("d", (12.0, 9.0), 180);
    assert_eq!(
        [defender(), battery()].map(|target| charge(Formation::Column, target)),
        [(); 2].map(|()| forbidden_by("March column"))
    );
    assert_eq!(
        [charge(Formation::Column, battery().and("formation: Limbered")), charge(Formation::Line, defender())],
        [Ok(()), Ok(())]
    );
}

/// Six points take a stand on an 8, and the leader then falls on a 10.
#[test]
fn fallen_leaders() {
    for (dice, state) in [([7, 10], State::Fresh), ([8, 9], State::Fresh), ([8, 10], State::Eliminated)] {
        let mut play = under("fallen-leaders")
            .army(RED, &leader("any", (12.0, 8.0)))
            .blue(attacker())
            .red(defender())
            .demonstration();
        play.shoot("a", "d", dice).unwrap();
        assert_eq!(play.state("l"), state);
    }
}
