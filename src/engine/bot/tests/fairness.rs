//! Neither player goes by a secret, by the dice to come or by the threads.

use std::{convert::Infallible, num::NonZeroUsize, sync::Arc};

use crate::engine::{
    bot::{Bot, NavGrid, Skill, Study, StudyPlan, next_order},
    scenario::Army,
    testing::random_play::every_battle,
    umpire::{Decision, GameSetup, Order, Seat, Umpire, tests::twins::play_twin},
};

/// The orders of one move, for as long as the army sees the same in both games.
fn assert_same_move(games: [&Umpire; 2], army: Army, skill: Skill, chart: &Arc<NavGrid>) {
    // The twin's dice are other dice, too.
    let mut seats = [0, 1].map(|nth| {
        let setup = GameSetup { seed: games[nth].setup().seed + nth as u64, ..games[nth].setup().clone() };
        (Umpire::resume(setup, games[nth].journal().to_vec()), Bot::new(army, skill, chart.clone()))
    });
    loop {
        let [order, twins] = seats.each_mut().map(|(game, bot)| bot.order(game.view(Seat::Army(army))));
        assert_eq!(order, twins);
        let Some(order) = order.filter(|it| *it != Order::EndMove) else { return };
        let [seen, seen_in_the_twin] = seats.each_mut().map(|(game, _)| {
            game.order(order.clone()).unwrap();
            game.seen_by(Seat::Army(army), game.journal().len() - 1..game.journal().len()).collect::<Vec<_>>()
        });
        if seen != seen_in_the_twin {
            return;
        }
    }
}

/// Of each battle's first sixty entries, at every so many. Returns how many twins were compared.
fn compare_twins(skill: Skill, every: usize) -> usize {
    let mut compared = 0;
    for setup in every_battle(1) {
        let chart = Arc::new(NavGrid::of(&setup.battle.setting));
        let (mut bots, mut game) =
            (Army::BOTH.map(|army| Bot::new(army, Skill::Quick, chart.clone())), Umpire::deal(setup));
        while let Some(order) = next_order(|seat| game.view(seat), &mut bots).filter(|_| game.journal().len() < 60) {
            let view = game.view(Seat::Umpire);
            if let (Decision::Move(chit), 0) = (view.decision(), game.journal().len() % every) {
                let army = chit.army(view.setting());
                assert_same_move([&game, &play_twin(&game, army)], army, skill, &chart);
                compared += 1;
            }
            game.order(order).unwrap();
        }
    }
    compared
}

#[test]
fn twins_get_the_same_orders_from_the_quick_player() {
    assert!(compare_twins(Skill::Quick, 5) >= 40);
}

#[test]
fn twins_get_the_same_orders_from_the_strong_player() {
    assert!(compare_twins(Skill::Strong, 19) >= 10);
}

#[test]
fn a_study_is_the_same_on_any_number_of_threads() {
    for (nth, setup) in every_battle(1).enumerate() {
        let players = [Skill::Quick, if nth == 0 { Skill::Strong } else { Skill::Quick }];
        let on = |threads| {
            let plan = StudyPlan { games: 3, players, threads: NonZeroUsize::new(threads) };
            Study::of(&setup, plan, |_| Ok::<_, Infallible>(()), |_| true).unwrap().0
        };
        let [one, three] = [1, 3].map(on);
        assert_eq!(one, three);
        assert!(one.iter().any(|trial| trial.combats > 0 && trial.markers_found > 0));
    }
}

#[test]
fn a_study_that_is_stopped_has_its_first_games() {
    let (setup, plan) =
        (every_battle(1).next().unwrap(), StudyPlan { threads: NonZeroUsize::new(2), ..StudyPlan::quick(30) });
    let until =
        |games| Study::of(&setup, plan, |_| Ok::<_, Infallible>(()), |so_far| so_far.0.len() < games).unwrap().0;
    let (some, all) = (until(5), until(100));
    assert!((5..10).contains(&some.len()) && all.len() == 30 && all.starts_with(&some));
}
