//! Each army's chance of winning, from move to move of a finished game.

pub(super) mod last_turn;
mod moments;
mod standing;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
pub use standing::Standing;

use self::{
    moments::{Juncture, Moments},
    standing::{FIGURES, Weights},
};
use super::{NavGrid, Skill, play_out};
use crate::engine::{
    machine::{background, background::JobProgress},
    scenario::Army,
    umpire::{Entry, Event, GameSetup, Mode, Seat, Umpire},
};

/// The quick player fights the battle so often, to fit the usual weights to its map, its armies and its house rules.
const MOST_GAMES: usize = 160;
/// A large battle is fought less often, so that about so many pieces take part in all.
const PIECES_IN_ALL: usize = 3200;
/// As many games' worth of trust is put in the usual weights.
const TRUST: f64 = 1.0;
/// No smaller change in an army's chance is a swing.
const LEAST_SWING: f64 = 0.08;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WinChances {
    /// The first is the deal, and the last is the end.
    pub moments: Vec<ChanceAt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChanceAt {
    /// How many entries of the journal have been played.
    pub entries: usize,
    pub turn: u16,
    /// What is left over is the chance of a draw.
    pub chances: [f64; 2],
    /// What brought the game here from the moment before.
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    Dice,
    Orders(Army),
}

pub struct ChanceModel {
    /// What the figures of a standing count for in this battle, for each army.
    weights: [Weights; 2],
    chart: Arc<NavGrid>,
}

impl ChanceModel {
    /// It hangs only on the battle and its rules.
    pub fn of(setup: &GameSetup) -> Self {
        let chart = Arc::new(NavGrid::of(&setup.battle.setting));
        let games = background::in_parallel(games_for(setup), None, |nth| Ok::<_, ()>(sample(setup, &chart, nth)));
        Self::fitted_to(&games.unwrap_or_default(), chart)
    }

    fn fitted_to(games: &[[Vec<(Standing, bool)>; 2]], chart: Arc<NavGrid>) -> Self {
        let weights = Army::BOTH.map(|army| fit(&games.iter().map(|game| &game[army][..]).collect::<Vec<_>>(), TRUST));
        Self { weights, chart }
    }

    pub fn chances(&self, setup: &GameSetup, journal: &[Entry]) -> WinChances {
        let mut moments = Moments::of(setup, journal);
        WinChances { moments: std::iter::from_fn(|| moments.advance().map(|it| self.at(&it))).collect() }
    }

    fn at(&self, &Juncture { view, entries, cause }: &Juncture) -> ChanceAt {
        let (turn, expected) =
            (view.progress().turn, Army::BOTH.map(|army| Standing::of(view, army).chance_by(&self.weights[army])));
        let expected = expected.map(|chance| chance / (expected[0] + expected[1]).max(1.0));
        let chances = match view.progress().outcome {
            Some(outcome) => Army::BOTH.map(|army| f64::from(outcome.winner == Some(army))),
            None if turn == view.setting().turns => last_turn::chances(view, &self.chart, expected),
            None => expected,
        };
        ChanceAt { entries, turn, chances, cause }
    }
}

impl WinChances {
    /// Only for a match that is over, since they are made from the secrets of both armies.
    pub fn can_be_had(setup: &GameSetup, journal: &[Entry]) -> bool {
        let last = journal
            .iter()
            .rev()
            .flat_map(|entry| &entry.events)
            .find(|it| matches!(it, Event::Ended(_) | Event::TakenOver));
        setup.mode == Mode::Match && matches!(last, Some(Event::Ended(_)))
    }

    pub fn of(setup: &GameSetup, journal: &[Entry]) -> Self {
        ChanceModel::of(setup).chances(setup, journal)
    }

    /// The same, but a page can draw while they are worked out. None if they are no longer wanted.
    pub async fn in_steps(setup: &GameSetup, journal: &[Entry], progress: &JobProgress) -> Option<Self> {
        let (chart, mut games) = (Arc::new(NavGrid::of(&setup.battle.setting)), Vec::new());
        for nth in 0..games_for(setup) {
            games.push((!progress.is_cancelled()).then(|| sample(setup, &chart, nth))?);
            background::breathe().await;
        }
        let (model, mut moments, mut graph) =
            (ChanceModel::fitted_to(&games, chart), Moments::of(setup, journal), Self::default());
        while let Some(at) = moments.advance().map(|it| model.at(&it)) {
            graph.moments.push(at);
            background::breathe().await;
        }
        Some(graph)
    }

    /// The moment that an entry of the journal leads up to.
    pub fn moment_of(&self, entry: usize) -> usize {
        self.moments.partition_point(|it| it.entries <= entry).min(self.moments.len() - 1)
    }

    /// What the first army gained at that moment. It is below zero if the second gained.
    pub fn swing(&self, moment: usize) -> f64 {
        let edge = |at: &ChanceAt| (at.chances[0] - at.chances[1]) / 2.0;
        edge(&self.moments[moment]) - edge(&self.moments[moment.saturating_sub(1)])
    }

    /// At most so many moments, in the order of play.
    pub fn biggest_swings(&self, most: usize) -> Vec<usize> {
        let mut all: Vec<_> = (0..self.moments.len()).filter(|&it| self.swing(it).abs() >= LEAST_SWING).collect();
        all.sort_by(|&a, &b| self.swing(b).abs().total_cmp(&self.swing(a).abs()));
        all.truncate(most);
        all.sort_unstable();
        all
    }
}

fn games_for(setup: &GameSetup) -> u64 {
    (PIECES_IN_ALL / setup.battle.listed_pieces.len().max(1)).clamp(4, MOST_GAMES) as u64
}

/// Its seeds are ones that no study reaches.
fn sample(setup: &GameSetup, chart: &Arc<NavGrid>, nth: u64) -> [Vec<(Standing, bool)>; 2] {
    play_out(GameSetup { seed: u64::MAX - nth, ..setup.clone() }, [Skill::Quick; 2], chart)
        .map(|game| lessons_of(&game))
        .unwrap_or_default()
}

/// For each army, its standing at each moment of a game, and whether it went on to win.
pub fn lessons_of(game: &Umpire) -> [Vec<(Standing, bool)>; 2] {
    let (winner, mut all) =
        (game.view(Seat::Umpire).progress().outcome.and_then(|it| it.winner), [Vec::new(), Vec::new()]);
    let mut moments = Moments::of(game.setup(), game.journal());
    while let Some(moment) = moments.advance().filter(|it| it.entries < game.journal().len()) {
        for army in Army::BOTH {
            all[army].push((Standing::of(moment.view, army), winner == Some(army)));
        }
    }
    all
}

/// Logistic regression, by Newton's method on one weight at a time, drawn towards the usual weights.
pub fn fit(games: &[&[(Standing, bool)]], trust: f64) -> Weights {
    let usual = games.iter().find_map(|game| game.first()).map_or([0.0; FIGURES], |(it, _)| it.usual_weights());
    let mut weights = usual;
    for nth in (0..FIGURES).cycle().take(FIGURES * 25) {
        let (mut slope, mut curve) = (trust * (usual[nth] - weights[nth]), trust);
        for game in games {
            for (standing, won) in game.iter().step_by(3) {
                let (chance, figure, share) =
                    (standing.chance_by(&weights), standing.figures[nth], 6.0 / game.len() as f64);
                slope += share * (f64::from(*won) - chance) * figure;
                curve += share * chance * (1.0 - chance) * figure * figure;
            }
        }
        weights[nth] += (slope / curve).clamp(-1.0, 1.0);
    }
    weights
}
