//! What several clauses come to together: some effects add up, and of the others the last wins.

use super::{CombatResult, Effect, Keep, NamedClause, Tests};
use crate::engine::rules::{Die, Modifier, ModifierSource, Quality};

const MOST_DICE: i32 = 12;

/// The clauses that hold for one unit on one occasion, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effects<'r>(pub Vec<&'r NamedClause>);

impl<'r> Effects<'r> {
    /// Every effect that has its way, once the unit has taken so many hits.
    pub fn after_hits(&self, hits: u8) -> Vec<(&'r NamedClause, &'r Effect)> {
        let mut all: Vec<(_, &Effect)> = Vec::new();
        for (clause, effect) in self.given(hits) {
            all.retain(|(_, earlier)| !earlier.competes_with(effect));
            all.push((clause, effect));
        }
        all
    }

    pub fn modifiers(&self) -> impl Iterator<Item = Modifier> {
        self.given(0).filter_map(|(clause, effect)| match *effect {
            Effect::Roll(amount) => Modifier::of(ModifierSource::Rule(clause.name.clone()), amount),
            _ => None,
        })
    }

    pub fn dice(&self, usual: u8) -> u8 {
        let set = self.last(0, |effect| if let Effect::Dice(dice) = *effect { Some(dice) } else { None });
        let more = self.given(0).map(|(_, effect)| if let Effect::MoreDice(more) = *effect { more.into() } else { 0 });
        (i32::from(set.unwrap_or(usual)) + more.sum::<i32>()).clamp(1, MOST_DICE) as u8
    }

    /// How many misses are rolled again.
    pub fn rerolls(&self) -> u8 {
        let most = self.last(0, |effect| match *effect {
            Effect::RerollMisses => Some(u8::MAX),
            Effect::Reroll(most) => Some(most),
            _ => None,
        });
        most.unwrap_or(0)
    }

    /// What counts of two D10s, if two are rolled.
    pub fn keep(&self) -> Option<Keep> {
        self.last(0, |effect| if let Effect::RollTwice(keep) = *effect { Some(keep) } else { None })
    }

    /// In how many throws of a hundred its D10 counts as each face, from 1 up.
    pub fn d10_counts(&self) -> [u32; 10] {
        let Some(keep) = self.keep() else { return [10; 10] };
        let (mut counts, faces) = ([0; 10], 1..=Die::D10.faces);
        for first in faces.clone() {
            faces.clone().for_each(|second| counts[usize::from(keep.of(first, second) - 1)] += 1);
        }
        counts
    }

    pub fn fire_factor(&self) -> f64 {
        self.given(0).map(|(_, effect)| if let Effect::FireTimes(factor) = *effect { factor } else { 1.0 }).product()
    }

    pub fn most_hits(&self) -> Option<u8> {
        self.last(0, |effect| if let Effect::MostHits(most) = *effect { Some(most) } else { None })
    }

    /// How many hits it may ignore in the whole combat, on a roll that gives it so many.
    pub fn hits_ignored(&self, hits: u8) -> u8 {
        let each = self.given(hits).map(|(_, effect)| if let Effect::IgnoreHits(count) = *effect { count } else { 0 });
        each.fold(0, u8::saturating_add)
    }

    pub fn quality(&self, own: Quality) -> Quality {
        self.last(0, |effect| if let Effect::CountsAs(quality) = *effect { Some(quality) } else { None }).unwrap_or(own)
    }

    pub fn has_flanks(&self) -> bool {
        self.with(0, &Effect::NoFlanks).next().is_none()
    }

    /// What takes the place of a result, if anything does.
    pub fn instead_of(&self, result: CombatResult, hits: u8) -> Option<CombatResult> {
        self.last(hits, |effect| match *effect {
            Effect::Instead(from, to) if from == result => Some(to),
            _ => None,
        })
    }

    pub fn fells_a_leader(&self, hits: u8) -> bool {
        self.with(hits, &Effect::LeaderFalls).next().is_some()
    }

    pub fn forbidding(&self) -> Option<&'r NamedClause> {
        self.with(0, &Effect::Forbid).next()
    }

    /// Whether a clause that puts the unit to such a test lifts the bar on it.
    pub fn allows(&self, test: impl Fn(&Tests) -> bool) -> bool {
        self.with(0, &Effect::Allow).any(|clause| clause.unit.asks(&test))
    }

    /// The numbers of the clauses that change figures.
    pub fn changes(&self) -> impl Iterator<Item = usize> {
        let changes = |clause: &&&NamedClause| clause.then.iter().any(|effect| matches!(effect, Effect::Change(_)));
        self.0.iter().filter(changes).map(|clause| clause.number)
    }

    /// These and those together, in order.
    pub fn and(&self, others: &Self) -> Self {
        let mut all = [&self.0[..], &others.0].concat();
        all.sort_by_key(|clause| clause.number);
        Self(all)
    }

    fn given(&self, hits: u8) -> impl DoubleEndedIterator<Item = (&'r NamedClause, &'r Effect)> {
        let reached = self.0.iter().filter(move |clause| clause.unit.hits.is_none_or(|least| hits >= least));
        reached.flat_map(|&clause| clause.then.iter().map(move |effect| (clause, effect)))
    }

    fn with(&self, hits: u8, wanted: &Effect) -> impl Iterator<Item = &'r NamedClause> {
        self.given(hits).filter(move |&(_, effect)| effect == wanted).map(|(clause, _)| clause)
    }

    fn last<T>(&self, hits: u8, pick: impl Fn(&Effect) -> Option<T>) -> Option<T> {
        self.given(hits).rev().find_map(|(_, effect)| pick(effect))
    }
}
