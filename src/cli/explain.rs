//! `vedette explain`

use std::{io, path::PathBuf, sync::mpsc, time::Duration};

use clap::Args;

use super::{
    Failure,
    filming::{FilmArgs, Footage, progress_bar},
    options,
    options::RuleArgs,
    tell,
};
use crate::{
    engine::{
        explain::ExplainJob,
        machine::{background::BackgroundJob, storage},
        ron::{Source, tidy},
        rules::Switch,
        save::{Document, LoadedScenario, locate},
        scenario::{Overrides, Scenario},
    },
    film::{export, timeline::Film},
};

#[derive(Args)]
pub struct ExplainArgs {
    /// A house rule: a built-in one, one that you saved, or a file. To an OUT that ends in .ron, its lesson is written
    #[arg(value_name = "RULE", value_parser = options::rule)]
    rule: Switch,
    #[command(flatten)]
    film: FilmArgs,
    /// The battle that it is studied in. Without one, a built-in battle is chosen
    #[arg(long, value_name = "FILE")]
    battle: Option<PathBuf>,
    /// How many games the study plays each way
    #[arg(long, value_name = "N", default_value_t = ExplainJob::USUAL_GAMES, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    /// The study's first seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    rules: RuleArgs,
}

impl ExplainArgs {
    pub fn execute(self) -> Result<(), Failure> {
        let format = if self.film.ends_in("ron") { None } else { Some(self.film.format()?) };
        let (job, inputs) = self.job()?;
        export::require_apart(&self.film.output, &inputs).map_err(|why| self.film.cannot(why))?;
        let text = tidy(&lesson(job)?).map_err(|why| self.film.cannot(why))?;
        let Some(format) = format else { return self.keep(&text).map_err(|why| self.film.cannot(why)) };
        let document =
            Document::Scenario(LoadedScenario::read(Source::new("the lesson", &text), &Overrides::default())?);
        self.film.write(Footage { document: &document, seed: 0, report: None, inputs }, format)
    }

    /// With the files that it is made from.
    fn job(&self) -> Result<(ExplainJob, Vec<PathBuf>), Failure> {
        let (rule, overrides) = (options::read(&self.rule)?, self.rules.overrides()?);
        let document =
            self.battle.as_ref().map(|file| Document::read(locate(file)?, &Overrides::default())).transpose()?;
        let battle = document.as_ref().map(|document| match document {
            Document::Scenario(battle) => battle.battle.scenario.clone(),
            Document::Save(game) => game.umpire.setup().battle.scenario.clone(),
        });
        let others = overrides.rules(&ExplainJob::USUAL_OTHERS).switches;
        let rule_files = others.iter().chain([&rule]).filter_map(|it| it.rule()?.path.clone());
        let inputs = rule_files.chain(self.battle.clone()).chain(document.iter().flat_map(Document::files)).collect();
        Ok((ExplainJob { others, battle, games: self.games, seed: self.seed, ..ExplainJob::new(rule) }, inputs))
    }

    /// A lesson that is there already may have been reworded by hand.
    fn keep(&self, text: &str) -> io::Result<()> {
        let path = &self.film.output;
        if storage::is_file(path) && !storage::holds(path, text.as_bytes()) {
            let kept = storage::free_name(&path.with_extension("kept.ron"));
            storage::keep_copy(path, &kept)?;
            tell(format_args!("vedette: the old {} is kept as {}", path.display(), kept.display()));
        }
        storage::write(path, text.as_bytes())?;
        tell(format_args!("wrote {}", path.display()));
        Ok(())
    }
}

pub fn lesson(job: ExplainJob) -> Result<Scenario, Failure> {
    let (name, bar) =
        (job.rule.name().to_owned(), progress_bar(job.steps(), "{wide_bar} finding scenes and playing games"));
    let (ended, has_ended) = mpsc::channel();
    let mut work =
        BackgroundJob::start(move |progress| job.lesson(Film::length_of, progress), move || _ = ended.send(()));
    while has_ended.recv_timeout(Duration::from_millis(100)) == Err(mpsc::RecvTimeoutError::Timeout) {
        bar.set_position(work.steps_done());
    }
    bar.finish_and_clear();
    let result = work.result().and_then(Result::ok).ok_or(Failure::AlreadyTold)?;
    result.map_err(|why| Failure::Other(format!("\"{name}\" has no film: {why}")))
}
