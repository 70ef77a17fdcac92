//! Clauses at work. `tests/cases` holds more worked examples.

mod blocks_library;
mod brigades_library;
mod long_run;
mod published;
mod rulings;

use crate::engine::{
    testing::bench::{Play, Verdict},
    umpire::Refusal,
};

fn forbidden_by(rule: &str) -> Verdict {
    Err(Refusal::Forbidden(rule.into()))
}

/// Each chance, in so many equal throws.
fn out_of<const N: usize>(throws: f64, chances: [f64; N]) -> [f64; N] {
    chances.map(|chance| (chance * throws * 1e6).round() / 1e6)
}

/// The chance that a volley does nothing, in a hundred.
fn harmless(play: &Play, firer: &str, target: &str) -> f64 {
    let (_, firing) = play.truth().volley(&[play.id(firer)], play.piece(target)).unwrap();
    out_of(100.0, [firing.odds().get(&Default::default()).copied().unwrap_or(0.0)])[0]
}
