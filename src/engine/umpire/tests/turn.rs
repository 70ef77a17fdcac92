//! Chits, command, the order of combats, reinforcements and victory.

use crate::engine::{
    rules::{Inches, State},
    scenario::{Army, CommandId, PieceId},
    testing::bench::*,
    umpire::{Answer, Chit, Decision, Event, Mode, Order, Reason, Refusal, Seat, Topic, Umpire},
};

/// Blue's commands are rated `rating`, and Red's one command 6.
fn commanded(rating: u8) -> TestTable {
    let commands = |ids: &[&str], rating: u8, y: u8| {
        let each = ids.iter().map(|id| format!("(id: \"{id}\", rating: {rating}, at: (12, {y})),"));
        format!("commands: [{}]", each.collect::<String>())
    };
    let field = table().army(BLUE, &commands(&["I", "II", "empty"], rating, 2)).army(RED, &commands(&["R"], 6, 16));
    let under = |unit: TestUnit, command: &str| unit.and(&format!("command: \"{command}\""));
    field
        .blue(under(foot("one", (12.0, 5.2), 0), "I"))
        .blue(under(foot("two", (4.0, 4.0), 0), "II"))
        .red(under(foot("d", (12.0, 9.0), 180), "R"))
}

fn drawn(play: &Play) -> Chit {
    play.truth().progress().cup.drawn.unwrap()
}

fn chit(command: usize) -> Chit {
    Chit::Of(CommandId::new(command))
}

/// A game whose first chit is that of Blue's command I.
fn first_command_drawn(field: &TestTable) -> Play {
    (0..).map(|seed| field.clone().seed(seed).game()).find(|play| drawn(play) == chit(0)).unwrap()
}

fn alter(play: &mut Play, command: usize) -> Verdict {
    play.order(Order::Alter { command: CommandId::new(command) })
}

#[test]
fn each_command_with_a_block_and_the_loose_blocks_move_once_a_turn() {
    let mut play = commanded(3).blue(foot("loose", (20.0, 4.0), 0)).game();
    let mut chits: Vec<_> = (0..4).map(|_| (drawn(&play), play.end_move()).0).collect();
    chits.sort();
    assert_eq!((chits, play.truth().progress().turn), (vec![chit(0), chit(1), chit(3), Chit::Loose(BLUE)], 2));
}

#[test]
fn only_the_drawn_command_moves_and_it_attacks_only_from_near_its_hq() {
    let mut play = first_command_drawn(&commanded(3));
    assert_eq!(
        [play.go("two", (4.0, 5.0)), play.go("d", (12.0, 12.0))],
        [Err(Refusal::NotItsTurn), Err(Refusal::NotItsTurn)]
    );
    assert_eq!(play.attack("one", "d"), Err(Refusal::OutOfCommand(Inches(2.5))));
    play.go("I", (12.0, 2.25)).unwrap();
    play.attack("one", "d").unwrap();
}

#[test]
fn a_drawn_command_may_go_back_and_one_success_ends_the_tries() {
    let mut play = first_command_drawn(&commanded(6));
    alter(&mut play, 0).unwrap();
    assert!(drawn(&play) != chit(0) && play.truth().progress().cup.waiting.contains(&chit(0)));
    assert_eq!(alter(&mut play, 3), Err(Refusal::TooLateToAlter));
}

#[test]
fn a_waiting_command_may_move_now_and_each_hq_tries_once_a_turn() {
    let mut play = first_command_drawn(&commanded(0));
    alter(&mut play, 0).unwrap();
    assert_eq!((drawn(&play), alter(&mut play, 0)), (chit(0), Err(Refusal::CannotAlter)));
    alter(&mut play, 3).unwrap();
    assert_eq!(drawn(&play), chit(3));
}

#[test]
fn the_drawn_commands_army_tries_first_and_nobody_after_its_first_order() {
    let mut play = (0..)
        .map(|seed| commanded(0).seed(seed).setup(Mode::Match).unwrap())
        .map(|setup| Play(Umpire::deal(setup)))
        .find(|play| drawn(play) == chit(3))
        .unwrap();
    alter(&mut play, 0).unwrap();
    assert_eq!(alter(&mut play, 3), Err(Refusal::TooLateToAlter));
    play.go("d", (12.0, 12.0)).unwrap();
    assert_eq!(alter(&mut play, 1), Err(Refusal::TooLateToAlter));
}

#[test]
fn the_last_chit_cannot_go_back() {
    let mut play = commanded(6).game();
    (0..2).for_each(|_| play.end_move());
    let Chit::Of(last) = drawn(&play) else { panic!("every block has a command") };
    assert_eq!(alter(&mut play, last.index()), Err(Refusal::LastChit));
}

fn two_pairs() -> TestTable {
    let field = table().blue(foot("a", (6.0, 6.0), 0)).blue(foot("b", (18.0, 6.0), 0));
    field.red(foot("d", (6.0, 9.0), 180)).red(foot("e", (18.0, 9.0), 180))
}

fn first_combat(play: &Play) -> Option<[PieceId; 2]> {
    play.events().find_map(|event| match event {
        Event::CombatOpened { attacker, defender } => Some([attacker, defender]),
        _ => None,
    })
}

#[test]
fn contacts_are_fought_in_the_order_made_once_all_have_moved() {
    let mut play = two_pairs().game();
    play.attack("b", "e").unwrap();
    play.attack("a", "d").unwrap();
    play.end_move();
    assert_eq!(first_combat(&play), None);
    play.end_move();
    assert_eq!(first_combat(&play), Some([play.id("b"), play.id("e")]));
}

#[test]
fn contact_pins_nobody_and_the_last_to_move_in_attacks() {
    let mut play = two_pairs().game();
    play.attack("b", "e").unwrap();
    play.attack("a", "d").unwrap();
    play.end_move();
    play.go("e", (18.0, 12.0)).unwrap();
    play.attack("d", "a").unwrap();
    play.end_move();
    assert_eq!(first_combat(&play), Some([play.id("d"), play.id("a")]));
}

#[test]
fn the_owner_of_several_attackers_picks_their_order() {
    let mut play = table()
        .blue(foot("a", (12.0, 6.0), 0))
        .blue(foot("b", (16.0, 9.0), 270))
        .red(foot("d", (12.0, 9.0), 180))
        .game();
    play.attack("a", "d").unwrap();
    play.attack("b", "d").unwrap();
    play.end_turn();
    assert!(matches!(play.topic(), Some(Topic::NextAttacker { .. })));
    play.answer(Answer::Piece(play.id("b")));
    assert_eq!(first_combat(&play), Some([play.id("b"), play.id("d")]));
}

#[test]
fn fresh_blocks_turn_back_at_the_end_of_the_turn_and_spent_ones_stay_face_up() {
    let field = table().blue(guns("g", (12.0, 4.0), 0)).blue(foot("tired", (4.0, 4.0), 0).and("spent: true"));
    let mut play = field.red(foot("d", (12.0, 8.0), 180)).game();
    let blank = |play: &Play| ["g", "tired"].map(|id| !play.seen_by(RED).piece(play.id(id)).unwrap().condition.face_up);
    assert_eq!(blank(&play), [true, false]);
    play.order(Order::Shoot { piece: play.id("g"), target: play.id("d") }).unwrap();
    assert_eq!(blank(&play), [false, false]);
    play.end_turn();
    assert_eq!(blank(&play), [true, false]);
}

#[test]
fn a_reinforcement_takes_the_nearest_legal_spot_knows_its_ground_and_may_move() {
    let field = table().area("Wood", [8.0, 0.0, 16.0, 4.0]).marker("m", (9.0, 3.0), 5).blue(foot("a", (4.0, 6.0), 0));
    let mut play =
        field.red(foot("late", (12.0, 2.0), 0).and("arrives: 2")).blue(foot("squatter", (12.0, 2.1), 0)).game();
    assert!(play.seen_by(BLUE).piece(play.id("late")).is_none() && !play.marker("m").known_to[RED]);
    play.wait_for(RED, 2);
    play.assert_at("late", (12.0, 1.68));
    assert!(play.marker("m").known_to[RED]);
    play.go("late", (12.0, 1.0)).unwrap();
}

fn result(play: &Play) -> Option<(Option<Army>, Reason)> {
    play.truth().progress().outcome.map(|outcome| (outcome.winner, outcome.reason))
}

#[test]
fn touching_unpacked_baggage_at_the_end_of_a_turn_wins() {
    let mut play =
        table().blue(horse("h", (12.0, 6.0), 0)).red(baggage("b", (12.0, 9.0), 180).and("formation: Unpacked")).game();
    play.attack("h", "b").unwrap();
    assert_eq!(result(&play), None);
    play.end_turn();
    assert_eq!(result(&play), Some((Some(BLUE), Reason::BaggageTaken)));
    assert_eq!(play.order(Order::EndMove), Err(Refusal::GameOver));
}

#[test]
fn losing_half_of_the_listed_infantry_loses() {
    for (reserves, beaten) in [(1, true), (2, false)] {
        // With the river at its back, any hit eliminates it.
        let mut field = table()
            .river(9.7)
            .blue(horse("h", (12.0, 6.0), 0).and("quality: Elite"))
            .red(foot("d", (12.0, 9.0), 180).and("spent: true"));
        for nth in 0..reserves {
            field = field.red(foot(&format!("reserve {nth}"), (4.0, 14.0), 180).and("arrives: 8"));
        }
        let fought = (0..).map(|seed| {
            let mut play = field.clone().seed(seed).game();
            play.attack("h", "d").unwrap();
            play.end_turn();
            play
        });
        let play = fought.take(20).find(|play| play.state("d") == State::Eliminated).unwrap();
        assert_eq!(result(&play), beaten.then_some((Some(BLUE), Reason::InfantryBroken)));
    }
}

fn after_one_turn(field: TestTable, red_at: (f64, f64)) -> Play {
    let objectives =
        "objectives: [(name: \"x\", at: (12, 9), points: 2), (name: \"y\", at: (2, 2), points: 2, held_by: \"Red\")]";
    let mut play =
        field.and("turns: 1").and(objectives).blue(foot("a", (12.0, 7.5), 0)).red(foot("d", red_at, 0)).game();
    play.end_turn();
    play
}

#[test]
fn an_objective_goes_to_the_nearest_unit_within_two_inches() {
    let holders = |red_at| after_one_turn(table(), red_at).truth().progress().holders[0];
    assert_eq!([holders((12.0, 10.8)), holders((12.0, 10.5)), holders((12.0, 10.0))], [Some(BLUE), None, Some(RED)]);
}

#[test]
fn after_the_last_turn_points_decide_by_wins_with_or_by_the_higher_total() {
    let winner = |field, red_at| result(&after_one_turn(field, red_at)).unwrap();
    assert_eq!(winner(table(), (20.0, 14.0)), (None, Reason::Objectives));
    assert_eq!(winner(table(), (12.0, 10.0)).0, Some(RED));
    assert_eq!(winner(table().army(BLUE, "wins_with: 2"), (20.0, 14.0)).0, Some(BLUE));
    assert_eq!(winner(table().army(BLUE, "wins_with: 3"), (20.0, 14.0)).0, Some(RED));
}

#[test]
fn the_end_turns_every_marker_and_block_over() {
    let play = after_one_turn(table().marker("m", (20.0, 4.0), 7), (20.0, 14.0));
    let shared = play.0.view(Seat::Shared);
    assert!(matches!(shared.decision(), Decision::Over(_)) && shared.units().all(|unit| !unit.is_blank()));
    assert_eq!(shared.marker(play.marker_id("m")).number, Some(7));
}

#[test]
fn undo_goes_back_to_the_last_die_or_discovery_and_never_past_it() {
    let mut play =
        table().marker("m", (6.0, 10.0), 9).blue(foot("a", (6.0, 6.0), 0)).blue(foot("b", (18.0, 6.0), 0)).game();
    play.go("a", (6.0, 9.0)).unwrap();
    play.go("b", (18.0, 9.0)).unwrap();
    assert!(play.0.undo().is_some() && play.0.undo().is_none());
    play.assert_at("b", (18.0, 6.0));
    play.go("b", (18.0, 11.0)).unwrap();
    play.end_move();
    assert!(play.0.undo().is_none());
}
