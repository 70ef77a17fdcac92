//! The graph of each army's chance of winning.

use std::sync::Arc;

use super::quick_setup;
use crate::engine::{
    bot::{
        Cause, GameStats, NavGrid, Skill, WinChances,
        chances::{ChanceModel, fit, last_turn, lessons_of},
        play_out,
    },
    machine::background::in_parallel,
    rules::RuleSet,
    scenario::Army,
    testing::{bench::*, random_play::every_battle},
    umpire::{GameSetup, Order, Refusal, Umpire},
};

fn games<T: Send>(setup: &GameSetup, count: u64, read: impl Fn(&Umpire) -> T + Sync) -> Vec<T> {
    let chart = Arc::new(NavGrid::of(&setup.battle.setting));
    let play =
        |seed| Ok::<_, Refusal>(read(&play_out(GameSetup { seed, ..setup.clone() }, [Skill::Quick; 2], &chart)?));
    in_parallel(count, None, play).unwrap()
}

/// For each tenth from 0 to 1: how many moments were put nearest to it, and how many of those were won.
fn tally(setup: &GameSetup, count: u64) -> [[f64; 2]; 11] {
    let (model, mut levels) = (ChanceModel::of(setup), [[0.0; 2]; 11]);
    for (chances, winner) in
        games(setup, count, |game| (model.chances(setup, game.journal()), GameStats::of(game).winner))
    {
        for (moment, army) in chances.moments.iter().rev().skip(1).flat_map(|it| Army::BOTH.map(|army| (it, army))) {
            let [put, won] = &mut levels[(moment.chances[army] * 10.0).round() as usize];
            (*put, *won) = (*put + 1.0, *won + f64::from(winner == Some(army)));
        }
    }
    levels
}

fn assert_calibrated(name: &str, levels: [[f64; 2]; 11], within: f64) {
    let shares = levels.map(|[put, won]| won / put);
    println!("{name}: {shares:.2?}");
    for ((share, [put, _]), tenth) in shares.into_iter().zip(levels).zip(0..) {
        assert!(put < 100.0 || (share - f64::from(tenth) / 10.0).abs() <= within, "{name}: {shares:.2?}");
    }
}

#[test]
fn the_chances_come_true_about_as_often_as_they_say() {
    for setup in every_battle(1).filter(|it| it.battle.listed_pieces.len() < 15) {
        assert_calibrated(&setup.battle.setting.title, tally(&setup, 150), 0.15);
    }
}

#[test]
#[ignore = "plays 1,080 games"]
fn the_chances_are_calibrated_in_every_battle() {
    let mut all = [[0.0; 2]; 11];
    for setup in every_battle(1).chain(RuleSet::BOTH.map(|it| quick_setup(it, 77))) {
        let levels = tally(&setup, 120);
        assert_calibrated(&setup.battle.setting.title, levels, 0.25);
        all.as_flattened_mut().iter_mut().zip(levels.as_flattened()).for_each(|(sum, more)| *sum += more);
    }
    assert_calibrated("All", all, 0.05);
}

#[test]
#[ignore = "prints the usual weights, fitted again"]
fn fit_the_usual_weights() {
    for rule_set in RuleSet::BOTH {
        let setups = every_battle(1).chain([0, 1].map(|seed| quick_setup(rule_set, seed)));
        let lessons: Vec<_> = setups
            .filter(|it| it.battle.setting.rule_set == rule_set)
            .flat_map(|it| games(&it, 200, lessons_of))
            .collect();
        let weights = fit(&lessons.iter().flatten().map(|it| &it[..]).collect::<Vec<_>>(), 1.0);
        println!("{rule_set:?}: {weights:.2?}");
        assert!(weights[1] > 0.0, "a likely lead must count for an army");
    }
}

#[test]
fn a_graph_ends_on_the_result_and_tells_dice_from_orders() {
    let setup = every_battle(1).next().unwrap();
    let model = ChanceModel::of(&setup);
    let graphs = games(&setup, 12, |game| {
        let (journal, graph) = (game.journal(), model.chances(&setup, game.journal()));
        assert!(
            WinChances::can_be_had(&setup, journal) && !WinChances::can_be_had(&setup, &journal[..journal.len() - 1])
        );
        let last = graph.moments.last().unwrap();
        assert_eq!(
            (last.entries, last.chances),
            (journal.len(), Army::BOTH.map(|it| f64::from(GameStats::of(game).winner == Some(it))))
        );
        graph
    });
    let swings = graphs.iter().flat_map(|graph| graph.biggest_swings(4).into_iter().map(|it| graph.moments[it].cause));
    let causes: Vec<_> = swings.collect();
    assert!(causes.contains(&Cause::Dice) && Army::BOTH.iter().all(|&army| causes.contains(&Cause::Orders(army))));
}

#[test]
fn the_last_dice_make_no_swing_when_they_cannot_change_the_result() {
    let flag = r#"turns: 1, objectives: [(name: "Farm", at: (4, 12), points: 1, held_by: "Red")]"#;
    let table = table().and(flag).red(foot("garrison", (4.0, 12.0), 180)).red(foot("reserve", (8.0, 14.0), 180));
    let mut play = table.red(foot("d", (18.0, 9.0), 180)).blue(foot("a", (18.0, 7.0), 0)).game();
    play.wait_for(BLUE, 1);
    play.order(Order::Attack { piece: play.id("a"), target: play.id("d") }).unwrap();
    let view = play.truth();
    let [blue, red] = last_turn::chances(view, &Arc::new(NavGrid::of(view.setting())), [0.5; 2]);
    assert!(blue < 0.05 && red > 0.95, "{blue} {red}");
}
