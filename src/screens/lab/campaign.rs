//! Whole battles, played by the computer under both sets of rules while the window goes on.

use std::{
    num::NonZeroUsize,
    sync::{
        Arc, Weak,
        atomic::{AtomicU64, Ordering},
    },
    thread,
    thread::JoinHandle,
};

use super::experiment::Rivals;
use crate::{
    engine::{
        bot::{CAVEAT, Comparison, Study, Trial},
        prose::counted,
        save::Unplayed,
        scenario::{Army, Overrides, Setting},
        umpire::Mode,
    },
    render::paint::chart::{Bars, Cell, Chart, Section, Table},
};

/// To drop it is to stop it.
pub struct Campaign {
    played: Arc<AtomicU64>,
    games: u64,
    worker: JoinHandle<Result<Chart, String>>,
}

impl Campaign {
    pub fn begin(battle: &Unplayed, rivals: Rivals, games: u64) -> Self {
        let (played, battle) = (Arc::new(AtomicU64::new(0)), battle.clone());
        let tally = Arc::downgrade(&played);
        Self { played, games, worker: thread::spawn(move || fight(&battle, &rivals, games, &tally)) }
    }

    /// So many games of so many.
    pub fn progress(&self) -> (u64, u64) {
        (self.played.load(Ordering::Relaxed), 2 * self.games)
    }

    pub fn is_over(&self) -> bool {
        self.worker.is_finished()
    }

    pub fn result(self) -> Result<Chart, String> {
        self.worker.join().unwrap_or_else(|_| Err("A game broke down.".to_owned()))
    }
}

fn fight(battle: &Unplayed, rivals: &Rivals, games: u64, tally: &Weak<AtomicU64>) -> Result<Chart, String> {
    let study = |series: usize| {
        let overrides = Overrides::exactly(&rivals.rules[series].switches, &battle.battle.scenario.house_rules);
        let terms = battle.under(&overrides).map_err(|faults| faults.to_string())?.terms(0, Mode::Match);
        let count = |_| tally.upgrade().map(|played| _ = played.fetch_add(1, Ordering::Relaxed)).ok_or("stopped");
        let threads = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Study::of(&terms, games, threads, count).map_err(|why| why.to_string())
    };
    Ok(chart(&battle.battle.setting, rivals, &[study(0)?, study(1)?]))
}

fn chart(setting: &Setting, rivals: &Rivals, studies: &[Study; 2]) -> Chart {
    let name = |army: Army| &setting.armies[army].name;
    let bars = Army::BOTH.map(Some).into_iter().chain([None]).map(|winner| {
        let shares = studies.each_ref().map(|study| study.wins(winner));
        let label = winner.map_or("Drawn".to_owned(), |army| format!("Won by {}", name(army)));
        Bars { label, chances: shares.each_ref().map(|it| it.share), intervals: Some(shares.map(|it| it.interval)) }
    });
    let row = |label: String, figure: &dyn Fn(&Trial) -> u32| {
        (label, studies.iter().map(|study| Cell::Figure(study.mean(figure))).collect())
    };
    let mut rows = vec![row("Turns".to_owned(), &|trial| trial.turns.into())];
    rows.extend(Army::BOTH.map(|army| row(format!("{} units lost", name(army)), &|trial| trial.losses[army])));
    rows.extend(Army::BOTH.map(|army| row(format!("{} blunders", name(army)), &|trial| trial.blunders[army])));
    let table = Table { columns: vec!["Before".to_owned(), "After".to_owned()], rows };
    let [gains, verdict] = Comparison::of(&studies[0], &studies[1]).in_words(setting);
    Chart {
        title: format!("{}: {} each way", setting.title, counted(studies[0].0.len() as u64, "game")),
        series: rivals.names.clone(),
        bars: Section { heading: "Who wins, with 95% intervals".to_owned(), content: bars.collect() },
        table: Section { heading: "In an average game".to_owned(), content: table },
        footnotes: vec![gains, verdict, CAVEAT.to_owned()],
    }
}
