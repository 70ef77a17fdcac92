//! The computer player: it wins, it keeps to what its army knows, and its games do not hang on the threads.

use std::{convert::Infallible, num::NonZeroUsize, sync::Arc};

use crate::engine::{
    bot,
    bot::{Bot, GameStats, NavGrid, Study},
    scenario::Army,
    testing::random_play::{RandomPlayer, every_battle},
    umpire::{Decision, GameSetup, Order, Seat, Umpire, tests::twins::play_twin},
};

/// The winner, when the computer has one army and the other gives random orders.
fn against_chance(setup: GameSetup, army: Army, chart: &Arc<NavGrid>) -> Option<Army> {
    let (mut bot, mut chance) = (Bot::new(army, chart.clone()), RandomPlayer::new(setup.seed));
    let mut game = Umpire::deal(setup);
    loop {
        let truth = game.view(Seat::Umpire);
        let is_asked_elsewhere = truth.progress().question.as_ref().is_some_and(|it| it.army != army);
        if let Some(order) =
            Some(()).filter(|()| !is_asked_elsewhere).and_then(|()| bot.order(game.view(Seat::Army(army))))
        {
            game.order(order).unwrap();
            continue;
        }
        let Some(order) = chance.next(&game) else { return GameStats::of(&game).winner };
        let setting = truth.setting();
        let meddles = match order {
            Order::BreakOff { piece } => truth.piece(piece).is_some_and(|it| it.army == army),
            Order::Alter { command } => setting.command(command).army == army,
            Order::Overrule { .. } | Order::Concede(_) => true,
            _ => false,
        };
        // A random order that is refused is simply drawn again.
        _ = (!meddles).then(|| game.order(order));
    }
}

/// In so many games from each seat of each battle.
fn assert_beats_chance(games: u64, least_wins: usize) {
    let mut wins = Vec::new();
    for setup in every_battle(1) {
        let chart = Arc::new(NavGrid::of(&setup.battle.setting));
        let won = |army, seed| against_chance(GameSetup { seed, ..setup.clone() }, army, &chart) == Some(army);
        let counts = Army::BOTH.map(|army| (0..games).filter(|&seed| won(army, seed)).count());
        println!("{}: {counts:?} of {games}", setup.battle.setting.title);
        wins.extend(counts);
    }
    assert!(wins.iter().all(|&count| count >= least_wins), "{wins:?}");
}

#[test]
fn it_beats_random_orders_from_each_seat_of_each_battle() {
    assert_beats_chance(5, 3);
}

#[test]
#[ignore = "plays 1,200 games"]
fn it_beats_random_orders_in_80_games_of_100() {
    assert_beats_chance(100, 80);
}

#[test]
fn twin_games_get_the_same_moves_from_it() {
    let mut compared = 0;
    for setup in every_battle(1) {
        let chart = Arc::new(NavGrid::of(&setup.battle.setting));
        let (mut bots, mut game) = (Army::BOTH.map(|army| Bot::new(army, chart.clone())), Umpire::deal(setup));
        while let Some(order) = bot::next_order(&game, &mut bots).filter(|_| game.journal().len() < 60) {
            let view = game.view(Seat::Umpire);
            if let (Decision::Move(chit), 0) = (view.decision(), game.journal().len() % 5) {
                let army = chit.army(view.setting());
                let ask = |game: &Umpire| Bot::new(army, chart.clone()).order(game.view(Seat::Army(army)));
                assert_eq!(ask(&game), ask(&play_twin(&game, army)));
                compared += 1;
            }
            game.order(order).unwrap();
        }
    }
    assert!(compared >= 40, "only {compared} twins were compared");
}

#[test]
fn a_study_is_the_same_on_any_number_of_threads() {
    for setup in every_battle(1) {
        let on = |threads| Study::of(&setup, 3, NonZeroUsize::new(threads), |_| Ok::<_, Infallible>(()));
        let [one, three] = [1, 3].map(|threads| on(threads).unwrap().0);
        assert_eq!(one, three);
        assert!(one.iter().any(|trial| trial.combats > 0 && trial.markers_found > 0));
    }
}
