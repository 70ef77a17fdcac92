//! What a pair of dice does in a melee. The umpire takes this step with the dice that fell, and the odds with every throw.

use super::{Brigades, Defeat};
use crate::engine::rules::{
    Inches, Modifier, Next, Odds, Quality, Shelter, Side, State, UnitEnd,
    clause::{CombatResult, Effects},
};

/// All that bears on the next pair of dice.
#[derive(Clone, Debug, PartialEq)]
pub struct Melee<'r> {
    pub figures: &'r Brigades,
    /// Each with what the defender's position is against it. There is at least one.
    pub attackers: Vec<(Combatant<'r>, DefenderPosition)>,
    pub defender: Combatant<'r>,
    /// The stands that the fortification has saved in this melee so far.
    pub saved: u8,
    /// Counted from 1.
    pub round: u16,
    /// Whether the rules have any clause for a fight.
    pub has_clauses: bool,
}

/// All that the dice need to know of a unit.
#[derive(Clone, Debug, PartialEq)]
pub struct Combatant<'r> {
    /// As they are for this unit, which a clause may have changed.
    pub figures: &'r Brigades,
    /// Only a side's roller has any.
    pub effects: Effects<'r>,
    /// The lost stands that clauses have had it ignore in this melee.
    pub excused: u8,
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
    /// How many leaders are with it.
    pub leaders: u8,
    pub low_on_ammunition: bool,
    /// Stands lost in this half-turn, outside melees.
    pub lost_lately: u8,
    pub full_move: Inches,
    /// The defeats after which it would have no room to retreat, by their least margins.
    pub cornered_by: Vec<u8>,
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
    /// The stands that the dice called for, before anything saved them.
    pub due: u8,
    /// A clause has kept its enemy from doing more.
    pub is_capped: bool,
    pub excused: u8,
    pub result: Option<CombatResult>,
    /// The result that a clause has swapped for another.
    pub swapped: Option<CombatResult>,
    pub fells_a_leader: bool,
}

impl Combatant<'_> {
    /// How many more losses end it.
    pub(super) fn strength(&self) -> u8 {
        self.battery.unwrap_or(self.stands)
    }

    fn after(&self, harm: &Harm) -> Self {
        let (excused, leaders) =
            (self.excused.saturating_add(harm.excused), self.leaders - u8::from(harm.fells_a_leader));
        let unit = Self { excused, leaders, ..self.clone() };
        match self.battery {
            Some(left) => Self { battery: Some(left - harm.loses), ..unit },
            None => Self { stands: self.stands - harm.loses, disordered: self.disordered || harm.is_beaten, ..unit },
        }
    }
}

impl Harm {
    fn none(unit: usize, side: Side, is_beaten: bool) -> Self {
        let (end, distance, (result, swapped)) = (UnitEnd::Stays, Inches::ZERO, Default::default());
        Self {
            unit,
            side,
            is_beaten,
            loses: 0,
            end,
            distance,
            due: 0,
            is_capped: false,
            excused: 0,
            result,
            swapped,
            fells_a_leader: false,
        }
    }
}

impl<'r> Melee<'r> {
    /// The place of the largest attacker, who rolls and takes the losses. Of equals, it is the first.
    pub fn lead(&self) -> usize {
        (0..self.attackers.len()).rev().max_by_key(|&index| self.attackers[index].0.stands).unwrap_or(0)
    }

    pub fn roller(&self, side: Side) -> &Combatant<'r> {
        [&self.attackers[self.lead()].0, &self.defender][side]
    }

    pub fn position(&self) -> &DefenderPosition {
        &self.attackers[self.lead()].1
    }

    /// None for a battery, which is never fresh or spent.
    pub(super) fn state_of(&self, side: Side) -> Option<State> {
        let unit = self.roller(side);
        unit.battery.is_none().then(|| unit.figures.state(unit.quality, unit.stands, unit.mustered))
    }

    pub(super) fn times_outnumbered(&self, side: Side) -> u8 {
        let stands =
            [self.attackers.iter().map(|(unit, _)| f64::from(unit.stands)).sum(), f64::from(self.defender.stands)];
        self.roller(side)
            .figures
            .melee
            .odds
            .iter()
            .filter(|&ratio| stands[side.other()] >= stands[side] * ratio)
            .count() as u8
    }

    pub fn modifiers(&self, side: Side) -> Vec<Modifier> {
        let (unit, ground) = (self.roller(side), self.position().modifiers.iter().filter(|_| side == Side::Defender));
        let own = unit.figures.melee_modifiers().into_iter().filter_map(|rule| rule.applied(self, side));
        own.chain(ground.cloned()).chain(unit.effects.modifiers()).collect()
    }

    /// Who has lost by that margin, and how badly, by the loser's own table. None for a tie.
    pub fn loser(&self, margin: i32) -> Option<(Side, Defeat)> {
        self.roller(if margin > 0 { Side::Defender } else { Side::Attacker }).figures.melee.loser(margin)
    }

    /// The stands that the defender's fortification can still save.
    pub fn saves(&self) -> u8 {
        let is_spent = self.state_of(Side::Defender) == Some(State::Spent);
        self.position().shelter.map_or(0, |shelter| shelter.left_after(self.saved, is_spent))
    }

    /// `margin` is the attacker's total less the defender's.
    pub fn step(&self, margin: i32) -> Bout<'r> {
        let loser = self.loser(margin);
        let [(attacker, _), (defender, saved)] = Side::BOTH.map(|side| self.harm_to_roller(side, loser));
        let defender_is_beaten = loser.is_some_and(|(side, _)| side == Side::Defender);
        let repulses = defender_is_beaten && defender.result == Some(CombatResult::Holds);
        let harm = |rollers: &Harm, unit: &Combatant| {
            let is_the_roller = unit.unit == rollers.unit;
            let own = if is_the_roller { *rollers } else { Harm::none(unit.unit, rollers.side, rollers.is_beaten) };
            // Attackers go back together, or stay together.
            let goes = rollers.result == Some(CombatResult::Retreat)
                || rollers.result == Some(CombatResult::Eliminated) && loser.is_some();
            let defeat = loser
                .map(|(_, defeat)| defeat)
                .unwrap_or(Defeat { retreat: Some(self.figures.melee.repulse), ..Defeat::TIE });
            let (end, distance) = match own.result {
                Some(CombatResult::Eliminated) => (UnitEnd::Destroyed, Inches::ZERO),
                _ if repulses && own.side == Side::Attacker => (UnitEnd::Retreats, self.figures.melee.repulse),
                _ if goes => {
                    let end =
                        if unit.cornered_by.contains(&defeat.from) { UnitEnd::Cornered } else { UnitEnd::Retreats };
                    (end, defeat.retreat.unwrap_or(unit.full_move))
                }
                _ => (UnitEnd::Stays, Inches::ZERO),
            };
            Harm { end, distance, ..own }
        };
        let attackers = self.attackers.iter().map(|(unit, _)| harm(&attacker, unit));
        let harms: Vec<_> = attackers.chain([harm(&defender, &self.defender)]).collect();
        let is_crushing = defender_is_beaten && !repulses && loser.is_some_and(|(_, defeat)| defeat.breakthrough);
        Bout {
            next: self.next(&harms, saved),
            harms,
            saved,
            breaks_through: is_crushing && !self.roller(Side::Attacker).broke_through,
        }
    }

    /// What a side's roller loses and what becomes of it, and the stands that its fortification saves.
    fn harm_to_roller(&self, side: Side, loser: Option<(Side, Defeat)>) -> (Harm, u8) {
        let (unit, defends) = (self.roller(side), side == Side::Defender);
        let called_for = match loser {
            // A tie that cost nothing could be rolled for ever.
            None => self.figures.melee.tie_loses.max(1),
            Some((beaten, defeat)) if beaten == side => defeat.loses,
            Some(_) => return (Harm::none(unit.unit, side, false), 0),
        };
        let due = self.roller(side.other()).effects.most_hits().map_or(called_for, |most| most.min(called_for));
        // A battery that is beaten is wrecked, whatever shelters it.
        let is_overrun = defends && loser.is_some() && unit.battery.is_some();
        let saved = if defends && !is_overrun { self.saves().min(due) } else { 0 };
        let excused =
            if is_overrun { 0 } else { unit.effects.hits_ignored(due).saturating_sub(unit.excused).min(due - saved) };
        let loses = if is_overrun { unit.strength() } else { due - saved - excused };
        let stands_firm = defends && self.position().shelter.is_some_and(|shelter| shelter.ignores_retreat);
        let result = match loser {
            _ if loses >= unit.strength() => Some(CombatResult::Eliminated),
            Some(_) => Some(if stands_firm { CombatResult::Holds } else { CombatResult::Retreat }),
            None => None,
        };
        let instead =
            result.and_then(|result| unit.effects.instead_of(result, due)).filter(|&it| it != CombatResult::Spent);
        let is_destroyed = instead.or(result) == Some(CombatResult::Eliminated);
        let harm = Harm {
            loses: if is_destroyed { unit.strength() } else { loses.min(unit.strength() - 1) },
            due,
            is_capped: due < called_for,
            excused,
            result: instead.or(result),
            swapped: instead.and(result),
            fells_a_leader: unit.leaders > 0 && unit.effects.fells_a_leader(due),
            ..Harm::none(unit.unit, side, true)
        };
        (harm, saved)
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
            attackers: left.map(|((unit, position), harm)| (unit.after(harm), position.clone())).collect(),
            defender: self.defender.after(&harms[self.attackers.len()]),
            saved: self.saved.saturating_add(saved),
            round: self.round.saturating_add(1),
            has_clauses: self.has_clauses,
        })
    }
}
