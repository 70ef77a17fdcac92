//! Improves the figures in `assets/computer.ron`, by playing many games against the quick player.

use std::{ops::Range, sync::Arc};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::Value;

use super::{Doctrine, Strong};
use crate::engine::{
    bot::{Bot, GameStats, NavGrid, Skill, chances::Standing, tests::quick_setup, trial::play_between},
    machine::background::in_parallel,
    rules::RuleSet,
    scenario::Army,
    testing::random_play::every_battle,
    umpire::{GameSetup, Seat, Umpire},
};

/// How far each figure is varied, as the logarithm of a factor, and how far it follows a better result.
const SPREAD: f64 = 0.4;
const RATE: f64 = 0.005;
/// Each has its own quick battles. The seeds of both are far from any by which the player is measured.
const STEPS: Range<u64> = 10_000..10_100;

/// That army has the doctrine, and does not look ahead.
fn game(setup: GameSetup, doctrine: Doctrine, army: Army) -> Umpire {
    let chart = Arc::new(NavGrid::of(&setup.battle.setting));
    let mut bots = Army::BOTH.map(|each| Bot::new(each, Skill::Quick, chart.clone()));
    bots[army].strong = Some(Strong { on_trial: Some(doctrine), ..Strong::default() });
    play_between(setup, bots).unwrap()
}

/// Between -1 and 1. The margin counts for a little, since it tells more than the result alone.
fn reward(game: &Umpire, army: Army) -> f64 {
    let (stats, view) = (GameStats::of(game), game.view(Seat::Umpire));
    let result = stats.winner.map_or(0.0, |winner| if winner == army { 1.0 } else { -1.0 });
    let figures = Standing::of(view, army).figures;
    let losses =
        (f64::from(stats.losses[army.enemy()]) - f64::from(stats.losses[army])) / (view.roll().count() as f64).sqrt();
    0.6 * result + 0.4 * libm::tanh(figures[0] * 0.4 + losses * 0.5)
}

fn figures(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Object(all) => all.values_mut().flat_map(figures).collect(),
        figure => vec![figure],
    }
}

/// Each figure is multiplied by e to the power of its step.
fn varied(doctrine: Doctrine, mut steps: impl FnMut(usize) -> f64) -> Doctrine {
    let mut value = serde_json::to_value(doctrine).unwrap();
    for (nth, figure) in figures(&mut value).into_iter().enumerate() {
        *figure = (figure.as_f64().unwrap() * libm::exp(steps(nth))).into();
    }
    serde_json::from_value(value).unwrap()
}

/// One step of simultaneous perturbation: each pair of games has the same dice, and figures varied in opposite ways.
fn improved(doctrine: Doctrine, fields: &[GameSetup], seeds: Range<u64>) -> (Doctrine, f64) {
    let pair = |nth: u64| {
        let (seed, mut random) = (seeds.start + nth, Xoshiro256PlusPlus::seed_from_u64(seeds.start + nth));
        let signs: [f64; 64] = std::array::from_fn(|_| if random.random() { 1.0 } else { -1.0 });
        let (field, army) = (&fields[nth as usize / 2 % fields.len()], Army::BOTH[nth as usize % 2]);
        let rewards = [SPREAD, -SPREAD].map(|by| {
            reward(&game(GameSetup { seed, ..field.clone() }, varied(doctrine, |it| signs[it] * by), army), army)
        });
        Ok::<_, ()>((signs, rewards))
    };
    let pairs = in_parallel(seeds.end - seeds.start, None, pair).unwrap();
    let step = |nth: usize| RATE * pairs.iter().map(|(signs, [more, less])| signs[nth] * (more - less)).sum::<f64>();
    (varied(doctrine, step), pairs.iter().flat_map(|(_, rewards)| rewards).sum::<f64>() / (2 * pairs.len()) as f64)
}

#[test]
#[ignore = "plays for an hour, and prints new figures"]
fn fit_the_doctrines() {
    for rule_set in RuleSet::BOTH {
        let (mut doctrine, mut rewards) = (Doctrine::of(rule_set), Vec::new());
        for step in STEPS {
            let built_in = every_battle(1).filter(|it| it.battle.setting.rule_set == rule_set);
            let fields: Vec<_> = built_in.chain([0, 1].map(|nth| quick_setup(rule_set, step * 2 + nth))).collect();
            let (next, reward) = improved(doctrine, &fields, step * 100..step * 100 + fields.len() as u64 * 8);
            doctrine = next;
            rewards.push(reward);
        }
        println!("{rule_set:?}: {}\nRewards: {rewards:.2?}", ron::to_string(&doctrine).unwrap());
        assert!(rewards.iter().sum::<f64>() > 0.0);
    }
}

#[test]
fn its_doctrine_alone_beats_the_quick_player() {
    let setups = RuleSet::BOTH.into_iter().flat_map(|rule_set| (0..6).map(move |seed| quick_setup(rule_set, seed)));
    let won = |(setup, army): (GameSetup, Army)| {
        let doctrine = Doctrine::of(setup.battle.setting.rule_set);
        GameStats::of(&game(setup, doctrine, army)).winner == Some(army)
    };
    let wins = setups.zip(Army::BOTH.into_iter().cycle()).map(won).filter(|&won| won).count();
    assert!(wins >= 8, "only {wins} of 12");
}
