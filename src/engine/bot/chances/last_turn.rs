//! The chances in the last turn. They hang on a few fights and inches, which no summary shows, so the turn is played out.

use std::sync::Arc;

use crate::engine::{
    bot::{Bot, NavGrid, Skill, next_order, strong::Likeliest},
    scenario::Army,
    umpire::{Sandbox, View},
};

const TRIALS: u32 = 40;
/// The chances that were expected count for so many trials, so that nothing is called certain.
const TRUST: f64 = 2.0;

/// `truth` is the umpire's view.
pub fn chances(truth: View, chart: &Arc<NavGrid>, expected: [f64; 2]) -> [f64; 2] {
    let (mut table, mut wins) = (Sandbox::of(truth, &mut Likeliest, 0), expected.map(|chance| chance * TRUST));
    for seed in 0..TRIALS {
        table.start_again(truth, &mut Likeliest, seed.into());
        if let Some(winner) = winner(&mut table, chart) {
            wins[winner] += 1.0;
        }
    }
    wins.map(|wins| wins / (f64::from(TRIALS) + TRUST))
}

fn winner(table: &mut Sandbox, chart: &Arc<NavGrid>) -> Option<Army> {
    let mut bots = Army::BOTH.map(|army| Bot::new(army, Skill::Quick, chart.clone()));
    while let Some(order) = next_order(|_| table.view(), &mut bots) {
        table.order(&order).ok()?;
    }
    table.view().progress().outcome?.winner
}
