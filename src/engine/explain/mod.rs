//! From a house rule alone to a lesson about it. Scenes are found by trying candidates with the umpire.

mod candidates;
mod ending;
mod exceptions;
mod lesson;
mod parts;
mod plot;
mod search;
mod staging;
mod study;
#[cfg(test)]
mod tests;
mod trial;
mod words;

use serde::{Deserialize, Serialize};
use std::{ops::RangeInclusive, sync::Arc, time::Duration};

use self::{lesson::LessonWriter, search::SceneSearch, staging::Staging};
use crate::engine::{
    duel::Duel,
    machine::background::JobProgress,
    prose,
    rules::{HouseRule, RuleSet, Rules, Switch},
    scenario::Scenario,
    script::PlayHistory,
};

pub const LENGTH: RangeInclusive<Duration> = Duration::from_secs(45)..=Duration::from_secs(180);
/// Finding the scenes counts as so many steps of progress, and each game of the study as one.
const SEARCH_STEPS: u64 = 20;

/// A rule to be explained.
#[derive(Clone, Serialize, Deserialize)]
pub struct ExplainJob {
    pub rule: Switch,
    /// In force on both sides.
    pub others: Vec<Switch>,
    /// For a rule that could be of either rule set.
    pub rule_set: RuleSet,
    /// A fight to show first, if the rule acts in it.
    pub fight: Option<Duel>,
    /// For the study. Without one, a built-in battle is chosen.
    pub battle: Option<Scenario>,
    /// How many seeds the study plays each way, from `seed` on.
    pub games: u64,
    pub seed: u64,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ExplainError {
    #[error("it has no clause, and every figure that it sets is the same as without it")]
    ChangesNothing,
    #[error("it acted in no scene that was tried, nor in {games} games of {battle}.{reasons}")]
    NeverActs { battle: String, games: u64, reasons: String },
    #[error("{0}")]
    Battle(String),
    #[error("stopped before the end")]
    Cancelled,
}

impl ExplainJob {
    pub const USUAL_GAMES: u64 = 50;
    pub const USUAL_OTHERS: [Switch; 2] = [Switch::VariableTerrain, Switch::Fortifications];

    /// Over Variable Terrain and Fortifications, as the battles are.
    pub fn new(rule: Switch) -> Self {
        let others = Self::USUAL_OTHERS.into();
        Self { rule, others, rule_set: RuleSet::Blocks, fight: None, battle: None, games: Self::USUAL_GAMES, seed: 0 }
    }

    pub fn steps(&self) -> u64 {
        SEARCH_STEPS + 2 * self.games
    }

    /// `length_of` says how long the film of a lesson would be.
    pub fn lesson(
        &self,
        length_of: fn(&PlayHistory) -> Duration,
        progress: &JobProgress,
    ) -> Result<Scenario, ExplainError> {
        let rules = self.rules();
        let rule = self.rule.rule().ok_or(ExplainError::ChangesNothing)?;
        if rule.clauses.is_empty() && HouseRule::between("", &rules[0], &rules[1]).changes.is_empty() {
            return Err(ExplainError::ChangesNothing);
        }
        let first = rule.rule_set().or(self.battle.as_ref().map(|it| it.rules)).unwrap_or(self.rule_set);
        let other = RuleSet::BOTH.into_iter().find(|&it| it != first && rule.rules.is_none());
        let found = [first].into_iter().chain(other).find_map(|rule_set| {
            let scenes = SceneSearch { job: self, rules: &rules, rule_set, progress }.scenes();
            Staging::of(&scenes, &rules[0], rule_set).filter(|_| !scenes.is_empty()).map(|staging| (staging, scenes))
        });
        (0..SEARCH_STEPS).for_each(|_| progress.step());
        let rule_set = found.as_ref().map_or(first, |(staging, _)| staging.scenario().rules);
        let study = study::of(self, rule_set, progress)?;
        let mut writer = LessonWriter::new(self, &rules, length_of);
        found.iter().for_each(|(staging, scenes)| writer.add_scenes(staging, scenes));
        if writer.is_empty() && study.touched == 0 {
            let contradictions = prose::contradictions(&rules[1]).into_iter();
            let reasons = study.idle_parts.iter().cloned().chain(contradictions).map(|it| format!(" {it}")).collect();
            return Err(ExplainError::NeverActs { battle: study.battle.title, games: self.games, reasons });
        }
        Ok(writer.finish(found.map(|(staging, _)| staging.scenario().clone()), study))
    }

    /// Without the rule, and with it.
    fn rules(&self) -> [Arc<Rules>; 2] {
        [false, true].map(|on| Arc::new(Rules::with(self.others.iter().cloned()).flipped(&self.rule, on)))
    }
}
