//! What the screen may show, frame by frame, in each way of sitting.

use super::*;
use crate::engine::{
    bot::{Bot, NavGrid, Skill},
    rules::Formation,
    testing::bench::{BLUE, Play, RED, TestTable, TestUnit, foot, guns, table},
    umpire::{Answer, Decision, Move, Order, Refusal},
};

struct TestScreen {
    session: Session,
    stage: Stage,
    /// A twin of the game, for its ids.
    ids: Play,
}

impl TestScreen {
    fn new(field: &TestTable, seating: Seating) -> Self {
        let game = Game::new(field.game().0, seating);
        let mut session = Session::open(game, None);
        let stage = session.set_stage();
        Self { session, stage, ids: field.game() }
    }

    fn go(&self, key: &str, to: (f64, f64)) -> Order {
        Order::Move(self.ids.route(key, &[to]))
    }

    fn order(&mut self, order: Order) -> Result<(), OrderError> {
        self.session.order(vec![order], &mut self.stage)
    }

    /// Plays the animation out, and returns the seats that were shown in any frame of it.
    fn watch(&mut self) -> Vec<Seat> {
        let mut seats = vec![self.stage.view().seat()];
        while !self.stage.is_still() {
            self.stage.advance(0.05);
            seats.push(self.stage.view().seat());
        }
        seats.dedup();
        seats
    }

    fn y_of(&self, key: &str) -> f64 {
        (self.stage.view().piece(self.ids.id(key)).unwrap().pose().at.y * 10.0).round() / 10.0
    }

    fn number(&self) -> Option<u8> {
        self.stage.view().marker(self.ids.marker_id("m")).number
    }
}

fn field() -> TestTable {
    let field = table().area("Wood", [9.0, 7.0, 15.0, 13.0]).marker("m", (13.0, 11.0), 8);
    let field = field.area("Town", [4.0, 9.0, 6.0, 11.0]).area("Town", [18.0, 9.0, 20.0, 11.0]);
    field.blue(foot("a", (12.0, 5.0), 0)).blue(foot("b", (3.0, 2.0), 0)).blue(guns("g", (22.0, 11.0), 0)).red(foot(
        "d",
        (22.0, 15.0),
        180,
    ))
}

#[test]
fn no_frame_between_end_move_and_ready_holds_a_secret() {
    let mut screen = TestScreen::new(&field(), Seating::TakingTurns);
    assert_eq!((screen.watch(), screen.session.curtain(&screen.stage)), (vec![Seat::Shared], Some(BLUE)));
    screen.session.lift_curtain(&mut screen.stage);
    screen.order(screen.go("a", (12.0, 8.0))).unwrap();
    screen.order(Order::Answer(Answer::Link)).unwrap();
    assert_eq!((screen.watch(), screen.number()), (vec![Seat::Army(BLUE)], Some(8)));
    screen.order(Order::EndMove).unwrap();
    assert!(screen.stage.news().is_none_or(|news| !news.secret) && screen.stage.log().iter().all(|line| !line.secret));
    assert_eq!(
        (screen.watch(), screen.number(), screen.session.curtain(&screen.stage)),
        (vec![Seat::Shared], None, Some(RED))
    );
    assert!(!screen.session.can_undo());
}

#[test]
fn the_recap_replays_what_the_other_army_visibly_did() {
    let mut screen = TestScreen::new(&field(), Seating::TakingTurns);
    screen.session.lift_curtain(&mut screen.stage);
    assert!(!screen.session.offers_recap());
    screen.order(screen.go("b", (3.0, 6.0))).unwrap();
    screen.order(Order::EndMove).unwrap();
    screen.watch();
    screen.session.lift_curtain(&mut screen.stage);
    screen.session.replay_recap(&mut screen.stage);
    assert!(matches!(screen.stage.animation().map(|animation| &animation.event), Some(Event::Moved { .. })));
    assert_eq!((screen.watch(), screen.y_of("b")), (vec![Seat::Army(RED)], 6.0));
}

#[test]
fn side_by_side_shows_secrets_only_while_peeking() {
    let mut screen = TestScreen::new(&field(), Seating::SideBySide);
    screen.order(screen.go("a", (12.0, 8.0))).unwrap();
    assert_eq!((screen.watch(), screen.number()), (vec![Seat::Shared], None));
    assert!(screen.stage.view().progress().question.is_none());
    screen.session.peek(Some(BLUE), &mut screen.stage);
    assert!(screen.number() == Some(8) && screen.stage.view().progress().question.is_some());
    screen.session.peek(None, &mut screen.stage);
    // Playing on settles the private question, so that waiting for it gives nothing away.
    screen.order(screen.go("b", (3.0, 4.0))).unwrap();
}

#[test]
fn side_by_side_a_refusal_names_no_secret() {
    let mut screen = TestScreen::new(&field(), Seating::SideBySide);
    // Cavalry could go so far, so to say that this block cannot would tell its arm.
    assert_eq!(screen.order(screen.go("b", (3.0, 8.0))), Err(OrderError::InSecret));
    assert_eq!(screen.order(screen.go("b", (3.0, 0.0))), Err(Refusal::OffTable.into()));
    screen.order(Order::Attack { piece: screen.ids.id("g"), target: screen.ids.id("d") }).unwrap();
    screen.watch();
    assert!(screen.stage.blocks_round().is_some_and(|blocks_round| blocks_round.matchup.bombardment));
}

#[test]
fn a_move_can_be_placed_again_until_the_next_order() {
    let mut screen = TestScreen::new(&field(), Seating::OpenTable);
    let block = screen.ids.id("b");
    screen.order(screen.go("b", (3.0, 7.0))).unwrap();
    screen.session.replace(vec![screen.go("b", (3.0, 4.0))], &mut screen.stage).unwrap();
    assert!(screen.session.replace(vec![screen.go("b", (3.0, 8.0))], &mut screen.stage).is_err());
    assert_eq!((screen.y_of("b"), screen.session.last_move_of(block).is_some()), (4.0, true));
    screen.order(Order::Form { piece: screen.ids.id("a"), formation: Formation::Column }).unwrap();
    assert_eq!(screen.session.last_move_of(block), None);
}

#[test]
fn a_line_of_the_log_leads_to_its_moment_where_no_order_can_be_given() {
    let mut screen = TestScreen::new(&field(), Seating::OpenTable);
    screen.order(screen.go("b", (3.0, 4.0))).unwrap();
    screen.watch();
    let moment = screen.stage.log().last().unwrap().moment;
    screen.order(screen.go("a", (12.0, 6.0))).unwrap();
    screen.session.look_back(moment, &mut screen.stage);
    assert_eq!((screen.y_of("b"), screen.y_of("a"), screen.session.is_live(&screen.stage)), (4.0, 5.0, false));
    screen.session.return_to_present(&mut screen.stage);
    assert_eq!((screen.y_of("a"), screen.session.is_live(&screen.stage)), (6.0, true));
}

#[test]
fn a_group_is_undone_as_one() {
    let mut screen = TestScreen::new(&field(), Seating::OpenTable);
    screen.order(Order::Move(Move { facing: Some(10.0.into()), ..screen.ids.route("g", &[]) })).unwrap();
    let group = vec![screen.go("a", (12.0, 6.0)), screen.go("b", (3.0, 3.0))];
    screen.session.order(group, &mut screen.stage).unwrap();
    screen.session.undo(&mut screen.stage);
    assert_eq!((screen.y_of("a"), screen.y_of("b"), screen.session.can_undo()), (5.0, 2.0, true));
}

impl TestScreen {
    fn against(field: &TestTable, computer: Army) -> Self {
        let game = Game { computer: Some(computer), ..Game::new(field.game().0, Seating::TakingTurns) };
        let mut session = Session::open(game, None);
        let stage = session.set_stage();
        Self { session, stage, ids: field.game() }
    }
}

#[test]
fn against_the_computer_the_screen_keeps_to_the_person_s_army() {
    let mut screen = TestScreen::against(&field(), BLUE);
    assert!(!screen.session.is_live(&screen.stage) && screen.session.curtain(&screen.stage).is_none());
    screen.session.hear_computer(Some(screen.go("a", (12.0, 8.0))), &mut screen.stage).unwrap();
    screen.session.hear_computer(Some(Order::Answer(Answer::Link)), &mut screen.stage).unwrap();
    screen.session.hear_computer(Some(screen.go("b", (3.0, 4.0))), &mut screen.stage).unwrap();
    assert_eq!((screen.watch(), screen.number(), screen.session.can_undo()), (vec![Seat::Army(RED)], None, false));
    assert_eq!(screen.order(Order::Concede(BLUE)), Err(OrderError::TheComputers));
    screen.session.hear_computer(Some(Order::EndMove), &mut screen.stage).unwrap();
    assert_eq!((screen.watch(), screen.session.is_live(&screen.stage)), (vec![Seat::Army(RED)], true));
}

/// The computer's block attacks the person's, and both moves end.
fn attacked_by_the_computer(attacker: TestUnit) -> TestScreen {
    let mut screen = TestScreen::against(&table().blue(attacker).red(foot("d", (12.0, 9.0), 180)), BLUE);
    let attack = Order::Attack { piece: screen.ids.id("a"), target: screen.ids.id("d") };
    for order in [attack, Order::EndMove] {
        screen.session.hear_computer(Some(order), &mut screen.stage).unwrap();
    }
    screen.order(Order::EndMove).unwrap();
    screen.watch();
    screen
}

#[test]
fn in_a_combat_the_person_may_fight_on_or_break_off_but_not_for_the_computer() {
    let elite = || attacked_by_the_computer(foot("a", (12.0, 7.0), 0).and("quality: Elite"));
    let (mut screen, [a, d]) = (elite(), ["a", "d"].map(|key| elite().ids.id(key)));
    assert!(screen.session.is_live(&screen.stage));
    assert_eq!(screen.order(Order::BreakOff { piece: a }), Err(OrderError::TheComputers));
    screen.order(Order::BreakOff { piece: d }).unwrap();
    screen.watch();
    assert!(screen.y_of("d") > 9.0);

    let mut screen = elite();
    screen.order(Order::Fight { piece: a, to_the_end: true }).unwrap();
    assert!(matches!(screen.session.public().decision(), Decision::Move(_) | Decision::Over(_)));
}

#[test]
fn the_computer_is_asked_first_whether_to_give_up_a_hopeless_attack() {
    let screen = attacked_by_the_computer(foot("a", (12.0, 7.0), 0).and("quality: Militia, spent: true"));
    let (army, knowledge) = screen.session.briefing().unwrap();
    let order = Bot::new(army, Skill::Quick, NavGrid::of(knowledge.view().setting()).into()).order(knowledge.view());
    assert!(screen.session.waits_for_computer().is_some());
    assert_eq!(order, Some(Order::BreakOff { piece: screen.ids.id("a") }));
}
