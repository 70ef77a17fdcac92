//! Sliding, pivoting and attacking.

use crate::engine::{
    geometry::Point,
    rules::{Bearing, Inches},
    testing::bench::*,
    umpire::{Move, Order, Refusal},
};

fn lone_block() -> TestTable {
    table().blue(foot("a", (12.0, 6.0), 0))
}

#[test]
fn within_45_degrees_a_block_goes_obliquely() {
    let mut play = lone_block().demonstration();
    play.go("a", (14.0, 8.0)).unwrap();
    play.assert_facing("a", 0.0);
}

#[test]
fn further_round_it_pivots_to_face_the_waypoint() {
    let mut play = lone_block().demonstration();
    play.go("a", (15.0, 6.0)).unwrap();
    play.assert_facing("a", 90.0);
}

#[test]
fn to_the_rear_it_about_faces_and_sweeps_nothing() {
    let mut play = table().river(6.7).blue(foot("a", (12.0, 6.0), 0)).demonstration();
    play.go("a", (13.0, 3.0)).unwrap();
    play.assert_facing("a", 180.0);
}

#[test]
fn keeping_its_facing_costs_double_only_off_the_oblique() {
    let play = lone_block().demonstration();
    let stepping = |to| play.cost(&Move { keep_facing: true, ..play.route("a", &[to]) });
    assert_eq!([stepping((12.0, 4.0)), stepping((14.0, 6.0)), stepping((12.0, 8.0))], [4.0, 4.0, 2.0]);
}

#[test]
fn the_first_pivot_is_free_and_each_later_one_costs_a_third() {
    let play = lone_block().demonstration();
    assert_eq!(play.cost(&play.route("a", &[(13.0, 6.0)])), 1.0);
    assert_eq!(play.cost(&play.route("a", &[(13.0, 6.0), (13.0, 7.0)])), 3.75);
    assert_eq!(play.cost(&Move { facing: Some(Bearing::from(0.0)), ..play.route("a", &[(12.0, 5.0)]) }), 2.75);
}

#[test]
fn a_move_too_long_is_refused_and_never_shortened() {
    let mut play = lone_block().blue(horse("h", (4.0, 6.0), 0)).demonstration();
    assert!(matches!(play.go("a", (12.0, 11.28)), Err(Refusal::TooFar { left: Inches(5.25), .. })));
    play.assert_at("a", (12.0, 6.0));
    play.go("a", (12.0, 11.27)).unwrap();
    play.go("h", (4.0, 13.5)).unwrap();
}

#[test]
fn a_block_passes_through_friends_but_may_not_end_on_one() {
    let mut play = lone_block().blue(foot("b", (12.0, 8.0), 0)).demonstration();
    assert_eq!(play.go("a", (12.5, 8.2)), Err(Refusal::OnAFriend));
    play.go("a", (12.0, 10.0)).unwrap();
}

#[test]
fn it_never_enters_an_enemy_or_leaves_the_table() {
    let mut play = lone_block().red(foot("d", (12.0, 8.0), 0)).blue(foot("edge", (2.0, 1.0), 180)).demonstration();
    assert_eq!(play.go("a", (12.0, 11.0)), Err(Refusal::EnemyInTheWay));
    assert_eq!(play.go("edge", (2.0, 0.1)), Err(Refusal::OffTable));
    assert_eq!(play.go("edge", (2.0, -1e300)), Err(Refusal::OffTable));
}

#[test]
fn a_pivot_may_overhang_only_if_the_slide_draws_clear() {
    let bank = table().river(6.7).blue(foot("a", (12.0, 6.0), 0));
    bank.demonstration().go("a", (15.5, 4.5)).unwrap();
    assert_eq!(bank.demonstration().go("a", (15.5, 6.0)), Err(Refusal::Impassable));
    assert_eq!(bank.demonstration().turn("a", 90.0), Err(Refusal::Impassable));
    let brook =
        table().terrain("River(id: \"r\", line: [(0, 6.3), (24, 6.3)], width: 0.1)").blue(foot("a", (12.0, 6.0), 0));
    assert_eq!(brook.demonstration().go("a", (16.0, 8.5)), Err(Refusal::Impassable));
}

#[test]
fn no_move_ends_close_ahead_of_an_enemy() {
    let mut play = lone_block().red(foot("d", (12.0, 11.0), 180)).demonstration();
    assert_eq!(play.go("a", (12.0, 9.0)), Err(Refusal::InFrontOfEnemy(Inches(1.75))));
    play.go("a", (12.0, 8.87)).unwrap();
    play.go("a", (15.0, 10.5)).unwrap();
}

#[test]
fn a_block_already_that_close_may_still_turn() {
    let mut play = lone_block().red(foot("d", (12.0, 7.5), 180)).demonstration();
    play.turn("a", 20.0).unwrap();
}

#[test]
fn a_move_that_ends_touching_an_enemy_is_an_attack() {
    let field = table().blue(foot("a", (12.0, 6.0), 0)).blue(guns("g", (4.0, 6.0), 0));
    let mut play = field.red(foot("d", (12.0, 9.0), 180)).red(foot("e", (4.0, 9.0), 180)).demonstration();
    play.go("a", (12.3, 8.625)).unwrap();
    assert_eq!(play.truth().progress().contacts[0].pieces(), [play.id("a"), play.id("d")]);
    assert_eq!(play.go("g", (4.0, 8.625)), Err(Refusal::NeverAttacks));
}

#[test]
fn an_attacker_squares_up_on_the_side_that_it_came_from() {
    let mut play = table().blue(foot("a", (13.0, 12.0), 200)).red(foot("d", (12.0, 9.0), 180)).demonstration();
    play.attack("a", "d").unwrap();
    play.assert_at("a", (12.0, 9.375));
    play.assert_facing("a", 180.0);
}

#[test]
fn it_shifts_along_that_side_if_the_spot_is_taken() {
    let field = table().blue(foot("a", (13.0, 6.0), 0)).blue(foot("b", (10.8, 8.6), 0));
    let mut play = field.red(foot("d", (12.0, 9.0), 180)).demonstration();
    play.attack("a", "d").unwrap();
    play.assert_at("a", (12.675, 8.625));
}

#[test]
fn a_side_with_no_room_refuses_the_attack() {
    let mut play = lone_block().blue(foot("b", (13.0, 5.0), 0)).red(foot("d", (12.0, 9.0), 180)).demonstration();
    play.attack("a", "d").unwrap();
    assert_eq!(play.attack("b", "d"), Err(Refusal::NoRoom));
}

#[test]
fn an_attack_may_end_ahead_of_a_second_enemy() {
    let mut play =
        lone_block().red(foot("d", (12.0, 9.0), 180)).red(foot("support", (12.0, 9.375), 180)).demonstration();
    play.attack("a", "d").unwrap();
}

#[test]
fn an_hq_ignores_ground_and_enemies_and_learns_nothing() {
    let field = table().river(8.0).marker("m", (12.0, 8.0), 1).red(foot("d", (12.0, 10.0), 180));
    let mut play = field.army(BLUE, "commands: [(id: \"hq\", rating: 3, at: (12, 4))]").demonstration();
    play.order(Order::Move(play.route("hq", &[(12.0, 10.0), (13.5, 10.0)]))).unwrap();
    assert_eq!(play.marker("m").known_to, [false; 2]);
    assert!(matches!(play.go("hq", (5.9, 10.0)), Err(Refusal::TooFar { .. })));
}

#[test]
fn reach_is_where_a_straight_move_is_just_legal() {
    let play = lone_block().area("Wood", [14.0, 0.0, 24.0, 18.0]).river(9.0).demonstration();
    let reach = play.truth().reach(play.piece("a"), &[], false);
    let along = |way: Point| {
        *reach.iter().find(|&&end| (end - Point::new(12.0, 6.0)).normalize().abs_diff_eq(way, 1e-6)).unwrap()
    };
    let [north, east, south] = [Point::Y, Point::X, -Point::Y].map(along);
    assert_near(north, (12.0, 8.32));
    assert_near(east, (15.5, 6.0));
    assert_near(south, (12.0, 0.75));
}
