//! A melee's modifiers, its table and its exact odds.

use serde::{Deserialize, Serialize};

use super::{Brigades, Factor, Reason};
use crate::engine::rules::{
    Die, Inches, Odds, Quality, Shelter, Side, State,
    patch::{figures, plain_figures},
};

plain_figures!(Vec<f64> as 0.0..=100.0, Vec<Defeat> as 0.0..=100.0);

figures! {
    MeleeFigures / MeleeFiguresPatch {
        /// Added for an attached leader.
        leader: i8,
        /// Added for a double line.
        double_line: i8,
        /// Added for charging cavalry.
        mounted_charge: i8,
        /// Added for an attacker that has broken through.
        breakthrough: i8,
        /// Added for an attacker of a ferocious army.
        ferocious: i8,
        /// Each ratio of stands that the enemy reaches counts as being outnumbered once more.
        odds: Vec<f64>,
        /// Added for each of those ratios.
        outnumbered: i8,
        /// Added for being disordered.
        disordered: i8,
        /// Added for being low on ammunition.
        low_on_ammunition: i8,
        /// Added for each stand lost in this half-turn.
        stand_lost: i8,
        /// Added for a defender attacked in flank or rear, or in column, or limbered.
        exposed: i8,
        /// The stands that each side loses in a tie.
        tie_loses: u8,
        /// What the loser suffers, from each margin up. A smaller margin is a tie. With no retreat it goes a full move.
        table: Vec<Defeat>,
        /// How far an attacker falls back from a fortified unit that it has beaten.
        repulse: Inches,
    }
}

/// A row of the melee table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Defeat {
    pub from: u8,
    pub loses: u8,
    /// None for a full move.
    pub retreat: Option<Inches>,
    pub breakthrough: bool,
}

/// All that the dice need to know of a unit.
#[derive(Clone, Debug, PartialEq)]
pub struct Combatant {
    pub stands: u8,
    pub mustered: u8,
    pub quality: Quality,
    /// For a battery, how many more losses wreck it.
    pub battery: Option<u8>,
    pub disordered: bool,
    pub double_line: bool,
    /// The modifiers that a tie does not change.
    pub steady: Vec<Factor>,
    /// For an attacker, what the defender gains or loses against it.
    pub faces: Vec<Factor>,
    /// For an attacker, what the defender's fortification does against it.
    pub meets: Option<Shelter>,
}

/// Both the odds and the dice start from this.
#[derive(Clone, Debug, PartialEq)]
pub struct Melee {
    pub attackers: Vec<Combatant>,
    pub defender: Combatant,
    /// The stands that the fortification has saved in this melee so far.
    pub saved: u8,
}

/// What one pair of dice comes to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bout {
    /// None in a tie.
    pub loser: Option<(Side, Defeat)>,
    /// For the leading attacker, and for the defender.
    pub losses: [u8; 2],
    pub saved: u8,
}

impl MeleeFigures {
    /// `margin` is the attacker's total less the defender's. One that reaches no row of the table is a tie.
    pub fn loser(&self, margin: i32) -> Option<(Side, Defeat)> {
        let defeat = self.table.iter().rfind(|row| i32::from(row.from) <= margin.abs()).filter(|_| margin != 0)?;
        Some((if margin > 0 { Side::Defender } else { Side::Attacker }, *defeat))
    }

    /// By how much that side has won or, if below 0, lost. It is 0 in a tie.
    pub fn lead_of(&self, side: Side, totals: [i32; 2]) -> i32 {
        let margin = totals[side] - totals[side.other()];
        self.loser(margin).map_or(0, |_| margin)
    }
}

impl Combatant {
    /// How many more losses end it.
    fn strength(&self) -> u8 {
        self.battery.unwrap_or(self.stands)
    }

    fn lose(&mut self, losses: u8) {
        let left = self.battery.as_mut().unwrap_or(&mut self.stands);
        *left = left.saturating_sub(losses);
        self.disordered = self.battery.is_none();
    }
}

impl Melee {
    /// The largest attacker, whose modifiers are used and who takes the losses. The first wins a tie.
    pub fn lead(&self) -> usize {
        (0..self.attackers.len()).rev().max_by_key(|&index| self.attackers[index].stands).unwrap_or(0)
    }

    pub fn shelter(&self) -> Option<Shelter> {
        self.attackers[self.lead()].meets
    }

    pub fn factors(&self, side: Side, rules: &Brigades) -> Vec<Factor> {
        let (figures, lead) = (&rules.melee, &self.attackers[self.lead()]);
        let own = [lead, &self.defender][side];
        let stands = [self.attackers.iter().map(|unit| f64::from(unit.stands)).sum(), f64::from(self.defender.stands)];
        let worse = figures.odds.iter().filter(|&ratio| stands[side.other()] >= stands[side] * ratio).count() as i8;
        let vigour = rules
            .vigour(rules.state(own.quality, own.stands, own.mustered))
            .into_iter()
            .filter(|_| own.battery.is_none());
        let mut factors = Factor::list(vigour.chain([
            (own.double_line && own.stands > 1, Reason::DoubleLine, figures.double_line),
            (true, Reason::Outnumbered, figures.outnumbered.saturating_mul(worse)),
            (own.disordered, Reason::Disordered, figures.disordered),
        ]));
        factors.extend(own.steady.iter().chain(lead.faces.iter().filter(|_| side == Side::Defender)));
        factors
    }

    /// `margin` is the attacker's total less the defender's.
    pub fn bout(&self, margin: i32, rules: &Brigades) -> Bout {
        let loser = rules.melee.loser(margin);
        let mut losses = Side::BOTH.map(|side| match loser {
            None => rules.melee.tie_loses.max(1),
            Some((beaten, defeat)) => defeat.loses * u8::from(beaten == side),
        });
        let Combatant { quality, stands, mustered, battery, .. } = self.defender;
        let is_spent = battery.is_none() && rules.state(quality, stands, mustered) == State::Spent;
        let mut saved = self.shelter().map_or(0, |it| it.left_after(self.saved, is_spent)).min(losses[Side::Defender]);
        losses[Side::Defender] -= saved;
        // A battery is wrecked if it loses.
        if let (Some((Side::Defender, _)), Some(left)) = (loser, self.defender.battery) {
            (losses[Side::Defender], saved) = (left, 0);
        }
        Bout { loser, losses, saved }
    }

    pub fn odds(&self, rules: &Brigades) -> Odds {
        let faces = i32::from(Die::D10.faces);
        let [attacker, defender] = Side::BOTH.map(|side| Factor::total(0, &self.factors(side, rules)));
        // Every tie leads to the same place, and following each afresh would take exponential time.
        let (mut odds, mut after_a_tie) = (Odds::default(), None);
        for difference in 1 - faces..faces {
            let chance = f64::from(faces - difference.abs()) / f64::from(faces * faces);
            let bout = self.bout(difference + attacker - defender, rules);
            let after = || self.after(bout, rules);
            odds.add(if bout.loser.is_some() { after() } else { *after_a_tie.get_or_insert_with(after) }, chance);
        }
        odds
    }

    fn after(&self, bout: Bout, rules: &Brigades) -> Odds {
        let mut next = Self { saved: self.saved.saturating_add(bout.saved), ..self.clone() };
        next.attackers
            .iter_mut()
            .enumerate()
            .for_each(|(index, unit)| unit.lose(bout.losses[0] * u8::from(index == self.lead())));
        next.attackers.retain(|unit| unit.strength() > 0);
        next.defender.lose(bout.losses[Side::Defender]);
        let eliminated = [next.attackers.is_empty(), next.defender.strength() == 0];
        let stays_put = self.shelter().is_some_and(|shelter| shelter.ignores_retreat) && !eliminated[Side::Defender];
        match bout.loser {
            None if eliminated == [false; 2] => next.odds(rules),
            None => Odds::certain(eliminated.map(|gone| !gone), eliminated),
            Some((Side::Defender, _)) if !stays_put => Odds::certain([true, false], eliminated),
            Some(_) => Odds::certain([false, true], eliminated),
        }
    }
}
