//! Giving orders with few actions, and finding out how the battle stands.

use std::path::Path;

use bevy::{input::keyboard::Key, prelude::KeyCode};

use super::driver::Driver;
use crate::{
    engine::{
        prose::LoggedKnowledge,
        save::Game,
        testing::bench::{BLUE, RED, TestTable, brigades, foot, horse, table},
        umpire::{Event, Manner, Seat, Seating},
    },
    screens::{play::OpenGame, start::Start},
};

fn playing(home: &Path, field: &TestTable, seating: Seating) -> Driver {
    Driver::launch(
        home,
        Some(Start::Play(OpenGame::Game { game: Box::new(Game::new(field.game().0, seating)), autosave: None })),
    )
}

fn field() -> TestTable {
    table()
        .blue(foot("a", (12.0, 6.0), 0).and("name: \"Guards\""))
        .blue(foot("s", (14.0, 5.0), 0))
        .red(foot("d", (12.0, 9.0), 180).and("name: \"Levy\""))
}

impl Driver {
    fn handle(&mut self) -> (f64, f64) {
        let camera = self.camera();
        crate::screens::play::move_all::handle(self.view(), &camera).unwrap().pose.at.into()
    }
}

#[test]
fn a_block_is_dropped_into_support_and_steps_in_and_the_game_ends_with_a_rematch() {
    let home = tempfile::tempdir().unwrap();
    let field = field().and("turns: 1");
    let steps_in = |seed: &u64| {
        let mut play = field.clone().seed(*seed).game();
        play.attack("a", "d").unwrap();
        play.go("s", (12.0, 8.25)).unwrap();
        play.end_turn();
        play.topic().is_some()
    };
    let mut window = playing(home.path(), &field.clone().seed((0..).find(steps_in).unwrap()), Seating::OpenTable);
    window.drag_table((12.0, 6.0), (12.0, 9.0));
    window.click_table((14.0, 5.0));
    window.point_at_table((12.4, 8.0));
    window.wait_for("Supports the Guards");
    window.click_table((12.4, 8.0));
    window.game().assert_at("s", (12.0, 8.25));
    (0..2).for_each(|_| window.end_move());
    window.click("Send in s");
    assert!(window.game().events().any(|event| matches!(event, Event::Moved { manner: Manner::StepIn, .. })));
    window.wait_until("the end", |it| {
        it.find("Fight to the end").is_some().then(|| it.click("Fight to the end"));
        it.shows("Rematch")
    });
    window.click("Rematch");
    window.wait_for("To battle");
    assert_eq!(window.view().progress().outcome, None);
}

#[test]
fn the_handle_of_a_scattered_command_lies_by_one_of_its_pieces() {
    let home = tempfile::tempdir().unwrap();
    let places = [(2.0, 2.0), (22.0, 3.0), (3.0, 12.0)];
    let field = ["a", "b", "c"].into_iter().zip(places).fold(table(), |field, (key, at)| field.blue(foot(key, at, 0)));
    let mut window = playing(home.path(), &field.red(foot("d", (12.0, 15.0), 180)), Seating::OpenTable);
    let (x, y) = window.handle();
    assert!(places.iter().any(|at| (at.0 - x).hypot(at.1 - y) < 2.0), "it is at {x}, {y}");
}

#[test]
fn a_command_moves_with_one_drag_wheels_by_mouse_and_is_undone_as_one() {
    let home = tempfile::tempdir().unwrap();
    let mut window = playing(home.path(), &field(), Seating::OpenTable);
    let (x, y) = window.handle();
    window.drag_table((x, y), (x - 5.0, y + 1.0));
    assert!([("a", 7.0), ("s", 6.0)].iter().all(|&(key, _)| window.game().piece(key).pose().at.x < 11.5));
    window.shortcut("z", KeyCode::KeyZ);
    window.game().assert_at("s", (14.0, 5.0));
    window.press(Key::Character("g".into()), KeyCode::KeyG);
    window.drag_table((x, y), (17.0, 5.5));
    window.click_table((13.0, 4.5));
    window.game().assert_facing("a", 90.0);
}

#[test]
fn keys_take_the_next_piece_and_end_the_move_after_one_warning() {
    let home = tempfile::tempdir().unwrap();
    let mut window = playing(home.path(), &field(), Seating::OpenTable);
    window.press(Key::Character("n".into()), KeyCode::KeyN);
    window.wait_for("Click a spot to move");
    for mover in [BLUE, RED] {
        window.press(Key::Enter, KeyCode::Enter);
        window.pass(3.0);
        assert_eq!(
            (
                window.view().progress().cup.drawn.map(|it| it.army(window.view().setting())),
                window.shows("The Guards could attack")
            ),
            (Some(mover), mover == BLUE)
        );
    }
}

#[test]
fn taking_the_seat_tells_what_was_missed_and_an_army_remembers_what_it_has_seen() {
    let home = tempfile::tempdir().unwrap();
    let mut window = playing(home.path(), &field(), Seating::TakingTurns);
    window.sit_down();
    window.drag_table((12.0, 6.0), (12.0, 9.0));
    window.end_move();
    window.sit_down();
    window.click("Blue block closed with Levy");
    window.click("Back to the present");
    window.click("Armies");
    assert!(window.shows("Not yet seen") && !window.shows("Guards"));
    let mut play = field().blue(crate::engine::testing::bench::guns("g", (9.5, 5.5), 30)).game();
    play.order(crate::engine::umpire::Order::Shoot { piece: play.id("g"), target: play.id("d") }).unwrap();
    play.end_turn();
    let known = |key| play.seen_by(RED).piece(play.id(key)).unwrap();
    assert!(known("g").is_remembered(Seat::Army(RED)) && known("a").is_blank());
}

#[test]
fn the_log_writes_out_the_newest_maneuver_roll_and_keeps_the_others_for_the_pointer() {
    let home = tempfile::tempdir().unwrap();
    let brigade = |id, x| foot(id, (x, 3.0), 0).and("stands: 4");
    let field =
        brigades().blue(brigade("a", 4.0)).blue(brigade("b", 12.0)).red(foot("d", (12.0, 16.0), 180).and("stands: 4"));
    let play = field.game();
    let record = LoggedKnowledge::after(play.0.setup(), Seat::Open, play.0.journal());
    let rolls: Vec<_> = record.log.lines.iter().filter(|line| line.is_plain_maneuver).collect();
    let [older, newest] = rolls[..] else { panic!("{rolls:?}") };
    assert_ne!(older.detail, newest.detail);

    let mut window = playing(home.path(), &field, Seating::OpenTable);
    let row = window.read(&older.headline);
    assert!(window.shows(&newest.detail) && !window.shows(&older.detail));
    window.point_at(row);
    window.wait_for(&older.detail);
}

#[test]
fn a_click_on_an_enemy_that_slips_still_attacks_it() {
    let home = tempfile::tempdir().unwrap();
    let mut window = playing(home.path(), &field(), Seating::OpenTable);
    window.read("End move");
    window.click_table((12.0, 6.0));
    window.drag_table((11.9, 9.0), (12.2, 9.0));
    assert_eq!(window.game().truth().progress().contacts.len(), 1);
}

#[test]
fn a_leader_who_is_dropped_just_behind_a_brigade_rides_with_it() {
    let home = tempfile::tempdir().unwrap();
    let field = brigades().army(BLUE, r#"commands: [(id: "hq", rating: 3, at: (6, 2))]"#);
    let field = field.blue(foot("a", (12.0, 6.0), 0).and(r#"name: "Irish", stands: 4, command: "hq""#));
    let mut window =
        playing(home.path(), &field.red(foot("d", (12.0, 16.0), 180).and("stands: 4")), Seating::OpenTable);
    window.read("End move");
    window.click_table((6.0, 2.0));
    window.point_at_table((12.0, 4.9));
    window.wait_for("Rides with");
    window.click_table((12.0, 4.9));
    let game = window.game();
    assert_eq!(game.truth().attached_leaders(game.piece("a")).count(), 1);
}

/// A block at (12, 5) with an enemy in reach, and its HQ there.
fn out_of_command(home: &Path, hq: (f64, f64)) -> Driver {
    let field = table().army(BLUE, &format!(r#"commands: [(id: "hq", rating: 3, at: {hq:?})]"#));
    let field = field.blue(foot("a", (12.0, 5.0), 0).and(r#"command: "hq""#)).red(foot("d", (12.0, 9.0), 180));
    let seed = (0..).find(|&seed| field.clone().seed(seed).game().mover() == Some(BLUE)).unwrap();
    let mut window = playing(home, &field.seed(seed), Seating::OpenTable);
    window.read("End move");
    window
}

#[test]
fn an_attack_from_out_of_command_brings_the_hq_up_and_is_undone_with_it() {
    for has_just_moved in [false, true] {
        let home = tempfile::tempdir().unwrap();
        let mut window = out_of_command(home.path(), (5.0, 3.0));
        if has_just_moved {
            window.drag_table((12.0, 5.0), (12.0, 6.0));
        }
        window.drag_table((12.0, if has_just_moved { 6.0 } else { 5.0 }), (12.0, 9.0));
        let game = window.game();
        assert_eq!(game.truth().progress().contacts.len(), 1);
        assert!((8.0..9.5).contains(&game.piece("hq").pose().at.x), "it comes no further than it must");
        window.click("Undo");
        let game = window.game();
        assert_eq!((game.piece("hq").pose().at.x, game.piece("a").pose().at.y), (5.0, 5.0));
    }
}

#[test]
fn an_attack_from_out_of_command_becomes_an_advance_if_the_hq_has_moved_or_is_too_far() {
    for (hq, has_moved) in [((5.0, 3.0), true), ((1.0, 17.0), false)] {
        let home = tempfile::tempdir().unwrap();
        let mut window = out_of_command(home.path(), hq);
        if has_moved {
            window.drag_table(hq, (4.0, 3.0));
        }
        window.drag_table((12.0, 5.0), (12.0, 9.0));
        let game = window.game();
        assert!(game.piece("a").pose().at.y > 6.5 && game.truth().progress().contacts.is_empty());
    }
}

#[test]
fn the_odds_of_joining_a_melee_say_who_sets_the_modifiers() {
    let home = tempfile::tempdir().unwrap();
    let field = brigades().blue(foot("a", (12.0, 6.0), 0).and(r#"name: "Irish", stands: 4"#));
    let field = field.blue(foot("b", (20.0, 11.0), 270).and("stands: 4"));
    let mut window =
        playing(home.path(), &field.red(foot("d", (12.0, 10.0), 180).and("stands: 4")), Seating::OpenTable);
    window.read("End move");
    window.drag_table((12.0, 6.0), (12.0, 10.0));
    window.click_table((20.0, 11.0));
    window.point_at_table((12.0, 10.0));
    window.wait_for("With the Irish. The largest");
}

#[test]
fn a_move_that_would_turn_a_blocks_back_to_the_enemy_says_so() {
    let home = tempfile::tempdir().unwrap();
    let field = table().blue(horse("a", (12.0, 9.0), 0)).red(horse("d", (12.0, 12.0), 180));
    let seed = (0..).find(|&seed| field.clone().seed(seed).game().mover() == Some(BLUE)).unwrap();
    let mut window = playing(home.path(), &field.seed(seed), Seating::OpenTable);
    window.read("End move");
    window.click_table((12.0, 9.0));
    window.point_at_table((12.0, 8.0));
    window.wait_for("Within reach of");
    assert!(!window.labels().iter().any(|it| it.contains("or its back")));
    window.point_at_table((12.0, 5.5));
    window.wait_for("or its back");
}
