//! Whole games under clauses.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use rayon::prelude::*;

use crate::engine::{
    bot::{Influence, NavGrid, Skill, play_out},
    rules::HouseRule,
    scenario::Army,
    testing::{
        bench::library_rule,
        random_clauses::with_random_clauses,
        random_play,
        random_play::{RandomPlayer, every_battle},
    },
    umpire::{
        Decision, GameSetup, Seat, Umpire,
        tests::{
            laws::assert_lawful,
            twins::{assert_alike, has_shown_its_difference, play_twin},
        },
    },
};

/// Far more than any game takes.
const MOST_ORDERS: usize = 20_000;

/// Plays to the end, or to a dead end. Once on the way, the mover is shown a twin of the game.
fn play(setup: GameSetup) {
    let (mut player, mut twin_from) = (RandomPlayer::new(setup.seed), Some(1 + setup.seed % 5));
    let mut game = Umpire::deal(setup);
    for _ in 0..MOST_ORDERS {
        let Some(order) = player.next(&game) else { return assert_lawful(game.view(Seat::Umpire)) };
        _ = game.order(order);
        let view = game.view(Seat::Umpire);
        if let Decision::Move(chit) = view.decision()
            && twin_from.take_if(|turn| u64::from(view.progress().turn) >= *turn).is_some()
        {
            let army: Army = chit.army(view.setting());
            let twin = play_twin(&game, army);
            assert_lawful(view);
            if !has_shown_its_difference(&game, &twin, army) {
                assert_alike(&game, &twin, army);
            }
        }
    }
    panic!("the game does not end");
}

fn failures(seeds: Vec<u64>) -> Vec<u64> {
    let battles: Vec<_> = every_battle(35).collect();
    let fails = |&seed: &u64| {
        let battle = battles[seed as usize * 37 % battles.len()].clone();
        catch_unwind(AssertUnwindSafe(|| play(with_random_clauses(GameSetup { seed, ..battle }, seed)))).is_err()
    };
    seeds.into_par_iter().filter(fails).collect()
}

#[test]
#[ignore = "it takes many minutes"]
fn ten_thousand_games_under_random_clauses_have_no_panic_dead_end_or_leak() {
    assert_eq!(failures((0..10_000).collect()), [0; 0]);
}

/// In each of these a clause tests the cover of a piece whose ground only its own army knows.
#[test]
fn a_clause_that_acts_in_the_open_does_not_give_away_scouted_ground() {
    assert_eq!(
        failures(vec![328, 1157, 1509, 1758, 3754, 4499, 5128, 5171, 5294, 6234, 6857, 6979, 8208, 8379, 8784, 9783]),
        [0; 0]
    );
}

#[test]
fn each_library_rule_comes_into_play_in_a_built_in_battle() {
    let battles: Vec<_> = every_battle(1).collect();
    let is_seen = |name: &str| {
        let rule = library_rule(name);
        let fitting = battles
            .iter()
            .filter(|it| rule.rule().unwrap().rule_set().is_none_or(|set| set == it.battle.setting.rule_set));
        (0..40).flat_map(|seed| fitting.clone().map(move |it| GameSetup { seed, ..it.clone() })).any(|without| {
            let grid = Arc::new(NavGrid::of(&without.battle.setting));
            let with = GameSetup { rules: without.rules.flipped(&rule, true).into(), ..without.clone() };
            let games = [without, with];
            let differ = |[without, with]: [Umpire; 2]| Influence::between([&without, &with]).is_some();
            // The computer never charges in column, as a person might.
            differ(games.clone().map(|setup| play_out(setup, [Skill::Quick; 2], &grid).unwrap()))
                || differ(games.map(random_play::play_out))
        })
    };
    let unseen: Vec<_> = HouseRule::library().par_iter().map(|(name, _)| *name).filter(|name| !is_seen(name)).collect();
    assert_eq!(unseen, [""; 0]);
}
