//! Whole battles, played by the computer under both sets of rules while the window goes on.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use super::experiment::ComparedRules;
use crate::{
    engine::{
        bot::{Bot, GameStats, Influence, NavGrid, RuleStudy, StudyPlan, next_order},
        machine::background::{BackgroundJob, JobProgress, Work, breathe},
        prose::counted,
        save::{Game, LoadedScenario},
        scenario::{Army, Overrides, Scenario, Setting},
        umpire::{GameSetup, Mode, Seat, Seating, Umpire},
    },
    render::paint::chart::{Bars, Cell, Chart, ChartTable, Section},
    screens::player::Replay,
};

/// The chart, and a game in which the rule came into play.
pub type StudyFindings = (Chart, Option<Influence>);
type StudyOutput = Result<StudyFindings, String>;

/// A study of a battle, running in the background. Dropping it stops it.
pub struct BattleStudy {
    games: u64,
    job: BackgroundJob<StudyOutput>,
    /// The interim findings that were last handed out.
    shown: String,
}

#[derive(Serialize, Deserialize)]
pub struct StudyWork {
    battle: Scenario,
    rivals: ComparedRules,
    plan: StudyPlan,
}

impl Work for StudyWork {
    type Output = StudyOutput;

    fn run(self, progress: &JobProgress) -> StudyOutput {
        fight(&LoadedScenario::of(&self.battle)?, &self.rivals, self.plan, progress)
    }
}

impl BattleStudy {
    pub fn begin(battle: &LoadedScenario, rivals: ComparedRules, plan: StudyPlan) -> Self {
        let battle = Scenario { picture: None, ..battle.battle.scenario.clone() };
        Self { games: plan.games, job: BackgroundJob::of(StudyWork { battle, rivals, plan }), shown: String::new() }
    }

    /// So many games of so many.
    pub fn progress(&self) -> (u64, u64) {
        (self.job.steps_done(), 2 * self.games)
    }

    /// What the games so far show, if that is more than when it was last asked.
    pub fn firmer(&mut self) -> Option<StudyFindings> {
        self.shown = Some(self.job.status().interim).filter(|now| *now != self.shown)?;
        ron::from_str(&self.shown).ok()
    }

    /// None while it is still going.
    pub fn result(&mut self) -> Option<StudyOutput> {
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

fn fight(battle: &LoadedScenario, rivals: &ComparedRules, plan: StudyPlan, progress: &JobProgress) -> StudyOutput {
    let count = |_, _| {
        progress.step();
        if progress.is_cancelled() { Err("stopped") } else { Ok(()) }
    };
    let findings =
        |study: &RuleStudy| (chart(&battle.battle.setting, rivals, plan, study), study.touched.first().copied());
    let show = |study: &RuleStudy| {
        if study.studies[0].is_due_to_be_shown() {
            progress.change(|status| status.interim = ron::to_string(&findings(study)).unwrap_or_default());
        }
        true
    };
    RuleStudy::of(&setups(battle, rivals)?, plan, count, show)
        .map(|study| findings(&study))
        .map_err(|why| why.to_string())
}

/// Plays a game of the study again.
pub fn play_again(
    battle: &LoadedScenario,
    rivals: &ComparedRules,
    plan: StudyPlan,
    example: Influence,
) -> Result<BackgroundJob<Option<Umpire>>, String> {
    let setup = GameSetup { seed: example.seed, ..setups(battle, rivals)?[example.series].clone() };
    let play = async move |progress: &JobProgress| {
        let chart = Arc::new(NavGrid::of(&setup.battle.setting));
        let (mut game, mut bots) =
            (Umpire::deal(setup), Army::BOTH.map(|army| Bot::new(army, plan.players[army], chart.clone())));
        while let Some(order) = next_order(|seat| game.view(seat), &mut bots) {
            game.order(order).ok().filter(|()| !progress.is_cancelled())?;
            breathe().await;
        }
        Some(game)
    };
    Ok(BackgroundJob::in_steps(play, || ()))
}

/// That game's film, and the time in it at which the rule is about to tell.
pub fn watch(game: Umpire, rivals: &ComparedRules, example: Influence) -> Result<(Replay, Duration), String> {
    let mut replay = Replay::of_game(Game::new(game, Seating::OpenTable), Seat::Open);
    // Beside the same orders with the rule the other way, if one rule is all that parts the two.
    if let [rule] = rivals.rules[0].differences(&rivals.rules[1]).collect::<Vec<_>>()[..] {
        replay.compare(Some(rule.clone())).map_err(|faults| faults.to_string())?;
    }
    let time = replay.time_of_entry(example.entry);
    Ok((replay, time))
}

fn chart(setting: &Setting, rivals: &ComparedRules, plan: StudyPlan, study: &RuleStudy) -> Chart {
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
        footnotes: study.in_words(setting).into_iter().chain([plan.caveat(setting)]).collect(),
    }
}
