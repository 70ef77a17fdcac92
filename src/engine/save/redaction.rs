//! A match that is still going, with all that one seat does not know taken out.

use std::sync::Arc;

use super::Game;
use crate::engine::{
    ron::Flaws,
    rules::{Arm, Quality, RuleSet},
    scenario::{Army, Battle, Scenario, Unit},
    umpire::{Entry, GameSetup, Seat, Umpire},
};

impl Game {
    /// It has no seed and no orders, only the events as that seat saw them.
    pub fn as_known_to(&self, seat: Seat) -> Result<Self, Flaws> {
        let GameSetup { battle, rules, mode, .. } = self.umpire.setup();
        let scan = battle.setting.picture.as_ref().map(|picture| picture.scan.clone());
        let battle = Arc::new(Battle::reassemble(without_secrets(&battle.scenario, seat), rules, scan)?);
        let seen = |nth: usize| Entry { order: None, events: self.umpire.seen_by(seat, nth..nth + 1).collect() };
        // An order that the seat heard nothing of leaves no trace.
        let journal = (0..self.umpire.journal().len()).map(seen).filter(|entry| !entry.events.is_empty()).collect();
        let umpire = Umpire::resume(GameSetup { battle, rules: rules.clone(), seed: 0, mode: *mode }, journal);
        Ok(Self { known_to: Some(seat), ..Self::new(umpire, self.seating) })
    }
}

/// The events tell the seat all that it knows of a marker or a block.
fn without_secrets(scenario: &Scenario, seat: Seat) -> Scenario {
    let mut scenario = Scenario { script: Vec::new(), ..scenario.clone() };
    for marker in &mut scenario.markers {
        (marker.number, marker.one_of, marker.found) = (None, None, None);
    }
    let has_blank_blocks = scenario.rules == RuleSet::Blocks;
    for army in Army::BOTH.into_iter().filter(|&army| has_blank_blocks && !seat.is_privy_to(army)) {
        let units = &mut scenario.force_mut(army).units;
        // The order of the list could tell which block is which.
        units.sort_by(|a, b| a.at.x.total_cmp(&b.at.x).then(a.at.y.total_cmp(&b.at.y)));
        for (nth, unit) in units.iter_mut().enumerate() {
            let id = format!("blank-{army:?}-{nth}").to_lowercase();
            *unit = Unit {
                id,
                name: None,
                arm: Arm::Infantry,
                quality: Quality::Regular,
                command: None,
                formation: None,
                seasoned: false,
                tags: Vec::new(),
                ..unit.clone()
            };
        }
    }
    scenario
}
