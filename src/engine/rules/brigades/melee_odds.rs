//! The exact odds of a melee: its step, taken with every pair of dice until it ends.

use std::collections::BTreeMap;

use super::{Bout, Combatant, Harm, Melee};
use crate::engine::rules::{Modifier, Next, Odds, Side, odds::STALEMATE};

/// All that a pair of dice can change and the next depends on.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct MeleeKey {
    /// Each unit, with its strength, its disorder, the stands excused and its leaders.
    units: Vec<(usize, u8, bool, u8, u8)>,
    saved: u8,
    is_first: bool,
}

/// No fortification saves more in one melee, so any more that it has saved make no difference.
const MOST_SAVED: u8 = 6;

impl<'r> Melee<'r> {
    /// Losses shrink the bases, which can change their ground, their leaders, their room and their clauses. So
    /// `read_again` is given the table, a roll's harms and the melee that follows. It returns both as they would then be.
    pub fn odds<Table>(&self, table: &Table, read_again: &impl Fn(&Table, &[Harm], Self) -> (Table, Self)) -> Odds {
        self.fought_out(table, read_again, &mut BTreeMap::new())
    }

    /// Much quicker, and near enough to choose by: the dice after a tie are taken to meet the same melee as the first.
    pub fn estimate(&self) -> Odds {
        let (mut all, mut decisive) = (Odds::default(), 0.0);
        for (margin, chance) in self.margins() {
            let Bout { harms, next, .. } = self.step(margin);
            let mut odds = Odds::default();
            if let Next::Over(end) = next {
                (odds, decisive) = (Odds { disordered: self.disorder_after(&harms), ..end }, decisive + chance);
            }
            self.count_losses(&harms, &mut odds);
            all.add(odds, chance);
        }
        if decisive < 1.0 - STALEMATE {
            return Odds::of_a_stalemate();
        }
        let mut odds = Odds::default();
        odds.add(all, 1.0 / decisive);
        odds
    }

    /// Only clauses can bring this about.
    pub fn is_a_stalemate(&self) -> bool {
        self.has_clauses && self.outcomes(|_, _| ()) > STALEMATE
    }

    fn fought_out<Table>(
        &self,
        table: &Table,
        read_again: &impl Fn(&Table, &[Harm], Self) -> (Table, Self),
        known: &mut BTreeMap<MeleeKey, Odds>,
    ) -> Odds {
        let mut decisive = Odds::default();
        let unchanged = self.outcomes(|Bout { harms, next, .. }, chance| {
            let mut odds = match next {
                Next::Over(end) => Odds { disordered: self.disorder_after(&harms), ..end },
                Next::Again(next) => {
                    let key = next.key();
                    known.get(&key).copied().unwrap_or_else(|| {
                        let (table, next) = read_again(table, &harms, next);
                        let odds = next.fought_out(&table, read_again, known);
                        *known.entry(key).or_insert(odds)
                    })
                }
            };
            self.count_losses(&harms, &mut odds);
            decisive.add(odds, chance);
        });
        if unchanged > STALEMATE {
            return Odds {
                disordered: Side::BOTH.map(|side| self.roller(side).disordered.into()),
                ..Odds::of_a_stalemate()
            };
        }
        let mut odds = Odds::default();
        odds.add(decisive, 1.0 / (1.0 - unchanged));
        odds
    }

    /// Hands over each way that the dice can change the melee, and returns the chance that they change nothing.
    fn outcomes(&self, mut each: impl FnMut(Bout<'r>, f64)) -> f64 {
        let mut unchanged = 0.0;
        for (margin, chance) in self.margins() {
            match self.step(margin) {
                Bout { next: Next::Again(next), .. } if self.has_clauses && next.key() == self.key() => {
                    unchanged += chance
                }
                bout => each(bout, chance),
            }
        }
        unchanged
    }

    /// One margin for each result that the dice can give, with the chance of that result.
    fn margins(&self) -> Vec<(i32, f64)> {
        let [attack, defence] = Side::BOTH.map(|side| self.roller(side).effects.d10_counts());
        let lead =
            Modifier::total(0, &self.modifiers(Side::Attacker)) - Modifier::total(0, &self.modifiers(Side::Defender));
        let mut throws = [0; 19];
        for (own, own_count) in attack.into_iter().enumerate() {
            defence.into_iter().enumerate().for_each(|(other, count)| throws[9 + own - other] += own_count * count);
        }
        let mut margins: Vec<(i32, f64)> = Vec::new();
        for (margin, count) in (lead - 9..).zip(throws) {
            let chance = f64::from(count) / 10_000.0;
            match margins.last_mut().filter(|(last, _)| self.loser(*last) == self.loser(margin)) {
                Some((_, total)) => *total += chance,
                None => margins.push((margin, chance)),
            }
        }
        margins
    }

    fn count_losses(&self, harms: &[Harm], odds: &mut Odds) {
        for (unit, harm) in self.units().zip(harms) {
            odds.stands_lost[harm.side] +=
                f64::from(if harm.end.is_eliminated() { unit.strength() } else { harm.loses });
        }
    }

    fn disorder_after(&self, harms: &[Harm]) -> [f64; 2] {
        Side::BOTH
            .map(|side| (self.roller(side).disordered || harms.iter().any(|it| it.side == side && it.is_beaten)).into())
    }

    /// The attackers, and then the defender.
    fn units(&self) -> impl Iterator<Item = &Combatant<'r>> {
        self.attackers.iter().map(|(unit, _)| unit).chain([&self.defender])
    }

    fn key(&self) -> MeleeKey {
        let units = self.units().map(|it| (it.unit, it.strength(), it.disordered, it.excused, it.leaders));
        MeleeKey { units: units.collect(), saved: self.saved.min(MOST_SAVED), is_first: self.round == 1 }
    }
}
