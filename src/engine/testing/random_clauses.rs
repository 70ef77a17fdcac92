//! House rules of random clauses, made from the same vocabulary as the lab's menus.

use std::sync::Arc;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use serde_json::{Value, json};
use strum::VariantArray;

use crate::engine::{
    rules::{
        HouseRule, Inches, Quality, Switch,
        clause::{
            Clause, CombatResult, Effect, Keep, When, Who, vocabulary,
            vocabulary::{TEST_WORDS, Takes, Tested},
        },
    },
    umpire::GameSetup,
};

/// Tags that the battles' units carry, and one that only a clause gives.
const TAGS: [&str; 5] = ["light", "ferocious", "detachment", "corps", "tired"];
const ARMIES: [&str; 5] = ["Blue", "Red", "French", "Union", "Confederate"];
const CHANGES: [&str; 12] = [
    "blocks.foot_third 1.0",
    "blocks.bombard_range 7.0",
    "blocks.retreat 0.6",
    "blocks.command_range 6.0",
    "blocks.combat.hits_on 3",
    "blocks.combat.cover -2",
    "brigades.infantry.full_move 7.0",
    "brigades.maneuver.leader_range 5.0",
    "brigades.melee.leader -1",
    "brigades.melee.tie_loses 2",
    "fortifications.fort.hits_ignored 2",
    "movement.sidestep_cost 1.0",
];

struct ClauseMaker(Xoshiro256PlusPlus);

/// Six clauses, each of one of those moments.
pub fn random_clauses(seed: u64, moments: &[When]) -> Switch {
    let mut maker = ClauseMaker(Xoshiro256PlusPlus::seed_from_u64(seed));
    let sound = std::iter::repeat_with(|| maker.clause(moments)).filter(|clause| clause.errors().is_empty());
    Switch::Own(Arc::new(HouseRule { clauses: sound.take(6).collect(), ..HouseRule::blank("Random clauses") }))
}

/// Each game, with random clauses of its own on top of its rules.
pub fn under_random_clauses(games: impl Iterator<Item = GameSetup>) -> impl Iterator<Item = GameSetup> {
    games.zip(0..).map(|(setup, seed)| with_random_clauses(setup, seed))
}

pub fn with_random_clauses(setup: GameSetup, seed: u64) -> GameSetup {
    GameSetup { rules: setup.rules.flipped(&random_clauses(seed, When::VARIANTS), true).into(), ..setup }
}

impl ClauseMaker {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices.choose(&mut self.0).unwrap().clone()
    }

    fn clause(&mut self, moments: &[When]) -> Clause {
        let when = self.pick(moments);
        let effects: Vec<_> = vocabulary::effects().into_iter().filter(|it| it.fits(when)).collect();
        let then = (0..self.pick(&[1, 1, 2]))
            .map(|_| {
                let effect = self.pick(&effects);
                self.vary(effect)
            })
            .collect();
        let mut tests = |whom| serde_json::from_value(self.tests(when, whom, 0)).unwrap();
        Clause {
            unit: tests(Tested::Unit),
            foe: if when.has_foe() { tests(Tested::Foe) } else { Default::default() },
            except_turns: self.pick(&[vec![], vec![], vec![1, 3]]),
            within: self.0.random_bool(0.1).then_some(Inches(3.0)),
            roll: self.0.random_bool(0.2).then_some(4),
            ..Clause::new(when, then)
        }
    }

    fn vary(&mut self, effect: Effect) -> Effect {
        match effect {
            Effect::Roll(_) => Effect::Roll(self.pick(&[-3, -1, 1, 2])),
            Effect::Dice(_) => Effect::Dice(self.pick(&[1, 2, 4])),
            Effect::RollTwice(_) => Effect::RollTwice(self.pick(Keep::VARIANTS)),
            Effect::MostHits(_) => Effect::MostHits(self.pick(&[0, 0, 1, 2])),
            Effect::CountsAs(_) => Effect::CountsAs(self.pick(&Quality::ALL)),
            Effect::Instead(..) => {
                Effect::Instead(self.pick(CombatResult::VARIANTS), self.pick(CombatResult::VARIANTS))
            }
            Effect::Change(mut patch) => {
                let (path, value) = self.pick(&CHANGES).split_once(' ').unwrap();
                patch.set(&path.split('.').map(str::to_owned).collect::<Vec<_>>(), value.parse().ok()).unwrap();
                Effect::Change(patch)
            }
            same => same,
        }
    }

    /// Few enough that the clause often holds.
    fn tests(&mut self, when: When, whom: Tested, depth: u8) -> Value {
        let fitting: Vec<_> = TEST_WORDS.iter().filter(|word| vocabulary::fits(word.field, when, whom)).collect();
        let count = if depth > 2 { 0 } else { self.pick(&[0, 0, 1, 1, 1, 2]) };
        let test = |_| {
            let word = self.pick(&fitting);
            let value = match word.takes {
                Takes::Words(words) => json!([self.pick(words), self.pick(words)]),
                Takes::Names => json!([self.pick(if word.field == "tag" { &TAGS } else { &ARMIES })]),
                Takes::Flag => json!(self.0.random_bool(0.5)),
                Takes::Count(most) => json!(self.0.random_range(1..=most)),
                Takes::Length => json!(self.pick(&[0.5, 2.0])),
                Takes::Faces => json!([1, 6]),
                Takes::TwoFaces => json!([6, 1]),
                Takes::Neighbours => {
                    json!([{ "who": self.pick(Who::VARIANTS), "within": self.pick(&[0.1, 1.0, 4.0]), "is": self.tests(when, Tested::Neighbour, depth + 1) }])
                }
                Takes::Group => self.tests(when, whom.grouped(), depth + 1),
                Takes::Groups => json!([(); 2].map(|()| self.tests(when, whom.grouped(), depth + 1))),
            };
            (word.field, value)
        };
        (0..count).map(test).collect()
    }
}
