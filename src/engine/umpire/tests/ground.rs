//! Ground without a marker: going, roads, crossings and cover.

use crate::engine::{
    rules::Formation,
    testing::bench::*,
    umpire::{Mode, Refusal},
};

const ROAD: &str = "Road(id: \"road\", line: [(12, 0), (12, 18)])";

#[test]
fn bad_going_costs_one_third_once_wherever_the_base_touches_it() {
    let play = table()
        .area("Wood", [12.9, 7.0, 16.0, 7.5])
        .area("Slope", [8.0, 8.0, 16.0, 9.0])
        .blue(foot("a", (12.0, 6.0), 0))
        .demonstration();
    assert_eq!(play.cost(&play.route("a", &[(12.0, 7.2)])), 2.95);
    assert_eq!(play.cost(&play.route("a", &[(12.0, 9.0)])), 4.75);
}

#[test]
fn a_field_is_clear() {
    let play = table().area("Field", [8.0, 7.0, 16.0, 9.0]).blue(foot("a", (12.0, 6.0), 0)).demonstration();
    assert_eq!(play.cost(&play.route("a", &[(12.0, 9.0)])), 3.0);
}

#[test]
fn a_river_is_crossed_only_with_the_centre_on_a_bridge_or_ford() {
    let crossing = |kind: &str, x: f64| {
        let field = table().river(8.0).terrain(&format!("{kind}(id: \"way\", at: (12, 8))"));
        let mut play = field.blue(foot("a", (x, 6.5), 0)).demonstration();
        let cost = play.cost(&play.route("a", &[(x, 9.5)]));
        play.go("a", (x, 9.5)).map(|()| cost)
    };
    assert_eq!([crossing("Bridge", 12.4), crossing("Bridge", 12.6)], [Ok(3.0), Err(Refusal::Impassable)]);
    assert_eq!([crossing("Ford", 12.9), crossing("Ford", 13.1)], [Ok(4.75), Err(Refusal::Impassable)]);
}

#[test]
fn a_road_is_no_bridge() {
    let mut play =
        table().river(8.0).terrain(ROAD).blue(foot("a", (12.0, 6.0), 0).and("formation: Column")).demonstration();
    assert_eq!(play.go("a", (12.0, 10.0)), Err(Refusal::Impassable));
}

#[test]
fn a_slanting_river_leaves_no_gap_at_the_edge() {
    let field = table().terrain("River(id: \"r\", line: [(0, 6), (12, 18)], width: 6)");
    let faults = field.blue(foot("a", (0.2, 3.0), 90)).setup(Mode::Match).err().unwrap();
    assert!(faults.to_string().contains("stands on impassable ground"), "{faults}");
}

#[test]
fn a_column_moves_double_on_a_road_and_ignores_the_ground_beside_it() {
    let field = table().terrain(ROAD).area("Wood", [8.0, 3.0, 16.0, 16.0]).marker("m", (14.0, 9.0), 3);
    let mut play = field.blue(foot("a", (12.0, 2.0), 0).and("formation: Column")).demonstration();
    assert_eq!(play.cost(&play.route("a", &[(12.0, 12.0)])), 5.0);
    play.go("a", (12.0, 12.0)).unwrap();
    assert_eq!(play.marker("m").known_to, [false; 2]);
    play.form("a", Formation::Line).unwrap();
    assert_eq!(play.marker("m").known_to, [true, false]);
}

#[test]
fn a_line_gains_nothing_from_a_road() {
    let play =
        table().terrain(ROAD).area("Wood", [8.0, 3.0, 16.0, 16.0]).blue(foot("a", (12.0, 2.0), 0)).demonstration();
    assert_eq!(play.cost(&play.route("a", &[(12.0, 5.0)])), 4.75);
}

#[test]
fn guns_that_leave_a_road_for_impassable_ground_stay_on_the_road() {
    let field = table().terrain(ROAD).area("Slope", [8.0, 5.0, 16.0, 16.0]).marker("m", (14.0, 9.0), 1);
    let mut play = field.blue(guns("g", (12.0, 3.0), 0).and("formation: Column")).demonstration();
    play.go("g", (12.0, 8.0)).unwrap();
    play.go("g", (14.0, 10.0)).unwrap();
    play.assert_at("g", (12.5, 8.5));
    assert!(!play.piece("g").condition.immobilized && play.marker("m").is_face_up());
    assert_eq!(play.form("g", Formation::Line), Err(Refusal::Impassable));
}

#[test]
fn a_piece_on_a_bridge_learns_nothing_of_the_water() {
    let field = table().river(8.0).terrain("Bridge(id: \"b\", at: (12, 8))").marker("m", (15.0, 8.0), 1);
    let mut play = field.blue(guns("g", (12.0, 6.0), 0)).demonstration();
    play.go("g", (12.0, 10.0)).unwrap();
    play.assert_at("g", (12.0, 10.0));
    assert_eq!(play.marker("m").known_to, [false; 2]);
}

fn facing_off(field: TestTable) -> [u8; 2] {
    field.blue(foot("a", (12.0, 6.0), 0)).red(foot("d", (12.0, 9.0), 180)).demonstration().hits_on("a", "d")
}

#[test]
fn a_block_defends_with_the_ground_under_its_centre() {
    for kind in ["Wood", "Town", "Slope", "Fort"] {
        assert_eq!(facing_off(table().area(kind, [11.0, 8.9, 13.0, 12.0])), [5, 4], "{kind}");
        assert_eq!(facing_off(table().area(kind, [12.1, 8.0, 16.0, 12.0])), [4, 4], "beside a {kind}");
    }
    assert_eq!(facing_off(table().area("Field", [11.0, 8.0, 13.0, 12.0])), [4, 4]);
}

#[test]
fn a_slope_gives_nothing_against_an_attacker_higher_up_it() {
    let slope = |downhill: &str| {
        facing_off(table().terrain(&format!("Slope(id: \"s\", {downhill} {})", rectangle([8.0, 2.0, 16.0, 10.0]))))
    };
    assert_eq!(slope("downhill: 180,"), [5, 4]);
    assert_eq!(slope("downhill: 0,"), [4, 4]);
    // With no bearing it is a hill, whose top is where the attacker stands.
    assert_eq!(slope(""), [4, 4]);
}

#[test]
fn an_attack_across_a_bridge_or_a_found_ford_meets_cover() {
    assert_eq!(facing_off(table().river(7.5).terrain("Bridge(id: \"b\", at: (12, 7.5))")), [5, 4]);
    assert_eq!(facing_off(table().river(7.5).marker("m", (12.0, 7.5), 9)), [5, 4]);
    assert_eq!(facing_off(table().river(11.0).marker("m", (12.0, 11.0), 9)), [4, 4]);
}

#[test]
fn works_count_only_if_held_and_only_to_their_front() {
    let works = |line: &str, facing: i32| {
        facing_off(table().terrain(&format!("Breastworks(id: \"w\", line: {line}, facing: {facing})")))
    };
    assert_eq!(works("[(8, 8), (16, 8)]", 180), [5, 4]);
    assert_eq!(works("[(16, 8), (11.9, 8)]", 180), [5, 4]);
    assert_eq!(works("[(16, 8), (12.2, 8)]", 180), [4, 4], "under half of its front is behind the line");
    assert_eq!(works("[(8, 7.7), (16, 7.7)]", 180), [4, 4], "it is over an inch behind");
    assert_eq!(works("[(8, 9.5), (16, 9.5)]", 0), [4, 4], "the attack comes from behind the line");
}
