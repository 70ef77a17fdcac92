//! Whole battles, played by the computer under both sets of rules while the window goes on.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use super::experiment::ComparedRules;
use crate::{
    engine::{
        bot::{CAVEAT, GameStats, Influence, NavGrid, RuleStudy, play_out},
        machine::background::{BackgroundJob, JobProgress, Work},
        prose::counted,
        save::{Game, LoadedScenario},
        scenario::{Army, Overrides, Scenario, Setting},
        umpire::{GameSetup, Mode, Seat, Seating},
    },
    render::paint::chart::{Bars, Cell, Chart, ChartTable, Section},
    screens::player::Replay,
};

/// The chart, and a game in which the rule came into play.
type StudyResult = Result<(Chart, Option<Influence>), String>;

/// A study of a battle, running in the background. Dropping it stops it.
pub struct BattleStudy {
    games: u64,
    job: BackgroundJob<StudyResult>,
}

#[derive(Serialize, Deserialize)]
pub struct StudyWork {
    battle: Scenario,
    rivals: ComparedRules,
    games: u64,
}

impl Work for StudyWork {
    type Output = StudyResult;

    fn run(self, progress: &JobProgress) -> StudyResult {
        fight(&LoadedScenario::of(&self.battle)?, &self.rivals, self.games, progress)
    }
}

impl BattleStudy {
    pub fn begin(battle: &LoadedScenario, rivals: ComparedRules, games: u64) -> Self {
        let battle = Scenario { picture: None, ..battle.battle.scenario.clone() };
        Self { games, job: BackgroundJob::of(StudyWork { battle, rivals, games }) }
    }

    /// So many games of so many.
    pub fn progress(&self) -> (u64, u64) {
        (self.job.steps_done(), 2 * self.games)
    }

    /// None while it is still going.
    pub fn result(&mut self) -> Option<StudyResult> {
        Some(self.job.result()?.unwrap_or_else(|_| Err("A game broke down.".to_owned())))
    }
}

fn setups(battle: &LoadedScenario, rivals: &ComparedRules) -> Result<[GameSetup; 2], String> {
    let [before, after] = rivals.rules.each_ref().map(|rules| {
        let overrides = Overrides::exactly(&rules.switches, &battle.battle.scenario.house_rules);
        battle.under(&overrides).map(|battle| battle.setup(0, Mode::Match)).map_err(|faults| faults.to_string())
    });
    Ok([before?, after?])
}

fn fight(battle: &LoadedScenario, rivals: &ComparedRules, games: u64, progress: &JobProgress) -> StudyResult {
    let count = |_, _| {
        progress.step();
        if progress.is_cancelled() { Err("stopped") } else { Ok(()) }
    };
    let study = RuleStudy::of(&setups(battle, rivals)?, games, None, count).map_err(|why| why.to_string())?;
    Ok((chart(&battle.battle.setting, rivals, &study), study.touched.first().copied()))
}

/// A game of the study, played again, and the time in its film at which the rule is about to tell.
pub fn watch(
    battle: &LoadedScenario,
    rivals: &ComparedRules,
    example: Influence,
) -> Result<(Replay, Duration), String> {
    let setup = GameSetup { seed: example.seed, ..setups(battle, rivals)?[example.series].clone() };
    let game = play_out(setup.clone(), &Arc::new(NavGrid::of(&setup.battle.setting))).map_err(|why| why.to_string())?;
    let mut replay = Replay::of_game(Game::new(game, Seating::OpenTable), Seat::Open);
    // Beside the same orders with the rule the other way, if one rule is all that parts the two.
    if let [rule] = rivals.rules[0].differences(&rivals.rules[1]).collect::<Vec<_>>()[..] {
        replay.compare(Some(rule.clone())).map_err(|faults| faults.to_string())?;
    }
    let time = replay.time_of_entry(example.entry);
    Ok((replay, time))
}

fn chart(setting: &Setting, rivals: &ComparedRules, study: &RuleStudy) -> Chart {
    let studies = &study.studies;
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

    Chart {
        title: format!("{}: {} each way", setting.title, counted(studies[0].0.len() as u64, "game")),
        series: rivals.names.clone(),
        bars: Section { heading: "Who wins, with 95% intervals".to_owned(), content: bars.collect() },
        table: Section { heading: "In an average game".to_owned(), content: table },
        footnotes: study.in_words(setting).into_iter().chain([CAVEAT.to_owned()]).collect(),
    }
}
