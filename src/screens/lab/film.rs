//! Making a rule's film while the window goes on.

use super::Lab;
use crate::{
    engine::{
        explain::ExplainJob,
        machine::background::BackgroundJob,
        prose,
        ron::{Source, tidy},
        save::LoadedScenario,
        scenario::Overrides,
    },
    film::timeline::Film,
    screens::player::Replay,
    ui::rule_form::RuleDraft,
};

/// Dropping it stops it.
pub struct FilmInTheMaking {
    steps: u64,
    job: BackgroundJob<Result<Replay, String>>,
}

impl FilmInTheMaking {
    /// It is of the rule against play without it, and starts with any fight that has been set by hand.
    pub fn begin(lab: &Lab, work: &RuleDraft) -> Self {
        let (others, fight) = (lab.groundwork().switches, lab.is_duel_chosen.then(|| lab.duel.clone()));
        let job = ExplainJob { others, fight, rule_set: lab.duel.rule_set, ..ExplainJob::new(Lab::drafted(work)) };
        let steps = job.steps();
        let make = move |progress: &_| {
            let lesson = job.lesson(Film::length_of, progress).map_err(|why| prose::capitalised(&why.to_string()))?;
            let source = Source::new("the lab", &tidy(&lesson).map_err(|why| why.to_string())?);
            LoadedScenario::read(source, &Overrides::default())
                .and_then(|it| Replay::lesson(it, 0))
                .map_err(|faults| faults.to_string())
        };
        Self { steps, job: BackgroundJob::start(make, || ()) }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.job.steps_done() as f32 / self.steps as f32
    }

    /// None while it is still going.
    pub fn result(&mut self) -> Option<Result<Replay, String>> {
        Some(self.job.result()?.unwrap_or_else(|_| Err("A game broke down.".to_owned())))
    }
}
