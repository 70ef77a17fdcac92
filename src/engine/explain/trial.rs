//! Playing a scene without the rule and with it, on many sets of dice.

use super::{
    ending::{Ending, Played},
    staging::{StagedScene, Staging},
};
use crate::engine::{
    duel::{DuelOdds, SLIGHT},
    machine::background,
    rules::{Switch, draw},
    scenario::Step,
    script,
    script::{PlayHistory, PlayedEntries},
    umpire::{Event, Knowledge, Seat},
};

/// More than any scene uses, but for a freak.
const DICE: u64 = 90;
const SCREENING: u64 = 12;
const SAMPLES: u64 = 216;

pub struct Trials<'a> {
    pub staging: &'a Staging,
    pub scene: &'a StagedScene,
    pub rule: &'a Switch,
}

/// One set of dice, played both ways.
#[derive(Clone, Debug)]
pub struct Trial {
    /// Those that either side used.
    pub dice: Vec<u8>,
    pub endings: [Ending; 2],
}

pub struct Sample {
    pub trials: Vec<Trial>,
    /// It has every way that the dice can fall, once each.
    pub is_exact: bool,
}

impl Trial {
    /// The places of the facts that differ.
    pub fn differences(&self) -> Vec<usize> {
        let [without, with] = &self.endings;
        (0..without.facts.len()).filter(|&nth| without.facts.get(nth) != with.facts.get(nth)).collect()
    }

    pub fn parts(&self) -> bool {
        self.endings[0].facts != self.endings[1].facts
    }

    fn gain(&self) -> i32 {
        self.endings[1].lead - self.endings[0].lead
    }
}

impl Trials<'_> {
    /// A quick look, which tries the best and the worst dice too. None if the scene cannot be played.
    pub fn ever_part(&self) -> Option<bool> {
        let first = self.play(&self.random_dice(0))?;
        if first.parts() || first.dice.is_empty() {
            return Some(first.parts());
        }
        let (most, count) = (self.faces(), DICE as usize);
        let extremes = [vec![most; count], vec![1; count], [vec![most; 3], vec![1; 3]].concat().repeat(count / 6)];
        // A single die shows every face.
        let singles =
            (2..most).filter(|_| first.dice.len() == 1).map(|face| [vec![face], self.random_dice(0)].concat());
        let mut all = extremes.into_iter().chain(singles).chain((1..SCREENING).map(|seed| self.random_dice(seed)));
        Some(all.any(|dice| self.play(&dice).is_some_and(|it| it.parts())))
    }

    pub fn sample(&self) -> Sample {
        let play_all = |count: u64, dice: &(dyn Fn(u64) -> Vec<u8> + Sync)| -> Vec<Trial> {
            background::in_parallel(count, None, |nth| Ok::<_, ()>(self.play(&dice(nth))))
                .into_iter()
                .flatten()
                .flatten()
                .collect()
        };
        if let Some(only) = self.play(&self.random_dice(0)).filter(|it| it.dice.is_empty()) {
            return Sample { trials: vec![only], is_exact: true };
        }
        let trials = play_all(SAMPLES, &|seed| self.random_dice(seed));
        let (faces, most) = (u64::from(self.faces()), trials.iter().map(|it| it.dice.len() as u32).max().unwrap_or(0));
        match faces.checked_pow(most).filter(|&throws| throws <= SAMPLES) {
            Some(throws) => {
                let nth_throw = |nth: u64| (0..most).map(|place| (nth / faces.pow(place) % faces) as u8 + 1).collect();
                Sample { trials: play_all(throws, &nth_throw), is_exact: true }
            }
            None => Sample { trials, is_exact: false },
        }
    }

    /// Those dice first, and then more if it needs them.
    pub fn replay(&self, dice: &[u8]) -> Option<Trial> {
        self.play(&[dice, &self.random_dice(0)].concat())
    }

    /// What `vedette odds` gives once the scene is set, without the rule and with it.
    pub fn odds(&self, fires: bool) -> Option<[DuelOdds; 2]> {
        let odds = |first: Step| {
            let steps = [vec![first], self.scene.prelude.clone()].concat();
            let game = script::perform_steps(self.staging.setup.clone(), &steps, None).ok()?.umpire;
            let view = game.view(Seat::Umpire);
            let [unit, foe] = self.scene.principals.map(|id| view.on_table(id));
            Some(DuelOdds::between(view, [unit?, foe?], fires))
        };
        Some([odds(Step::Without(self.rule.clone()))?, odds(Step::With(self.rule.clone()))?])
    }

    fn play(&self, dice: &[u8]) -> Option<Trial> {
        let opening = [vec![Step::Compare(self.rule.clone())], self.scene.prelude.clone()].concat();
        let loaded = Step::Dice(dice.iter().map(|&face| face.into()).collect());
        let steps = [opening.clone(), vec![loaded], self.scene.orders.clone()].concat();
        let history = script::perform_steps(self.staging.setup.clone(), &steps, None).ok()?.history;
        let takes = &history.takes[opening.len() + 1..];
        let own: Vec<_> = takes.iter().map(|take| &take.own).collect();
        let rival: Vec<_> = takes.iter().filter_map(|take| take.rival.as_ref()).collect();
        let [(without, first), (with, more)] = [self.ending(&history, &own)?, self.ending(&history, &rival)?];
        Some(Trial { dice: dice.iter().copied().take(first + more).collect(), endings: [without, with] })
    }

    /// With how many of the script's dice that side used.
    fn ending(&self, history: &PlayHistory, side: &[&PlayedEntries]) -> Option<(Ending, usize)> {
        let track = &history.tracks[side.first()?.track];
        let [before, after] = [history.past(side[0]), &track.journal]
            .map(|entries| Knowledge::after(&track.setup, Seat::Umpire, entries));
        let events: Vec<_> = side.iter().flat_map(|it| history.entries(it)).flat_map(|entry| &entry.events).collect();
        let used = events
            .iter()
            .map(|event| if let Event::DiceUsed { scripted, .. } = **event { scripted as usize } else { 0 })
            .sum();
        let was_refused = side.iter().any(|it| it.halt.is_some());
        Some((
            Played { scene: self.scene, before: before.view(), after: after.view(), events, was_refused }.ending(),
            used,
        ))
    }

    fn faces(&self) -> u8 {
        self.staging.scenario().rules.die().faces
    }

    fn random_dice(&self, seed: u64) -> Vec<u8> {
        (0..DICE).map(|nth| draw(seed, 0, nth, self.faces().into()) as u8 + 1).collect()
    }
}

impl Sample {
    /// The commonest way for the two to part, of those that go the way that the rule does on the whole.
    pub fn typical(&self, odds: Option<&[DuelOdds; 2]>) -> Option<&Trial> {
        let exact =
            odds.map(|[without, with]| with.defender_holds - without.defender_holds).filter(|gain| gain.abs() > SLIGHT);
        let wanted = exact.map_or_else(
            || self.trials.iter().map(|it| it.gain().signum()).sum::<i32>().signum(),
            |gain| gain.signum() as i32,
        );
        let parted: Vec<_> = self.trials.iter().filter(|it| it.parts() && it.gain().signum() * wanted >= 0).collect();
        let alike = |one: &Trial| {
            parted.iter().filter(|it| (0..2).all(|side| it.endings[side].facts == one.endings[side].facts)).count()
        };
        // It goes from a result that the rule makes no likelier to one that it makes likelier.
        let shows_the_odds = |it: &Trial| {
            let gain = |side: usize| {
                odds.zip(it.endings[side].row).and_then(|([a, b], row)| Some(b.rows.get(row)?.1 - a.rows.get(row)?.1))
            };
            gain(1).is_some_and(|gain| gain > SLIGHT) && gain(0).is_none_or(|gain| gain < SLIGHT)
        };
        // A long fight is tedious to watch, and its point is lost.
        let rounds = |it: &Trial| it.endings[0].rounds.max(it.endings[1].rounds);
        let words = |it: &Trial| it.endings.iter().flat_map(|it| &it.facts).map(String::len).sum::<usize>();
        parted.iter().copied().min_by_key(|&it| {
            (rounds(it) > 3, !shows_the_odds(it), rounds(it) > 2, std::cmp::Reverse(alike(it)), rounds(it), words(it))
        })
    }

    pub fn share(&self, counts: impl Fn(&Trial) -> bool) -> f64 {
        self.trials.iter().filter(|it| counts(it)).count() as f64 / self.trials.len().max(1) as f64
    }
}
