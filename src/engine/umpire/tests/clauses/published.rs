//! Rules that players have published and that the library does not ship, each stated whole.

use super::{forbidden_by, harmless};
use crate::engine::{
    rules::{Inches, Modifier},
    testing::bench::{BLUE, Play, TestTable, TestUnit, brigades, clauses, foot, guns, table},
    umpire::{Event, Order, Refusal},
};

fn line(id: &str, y: f64, facing: i32) -> TestUnit {
    foot(id, (12.0, y), facing).and("stands: 6")
}

fn firefight(field: TestTable, firer: &str, y: f64) -> Play {
    field.blue(line("a", y, 0).and(firer)).red(line("d", 12.0, 180)).demonstration()
}

fn fire_bonus(play: &Play) -> i32 {
    Modifier::total(0, &play.truth().volley(&[play.id("a")], play.piece("d")).unwrap().1.volley.modifiers)
}

#[test]
fn a_unit_that_has_fired_takes_one_off_its_command_roll() {
    let rule = clauses("(when: Maneuver, unit: (fired: true), then: Roll(-1))");
    let mut play = brigades().with(rule).blue(line("a", 4.0, 0)).red(line("d", 12.0, 180)).game();
    play.end_move();
    while play.mover().is_none() {
        play.order(Order::Fire).unwrap();
    }
    let named = |event| {
        if let Event::Maneuvered { modifiers, .. } = event {
            Some(modifiers.iter().any(|it| it.name() == "Mine" && it.amount == -1))
        } else {
            None
        }
    };
    assert_eq!(play.events().filter_map(named).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_unit_that_has_fired_must_stand_a_turn_to_reload() {
    let rule = clauses(
        r#"(when: AfterFire, then: Tag("unloaded")), (when: Fire, unit: (tag: "unloaded"), then: Forbid),
  (when: TurnEnd, unit: (fired: false, moved: false), then: Untag("unloaded"))"#,
    );
    let mut play = firefight(brigades().with(rule), "", 9.0);
    for expected in [Ok(()), forbidden_by("Mine"), Ok(())] {
        assert_eq!(play.fire("a", "d", 1), expected);
        play.order(Order::EndTurn).unwrap();
    }
}

#[test]
fn a_musician_doubles_an_officers_command_range() {
    let rule = clauses(
        r#"(when: Lead, then: Change((blocks: (command_range: 6)))), (when: Lead, unit: (tag: "musician"), then: Change((blocks: (command_range: 12))))"#,
    );
    let attacks = |tag: &str| {
        let field = table()
            .with(rule.clone())
            .army(BLUE, &format!("commands: [(id: \"hq\", rating: 3, at: (2, 6), tags: \"{tag}\")]"));
        field
            .blue(foot("a", (12.0, 6.0), 0).and("command: \"hq\""))
            .red(foot("d", (12.0, 9.0), 180))
            .game()
            .attack("a", "d")
    };
    assert_eq!([attacks("musician"), attacks("alone")], [Ok(()), Err(Refusal::OutOfCommand(Inches(6.0)))]);
}

#[test]
fn a_unit_that_has_fired_makes_only_half_a_move() {
    let mut play = firefight(
        brigades()
            .with(clauses("(when: Move, unit: (fired: true), then: Change((brigades: (infantry: (full_move: 6)))))")),
        "",
        9.0,
    );
    assert_eq!(play.truth().allowance(play.piece("a")), Inches(12.0));
    play.fire("a", "d", 1).unwrap();
    assert_eq!(play.truth().allowance(play.piece("a")), Inches(6.0));
}

/// "Beyond close range" is a bonus, and a second clause that takes it away within that range.
#[test]
fn skirmishers_fire_better_beyond_close_range() {
    let rule = clauses(
        r#"(when: Fire, unit: (tag: "skirmishers"), then: Roll(1)), (when: Fire, unit: (tag: "skirmishers"), within: 4, then: Roll(-1))"#,
    );
    assert_eq!(
        [5.0, 9.0].map(|y| fire_bonus(&firefight(brigades().with(rule.clone()), "tags: \"skirmishers\"", y))),
        [1, 0]
    );
}

#[test]
fn irregulars_fire_better_only_from_cover_and_beyond_close_range() {
    let rule = clauses(
        r#"(when: Fire, unit: (tag: "irregular", cover: true), then: Roll(1)), (when: Fire, unit: (tag: "irregular", cover: true), within: 4, then: Roll(-1))"#,
    );
    let bonus = |kind, y: f64| {
        fire_bonus(&firefight(
            brigades().with(rule.clone()).area(kind, [8.0, y - 1.0, 16.0, y + 0.5]),
            "tags: \"irregular\"",
            y,
        ))
    };
    assert_eq!([bonus("Wood", 5.0), bonus("Wood", 9.0), bonus("Field", 5.0)], [1, 0, 0]);
}

/// Ten points take a stand on a 7, and a town is −2.
#[test]
fn troops_in_hard_cover_ignore_their_first_loss() {
    let rule = clauses("(when: UnderFire, unit: (ground: [Town, Fort]), then: IgnoreHits(1))");
    let left = |field: TestTable| {
        let mut play = field
            .area("Town", [8.0, 11.5, 16.0, 14.0])
            .blue(guns("a", (12.0, 8.0), 0))
            .red(line("d", 12.0, 180))
            .demonstration();
        play.fire("a", "d", 9).unwrap();
        play.piece("d").condition.stands
    };
    assert_eq!([left(brigades()), left(brigades().with(rule))], [5, 6]);
}

/// Six points disorder on a 5. The open counts as light cover, −1, and a wood as heavy, −2.
#[test]
fn skirmishers_count_their_cover_as_one_level_better() {
    let rule = clauses(
        r#"(when: UnderFire, unit: (tag: "skirmishers"), then: Change((brigades: (fire: (light_cover: -2))))), (when: Fire, foe: (tag: "skirmishers", cover: false), then: Roll(-1))"#,
    );
    let chance = |kind| {
        let field = brigades().with(rule.clone()).area(kind, [8.0, 11.5, 16.0, 14.0]).blue(line("a", 9.0, 0));
        harmless(&field.red(line("d", 12.0, 180).and("tags: \"skirmishers\"")).demonstration(), "a", "d")
    };
    assert_eq!(["Field", "Wood"].map(chance), [50.0, 60.0]);
}

#[test]
fn a_town_may_be_entered_only_in_column() {
    let rule = clauses("(when: Move, unit: (enters: Town, not: (formation: Column)), then: Forbid)");
    let enters = |formation: &str| {
        let field = table().with(rule.clone()).area("Town", [10.0, 8.0, 14.0, 12.0]);
        field.blue(foot("a", (12.0, 6.5), 0).and(formation)).demonstration().go("a", (12.0, 9.0))
    };
    assert_eq!(["formation: Column", "formation: Line"].map(enters), [Ok(()), forbidden_by("Mine")]);
}

/// The town's −2 is two faces of the D10.
#[test]
fn a_column_in_a_town_has_no_cover_from_others_in_the_town() {
    let rule = clauses(
        "(when: UnderFire, unit: (ground: Town, formation: Column), foe: (ground: Town), then: Change((brigades: (fire: (heavy_cover: 0)))))",
    );
    let chance = |field: TestTable, town_begins: f64| {
        let field = field.area("Town", [6.0, town_begins, 18.0, 17.0]).blue(line("a", 9.5, 0));
        harmless(&field.red(foot("d", (12.0, 12.0), 180).and("stands: 3, formation: Column")).demonstration(), "a", "d")
    };
    let cover_lost = |town_begins| chance(brigades(), town_begins) - chance(brigades().with(rule.clone()), town_begins);
    assert_eq!([8.0, 10.3].map(cover_lost), [20.0, 0.0]);
}
