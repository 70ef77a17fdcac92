//! The maneuver table.

use serde::{Deserialize, Serialize};

use crate::engine::rules::{
    Inches,
    patch::{figures, plain_figures},
};

plain_figures!(Vec<Maneuver> as -40.0..=40.0);

figures! {
    ManeuverFigures / ManeuverFiguresPatch {
        /// How near a leader must be to help, in inches.
        leader_range: Inches,
        /// Added for a leader within that range.
        leader_near: i8,
        /// Added for a leader who is with the brigade.
        leader_attached: i8,
        /// The rating from which a leader is exceptional.
        exceptional_rating: u8,
        /// Added for an exceptional leader.
        exceptional: i8,
        /// Added for a brigade in column.
        column: i8,
        /// Each row holds from its roll up to the next row's.
        in_good_order: Vec<Maneuver>,
        /// The same table, for a disordered brigade.
        disordered: Vec<Maneuver>,
    }
}

/// A row of the table. The default holds its ground, in good order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Maneuver {
    pub from: i8,
    pub allowance: Allowance,
    pub withdraws: Option<Withdrawal>,
    /// How it is left.
    pub disordered: bool,
    pub loses: u8,
    pub quits: bool,
}

/// How much of a move a brigade has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Allowance {
    Nothing,
    Half,
    #[default]
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Withdrawal {
    /// To just beyond the enemy's musketry range, if it is within it.
    OutOfRange,
    FullMove,
}

impl Default for Maneuver {
    fn default() -> Self {
        Self { from: 0, allowance: Allowance::Nothing, withdraws: None, disordered: false, loses: 0, quits: false }
    }
}

impl Allowance {
    pub fn share(self) -> f64 {
        match self {
            Self::Nothing => 0.0,
            Self::Half => 0.5,
            Self::Full => 1.0,
        }
    }
}

impl ManeuverFigures {
    pub fn result(&self, total: i32, disordered: bool) -> Maneuver {
        let rows = if disordered { &self.disordered } else { &self.in_good_order };
        rows.iter().rfind(|row| i32::from(row.from) <= total).or(rows.first()).copied().unwrap_or_default()
    }
}
