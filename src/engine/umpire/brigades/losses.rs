//! Losing stands, and the lesser things that befall a unit.

use serde::{Deserialize, Serialize};

use crate::engine::{
    geometry::{Base, Pose, Sector},
    rules::{Size, State, brigades::Allowance},
    scenario::PieceId,
    umpire::{Condition, Event, Loss, Piece, View},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    Disordered,
    Reformed,
    Silenced,
    Unsilenced,
    LowOnAmmunition,
    Resupplied,
    Fired,
    Mounted,
    Dismounted,
    BrokeThrough,
    /// What counted only until a melee, or to the end of the half-turn, is forgotten.
    Settled,
}

impl Change {
    pub(in crate::engine::umpire) fn apply(self, unit: &mut Condition) {
        match self {
            // Disorder is the whole price that a brigade pays for pressing on.
            Self::Disordered => (unit.disordered, unit.pressed_on) = (true, false),
            Self::Reformed => unit.disordered = false,
            Self::Silenced | Self::Unsilenced => unit.silenced = self == Self::Silenced,
            Self::LowOnAmmunition | Self::Resupplied => unit.low_on_ammunition = self == Self::LowOnAmmunition,
            Self::Fired => unit.fired = true,
            Self::Mounted | Self::Dismounted => unit.dismounted = self == Self::Dismounted,
            Self::BrokeThrough => (unit.broke_through, unit.allowance) = (true, Allowance::Half),
            Self::Settled => (unit.lost_lately, unit.broke_through, unit.allowance) = (0, false, Allowance::Full),
        }
    }
}

/// What a volley, a melee, a blunder or a failed maneuver does to one unit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Losses {
    pub piece: PieceId,
    pub stands: u8,
    pub disorders: bool,
    /// Stands lost in a melee do not count against the unit in that melee.
    pub in_melee: bool,
}

impl Losses {
    pub fn none(piece: PieceId) -> Self {
        Self { piece, stands: 0, disorders: false, in_melee: false }
    }

    pub fn events(self, view: View, unit: Piece) -> Vec<Event> {
        let (piece, lost, left) = (unit.id, self.stands, unit.thinned(view, self.stands));
        let (Condition { stands, state, .. }, base) = (left.condition, left.base);
        if state == State::Eliminated {
            return vec![Event::Eliminated { piece, loss: Loss::Hits }];
        }
        let thinned =
            (lost > 0).then_some(Event::StandsLost { piece, lost, stands, state, base, in_melee: self.in_melee });
        let (change, already) = if unit.is_battery() {
            (Change::Silenced, unit.condition.silenced)
        } else {
            (Change::Disordered, unit.condition.disordered)
        };
        thinned.into_iter().chain((self.disorders && !already).then_some(Event::Changed { piece, change })).collect()
    }
}

impl Piece<'_> {
    /// The unit as it would be after so many losses.
    pub(in crate::engine::umpire) fn thinned(mut self, view: View, losses: u8) -> Self {
        let (figures, Condition { stands, mustered, formation, .. }) = (&view.rules().brigades, self.condition);
        (self.condition.stands, self.condition.state) = match self.identity.filter(|_| !self.is_battery()) {
            _ if losses >= self.strength() => (0, State::Eliminated),
            _ if losses == 0 => return self,
            Some(brigade) => (stands - losses, figures.state(brigade.quality, stands - losses, mustered)),
            None => (stands, State::Worn),
        };
        Self { base: resized(self.base, figures.size(view.troops(self), self.condition.stands, formation)), ..self }
    }

    /// How many more losses end it. A battery takes two: damaged, which is its "worn", and then wrecked.
    pub fn strength(&self) -> u8 {
        if self.is_battery() { 1 + u8::from(self.condition.state == State::Fresh) } else { self.condition.stands }
    }
}

/// A base changes size about the middle of its front edge.
pub fn resized(base: Base, size: Size) -> Base {
    let front = base.edge(Sector::Front);
    Base { pose: Pose { at: front.middle - front.outward.direction() * size.depth.0 / 2.0, ..base.pose }, size }
}
