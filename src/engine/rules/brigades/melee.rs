//! What a pair of dice does in a melee. The umpire takes this step with the dice that fell, and the odds with every throw.

use super::{Brigades, Defeat};
use crate::engine::rules::{Die, Inches, Modifier, Next, Odds, Quality, Shelter, Side, State, UnitEnd};

/// All that bears on the next pair of dice.
#[derive(Clone, Debug, PartialEq)]
pub struct Melee<'r> {
    pub figures: &'r Brigades,
    /// Each with what the defender's position is against it. There is at least one.
    pub attackers: Vec<(Combatant, DefenderPosition)>,
    pub defender: Combatant,
    /// The stands that the fortification has saved in this melee so far.
    pub saved: u8,
    /// Counted from 1.
    pub round: u16,
}

/// All that the dice need to know of a unit.
#[derive(Clone, Debug, PartialEq)]
pub struct Combatant {
    /// Which piece it is.
    pub unit: usize,
    pub stands: u8,
    pub mustered: u8,
    pub quality: Quality,
    /// For a battery, how many more losses wreck it.
    pub battery: Option<u8>,
    pub disordered: bool,
    pub double_line: bool,
    pub mounted: bool,
    pub broke_through: bool,
    pub ferocious: bool,
    pub has_leader: bool,
    pub low_on_ammunition: bool,
    /// Stands lost in this half-turn, outside melees.
    pub lost_lately: u8,
    pub full_move: Inches,
    /// The defeats after which it would have no room to retreat.
    pub cornered_by: Vec<Defeat>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DefenderPosition {
    /// For its ground, its works and any water between.
    pub modifiers: Vec<Modifier>,
    /// It is flanked, in column or limbered.
    pub exposed: bool,
    pub shelter: Option<Shelter>,
}

/// What one pair of dice comes to.
#[derive(Clone, Debug, PartialEq)]
pub struct Bout<'r> {
    /// One for each unit, the defender last.
    pub harms: Vec<Harm>,
    /// The stands that the defender's fortification saves.
    pub saved: u8,
    pub breaks_through: bool,
    pub next: Next<Melee<'r>>,
}

/// What one pair of dice does to one unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Harm {
    pub unit: usize,
    pub side: Side,
    /// Its side has lost or tied, which disorders it.
    pub is_beaten: bool,
    pub loses: u8,
    pub end: UnitEnd,
    /// How far it must go, if it retreats.
    pub distance: Inches,
}

impl Combatant {
    /// How many more losses end it.
    fn strength(&self) -> u8 {
        self.battery.unwrap_or(self.stands)
    }

    fn after_a_tie(&self, harm: &Harm) -> Self {
        match self.battery {
            Some(left) => Self { battery: Some(left - harm.loses), ..self.clone() },
            None => Self { stands: self.stands - harm.loses, disordered: true, ..self.clone() },
        }
    }
}

impl<'r> Melee<'r> {
    /// The place of the largest attacker, who rolls and takes the losses. Of equals, it is the first.
    pub fn lead(&self) -> usize {
        (0..self.attackers.len()).rev().max_by_key(|&index| self.attackers[index].0.stands).unwrap_or(0)
    }

    pub fn roller(&self, side: Side) -> &Combatant {
        [&self.attackers[self.lead()].0, &self.defender][side]
    }

    pub fn position(&self) -> &DefenderPosition {
        &self.attackers[self.lead()].1
    }

    /// None for a battery, which is never fresh or spent.
    pub(super) fn state_of(&self, side: Side) -> Option<State> {
        let unit = self.roller(side);
        unit.battery.is_none().then(|| self.figures.state(unit.quality, unit.stands, unit.mustered))
    }

    pub(super) fn times_outnumbered(&self, side: Side) -> u8 {
        let stands =
            [self.attackers.iter().map(|(unit, _)| f64::from(unit.stands)).sum(), f64::from(self.defender.stands)];
        self.figures.melee.odds.iter().filter(|&ratio| stands[side.other()] >= stands[side] * ratio).count() as u8
    }

    pub fn modifiers(&self, side: Side) -> Vec<Modifier> {
        let ground = self.position().modifiers.iter().copied().filter(|_| side == Side::Defender);
        self.figures.melee_modifiers().iter().filter_map(|rule| rule.applied(self, side)).chain(ground).collect()
    }

    /// The stands that the defender's fortification can still save.
    pub fn saves(&self) -> u8 {
        let is_spent = self.state_of(Side::Defender) == Some(State::Spent);
        self.position().shelter.map_or(0, |shelter| shelter.left_after(self.saved, is_spent))
    }

    /// `margin` is the attacker's total less the defender's.
    pub fn step(&self, margin: i32) -> Bout<'r> {
        let loser = self.figures.melee.loser(margin);
        let (losses, saved) = self.losses(loser);
        let defender_is_beaten = loser.is_some_and(|(side, _)| side == Side::Defender);
        let repulses = defender_is_beaten
            && losses[Side::Defender] < self.defender.strength()
            && self.position().shelter.is_some_and(|shelter| shelter.ignores_retreat);
        let harm = |side: Side, unit: &Combatant| {
            let loses = if unit.unit == self.roller(side).unit { losses[side].min(unit.strength()) } else { 0 };
            let (end, distance) = match loser {
                _ if loses == unit.strength() => (UnitEnd::Destroyed, Inches::ZERO),
                Some(_) if repulses && side == Side::Attacker => (UnitEnd::Retreats, self.figures.melee.repulse),
                Some((beaten, defeat)) if beaten == side && !repulses => {
                    let end = if unit.cornered_by.contains(&defeat) { UnitEnd::Cornered } else { UnitEnd::Retreats };
                    (end, defeat.retreat.unwrap_or(unit.full_move))
                }
                _ => (UnitEnd::Stays, Inches::ZERO),
            };
            Harm {
                unit: unit.unit,
                side,
                is_beaten: loser.is_none_or(|(beaten, _)| beaten == side),
                loses,
                end,
                distance,
            }
        };
        let attackers = self.attackers.iter().map(|(unit, _)| harm(Side::Attacker, unit));
        let harms: Vec<_> = attackers.chain([harm(Side::Defender, &self.defender)]).collect();
        let is_crushing = defender_is_beaten && !repulses && loser.is_some_and(|(_, defeat)| defeat.breakthrough);
        Bout {
            next: self.next(&harms, saved),
            harms,
            saved,
            breaks_through: is_crushing && !self.roller(Side::Attacker).broke_through,
        }
    }

    /// The stands that each side's roller loses, and those that the fortification saves.
    fn losses(&self, loser: Option<(Side, Defeat)>) -> ([u8; 2], u8) {
        let [attacker, defender] = Side::BOTH.map(|side| match loser {
            // A tie that cost nothing could be rolled for ever.
            None => self.figures.melee.tie_loses.max(1),
            Some((beaten, defeat)) => defeat.loses * u8::from(beaten == side),
        });
        match (loser, self.defender.battery) {
            // A battery that is beaten is wrecked, whatever shelters it.
            (Some((Side::Defender, _)), Some(left)) => ([attacker, left], 0),
            _ => {
                let saved = self.saves().min(defender);
                ([attacker, defender - saved], saved)
            }
        }
    }

    fn next(&self, harms: &[Harm], saved: u8) -> Next<Self> {
        let of = |side: Side| harms.iter().filter(move |harm| harm.side == side);
        let holds = Side::BOTH.map(|side| of(side).any(|harm| harm.end == UnitEnd::Stays));
        if holds != [true; 2] {
            return Next::Over(Odds::certain(
                holds,
                Side::BOTH.map(|side| of(side).all(|harm| harm.end.is_eliminated())),
            ));
        }
        let left = self.attackers.iter().zip(harms).filter(|(_, harm)| harm.end == UnitEnd::Stays);
        Next::Again(Self {
            figures: self.figures,
            attackers: left.map(|((unit, position), harm)| (unit.after_a_tie(harm), position.clone())).collect(),
            defender: self.defender.after_a_tie(&harms[self.attackers.len()]),
            saved: self.saved.saturating_add(saved),
            round: self.round.saturating_add(1),
        })
    }

    /// A tie shrinks the bases, which can change their ground, their leaders and their room. `after_a_tie` is given
    /// each tie's harms and the melee that follows, and returns that melee as the table would then have it.
    pub fn odds(&self, mut after_a_tie: impl FnMut(&[Harm], Self) -> Self) -> Odds {
        let (mut odds, mut next) = (Odds::default(), Some((self.clone(), 1.0)));
        while let Some((melee, weight)) = next.take() {
            for (margin, chance) in melee.margins() {
                let bout = melee.step(margin);
                match bout.next {
                    Next::Over(end) => odds.add(end, weight * chance),
                    Next::Again(again) => next = Some((after_a_tie(&bout.harms, again), weight * chance)),
                }
            }
        }
        odds
    }

    /// One margin for each result that the dice can give, with the chance of that result.
    fn margins(&self) -> Vec<(i32, f64)> {
        let (faces, table) = (i32::from(Die::D10.faces), &self.figures.melee);
        let [attacker, defender] = Side::BOTH.map(|side| Modifier::total(0, &self.modifiers(side)));
        let mut margins: Vec<(i32, f64)> = Vec::new();
        for difference in 1 - faces..faces {
            let (margin, chance) =
                (difference + attacker - defender, f64::from(faces - difference.abs()) / f64::from(faces * faces));
            match margins.last_mut().filter(|(last, _)| table.loser(*last) == table.loser(margin)) {
                Some((_, total)) => *total += chance,
                None => margins.push((margin, chance)),
            }
        }
        margins
    }
}
