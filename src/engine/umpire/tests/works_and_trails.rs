//! Works and trails that markers turn up.

use crate::engine::{
    geometry::Line,
    rules::{Bearing, Degrees, Formation, State, Switch},
    testing::bench::*,
    umpire::{Answer, Order, Refusal, Topic},
};

const EDGES: [f64; 4] = [8.0, 7.0, 16.0, 11.0];

fn scouted(field: TestTable, dice: &[u8]) -> Play {
    let mut play = field.blue(foot("a", (12.0, 5.0), 0)).demonstration();
    play.load(dice);
    play.go("a", (12.0, 8.0)).unwrap();
    play
}

#[track_caller]
fn assert_runs(line: &Line, expected: &[(f64, f64)]) {
    assert_eq!(line.points().len(), expected.len(), "{line:?}");
    line.points().iter().zip(expected).for_each(|(&point, &expected)| assert_near(point, expected));
}

fn works_line(play: &Play) -> &Line {
    &play.truth().works().next().unwrap().it.line
}

#[test]
fn works_in_a_field_lie_where_the_finder_faces_and_stay_hidden() {
    let play = scouted(table().area("Field", EDGES).marker("m", (13.0, 9.0), 2), &[2]);
    assert_runs(works_line(&play), &[(11.125, 11.0), (14.875, 11.0)]);
    assert_eq!(
        play.truth().works().next().map(|works| (works.it.stands, works.it.bearing())),
        Some((8, Bearing::from(0.0)))
    );
    assert_eq!(play.seen_by(RED).works().count(), 0);
}

#[test]
fn they_follow_the_perimeter_round_corners_and_at_most_all_round() {
    let play = scouted(table().area("Wood", [11.0, 7.0, 13.0, 11.0]).marker("m", (12.0, 9.0), 1), &[6]);
    assert_runs(works_line(&play), &[(11.0, 9.19), (11.0, 11.0), (13.0, 11.0), (13.0, 9.19)]);
    let play = scouted(table().area("Wood", [11.5, 7.0, 12.5, 8.0]).marker("m", (12.0, 7.5), 1), &[6]);
    assert!(works_line(&play).is_closed() && works_line(&play).length().0 < 4.01);
}

#[test]
fn the_enemy_finds_the_same_works_and_nothing_is_rolled_again() {
    let mut play =
        scouted(table().area("Field", EDGES).marker("m", (13.0, 9.0), 2).red(foot("d", (12.0, 13.0), 180)), &[2, 6]);
    play.go("d", (12.0, 10.0)).unwrap();
    assert_eq!(play.seen_by(RED).works().next().map(|works| &works.it.line), Some(works_line(&play)));
    assert_eq!(play.0.loaded_dice().len(), 1);
}

#[test]
fn hidden_works_protect_their_holder_and_show_once_they_do() {
    let field = table().area("Field", EDGES).marker("west", (11.0, 9.0), 2).marker("east", (13.0, 9.0), 9);
    let mut play = field
        .red(foot("finder", (9.5, 13.0), 180))
        .red(foot("d", (12.4, 7.5), 180))
        .blue(guns("g", (12.4, 3.0), 0))
        .demonstration();
    assert_eq!(
        play.seen_by(BLUE)
            .bombardment([play.piece("g"), play.seen_by(BLUE).piece(play.id("d")).unwrap()])
            .fight()
            .matchup
            .cover,
        None
    );
    play.shoot("g", "d", [4, 4, 4]).unwrap();
    assert_eq!((play.state("d"), play.seen_by(BLUE).works().count()), (State::Fresh, 0));
}

fn slope_works() -> Play {
    scouted(
        table().terrain(&format!("Slope(id: \"s\", downhill: 180, {})", rectangle(EDGES))).marker("m", (12.0, 9.0), 3),
        &[2],
    )
}

#[test]
fn works_on_a_slope_are_straight_and_face_downhill_for_all_to_see() {
    let play = slope_works();
    assert_runs(works_line(&play), &[(13.875, 9.0), (10.125, 9.0)]);
    assert_eq!(play.seen_by(RED).works().next().map(|works| works.it.bearing().degrees().round()), Some(180.0));
}

#[test]
fn their_finder_may_turn_them_45_degrees_until_his_next_order() {
    let mut play = slope_works();
    let turn = |play: &mut Play, facing: f64| {
        play.order(Order::TurnWorks { marker: play.marker_id("m"), facing: facing.into() })
    };
    assert_eq!(turn(&mut play, 226.0), Err(Refusal::WorksTurnedTooFar(Degrees(45.0))));
    turn(&mut play, 225.0).unwrap();
    assert_runs(works_line(&play), &[(13.326, 7.674), (10.674, 10.326)]);
    play.go("a", (12.0, 7.5)).unwrap();
    assert_eq!(turn(&mut play, 180.0), Err(Refusal::WorksSettled));
}

fn trail_wood() -> TestTable {
    table().area("Wood", [9.0, 7.0, 15.0, 13.0]).marker("m", (13.0, 11.0), 8)
}

fn trail(play: &Play) -> &Line {
    play.truth().trails().next().unwrap().1
}

#[test]
fn a_three_then_a_two_is_three_and_eight_o_clock() {
    assert_runs(trail(&scouted(trail_wood(), &[3, 2])), &[(15.0, 10.0), (13.0, 11.0), (9.0, 8.268)]);
}

#[test]
fn exits_under_three_hours_apart_roll_the_second_again() {
    assert_runs(trail(&scouted(trail_wood(), &[1, 6, 5, 3])), &[(13.732, 13.0), (13.0, 11.0), (9.0, 10.0)]);
}

#[test]
fn by_two_dice_the_first_is_the_one_rolled_again() {
    assert_runs(
        trail(&scouted(trail_wood().with(Switch::TrailByTwoDice), &[1, 3, 3, 3])),
        &[(9.0, 10.0), (13.0, 11.0), (12.0, 7.0)],
    );
}

#[test]
fn an_hour_that_misses_the_wood_takes_the_nearest_point_of_its_edge() {
    let horseshoe =
        "Wood(id: \"w\", outline: [(9, 7), (15, 7), (15, 13), (14, 13), (14, 8), (10.5, 8), (10.5, 13), (9, 13)])";
    let play = scouted(table().terrain(horseshoe).marker("m", (12.0, 7.5), 8), &[6, 6]);
    assert!((trail(&play).points()[2].x - 10.5).abs() < 0.01);
}

fn between_towns() -> TestTable {
    trail_wood().area("Town", [4.0, 9.0, 6.0, 11.0]).area("Town", [18.0, 9.0, 20.0, 11.0])
}

#[test]
fn between_two_towns_the_finder_chooses_and_the_enemy_hears_nothing_of_it() {
    let mut play = scouted(between_towns(), &[]);
    assert!(matches!(play.topic(), Some(Topic::Trail { .. })) && play.seen_by(RED).progress().question.is_none());
    play.answer(Answer::Link);
    assert_runs(trail(&play), &[(5.0, 10.0), (13.0, 11.0), (19.0, 10.0)]);
    assert_eq!(play.seen_by(RED).trails().count(), 0);
}

#[test]
fn in_a_match_a_block_set_up_there_rolls_without_being_asked() {
    let play = between_towns().blue(foot("a", (12.0, 9.0), 0)).game();
    assert_eq!((play.topic(), play.truth().trails().count()), (None, 1));
}

#[test]
fn a_trail_is_a_road() {
    let mut play = scouted(table().area("Wood", [9.0, 7.0, 15.0, 13.0]).marker("m", (12.0, 11.0), 8), &[6, 6]);
    play.go("a", (12.0, 7.1)).unwrap();
    play.form("a", Formation::Column).unwrap();
    assert_eq!(play.cost(&play.route("a", &[(12.0, 12.1)])), 2.5);
}

#[test]
fn a_scout_that_halts_against_the_front_of_works_does_not_hold_them() {
    let field = table().with(Switch::Fortifications).area("Field", EDGES).marker("m", (12.0, 9.0), 2);
    let mut play = scouted(field.red(foot("d", (12.0, 13.0), 180)), &[6]);
    play.go("d", (12.0, 10.5)).unwrap();
    assert_eq!(play.truth().fortification(play.piece("d")), None);
}

#[test]
fn a_script_rolls_a_trail_found_at_set_up_before_its_first_order() {
    let field = between_towns().blue(foot("a", (12.0, 9.0), 0));
    let played = field.scripted(r#"Move(unit: "a", to: (12, 10))"#, None).unwrap();
    assert_eq!(Play(played.umpire).truth().trails().count(), 1);
}
