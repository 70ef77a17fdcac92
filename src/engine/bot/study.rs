//! Many games, and what can be said from them.

use std::{num::NonZeroUsize, ops::Range, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{GameStats, Influence, NavGrid, Skill, play_out};
use crate::engine::{
    machine::background,
    prose::counted,
    scenario::{Army, Setting},
    umpire::{GameSetup, Refusal, Umpire},
};

/// How many games to play, who plays them, and how many at once.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudyPlan {
    pub games: u64,
    pub players: [Skill; 2],
    /// With none given, there is one for each core.
    pub threads: Option<NonZeroUsize>,
}

impl StudyPlan {
    pub fn quick(games: u64) -> Self {
        Self { games, players: [Skill::Quick; 2], threads: None }
    }

    /// Adds each game to `so_far`, in the order of their seeds. `goes_on` is shown that after each but the last.
    fn play<S, T: Send, E: Send>(
        self,
        mut so_far: S,
        play: impl Fn(u64) -> Result<T, E> + Sync,
        add: impl Fn(&mut S, T),
        mut goes_on: impl FnMut(&S) -> bool,
    ) -> Result<S, E> {
        let mut left = self.games;
        background::in_order(self.games, self.threads, play, |game| {
            add(&mut so_far, game);
            left -= 1;
            left > 0 && goes_on(&so_far)
        })?;
        Ok(so_far)
    }

    pub fn caveat(self, setting: &Setting) -> String {
        let who = match self.players {
            [first, second] if first == second => format!("The {first} player had both armies"),
            [first, second] => format!(
                "The {first} player had {}, and the {second} player had {}",
                setting.armies[0].name, setting.armies[1].name
            ),
        };
        format!("{CAVEAT} {who}.")
    }
}

pub const CAVEAT: &str = "This is the computer's play, not a person's. People may well find otherwise.";

/// Standard deviations either side of the mean that hold 95% of a normal spread.
const Z: f64 = 1.959_964;

/// Its games are in the order of their seeds, however many threads played them.
#[derive(Default)]
pub struct Study(pub Vec<GameStats>);

/// So many games of so many, and the 95% interval for the share that endless games would give.
#[derive(Clone, Debug, PartialEq)]
pub struct Proportion {
    pub count: usize,
    pub share: f64,
    pub interval: Range<f64>,
}

/// Who gained by a rule, over the same seeds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    /// In how many seeds each army did better with the rule.
    pub gained: [usize; 2],
    /// How often chance alone would part those two counts as far.
    pub chance: f64,
}

#[derive(Debug, thiserror::Error)]
pub enum StudyError<E> {
    #[error("with seed {0}, the computer gave an order that was refused. {1}")]
    Refused(u64, Refusal),
    #[error(transparent)]
    Other(E),
}

impl Study {
    /// Plays so many games from the setup's seed on. `played` hears of each as it ends, and may fail the study.
    /// `goes_on` is shown the study as it firms up, and may stop it with what it has.
    pub fn of<E: Send>(
        setup: &GameSetup,
        plan: StudyPlan,
        played: impl Fn(Umpire) -> Result<(), E> + Sync,
        goes_on: impl FnMut(&Self) -> bool,
    ) -> Result<Self, StudyError<E>> {
        let chart = Arc::new(NavGrid::of(&setup.battle.setting));
        let play = |nth| {
            let seed = setup.seed.wrapping_add(nth);
            let game = play_out(GameSetup { seed, ..setup.clone() }, plan.players, &chart)
                .map_err(|why| StudyError::Refused(seed, why))?;
            let stats = GameStats::of(&game);
            played(game).map(|()| stats).map_err(StudyError::Other)
        };
        plan.play(Self::default(), play, |study, stats| study.0.push(stats), goes_on)
    }

    /// Whether it has grown by enough to be worth showing again: a twentieth or so.
    pub fn is_due_to_be_shown(&self) -> bool {
        self.0.len().is_multiple_of((self.0.len() / 32).next_power_of_two())
    }

    /// Wilson's interval, which holds up near 0 and 1.
    pub fn share(&self, counts: impl Fn(&GameStats) -> bool) -> Proportion {
        let (count, games) = (self.0.iter().filter(|stats| counts(stats)).count(), self.0.len().max(1) as f64);
        let (share, pull) = (count as f64 / games, Z * Z / games);
        let (centre, spread) = (share + pull / 2.0, Z * (share * (1.0 - share) / games + pull / games / 4.0).sqrt());
        Proportion {
            count,
            share,
            interval: ((centre - spread) / (1.0 + pull)).max(0.0)..((centre + spread) / (1.0 + pull)).min(1.0),
        }
    }

    /// The share of games that an army won. With no army given, the share that were drawn.
    pub fn wins(&self, army: Option<Army>) -> Proportion {
        self.share(|stats| stats.winner == army)
    }

    pub fn mean(&self, figure: impl Fn(&GameStats) -> u32) -> f64 {
        self.0.iter().map(|stats| f64::from(figure(stats))).sum::<f64>() / self.0.len().max(1) as f64
    }
}

impl Comparison {
    /// An exact sign test on the seeds whose result changed. A draw lies between a win and a loss.
    pub fn of(without: &Study, with: &Study) -> Self {
        let standing = |stats: &GameStats, army: Army| stats.winner.map_or(1, |winner| 2 * u8::from(winner == army));
        let gained = Army::BOTH
            .map(|army| without.0.iter().zip(&with.0).filter(|(a, b)| standing(b, army) > standing(a, army)).count());
        let (changed, fewer) = ((gained[0] + gained[1]) as f64, gained[0].min(gained[1]));
        let ways =
            |count: f64| libm::lgamma(changed + 1.0) - libm::lgamma(count + 1.0) - libm::lgamma(changed - count + 1.0);
        let tail: f64 = (0..=fewer).map(|count| libm::exp(ways(count as f64) - changed * std::f64::consts::LN_2)).sum();
        Self { gained, chance: (2.0 * tail).min(1.0) }
    }

    pub fn is_more_than_chance(self) -> bool {
        self.chance < 0.05
    }

    fn in_words(self, setting: &Setting) -> [String; 2] {
        let [first, second] = Army::BOTH.map(|army| (&setting.armies[army].name, self.gained[army]));
        let verdict = if self.is_more_than_chance() { "That is more than chance" } else { "That could be chance" };
        let chance = if self.chance < 0.001 { "p < 0.001".to_owned() } else { format!("p = {:.3}", self.chance) };
        [
            format!(
                "Seeds that went better with the rule: {} for {}, {} for {}.",
                first.1, first.0, second.1, second.0
            ),
            match self.gained {
                [0, 0] => "No game had another result.".to_owned(),
                _ => format!("{verdict} (a sign test gives {chance})."),
            },
        ]
    }
}

/// The same seeds, played without a rule and with it.
#[derive(Default)]
pub struct RuleStudy {
    pub studies: [Study; 2],
    /// One for each seed in which the rule changed any event.
    pub touched: Vec<Influence>,
}

impl RuleStudy {
    /// As [`Study::of`], but `played` hears of each game's series too.
    pub fn of<E: Send>(
        setups: &[GameSetup; 2],
        plan: StudyPlan,
        played: impl Fn(usize, Umpire) -> Result<(), E> + Sync,
        goes_on: impl FnMut(&Self) -> bool,
    ) -> Result<Self, StudyError<E>> {
        Self::measuring(Influence::between, setups, plan, played, goes_on)
    }

    /// The same, with another way to tell what the rule did with a seed.
    pub fn measuring<E: Send>(
        influence: fn([&Umpire; 2]) -> Option<Influence>,
        setups: &[GameSetup; 2],
        plan: StudyPlan,
        played: impl Fn(usize, Umpire) -> Result<(), E> + Sync,
        goes_on: impl FnMut(&Self) -> bool,
    ) -> Result<Self, StudyError<E>> {
        let charts = setups.each_ref().map(|setup| Arc::new(NavGrid::of(&setup.battle.setting)));
        let play = |nth| {
            let seed = setups[0].seed.wrapping_add(nth);
            let game = |series: usize| {
                play_out(GameSetup { seed, ..setups[series].clone() }, plan.players, &charts[series])
                    .map_err(|why| StudyError::Refused(seed, why))
            };
            let pair = [game(0)?, game(1)?];
            let results = (pair.each_ref().map(GameStats::of), influence(pair.each_ref()));
            pair.into_iter()
                .enumerate()
                .try_for_each(|(series, game)| played(series, game))
                .map(|()| results)
                .map_err(StudyError::Other)
        };
        let add = |study: &mut Self, (stats, influence): ([GameStats; 2], Option<Influence>)| {
            study.studies.iter_mut().zip(stats).for_each(|(series, stats)| series.0.push(stats));
            study.touched.extend(influence);
        };
        plan.play(Self::default(), play, add, goes_on)
    }

    pub fn comparison(&self) -> Comparison {
        Comparison::of(&self.studies[0], &self.studies[1])
    }

    /// In a game that it touched.
    pub fn mean_times(&self) -> f64 {
        self.touched.iter().map(|it| f64::from(it.times)).sum::<f64>() / self.touched.len().max(1) as f64
    }

    pub fn in_words(&self, setting: &Setting) -> Vec<String> {
        let games = counted(self.studies[0].0.len() as u64, "game");
        if self.touched.is_empty() {
            return vec![format!("The rule never came into play in {games}, so they say nothing of what it does.")];
        }
        let often = match self.mean_times() {
            1.0 => "once".to_owned(),
            times => format!("{times:.1} times on average"),
        };
        let touched = format!("The rule came into play in {} of {games}, {often} in each.", self.touched.len());
        [touched].into_iter().chain(self.comparison().in_words(setting)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn study(first: usize, second: usize) -> Study {
        let won = |army, games| vec![GameStats { winner: Some(army), ..GameStats::default() }; games];
        Study([won(Army::First, first), won(Army::Second, second)].concat())
    }

    #[test]
    fn intervals_are_wilson_s() {
        let Range { start, end } = study(50, 50).wins(Some(Army::First)).interval;
        assert!((start - 0.4038).abs() < 1e-4 && (end - 0.5962).abs() < 1e-4);
        assert!((study(10, 0).wins(None).interval.end - 0.2775).abs() < 1e-4);
    }

    #[test]
    fn a_long_study_is_shown_ever_less_often() {
        let shown = |games: Range<usize>| games.filter(|&games| study(games, 0).is_due_to_be_shown()).count();
        assert_eq!([shown(1..33), shown(1024..2048)], [32, 16]);
    }

    /// Six seeds that all change one way would do so by chance 2 times in 64, and five 2 times in 32.
    #[test]
    fn a_difference_is_judged_by_the_seeds_that_changed() {
        let [six, five, none] = [16, 15, 10].map(|first| Comparison::of(&study(10, 10), &study(first, 20 - first)));
        assert_eq!((six.gained, six.is_more_than_chance(), five.is_more_than_chance()), ([6, 0], true, false));
        assert!((six.chance - 2.0 / 64.0).abs() < 1e-12 && none.chance == 1.0);
    }
}
