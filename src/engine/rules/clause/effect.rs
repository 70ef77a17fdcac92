//! What a clause can do.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::When;
use crate::engine::rules::{FiguresPatch, Inches, Quality, RuleSet};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Roll(i8),
    Dice(u8),
    MoreDice(i8),
    RerollMisses,
    /// No more than so many misses are rolled again.
    Reroll(u8),
    RollTwice(Keep),
    /// Multiplies its fire points.
    FireTimes(f64),
    MostHits(u8),
    IgnoreHits(u8),
    CountsAs(Quality),
    NoFlanks,
    Instead(CombatResult, CombatResult),
    Change(Box<FiguresPatch>),
    Forbid,
    Allow,
    Become(NewState),
    Retreat(Inches),
    /// So many stands.
    Lose(u8),
    Tag(String),
    Untag(String),
    /// A leader who touches it is lost.
    LeaderFalls,
    Foe(Box<Effect>),
}

/// What a roll can do to a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum CombatResult {
    Spent,
    Disordered,
    /// It ignores a retreat.
    Holds,
    Retreat,
    Eliminated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum NewState {
    Fresh,
    Spent,
    Disordered,
}

/// What counts, of two D10s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum Keep {
    /// Halves round up.
    Average,
    Higher,
    Lower,
}

impl Keep {
    pub fn of(self, first: u8, second: u8) -> u8 {
        match self {
            Self::Average => (first + second).div_ceil(2),
            Self::Higher => first.max(second),
            Self::Lower => first.min(second),
        }
    }
}

impl Effect {
    /// The effect itself, whether it falls on the unit or on its foe.
    pub fn on_whoever(&self) -> &Self {
        if let Self::Foe(effect) = self { effect } else { self }
    }

    /// Its word in a file.
    pub fn keyword(&self) -> String {
        format!("{self:?}").split('(').next().unwrap_or_default().to_owned()
    }

    /// Whether it means anything at that moment.
    pub fn fits(&self, when: When) -> bool {
        use When::*;
        match self {
            Self::Roll(_) | Self::RollTwice(_) => matches!(when, Fight | Fire | Maneuver),
            Self::Dice(_) | Self::MoreDice(_) | Self::RerollMisses | Self::Reroll(_) | Self::MostHits(_) => {
                matches!(when, Fight | Fire)
            }
            Self::FireTimes(_) => when == Fire,
            Self::IgnoreHits(_) | Self::CountsAs(_) | Self::NoFlanks | Self::Instead(..) => {
                matches!(when, Fight | UnderFire)
            }
            Self::Change(_) => !when.is_afterwards(),
            Self::Forbid => matches!(when, Fire | UnderFire | Move | Attack | Rally | Entrench),
            Self::Allow => matches!(when, Fire | Move | Attack | Rally | Entrench),
            Self::Become(_) | Self::Retreat(_) | Self::Lose(_) | Self::Tag(_) | Self::Untag(_) => when.is_afterwards(),
            Self::LeaderFalls => when.is_afterwards() || matches!(when, Fight | UnderFire),
            Self::Foe(effect) => {
                when.is_afterwards() && when.has_foe() && !matches!(**effect, Self::Foe(_)) && effect.fits(when)
            }
        }
    }

    /// The only rule set in which it means anything, if there is just one.
    pub fn only_in(&self) -> Option<RuleSet> {
        match self.on_whoever() {
            Self::Dice(_)
            | Self::MoreDice(_)
            | Self::RerollMisses
            | Self::Reroll(_)
            | Self::Become(NewState::Spent)
            | Self::Instead(CombatResult::Spent, _)
            | Self::Instead(_, CombatResult::Spent) => Some(RuleSet::Blocks),
            Self::RollTwice(_) | Self::FireTimes(_) | Self::Lose(_) | Self::Become(NewState::Disordered) => {
                Some(RuleSet::Brigades)
            }
            Self::Change(patch) => patch.only_in(),
            _ => None,
        }
    }

    /// Whether it can wait until the hits are known.
    pub fn may_follow_the_dice(&self) -> bool {
        matches!(self, Self::IgnoreHits(_) | Self::Instead(..) | Self::LeaderFalls)
    }

    /// Whether only one of the two can have its way, which is the later.
    pub fn competes_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Instead(from, _), Self::Instead(other, _)) => from == other,
            (Self::Tag(tag) | Self::Untag(tag), Self::Tag(other) | Self::Untag(other)) => {
                super::is_same_name(tag, other)
            }
            (Self::Reroll(_) | Self::RerollMisses, Self::Reroll(_) | Self::RerollMisses) => true,
            (Self::Foe(effect), Self::Foe(other)) => effect.competes_with(other),
            (
                Self::Roll(_)
                | Self::MoreDice(_)
                | Self::IgnoreHits(_)
                | Self::FireTimes(_)
                | Self::Lose(_)
                | Self::Change(_),
                _,
            ) => false,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}
