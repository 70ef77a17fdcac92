//! What a round of Blocks does. The umpire takes this step with the dice that fell, and the odds with every throw.

use std::collections::BTreeMap;

use super::{Combat, Fate, Matchup, Notch, Tally, Walk};
use crate::engine::rules::{
    Die, Modifier, Next, Odds, Side, UnitEnd,
    blocks::Fighter,
    clause::{CombatResult, Effects},
    odds::STALEMATE,
};

/// All that bears on the next round.
#[derive(Clone, Debug, PartialEq)]
pub struct BlocksFight<'r> {
    pub matchup: Matchup,
    /// As they are for each side, which a clause may have changed.
    pub figures: [Combat; 2],
    /// The clauses that hold for each side in this round. None if the rules have none for such a fight.
    pub effects: Option<[Effects<'r>; 2]>,
    /// How many HQs touch each side, if a clause could fell one.
    pub leaders: [u8; 2],
    /// Each side that would have no room to retreat.
    pub cornered: [bool; 2],
}

/// What one side's hits do to the other.
#[derive(Clone, Debug, PartialEq)]
pub struct Damage {
    pub walk: Walk,
    pub end: UnitEnd,
    /// The result that a clause has swapped for another.
    pub swapped: Option<CombatResult>,
    pub fells_a_leader: bool,
}

/// All that a round can change and the next depends on: who is spent or has just pressed on, the tallies and the HQs.
type RoundKey = [(bool, bool, Tally, u8); 2];

type Sequel<'a> = dyn FnMut(Odds, [Fighter; 2]) -> Odds + 'a;

static NO_EFFECTS: Effects = Effects(Vec::new());

impl<'r> BlocksFight<'r> {
    pub fn effects(&self, side: Side) -> &Effects<'r> {
        self.effects.as_ref().map_or(&NO_EFFECTS, |effects| &effects[side])
    }

    pub fn dice(&self, side: Side) -> u8 {
        if self.matchup.bombardment && side == Side::Defender {
            0
        } else {
            self.effects(side).dice(self.figures[side].dice)
        }
    }

    pub fn modifiers(&self, side: Side) -> Vec<Modifier> {
        let mut modifiers = self.matchup.modifiers(side, &self.figures[side]);
        modifiers.extend(self.effects(side).modifiers());
        modifiers
    }

    /// The lowest face that hits. A 6 always does, and a 1 never.
    pub fn hits_on(&self, side: Side) -> u8 {
        (i32::from(self.figures[side].hits_on) - Modifier::total(0, &self.modifiers(side)))
            .clamp(2, Die::D6.faces.into()) as u8
    }

    pub fn damage(&self, side: Side, hits: u8) -> Damage {
        let (fighter, effects) = (&self.matchup.fighters[side], self.effects(side));
        let last = if self.matchup.bombardment { Notch::Retreat } else { Notch::Eliminated };
        let mut walk = fighter.suffer(hits, last, &self.figures[side], effects.hits_ignored(hits));
        let swap = walk.fate.result().and_then(|result| Some((result, effects.instead_of(result, hits)?)));
        if let Some((_, result)) = swap {
            walk.fate = Fate::of(result);
            walk.tally.holding = fighter.tally.holding || walk.fate == Fate::Holds;
        }
        walk.cover_known_to = self.matchup.cover_known_to;
        let end = match walk.fate {
            Fate::Unharmed | Fate::Spent | Fate::Holds => UnitEnd::Stays,
            Fate::Retreats if self.cornered[side] => UnitEnd::Cornered,
            Fate::Retreats => UnitEnd::Retreats,
            Fate::Eliminated => UnitEnd::Destroyed,
        };
        Damage {
            walk,
            end,
            swapped: swap.map(|(from, _)| from),
            fells_a_leader: self.leaders[side] > 0 && effects.fells_a_leader(hits),
        }
    }

    /// Both sides take their damage at once. Guns count as holding the spot if they drive their target off it.
    /// A fight that goes on still has this round's clauses, until the table is read again.
    pub fn step(&self, damage: [&Damage; 2]) -> Next<Self> {
        let (stays, eliminated) = (damage.map(|it| it.end == UnitEnd::Stays), damage.map(|it| it.end.is_eliminated()));
        match stays {
            [_, target] if self.matchup.bombardment => Next::Over(Odds::certain([!target, target], eliminated)),
            [true, true] => {
                let fighters = Side::BOTH.map(|side| self.matchup.fighters[side].after(&damage[side].walk));
                let leaders = Side::BOTH.map(|side| self.leaders[side] - u8::from(damage[side].fells_a_leader));
                Next::Again(Self { matchup: Matchup { fighters, ..self.matchup }, leaders, ..self.clone() })
            }
            _ => Next::Over(Odds::certain(stays, eliminated)),
        }
    }

    /// The chance of each fate that the next round can deal to one side.
    pub fn next_round(&self, side: Side) -> BTreeMap<Fate, f64> {
        let mut chances = BTreeMap::new();
        for (Damage { walk, end, .. }, chance) in self.every_damage(side) {
            *chances.entry(if end.is_eliminated() { Fate::Eliminated } else { walk.fate }).or_default() += chance;
        }
        chances
    }

    /// Only clauses can bring this about.
    pub fn is_a_stalemate(&self) -> bool {
        self.effects.is_some() && self.outcomes(|_, _, _| ()) > STALEMATE
    }

    /// `read_again` is given the fight after a round, and returns it with the clauses that would then hold.
    pub fn odds(&self, read_again: &mut impl FnMut(Self) -> Self) -> Odds {
        self.odds_then(read_again, &mut |end, _| end)
    }

    /// `then` is given each way that the fight can end, and the two as it leaves them. It returns the odds from there on.
    pub fn odds_then(&self, read_again: &mut impl FnMut(Self) -> Self, then: &mut Sequel) -> Odds {
        if self.matchup.is_an_overrun() {
            return then(Odds::certain([true, false], [false, true]), self.matchup.fighters);
        }
        self.fought_out(read_again, then, &mut BTreeMap::new())
    }

    fn fought_out(
        &self,
        read_again: &mut impl FnMut(Self) -> Self,
        then: &mut Sequel,
        known: &mut BTreeMap<RoundKey, Odds>,
    ) -> Odds {
        let mut decisive = Odds::default();
        let unchanged = self.outcomes(|next, damage, chance| match next {
            Next::Over(end) => decisive
                .add(then(end, Side::BOTH.map(|side| self.matchup.fighters[side].after(&damage[side].walk))), chance),
            Next::Again(next) => {
                let odds = known
                    .get(&next.key())
                    .copied()
                    .unwrap_or_else(|| read_again(next).fought_out(read_again, then, known));
                decisive.add(odds, chance);
            }
        });
        // A round that changes nothing is simply fought again.
        let mut odds = Odds::default();
        if unchanged > STALEMATE {
            odds = Odds::of_a_stalemate()
        } else {
            odds.add(decisive, 1.0 / (1.0 - unchanged))
        }
        known.insert(self.key(), odds);
        odds
    }

    /// Hands over each way that the round can change the fight, and returns the chance that it changes nothing.
    fn outcomes(&self, mut each: impl FnMut(Next<Self>, [&Damage; 2], f64)) -> f64 {
        let ([on_attacker, on_defender], key) = (Side::BOTH.map(|side| self.every_damage(side)), self.key());
        let mut unchanged = 0.0;
        for (first, first_chance) in &on_attacker {
            for (second, second_chance) in &on_defender {
                match self.step([first, second]) {
                    Next::Again(next) if next.key() == key => unchanged += first_chance * second_chance,
                    next => each(next, [first, second], first_chance * second_chance),
                }
            }
        }
        unchanged
    }

    /// Without clauses, a first round is like any other.
    fn key(&self) -> RoundKey {
        Side::BOTH.map(|side| {
            let fighter = &self.matchup.fighters[side];
            let tally = Tally { has_fought: fighter.tally.has_fought && self.effects.is_some(), ..fighter.tally };
            (fighter.spent, fighter.pressed_on, tally, self.leaders[side])
        })
    }

    /// The damage from each number of hits that `side` may suffer, and its chance.
    fn every_damage(&self, side: Side) -> Vec<(Damage, f64)> {
        (0..=u8::MAX).zip(self.scores(side.other())).map(|(hits, chance)| (self.damage(side, hits), chance)).collect()
    }

    /// The chance that a side scores no hits, one hit, and so on.
    fn scores(&self, side: Side) -> Vec<f64> {
        let (faces, dice, effects) = (f64::from(Die::D6.faces), self.dice(side), self.effects(side));
        let hit = (faces + 1.0 - f64::from(self.hits_on(side))) / faces;
        if effects.0.is_empty() {
            return binomial(dice, hit);
        }
        let most = effects.most_hits().map_or(dice, |most| most.min(dice));
        let mut chances = vec![0.0; usize::from(most) + 1];
        for (first, first_chance) in (0..=dice).zip(binomial(dice, hit)) {
            for (more, chance) in (0..=dice).zip(binomial(effects.rerolls().min(dice - first), hit)) {
                chances[usize::from(most.min(first + more))] += first_chance * chance;
            }
        }
        chances
    }
}

/// The chance of each number of hits from so many dice.
fn binomial(dice: u8, hit: f64) -> Vec<f64> {
    (0..dice).fold(vec![1.0], |chances, _| {
        let missed = chances.iter().map(|chance| chance * (1.0 - hit)).chain([0.0]);
        let landed = [0.0].into_iter().chain(chances.iter().map(|chance| chance * hit));
        missed.zip(landed).map(|(missed, landed)| missed + landed).collect()
    })
}
