//! What a round of Blocks does. The umpire takes this step with the dice that fell, and the odds with every throw.

use std::collections::BTreeMap;

use super::{Combat, Fate, Matchup, Notch, Tally, Walk};
use crate::engine::rules::{Die, Next, Odds, Side, UnitEnd};

/// All that bears on the next round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlocksFight<'r> {
    pub matchup: Matchup,
    pub figures: &'r Combat,
    /// Counted from 1.
    pub round: u16,
    /// Each side that would have no room to retreat.
    pub cornered: [bool; 2],
}

/// What one side's hits do to the other.
#[derive(Clone, Debug, PartialEq)]
pub struct Damage {
    pub walk: Walk,
    pub end: UnitEnd,
}

/// All that a round can change and the dice depend on: who is spent, who has just pressed on, and the tallies.
type RoundKey = [(bool, bool, Tally); 2];

impl BlocksFight<'_> {
    pub fn damage(&self, side: Side, hits: u8) -> Damage {
        let last = if self.matchup.bombardment { Notch::Retreat } else { Notch::Eliminated };
        let walk = Walk {
            cover_known_to: self.matchup.cover_known_to,
            ..self.matchup.fighters[side].suffer(hits, last, self.figures)
        };
        let end = match walk.fate {
            Fate::Unharmed | Fate::Spent | Fate::Holds => UnitEnd::Stays,
            Fate::Retreats if self.cornered[side] => UnitEnd::Cornered,
            Fate::Retreats => UnitEnd::Retreats,
            Fate::Eliminated => UnitEnd::Destroyed,
        };
        Damage { walk, end }
    }

    /// Both sides take their damage at once. Guns count as holding the spot if they drive their target off it.
    pub fn step(&self, damage: [&Damage; 2]) -> Next<Self> {
        let (stays, eliminated) = (damage.map(|it| it.end == UnitEnd::Stays), damage.map(|it| it.end.is_eliminated()));
        match stays {
            [_, target] if self.matchup.bombardment => Next::Over(Odds::certain([!target, target], eliminated)),
            [true, true] => {
                let fighters = Side::BOTH.map(|side| self.matchup.fighters[side].after(&damage[side].walk));
                Next::Again(Self {
                    matchup: Matchup { fighters, ..self.matchup },
                    round: self.round.saturating_add(1),
                    ..*self
                })
            }
            _ => Next::Over(Odds::certain(stays, eliminated)),
        }
    }

    /// The chance of each fate that the next round can deal to one side.
    pub fn next_round(&self, side: Side) -> BTreeMap<Fate, f64> {
        let mut chances = BTreeMap::new();
        for (Damage { walk, end }, chance) in self.every_damage(side) {
            *chances.entry(if end.is_eliminated() { Fate::Eliminated } else { walk.fate }).or_default() += chance;
        }
        chances
    }

    pub fn odds(&self) -> Odds {
        if self.matchup.is_an_overrun() {
            return Odds::certain([true, false], [false, true]);
        }
        self.fought_out(&mut BTreeMap::new())
    }

    fn fought_out(&self, known: &mut BTreeMap<RoundKey, Odds>) -> Odds {
        if let Some(&odds) = known.get(&self.key()) {
            return odds;
        }
        let [on_attacker, on_defender] = Side::BOTH.map(|side| self.every_damage(side));
        let (mut decisive, mut unchanged) = (Odds::default(), 0.0);
        for (first, first_chance) in &on_attacker {
            for (second, second_chance) in &on_defender {
                let chance = first_chance * second_chance;
                match self.step([first, second]) {
                    Next::Over(end) => decisive.add(end, chance),
                    Next::Again(next) if next.key() == self.key() => unchanged += chance,
                    Next::Again(next) => decisive.add(next.fought_out(known), chance),
                }
            }
        }
        // A round that changes nothing is simply fought again.
        let mut odds = Odds::default();
        odds.add(decisive, 1.0 / (1.0 - unchanged).max(f64::EPSILON));
        known.insert(self.key(), odds);
        odds
    }

    fn key(&self) -> RoundKey {
        self.matchup.fighters.map(|fighter| (fighter.spent, fighter.pressed_on, fighter.tally))
    }

    /// The damage from each number of hits that `side` may suffer, and its chance.
    fn every_damage(&self, side: Side) -> Vec<(Damage, f64)> {
        let faces = f64::from(Die::D6.faces);
        let hit = (faces + 1.0 - f64::from(self.matchup.hits_on(side.other(), self.figures))) / faces;
        let mut chances = vec![1.0];
        for _ in 0..self.matchup.dice(side.other(), self.figures) {
            let missed = chances.iter().map(|chance| chance * (1.0 - hit)).chain([0.0]);
            let landed = [0.0].into_iter().chain(chances.iter().map(|chance| chance * hit));
            chances = missed.zip(landed).map(|(missed, landed)| missed + landed).collect();
        }
        (0..=u8::MAX).zip(chances).map(|(hits, chance)| (self.damage(side, hits), chance)).collect()
    }
}
