//! Making a rule's film while the window goes on.

use super::Lab;
use crate::{
    engine::{explain::ExplainJob, machine::background::BackgroundJob, save::LoadedScenario, scenario::Scenario},
    screens::{player::Replay, rule_film::RuleFilm},
    ui::rule_form::RuleDraft,
};

/// Dropping it stops it.
pub struct FilmInTheMaking {
    steps: u64,
    job: BackgroundJob<Result<Scenario, String>>,
}

impl Lab {
    /// It is of the rule against play without it, and starts with any fight that has been set by hand.
    pub fn film_job(&self, work: &RuleDraft) -> ExplainJob {
        let (others, fight) = (self.groundwork().switches, self.is_duel_chosen.then(|| self.duel.clone()));
        ExplainJob { others, fight, rule_set: self.duel.rule_set, ..ExplainJob::new(Lab::drafted(work)) }
    }
}

impl FilmInTheMaking {
    pub fn begin(job: ExplainJob) -> Self {
        Self { steps: job.steps(), job: BackgroundJob::of(RuleFilm(job)) }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.job.steps_done() as f32 / self.steps as f32
    }

    /// None while it is still going.
    pub fn result(&mut self) -> Option<Result<Replay, String>> {
        let lesson = self.job.result()?.unwrap_or_else(|_| Err("A game broke down.".to_owned()));
        Some(lesson.and_then(|it| Replay::lesson(LoadedScenario::of(&it)?, 0).map_err(|faults| faults.to_string())))
    }
}
