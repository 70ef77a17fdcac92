//! A draft as far as it can be built, with all that `check` would say of it.

use std::sync::Arc;

use crate::engine::{
    ron::{Flaw, Flaws},
    rules::Rules,
    scenario::{Battle, Scan, Scenario},
    script,
    umpire::{GameSetup, Mode},
};

pub struct CheckedDraft {
    /// For the demonstration table, with the seed that a lesson has unless it is given another.
    pub setup: GameSetup,
    pub flaws: Vec<Flaw>,
}

impl CheckedDraft {
    pub fn of(scenario: &Scenario, scan: Option<Arc<Scan>>) -> Result<Self, Flaws> {
        let rules = Rules::with(scenario.house_rules.iter().cloned());
        let (battle, flaws) = Battle::survey(scenario.clone(), &rules, scan)?;
        let setup = GameSetup { battle: Arc::new(battle), rules: Arc::new(rules), seed: 0, mode: Mode::Demonstration };
        Ok(Self { setup, flaws: flaws.0 })
    }

    /// Plays the script too, and adds the first step that is refused.
    pub fn rehearsed(mut self) -> Self {
        if self.flaws.is_empty() && !self.setup.battle.scenario.script.is_empty() {
            self.flaws.extend(script::perform(self.setup.clone(), None).err());
        }
        self
    }

    /// Its terms, or else the flaws that keep the table from being set up at all. A script's own are no bar.
    pub fn dealable(self) -> Result<GameSetup, Flaws> {
        Flaws(self.flaws.into_iter().filter(|flaw| flaw.step().is_none()).collect()).or(self.setup)
    }
}
