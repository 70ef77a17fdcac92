//! How a fight ends, under either rule set.

use super::Side;

/// For a fight that is fought out, with no support and no breaking off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Odds {
    /// The chance that this side alone is left on the spot.
    pub holds: [f64; 2],
    pub neither: f64,
    pub eliminated: [f64; 2],
    /// In Brigades, the stands that each side loses on average.
    pub stands_lost: [f64; 2],
    /// The chance that each side ends in disorder, or worse. In an estimate for Blocks, that it ends spent, or worse.
    pub disordered: [f64; 2],
}

/// Where one roll leaves a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitEnd {
    Stays,
    Retreats,
    /// It must retreat and has no room to, so it is eliminated.
    Cornered,
    Destroyed,
}

/// What follows one roll of a fight.
#[derive(Clone, Debug, PartialEq)]
pub enum Next<Fight> {
    Again(Fight),
    /// Each chance is 0 or 1.
    Over(Odds),
}

/// A fight that is likelier than this to be just the same after another roll is a stalemate, and the attacker gives up.
pub(super) const STALEMATE: f64 = 0.999;

impl UnitEnd {
    pub fn is_eliminated(self) -> bool {
        matches!(self, Self::Cornered | Self::Destroyed)
    }
}

impl Odds {
    pub(super) fn of_a_stalemate() -> Self {
        Self::certain([false, true], [false; 2])
    }

    pub fn certain(holds: [bool; 2], eliminated: [bool; 2]) -> Self {
        Self {
            holds: holds.map(f64::from),
            neither: f64::from(holds == [false; 2]),
            eliminated: eliminated.map(f64::from),
            ..Self::default()
        }
    }

    pub fn add(&mut self, other: Self, weight: f64) {
        self.neither += other.neither * weight;
        for side in Side::BOTH {
            self.holds[side] += other.holds[side] * weight;
            self.eliminated[side] += other.eliminated[side] * weight;
            self.stands_lost[side] += other.stands_lost[side] * weight;
            self.disordered[side] += other.disordered[side] * weight;
        }
    }
}
