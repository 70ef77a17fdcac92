//! Fire points, the fire table and ammunition.

use super::*;
use crate::engine::{
    rules::{
        KnownTo, Modifier, ModifierSource, Rules, State, Switch,
        brigades::{Firing, Volley},
    },
    umpire::{Event, Mode, Order, Refusal},
};

#[test]
fn every_row_of_the_fire_table() {
    let table = "0.5 10; 1 9; 2 8 11; 3 8 10; 4 7 10; 5 6 9; 6 5 8 11; 8 5 8 10; 10 4 7 10; 12 3 6 9; 15 2 5 8 11; \
                 20 1 4 7 10; 25 0 3 6 9; 30 -1 2 5 8; 35 -1 1 4 7; 40 -1 0 3 6; 45 -1 0 2 5; 50 -1 0 2 4";
    let rules = Rules::with([]);
    let steps = |points: f64, total: i8| {
        let volley = Volley {
            points,
            modifiers: vec![Modifier { source: ModifierSource::DenseTarget, amount: total - 5 }],
            cover_known_to: KnownTo::default(),
            shelter: None,
        };
        let effect =
            Firing { volley, figures: &rules.brigades.fire, effects: Default::default(), strength: 16 }.step(5).result;
        usize::from(effect.stands) + usize::from(effect.disorders)
    };
    for row in table.split(';').map(|row| row.split_whitespace().map(|it| it.parse().unwrap()).collect::<Vec<f64>>()) {
        for total in -3..=13_i8 {
            let expected = row[1..].iter().filter(|&&lowest| lowest <= total.clamp(-1, 11).into()).count();
            assert_eq!(
                [steps(row[0], total), steps(row[0] + 0.25, total)],
                [expected; 2],
                "{} points, {total}",
                row[0]
            );
        }
    }
    assert_eq!(steps(0.25, 11), 0);
}

fn points(play: &Play, shooter: &str) -> Result<f64, Refusal> {
    play.truth().share(play.piece(shooter), play.piece("d")).map(|share| share.points)
}

fn at_range(shooter: TestUnit, front: f64, range: f64) -> Option<f64> {
    let field = brigades().sized(24, 48).blue(shooter).red(infantry("d", 6, (12.0, 2.0 + front + range + 0.375), 180));
    points(&field.demonstration(), "a").ok()
}

#[test]
fn points_fall_off_by_range_band() {
    let line = |formation: &str| infantry("a", 6, (12.0, 2.0), 0).and(formation);
    assert_eq!(
        [4.0, 8.0, 8.1].map(|range| at_range(line("formation: Line"), 0.375, range)),
        [Some(6.0), Some(3.0), None]
    );
    assert_eq!(at_range(line("formation: DoubleLine"), 0.75, 4.0), Some(3.0));
    for (light, expected) in [(false, [10.0, 4.0, 4.0, 3.0, 2.0]), (true, [10.0, 3.0, 3.0, 2.0, 1.0])] {
        let battery = || guns("a", (12.0, 2.0), 0).and(&format!("light: {light}"));
        assert_eq!([4.0, 8.0, 16.0, 24.0, 32.0].map(|range| at_range(battery(), 0.75, range)), expected.map(Some));
    }
}

fn facing_a_line(field: TestTable, shooter: TestUnit) -> Play {
    field.blue(shooter).red(infantry("d", 6, (12.0, 8.0), 180)).demonstration()
}

#[test]
fn each_stand_needs_its_own_sight_and_nobody_fires_mounted_or_limbered() {
    let masked = brigades().area("Town", [8.0, 5.0, 10.9, 7.0]);
    assert_eq!(points(&facing_a_line(masked, infantry("a", 6, (12.0, 4.0), 0)), "a"), Ok(4.0));
    assert_eq!(points(&facing_a_line(brigades(), infantry("a", 6, (12.0, 4.0), 180)), "a"), Err(Refusal::NotInFront));
    for shooter in [cavalry("a", 6, (12.0, 4.0), 0), guns("a", (12.0, 4.0), 0).and("formation: Limbered")] {
        assert_eq!(points(&facing_a_line(brigades(), shooter), "a"), Err(Refusal::CannotFire));
    }
}

#[test]
fn cover_and_dense_targets_modify_the_roll() {
    let modifier = |field: TestTable, target: TestUnit| {
        let play = field.blue(guns("a", (12.0, 4.0), 0)).red(target).demonstration();
        Modifier::total(0, &play.truth().volley(&[play.id("a")], play.piece("d")).unwrap().1.volley.modifiers)
    };
    let (line, edges) = (|| infantry("d", 2, (12.0, 8.0), 180), [8.0, 7.0, 16.0, 12.0]);
    assert_eq!(
        ["Wood", "Town", "Fort", "Slope"].map(|kind| modifier(brigades().area(kind, edges), line())),
        [-1, -2, -2, 0]
    );
    let works = |kind| brigades().terrain(&format!("{kind}(id: \"w\", line: [(8, 7), (16, 7)], facing: 180)"));
    assert_eq!(["Breastworks", "Trenches"].map(|kind| modifier(works(kind), line())), [-1, -2]);
    assert_eq!(modifier(brigades().area("Field", edges).marker("m", (9.0, 9.0), 5), line()), -1);
    assert_eq!(
        [line().and("formation: Column"), cavalry("d", 2, (12.0, 8.0), 180)].map(|target| modifier(brigades(), target)),
        [1, 1]
    );
}

#[test]
fn a_ten_leaves_the_firer_low_and_disorder_halves_no_further() {
    let mut play = facing_a_line(brigades(), infantry("a", 6, (12.0, 4.0), 0));
    play.fire("a", "d", 10).unwrap();
    assert_eq!(points(&play, "a"), Ok(3.0));
    play.fire("d", "a", 9).unwrap();
    assert!(play.piece("a").condition.disordered && points(&play, "a") == Ok(3.0));
}

#[test]
fn a_turn_without_firing_brings_more_ammunition() {
    let field = brigades().blue(guns("g", (12.0, 2.0), 0)).red(infantry("d", 16, (12.0, 16.0), 0));
    let mut play = (0..)
        .map(|seed| {
            let mut play = field.clone().seed(seed).game();
            play.end_move();
            play.order(Order::Fire).unwrap();
            play
        })
        .find(|play| play.piece("g").condition.low_on_ammunition)
        .unwrap();
    for turn in [2, 3] {
        assert!(play.piece("g").condition.low_on_ammunition);
        while play.truth().progress().turn < turn {
            _ = play.order(Order::HoldFire { piece: play.id("g") });
            play.order(if play.mover().is_some() { Order::EndMove } else { Order::Fire }).unwrap();
        }
    }
    assert!(!play.piece("g").condition.low_on_ammunition);
}

#[test]
fn a_battery_is_silenced_then_damaged_then_wrecked() {
    let mut play = brigades().blue(guns("a", (12.0, 4.0), 0)).red(guns("d", (12.0, 8.0), 180)).demonstration();
    play.fire("a", "d", 7).unwrap();
    assert!(play.piece("d").condition.silenced && play.state("d") == State::Worn);
    play.fire("d", "a", 9).unwrap();
    assert_eq!(
        (play.0.loaded_dice().len(), play.truth().share(play.piece("d"), play.piece("a")).unwrap().points),
        (1, 5.0)
    );
    play.fire("a", "d", 7).unwrap();
    assert_eq!(play.state("d"), State::Eliminated);
}

#[test]
fn a_fortified_brigade_ignores_the_first_stand_of_each_volley() {
    let works = "Breastworks(id: \"w\", line: [(8, 7), (16, 7)], facing: 180)";
    let mut play = facing_a_line(brigades().with(Switch::Fortifications).terrain(works), guns("a", (12.0, 4.0), 0));
    (0..2).for_each(|_| play.fire("a", "d", 9).unwrap());
    assert!(stands(&play, "d") == 6 && play.piece("d").condition.disordered);
}

#[test]
fn a_volleys_odds_agree_with_many_seeded_volleys() {
    let field = brigades().blue(guns("a", (12.0, 4.0), 0)).red(infantry("d", 8, (12.0, 9.0), 90));
    let (before, setup) = (field.demonstration(), field.setup(Mode::Demonstration).unwrap());
    let effects: Vec<_> = (0..1500)
        .map(|seed| {
            let mut play = Play::dealt(&setup, seed);
            play.order(Order::Shoot { piece: play.id("a"), target: play.id("d") }).unwrap();
            assert!(play.0.journal()[1].events.iter().any(|event| matches!(event, Event::VolleyFired { .. })));
            (play.piece("d").condition.disordered, 8 - stands(&play, "d"))
        })
        .collect();
    let odds = before.truth().volley(&[before.id("a")], before.piece("d")).unwrap().1.odds();
    assert_eq!(odds.len(), 4);
    for (effect, chance) in odds {
        let seen = effects.iter().filter(|&&it| it == (effect.disorders, effect.stands)).count() as f64 / 1500.0;
        assert!((seen - chance).abs() < 0.035, "{effect:?}: {seen} against {chance}");
    }
}
