//! Exact odds, worked from the same [`Matchup`] that the umpire rolls.

use std::collections::BTreeMap;

use super::{Combat, Fate, Matchup, Tally, Walk};
use crate::engine::rules::{Arm, Die, Odds, Side};

fn certain(fates: [Fate; 2]) -> Odds {
    Odds::certain(fates.map(Fate::stands), fates.map(|fate| fate == Fate::Eliminated))
}

/// The chance of each fate that one round can deal to one side.
pub type Outcomes = BTreeMap<Fate, f64>;

/// What changes from round to round.
type Progress = [(bool, bool, Tally); 2];

impl Matchup {
    pub fn next_round(&self, side: Side, combat: &Combat) -> Outcomes {
        let mut outcomes = Outcomes::new();
        for (walk, chance) in self.walks(side, combat) {
            *outcomes.entry(walk.fate).or_default() += chance;
        }
        outcomes
    }

    pub fn to_the_end(self, combat: &Combat) -> Odds {
        if self.bombardment {
            let mut odds = Odds::default();
            for (fate, chance) in self.next_round(Side::Defender, combat) {
                let driven_off = [if fate.stands() { Fate::Retreats } else { Fate::Unharmed }, fate];
                odds.add(certain(driven_off), chance);
            }
            odds
        } else if self.fighters[Side::Defender].arm == Arm::Baggage {
            certain([Fate::Unharmed, Fate::Eliminated])
        } else {
            self.fought_out(combat, &mut BTreeMap::new())
        }
    }

    fn fought_out(self, combat: &Combat, known: &mut BTreeMap<Progress, Odds>) -> Odds {
        let progress = self.fighters.map(|fighter| (fighter.spent, fighter.pressed_on, fighter.tally));
        if let Some(&odds) = known.get(&progress) {
            return odds;
        }
        let [on_attacker, on_defender] = Side::BOTH.map(|side| self.walks(side, combat));
        let (mut decisive, mut unchanged) = (Odds::default(), 0.0);
        for (first, first_chance) in &on_attacker {
            for (second, second_chance) in &on_defender {
                let chance = first_chance * second_chance;
                let fighters = [self.fighters[0].after(first), self.fighters[1].after(second)];
                if !(first.fate.stands() && second.fate.stands()) {
                    decisive.add(certain([first.fate, second.fate]), chance);
                } else if fighters == self.fighters {
                    unchanged += chance;
                } else {
                    decisive.add(Self { fighters, ..self }.fought_out(combat, known), chance);
                }
            }
        }
        // A round that changes nothing is simply fought again.
        let mut odds = Odds::default();
        odds.add(decisive, 1.0 / (1.0 - unchanged).max(f64::EPSILON));
        known.insert(progress, odds);
        odds
    }

    /// Each number of hits that `side` may suffer: its walk, and its chance.
    fn walks(&self, side: Side, combat: &Combat) -> Vec<(Walk, f64)> {
        let faces = f64::from(Die::D6.faces);
        let hit = (faces + 1.0 - f64::from(self.hits_on(side.other(), combat))) / faces;
        let mut chances = vec![1.0];
        for _ in 0..self.dice(side.other(), combat) {
            let missed = chances.iter().map(|chance| chance * (1.0 - hit)).chain([0.0]);
            let landed = [0.0].into_iter().chain(chances.iter().map(|chance| chance * hit));
            chances = missed.zip(landed).map(|(missed, landed)| missed + landed).collect();
        }
        (0..=u8::MAX).zip(chances).map(|(hits, chance)| (self.walk(side, hits, combat), chance)).collect()
    }
}
