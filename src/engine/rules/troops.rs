//! The words for troops and their condition.

use serde::{Deserialize, Serialize};

use super::Die;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RuleSet {
    Blocks,
    Brigades,
}

impl RuleSet {
    pub const BOTH: [Self; 2] = [Self::Blocks, Self::Brigades];

    /// The die that it fights with.
    pub fn die(self) -> Die {
        match self {
            Self::Blocks => Die::D6,
            Self::Brigades => Die::D10,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Arm {
    Infantry,
    Cavalry,
    Artillery,
    HorseArtillery,
    Baggage,
}

impl Arm {
    pub fn is_artillery(self) -> bool {
        matches!(self, Self::Artillery | Self::HorseArtillery)
    }

    pub fn can_attack(self) -> bool {
        matches!(self, Self::Infantry | Self::Cavalry)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Infantry => "Infantry",
            Self::Cavalry => "Cavalry",
            Self::Artillery => "Artillery",
            Self::HorseArtillery => "Horse artillery",
            Self::Baggage => "Baggage",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Quality {
    Elite,
    #[default]
    Regular,
    Militia,
}

impl Quality {
    pub const ALL: [Self; 3] = [Self::Elite, Self::Regular, Self::Militia];

    pub fn name(self) -> &'static str {
        match self {
            Self::Elite => "Elite",
            Self::Regular => "Regular",
            Self::Militia => "Militia",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Formation {
    #[default]
    Line,
    DoubleLine,
    Column,
    Limbered,
    Unlimbered,
    Packed,
    Unpacked,
    /// `Mounted` and `Dismounted` are only ever ordered. A brigade keeps its line or column as it mounts.
    Mounted,
    Dismounted,
}

impl Formation {
    pub fn suits_brigades(self, arm: Arm) -> bool {
        match self {
            Self::Line | Self::DoubleLine | Self::Column => arm.can_attack(),
            Self::Limbered | Self::Unlimbered => arm.is_artillery(),
            _ => false,
        }
    }

    /// What this comes to for a block of that arm, if it can take it at all.
    /// Packed baggage is simply in line, so that its blank block looks like any other.
    pub fn of_block(self, arm: Arm) -> Option<Self> {
        match (self, arm) {
            (Self::Line | Self::Column, _) => Some(self),
            (Self::Unpacked | Self::Unlimbered, Arm::Baggage) => Some(Self::Unpacked),
            (Self::Packed | Self::Limbered, Arm::Baggage) => Some(Self::Line),
            (Self::Limbered | Self::Unlimbered, _) if arm.is_artillery() => Some(Self::Line),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum State {
    #[default]
    Fresh,
    /// Only in Brigades. For a battery it means damaged.
    Worn,
    Spent,
    Eliminated,
}

impl State {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fresh => "Fresh",
            Self::Worn => "Worn",
            Self::Spent => "Spent",
            Self::Eliminated => "Eliminated",
        }
    }
}

/// One of the two parts in a combat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Attacker,
    Defender,
}

impl Side {
    /// In the order that they roll.
    pub const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];

    pub fn other(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }
}

impl<T> std::ops::Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> std::ops::IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}
