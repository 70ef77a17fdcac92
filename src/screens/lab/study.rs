//! Whole battles, played by the computer under both sets of rules while the window goes on.

use super::experiment::ComparedRules;
use crate::{
    engine::{
        bot::{CAVEAT, Comparison, GameStats, Study},
        machine::background::{BackgroundJob, JobProgress},
        prose::counted,
        save::LoadedScenario,
        scenario::{Army, Overrides, Setting},
        umpire::Mode,
    },
    render::paint::chart::{Bars, Cell, Chart, ChartTable, Section},
};

/// A study of a battle, running in the background. Dropping it stops it.
pub struct BattleStudy {
    games: u64,
    job: BackgroundJob<Result<Chart, String>>,
}

impl BattleStudy {
    pub fn begin(battle: &LoadedScenario, rivals: ComparedRules, games: u64) -> Self {
        let battle = battle.clone();
        Self { games, job: BackgroundJob::start(move |progress| fight(&battle, &rivals, games, progress), || ()) }
    }

    /// So many games of so many.
    pub fn progress(&self) -> (u64, u64) {
        (self.job.steps_done(), 2 * self.games)
    }

    /// None while it is still going.
    pub fn result(&mut self) -> Option<Result<Chart, String>> {
        Some(self.job.result()?.unwrap_or_else(|_| Err("A game broke down.".to_owned())))
    }
}

fn fight(battle: &LoadedScenario, rivals: &ComparedRules, games: u64, progress: &JobProgress) -> Result<Chart, String> {
    let study = |series: usize| {
        let overrides = Overrides::exactly(&rivals.rules[series].switches, &battle.battle.scenario.house_rules);
        let setup = battle.under(&overrides).map_err(|faults| faults.to_string())?.setup(0, Mode::Match);
        let count = |_| {
            progress.step();
            if progress.is_cancelled() { Err("stopped") } else { Ok(()) }
        };
        Study::of(&setup, games, None, count).map_err(|why| why.to_string())
    };
    Ok(chart(&battle.battle.setting, rivals, &[study(0)?, study(1)?]))
}

fn chart(setting: &Setting, rivals: &ComparedRules, studies: &[Study; 2]) -> Chart {
    let name = |army: Army| &setting.armies[army].name;
    let bars = Army::BOTH.map(Some).into_iter().chain([None]).map(|winner| {
        let shares = studies.each_ref().map(|study| study.wins(winner));
        let label = winner.map_or("Drawn".to_owned(), |army| format!("Won by {}", name(army)));
        Bars { label, chances: shares.each_ref().map(|it| it.share), intervals: Some(shares.map(|it| it.interval)) }
    });
    let row = |label: String, figure: &dyn Fn(&GameStats) -> u32| {
        (label, studies.iter().map(|study| Cell::Figure(study.mean(figure))).collect())
    };
    let mut rows = vec![row("Turns".to_owned(), &|trial| trial.turns.into())];
    rows.extend(Army::BOTH.map(|army| row(format!("{} units lost", name(army)), &|trial| trial.losses[army])));
    rows.extend(Army::BOTH.map(|army| row(format!("{} blunders", name(army)), &|trial| trial.blunders[army])));
    let table = ChartTable { columns: vec!["Before".to_owned(), "After".to_owned()], rows };
    let [gains, verdict] = Comparison::of(&studies[0], &studies[1]).in_words(setting);
    Chart {
        title: format!("{}: {} each way", setting.title, counted(studies[0].0.len() as u64, "game")),
        series: rivals.names.clone(),
        bars: Section { heading: "Who wins, with 95% intervals".to_owned(), content: bars.collect() },
        table: Section { heading: "In an average game".to_owned(), content: table },
        footnotes: vec![gains, verdict, CAVEAT.to_owned()],
    }
}
