//! Whether a house rule came into play in a game, how often, and where first.

use serde::{Deserialize, Serialize};
use std::sync::Arc;

use crate::engine::umpire::{Entry, Event, GameSetup, Umpire};

/// What a rule did with one seed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Influence {
    pub seed: u64,
    /// How many orders would have come out otherwise, or been refused, with the rule the other way.
    pub times: u32,
    /// The game that shows it: 0 is the one without the rule, as it is for a rule that only forbids.
    pub series: usize,
    /// The first entry of that game at which it tells.
    pub entry: usize,
}

impl Influence {
    /// The games are of one seed, without the rule and with it. None if it changed no event.
    pub fn between(games: [&Umpire; 2]) -> Option<Self> {
        let parting = Self::first_between(games)?;
        let shown_by = |series: usize| {
            let telling = telling_entries(games[series], games[1 - series].setup(), parting.entry);
            Some(Self { seed: games[0].setup().seed, times: telling.len() as u32, series, entry: *telling.first()? })
        };
        // The rule may have changed only what the computer chose to do.
        shown_by(1).or_else(|| shown_by(0)).or(Some(parting))
    }

    /// Only where the two part, which is much quicker than counting every time.
    pub fn first_between(games: [&Umpire; 2]) -> Option<Self> {
        let [without, with] = games.map(Umpire::journal);
        let entry = without.iter().zip(with).position(|(one, other)| !is_alike(one, other))?;
        Some(Self { seed: games[0].setup().seed, times: 1, series: 1, entry })
    }
}

/// To name a rule is no change in itself.
fn is_alike(one: &Entry, other: &Entry) -> bool {
    let is_a_change = |event: &&Event| !matches!(event, Event::RuleApplied(_));
    one.order == other.order && one.events.iter().filter(is_a_change).eq(other.events.iter().filter(is_a_change))
}

/// Gives each order from `first` on again, on the same table but under the other rules.
fn telling_entries(game: &Umpire, other: &GameSetup, first: usize) -> Vec<usize> {
    let (journal, setup) = (game.journal(), GameSetup { rules: Arc::clone(&other.rules), ..game.setup().clone() });
    let (mut shadow, mut telling) = (Umpire::resume(setup, journal[..first.max(1)].to_vec()), Vec::new());
    for (nth, entry) in journal.iter().enumerate().skip(first.max(1)) {
        let is_the_same = entry.order.clone().is_some_and(|order| shadow.order(order).is_ok())
            && is_alike(&shadow.journal()[nth], entry);
        if !is_the_same {
            telling.push(nth);
            shadow = Umpire::resume(shadow.setup().clone(), journal[..=nth].to_vec());
        }
    }
    telling
}
