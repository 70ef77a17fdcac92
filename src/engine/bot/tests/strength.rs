//! The quick player beats random orders, and the strong player beats the quick one.

use std::sync::Arc;

use super::quick_setup;
use crate::engine::{
    bot::{Bot, GameStats, NavGrid, Skill, play_out},
    machine::background::in_parallel,
    rules::RuleSet,
    scenario::Army,
    testing::{
        random_clauses::under_random_clauses,
        random_play::{RandomPlayer, every_battle},
    },
    umpire::{GameSetup, Order, Seat, Umpire},
};

/// The winner, when the computer has one army and the other gives random orders.
fn against_chance(setup: GameSetup, army: Army, chart: &Arc<NavGrid>) -> Option<Army> {
    let (mut bot, mut chance) = (Bot::new(army, Skill::Quick, chart.clone()), RandomPlayer::new(setup.seed));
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
fn quick_beats_random_orders_from_each_seat_of_each_battle() {
    assert_beats_chance(5, 3);
}

#[test]
#[ignore = "plays 1,200 games"]
fn quick_beats_random_orders_in_80_games_of_100() {
    assert_beats_chance(100, 80);
}

/// The strong player's share of the decided games, in which it has each seat of each setup once.
fn share_won_by_strong(setups: &[GameSetup]) -> f64 {
    let play = |nth: u64| {
        let (setup, army) = (&setups[nth as usize / 2], Army::BOTH[nth as usize % 2]);
        let players = Army::BOTH.map(|each| if each == army { Skill::Strong } else { Skill::Quick });
        let game = play_out(setup.clone(), players, &Arc::new(NavGrid::of(&setup.battle.setting)));
        game.map(|game| GameStats::of(&game).winner.map(|winner| winner == army))
    };
    let decided: Vec<_> = in_parallel(setups.len() as u64 * 2, None, play).unwrap().into_iter().flatten().collect();
    decided.iter().filter(|&&won| won).count() as f64 / decided.len() as f64
}

#[test]
#[ignore = "plays 160 games with the strong player. `vedette simulate` does the same for any other battle"]
fn strong_beats_quick_in_quick_battles() {
    for rule_set in RuleSet::BOTH {
        let share = share_won_by_strong(&(0..40).map(|seed| quick_setup(rule_set, seed)).collect::<Vec<_>>());
        println!("{rule_set:?}: {share:.3}");
        assert!(share >= 0.7);
    }
}

#[test]
fn strong_gives_only_legal_orders_under_random_clauses() {
    for setup in under_random_clauses(every_battle(2)).filter(|it| it.battle.listed_pieces.len() < 15) {
        let players = if setup.seed % 2 == 0 { [Skill::Strong, Skill::Quick] } else { [Skill::Quick, Skill::Strong] };
        let game = play_out(setup.clone(), players, &Arc::new(NavGrid::of(&setup.battle.setting))).unwrap();
        assert!(game.view(Seat::Shared).progress().outcome.is_some());
    }
}
