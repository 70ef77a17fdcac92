//! The half-turn: maneuver rolls, the order of phases, and the score.

use super::*;
use crate::engine::{
    rules::{
        Modifier, Rules, State,
        brigades::{Allowance, Withdrawal},
    },
    umpire::{Decision, Event, Mode, Order, Reason, Refusal, Seat},
};

#[test]
fn every_row_of_the_maneuver_table() {
    use Allowance::*;
    use Withdrawal::*;
    let row = |total, disordered| {
        let result = Rules::with([]).brigades.maneuver.result(total, disordered);
        (result.allowance, result.withdraws, result.disordered, result.loses, result.quits)
    };
    for (totals, in_order, disordered) in [
        (-3..=0, (Nothing, Some(FullMove), true, 0, false), (Nothing, None, true, 0, true)),
        (1..=2, (Nothing, Some(OutOfRange), false, 0, false), (Nothing, Some(FullMove), true, 1, false)),
        (3..=4, (Nothing, None, false, 0, false), (Nothing, Some(OutOfRange), true, 0, false)),
        (5..=6, (Half, None, false, 0, false), (Nothing, None, false, 0, false)),
        (7..=9, (Full, None, false, 0, false), (Half, None, false, 0, false)),
        (10..=16, (Full, None, false, 0, false), (Full, None, false, 0, false)),
    ] {
        totals.for_each(|total| assert_eq!([row(total, false), row(total, true)], [in_order, disordered], "{total}"));
    }
}

fn modifier(field: TestTable, brigade: TestUnit) -> i32 {
    let rolled = |event| {
        if let Event::Maneuvered { modifiers, .. } = event { Some(Modifier::total(0, &modifiers)) } else { None }
    };
    field.blue(brigade).game().events().find_map(rolled).unwrap()
}

#[test]
fn leaders_and_columns_help_the_roll() {
    let led = |rating: u8, (x, y): (f64, f64)| {
        brigades().army(BLUE, &format!("commands: [(id: \"l\", rating: {rating}, at: ({x}, {y}))]"))
    };
    let brigade = || infantry("a", 2, (2.0, 2.0), 0);
    assert_eq!(
        [led(3, (23.0, 17.0)), led(3, (20.0, 2.0)), led(3, (2.0, 2.0)), led(5, (2.0, 2.0))]
            .map(|it| modifier(it, brigade())),
        [2, 3, 4, 5]
    );
    assert_eq!(modifier(brigades(), brigade().and("formation: Column")), 3);
}

#[test]
fn the_roll_sets_the_allowance() {
    let field = brigades().blue(infantry("a", 2, (12.0, 2.0), 0));
    let with = |allowance| {
        (0..)
            .map(|seed| field.clone().seed(seed).game())
            .find(|play| play.piece("a").condition.allowance == allowance)
            .unwrap()
    };
    assert_eq!(with(Allowance::Nothing).go("a", (12.0, 3.0)), Err(Refusal::Holds));
    assert!(with(Allowance::Half).go("a", (12.0, 8.1)).is_err() && with(Allowance::Half).go("a", (12.0, 8.0)).is_ok());
    with(Allowance::Full).go("a", (12.0, 14.0)).unwrap();
}

#[test]
fn forced_results_are_applied_unasked() {
    // Red's guns wear Blue's militia down, until its rolls turn bad.
    let field =
        brigades().blue(infantry("a", 8, (12.0, 11.0), 180).and("quality: Militia")).red(guns("g", (10.0, 15.0), 180));
    let setup = field.red(infantry("d", 6, (15.0, 15.0), 180)).setup(Mode::Match).unwrap();
    let mut seen = [0; 3];
    for seed in 0..40 {
        let mut play = Play::dealt(&setup, seed);
        while play.truth().progress().outcome.is_none() {
            let before = play.0.journal().len();
            play.order(if play.mover().is_some() { Order::EndMove } else { Order::Fire }).unwrap();
            for event in play.0.seen_by(Seat::Shared, before..before + 1) {
                let (Event::Maneuvered { piece, result, .. }, own) = (event, play.piece("a")) else { continue };
                let enemy = play.piece("d").base;
                match result.withdraws {
                    _ if piece != own.id => continue,
                    _ if result.quits => {
                        seen[0] += 1;
                        assert_eq!(own.condition.state, State::Eliminated);
                    }
                    Some(how) if own.is_on_table() => {
                        seen[1 + how as usize] += 1;
                        assert!(
                            own.base.gap(enemy).0 > 8.0 && own.condition.disordered == result.disordered,
                            "{result:?} {own:?}"
                        );
                    }
                    _ => {}
                }
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}

#[test]
fn a_half_turn_with_no_contact_takes_one_order_to_end() {
    let mut play = brigades().blue(infantry("a", 2, (2.0, 2.0), 0)).red(infantry("d", 2, (22.0, 16.0), 180)).game();
    play.end_move();
    assert_eq!(play.mover(), Some(RED));
    play.end_move();
    assert_eq!((play.mover(), play.truth().progress().turn), (Some(BLUE), 2));
}

#[test]
fn the_enemy_fires_first_and_a_proposed_target_can_be_changed_or_held() {
    let field = brigades().blue(guns("g", (12.0, 2.0), 0)).red(guns("near", (12.0, 6.0), 180)).red(guns(
        "far",
        (17.0, 14.0),
        180,
    ));
    let mut play = field.game();
    play.end_move();
    let phase = |play: &Play| {
        if let Decision::Fire(phase) = play.truth().decision() {
            (phase.army, phase.volleys())
        } else {
            panic!("nobody fires")
        }
    };
    assert_eq!(phase(&play), (RED, vec![(play.id("g"), vec![play.id("near"), play.id("far")])]));
    ["near", "far"].iter().for_each(|id| play.order(Order::HoldFire { piece: play.id(id) }).unwrap());
    play.order(Order::Fire).unwrap();
    assert_eq!(phase(&play), (BLUE, vec![(play.id("near"), vec![play.id("g")])]));
    play.order(Order::Shoot { piece: play.id("g"), target: play.id("far") }).unwrap();
    play.order(Order::Fire).unwrap();
    let targets: Vec<_> = play
        .events()
        .filter_map(|event| if let Event::VolleyFired { target, .. } = event { Some(target) } else { None })
        .collect();
    assert_eq!(targets, [play.id("far")]);
}

#[test]
fn the_score_is_objectives_and_losses() {
    let field = brigades().and("objectives: [(name: \"x\", at: (1, 1), points: 5, held_by: \"Red\")]").blue(guns(
        "g",
        (12.0, 4.0),
        0,
    ));
    for (target, volleys, points) in [
        (infantry("d", 6, (12.0, 8.0), 180), 1, 1),
        (infantry("d", 4, (12.0, 8.0), 180), 2, 2),
        (infantry("d", 1, (12.0, 8.0), 180), 1, 4),
        (guns("d", (12.0, 8.0), 180), 1, 0),
        (guns("d", (12.0, 8.0), 180), 2, 1),
    ] {
        let mut play = field.clone().red(target).demonstration();
        (0..volleys).for_each(|_| play.fire("g", "d", 7).unwrap());
        assert_eq!(play.truth().score(), [points, 5]);
    }
    let mut play = field.and("turns: 1").game();
    play.end_turn();
    assert_eq!(play.truth().progress().outcome.map(|end| (end.winner, end.reason)), Some((Some(RED), Reason::Score)));
}
