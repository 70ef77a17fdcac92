//! The small signs for a unit's state.

use strum::VariantArray;

use super::Art;
use crate::engine::{rules::State, umpire::Condition};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum StateMark {
    Worn,
    Spent,
    Disordered,
    LowOnAmmunition,
    Silenced,
    Stuck,
}

impl StateMark {
    /// A spent block needs none, since its face is pale.
    pub fn all_of(now: Condition) -> Vec<Self> {
        let holds = |mark: &Self| match mark {
            Self::Worn => now.state == State::Worn,
            Self::Spent => now.state == State::Spent && now.has_stands(),
            Self::Disordered => now.disordered || now.pressed_on,
            Self::LowOnAmmunition => now.low_on_ammunition,
            Self::Silenced => now.silenced,
            Self::Stuck => now.immobilized,
        };
        Self::VARIANTS.iter().copied().filter(holds).collect()
    }

    pub fn art(self) -> Art {
        Art::named(match self {
            Self::Worn => "state-worn",
            Self::Spent => "state-spent",
            Self::Disordered => "state-disordered",
            Self::LowOnAmmunition => "state-low-ammunition",
            Self::Silenced => "state-silenced",
            Self::Stuck => "state-stuck",
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Worn => "worn",
            Self::Spent => "spent",
            Self::Disordered => "disordered",
            Self::LowOnAmmunition => "low ammo",
            Self::Silenced => "silenced",
            Self::Stuck => "stuck",
        }
    }

    /// It is shown on amber.
    pub fn is_a_warning(self) -> bool {
        matches!(self, Self::Disordered | Self::Silenced)
    }
}
