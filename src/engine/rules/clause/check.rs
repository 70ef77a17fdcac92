//! What can be wrong with a clause: a word that means nothing where it stands, or a figure past its limit.

use serde_json::json;
use strum::VariantArray;

use super::{Clause, CombatResult, Effect, First, Tests, When, vocabulary, vocabulary::Tested};
use crate::engine::rules::{
    Die, Inches, RuleSet,
    patch::{Path, RuleError, then},
};

pub const MOST_CLAUSES: usize = 100;
const MOST_EFFECTS: usize = 20;
const MOST_GROUPS: usize = 100;
const DEEPEST: usize = 10;
/// Each neighbour of a neighbour multiplies the work.
const DEEPEST_NEAR: usize = 3;
const LONGEST_TAG: usize = 60;

struct ClauseChecker {
    when: When,
    errors: Vec<RuleError>,
}

impl Clause {
    /// Each path leads from the clause to what is at fault.
    pub fn errors(&self) -> Vec<RuleError> {
        let (mut check, when) = (ClauseChecker { when: self.when, errors: Vec::new() }, self.when);
        let at = |field: &str| vec![field.to_owned()];
        let no_foe = |field| format!("`{field}` means nothing at `{when:?}`, which has no foe");
        check.require(when.has_foe() || self.foe.is_empty(), at("foe"), || no_foe("foe"));
        check.require(when.has_foe() || self.within.is_none(), at("within"), || no_foe("within"));
        self.within.into_iter().for_each(|range| check.length(range, at("within")));
        check.require(self.name.as_ref().is_none_or(|name| !name.trim().is_empty()), at("name"), || {
            "a clause's name cannot be empty".into()
        });
        for (field, turns) in [("turns", &self.turns), ("except_turns", &self.except_turns)] {
            check.require(!turns.contains(&0), at(field), || "turns are counted from 1".into());
        }
        if let Some(least) = self.roll {
            check.face(least, at("roll"));
            check.require(when.is_afterwards(), at("roll"), || {
                format!("`roll` means nothing at `{when:?}`. It is for what happens afterwards, or at `TurnEnd`")
            });
        }
        if check.require(self.groups().len() <= MOST_GROUPS, Vec::new(), || {
            format!("this clause is over the limit of {MOST_GROUPS} groups of tests")
        }) {
            check.tests(&self.unit, Tested::Unit, at("unit"), 0);
            check.tests(&self.foe, Tested::Foe, at("foe"), 0);
        }
        let is_late = self.unit.hits.is_some() && !when.is_afterwards();
        let counted = || format!("`then` needs from 1 to {MOST_EFFECTS} effects");
        if check.require((1..=MOST_EFFECTS).contains(&self.then.len()), at("then"), counted) {
            self.then
                .iter()
                .enumerate()
                .for_each(|(nth, effect)| check.effect(effect, is_late, then(&at("then"), nth)));
        }
        check.errors
    }

    /// Its moment, effects and tests that mean nothing in that rule set.
    pub fn words_foreign_to(&self, rule_set: RuleSet) -> Vec<String> {
        let tests = self.groups().into_iter().flat_map(fields_of);
        let words =
            [format!("{:?}", self.when)].into_iter().chain(tests).map(|word| (vocabulary::only_in(&word), word));
        let effects = self.then.iter().map(|effect| (effect.only_in(), effect.on_whoever().keyword()));
        words
            .chain(effects)
            .filter(|(only, _)| only.is_some_and(|only| only != rule_set))
            .map(|(_, word)| word)
            .collect()
    }
}

fn fields_of(tests: &Tests) -> Vec<String> {
    json!(tests).as_object().into_iter().flat_map(|fields| fields.keys().cloned()).collect()
}

impl ClauseChecker {
    fn require(&mut self, is_sound: bool, path: Path, cause: impl FnOnce() -> String) -> bool {
        self.errors.extend((!is_sound).then(|| RuleError { path, cause: cause() }));
        is_sound
    }

    fn length(&mut self, length: Inches, at: Path) {
        self.require((0.0..=240.0).contains(&length.0), at, || {
            format!("a distance is from 0 to 240 inches, not {}", length.0)
        });
    }

    fn face(&mut self, face: u8, at: Path) {
        self.require(Die::D10.can_show(face.into()), at, || format!("no die shows {face}"));
    }

    fn tag(&mut self, tag: &str, at: Path) {
        let is_sound = (1..=LONGEST_TAG).contains(&tag.trim().chars().count());
        self.require(is_sound, at, || format!("a tag needs from 1 to {LONGEST_TAG} letters"));
    }

    fn tests(&mut self, tests: &Tests, whom: Tested, at: Path, depth: usize) {
        let (when, nears) = (self.when, at.iter().filter(|key| *key == "near").count());
        let too_deep = || format!("tests nest past the limit of {DEEPEST} deep, or `near` past {DEEPEST_NEAR}");
        if !self.require(depth <= DEEPEST && nears <= DEEPEST_NEAR, at.clone(), too_deep) {
            return;
        }
        for field in fields_of(tests) {
            let cause = || format!("`{field}` cannot be told of this unit at `{when:?}`");
            self.require(vocabulary::fits(&field, when, whom), then(&at, &field), cause);
        }
        let has_rounds = !tests.first.contains(&First::Round) || vocabulary::fits("Round", when, whom);
        self.require(has_rounds, then(&at, "first"), || {
            format!("`{when:?}` has no rounds. `first: Time` is the first time in the battle")
        });
        tests.tag.iter().for_each(|tag| self.tag(tag, then(&at, "tag")));
        tests.distance.into_iter().for_each(|length| self.length(length, then(&at, "distance")));
        tests.rolled.iter().for_each(|&face| self.face(face, then(&at, "rolled")));
        tests
            .rolled_more
            .into_iter()
            .flat_map(<[u8; 2]>::from)
            .for_each(|face| self.face(face, then(&at, "rolled_more")));
        for (nth, near) in tests.near.iter().enumerate() {
            let at = then(&then(&at, "near"), nth);
            self.length(near.within, then(&at, "within"));
            self.tests(&near.is, Tested::Neighbour, then(&at, "is"), depth + 1);
        }
        tests.not.iter().for_each(|inner| self.tests(inner, whom.grouped(), then(&at, "not"), depth + 1));
        for (nth, inner) in tests.any.iter().enumerate() {
            self.tests(inner, whom.grouped(), then(&then(&at, "any"), nth), depth + 1);
        }
    }

    /// `is_late` if the clause waits for the hits.
    fn effect(&mut self, effect: &Effect, is_late: bool, at: Path) {
        let (when, word) = (self.when, effect.keyword());
        self.require(effect.fits(when), at.clone(), || {
            let moments: Vec<_> =
                When::VARIANTS.iter().filter(|&&other| effect.fits(other)).map(|it| format!("`{it:?}`")).collect();
            match &moments[..] {
                [] => "`Foe` takes an after-effect, such as `Retreat(2)`".to_owned(),
                _ => format!("`{word}` means nothing at `{when:?}`. It is for {}", moments.join(", ")),
            }
        });
        self.require(!is_late || effect.may_follow_the_dice(), at.clone(), || {
            format!("`{word}` comes before the dice, so it cannot wait for `hits`")
        });
        match *effect.on_whoever() {
            Effect::Roll(amount) => {
                _ = self.require((-20..=20).contains(&amount), at, || "`Roll` is from -20 to 20".into())
            }
            Effect::FireTimes(factor) => {
                _ = self.require((0.0..=100.0).contains(&factor), at, || "`FireTimes` is from 0 to 100".into())
            }
            Effect::Instead(from, to) => {
                let is_sound = from != to && ![from, to].contains(&CombatResult::Disordered);
                self.require(is_sound, at, || {
                    "`Instead` takes two of `Spent`, `Holds`, `Retreat` and `Eliminated`".into()
                });
            }
            Effect::Retreat(length) => self.length(length, at),
            Effect::Tag(ref tag) | Effect::Untag(ref tag) => self.tag(tag, at),
            Effect::Change(ref patch) => {
                let within = |path: Path| [then(&at, 0), path].concat();
                self.errors
                    .extend(patch.errors().into_iter().map(|it| RuleError { path: within(it.path), cause: it.cause }));
            }
            _ => {}
        }
    }
}

impl Clause {
    /// Gives it another moment, and drops whatever means nothing there.
    pub fn move_to(&mut self, when: When) {
        self.when = when;
        self.then.retain(|effect| effect.fits(when));
        self.roll.take_if(|_| !when.is_afterwards());
        if !when.has_foe() {
            (self.foe, self.within) = Default::default();
        }
        for (tests, whom) in [(&mut self.unit, Tested::Unit), (&mut self.foe, Tested::Foe)] {
            let mut fields = json!(tests);
            fields
                .as_object_mut()
                .into_iter()
                .for_each(|fields| fields.retain(|field, _| vocabulary::fits(field, when, whom)));
            *tests = serde_json::from_value(fields).unwrap_or_default();
            tests.first.retain(|first| vocabulary::fits(&format!("{first:?}"), when, whom));
        }
    }
}
