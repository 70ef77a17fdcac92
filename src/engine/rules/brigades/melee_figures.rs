//! The figures of a melee, and when each modifier applies.

use serde::{Deserialize, Serialize};

use super::{Brigades, Melee};
use crate::engine::rules::{
    Inches, ModifierRule, ModifierSource, Side, State,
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

impl Defeat {
    /// It stands for a tie, which no row of the table can.
    pub const TIE: Self = Self { from: u8::MAX, loses: 0, retreat: None, breakthrough: false };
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

impl Brigades {
    /// Every modifier of a melee but those for the defender's ground.
    pub fn melee_modifiers<'r>(&self) -> Vec<ModifierRule<Melee<'r>>> {
        use ModifierSource::*;
        let figures = &self.melee;
        vec![
            ModifierRule::new(Fresh, self.fresh, |melee, side| (melee.state_of(side) == Some(State::Fresh)).into()),
            ModifierRule::new(Spent, self.spent, |melee, side| (melee.state_of(side) == Some(State::Spent)).into()),
            ModifierRule::new(DoubleLine, figures.double_line, |melee, side| {
                (melee.roller(side).double_line && melee.roller(side).stands > 1).into()
            }),
            ModifierRule::new(Outnumbered, figures.outnumbered, Melee::times_outnumbered),
            ModifierRule::new(Disordered, figures.disordered, |melee, side| melee.roller(side).disordered.into()),
            ModifierRule::new(MountedCharge, figures.mounted_charge, |melee, side| {
                (side == Side::Attacker && melee.roller(side).mounted).into()
            }),
            ModifierRule::new(Breakthrough, figures.breakthrough, |melee, side| {
                (side == Side::Attacker && melee.roller(side).broke_through).into()
            }),
            ModifierRule::new(Ferocious, figures.ferocious, |melee, side| {
                (side == Side::Attacker && melee.roller(side).ferocious).into()
            }),
            ModifierRule::new(LeaderAttached, figures.leader, |melee, side| (melee.roller(side).leaders > 0).into()),
            ModifierRule::new(LowOnAmmunition, figures.low_on_ammunition, |melee, side| {
                melee.roller(side).low_on_ammunition.into()
            }),
            ModifierRule::new(StandsLost, figures.stand_lost, |melee, side| melee.roller(side).lost_lately),
            ModifierRule::new(Exposed, figures.exposed, |melee, side| {
                (side == Side::Defender && melee.position().exposed).into()
            }),
        ]
    }
}
