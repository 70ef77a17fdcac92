//! Making a rule's lesson in the background, for the lab and for sharing.

use serde::{Deserialize, Serialize};

use crate::{
    engine::{
        explain::ExplainJob,
        machine::background::{JobProgress, Work},
        prose,
        scenario::Scenario,
    },
    film::timeline::Film,
};

#[derive(Serialize, Deserialize)]
pub struct RuleFilm(pub ExplainJob);

impl Work for RuleFilm {
    type Output = Result<Scenario, String>;

    fn run(self, progress: &JobProgress) -> Self::Output {
        self.0.lesson(Film::length_of, progress).map_err(|why| prose::capitalised(&why.to_string()))
    }
}
