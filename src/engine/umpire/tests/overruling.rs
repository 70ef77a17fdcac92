//! Friends may agree to overrule the umpire.

use crate::engine::{
    geometry::Point,
    prose::LoggedKnowledge,
    rules::{State, Switch},
    scenario::{Amendment, Army},
    testing::{
        bench::*,
        random_play::{RandomPlayer, every_battle, snapshot},
    },
    umpire::{Order, Refusal, Seat, Umpire},
};

impl Play {
    fn overrule(&mut self, key: &str, set: Amendment) -> Verdict {
        self.order(Order::Overrule { piece: self.id(key), set })
    }
}

fn to(x: f64, y: f64) -> Amendment {
    Amendment { at: Some(Point::new(x, y)), ..Amendment::default() }
}

fn now(state: State) -> Amendment {
    Amendment { state: Some(state), ..Amendment::default() }
}

fn last_line(game: &Umpire, seat: Seat) -> String {
    LoggedKnowledge::after(game.setup(), seat, game.journal()).log.lines.last().unwrap().to_string()
}

#[test]
fn the_log_shows_it_to_both_without_naming_a_blank_block_and_the_save_keeps_it() {
    let mut game = table().blue(foot("a", (5.0, 2.0), 0)).red(foot("d", (5.0, 12.0), 180)).game();
    game.overrule("d", to(15.0, 12.0)).unwrap();
    assert_eq!(last_line(&game.0, Seat::Army(Army::First)), "Umpire overruled: Red block. Moved 10\".");
    assert!(game.0.undoable().is_some());
    game.overrule("d", Amendment { improved: Some(true), ..now(State::Spent) }).unwrap();
    assert_eq!(last_line(&game.0, Seat::Army(Army::Second)), "Umpire overruled: d. Now spent, now dug in.");
    assert!(game.piece("d").condition.face_up && game.0.undoable().is_none());
    let (before, id) = (snapshot(game.truth()), game.id("d"));
    let reopened = reloaded(game.0);
    assert_eq!(snapshot(reopened.view(Seat::Umpire)), before);
    assert_eq!(reopened.view(Seat::Shared).piece(id).unwrap().pose().at.x, 15.0);
}

#[test]
fn a_piece_must_fit_and_be_in_a_state_that_it_could_have() {
    let mut game = table().blue(foot("a", (5.0, 2.0), 0)).red(foot("d", (5.0, 12.0), 180)).game();
    assert_eq!(game.overrule("a", to(5.5, 12.0)), Err(Refusal::Occupied));
    assert_eq!(game.overrule("a", to(0.2, 3.0)), Err(Refusal::OffTable));
    assert_eq!(game.overrule("a", to(f64::NAN, 3.0)), Err(Refusal::OffTable));
    assert_eq!(game.overrule("a", now(State::Worn)), Err(Refusal::NoSuchState));
}

#[test]
fn a_brigade_s_state_follows_its_stands_and_one_that_is_brought_back_finds_room() {
    let mut game = brigades()
        .blue(foot("a", (9.0, 4.0), 0).and("stands: 6"))
        .blue(foot("b", (9.0, 8.0), 0).and("stands: 6"))
        .red(guns("d", (5.0, 15.0), 180))
        .demonstration();
    let stands = |stands| Amendment { stands: Some(stands), ..Amendment::default() };
    assert_eq!(game.overrule("a", stands(7)), Err(Refusal::NoSuchState));
    game.overrule("a", now(State::Eliminated)).and(game.overrule("b", to(9.0, 4.0))).unwrap();
    game.overrule("a", stands(2)).unwrap();
    let [a, b] = ["a", "b"].map(|key| game.piece(key));
    assert_eq!(
        (a.condition.state, a.base.size.frontage.0, a.base.core().overlaps(&b.base)),
        (State::Spent, 2.0, false)
    );
}

#[test]
fn a_piece_that_is_put_on_a_marker_finds_it() {
    let table = table().with(Switch::VariableTerrain).marker("m", (10.0, 7.0), 3);
    let mut game = table.blue(foot("a", (5.0, 2.0), 0)).red(foot("d", (5.0, 12.0), 180)).game();
    game.overrule("a", to(10.0, 7.0)).unwrap();
    assert_eq!(game.marker("m").known_to, [true, false]);
}

#[test]
fn a_match_that_is_overruled_at_random_still_comes_to_its_end() {
    let mut overruled = 0;
    for setup in every_battle(1) {
        let (mut player, mut game) = (RandomPlayer::new(setup.seed), Umpire::deal(setup));
        for nth in 0.. {
            if nth % 6 == 0 {
                overruled += u32::from(game.order(player.overrule(game.view(Seat::Shared))).is_ok());
            }
            let Some(order) = player.next(&game) else { break };
            _ = game.order(order);
        }
    }
    assert!(overruled > 100, "{overruled}");
}
