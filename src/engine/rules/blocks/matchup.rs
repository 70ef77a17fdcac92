//! One round between two blocks: who needs what to hit, and why.

use serde::{Deserialize, Serialize};

use super::{Combat, Fate, Tally, Walk};
use crate::engine::rules::{Arm, CoverFrom, KnownTo, Modifier, ModifierSource, Quality, Shelter, Side};

/// All that the dice need to know of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fighter {
    pub arm: Arm,
    pub quality: Quality,
    pub spent: bool,
    pub flanked: bool,
    /// It came on through a ditch, and has not yet fought a round.
    pub pressed_on: bool,
    pub shelter: Option<Shelter>,
    pub tally: Tally,
}

impl Fighter {
    pub fn fresh(arm: Arm, quality: Quality) -> Self {
        Self { arm, quality, spent: false, flanked: false, pressed_on: false, shelter: None, tally: Tally::default() }
    }

    /// The fighter as it goes into the next round.
    pub fn after(self, walk: &Walk) -> Self {
        Self { spent: self.spent || walk.fate >= Fate::Spent, pressed_on: false, tally: walk.tally, ..self }
    }
}

/// An attacker and a defender, as they stand before a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Matchup {
    pub fighters: [Fighter; 2],
    pub cover: Option<CoverFrom>,
    /// Only the attacker rolls, only cover modifies, and hits past "retreat" are lost.
    pub bombardment: bool,
    #[serde(default, skip_serializing_if = "KnownTo::is_public")]
    pub cover_known_to: KnownTo,
}

impl Matchup {
    pub fn modifiers(&self, side: Side, combat: &Combat) -> Vec<Modifier> {
        let cover = self
            .cover
            .filter(|_| side == Side::Attacker)
            .and_then(|from| Modifier::of(ModifierSource::Cover(from), combat.cover));
        let hand_to_hand = combat.modifiers().into_iter().filter(|_| !self.bombardment);
        cover.into_iter().chain(hand_to_hand.filter_map(|rule| rule.applied(self, side))).collect()
    }

    /// Packed baggage is lost as soon as it is attacked, and no die is rolled.
    pub fn is_an_overrun(&self) -> bool {
        !self.bombardment && self.fighters[Side::Defender].arm == Arm::Baggage
    }

    /// As it is told to a firer who has not scouted the target's ground.
    pub fn veiled(mut self) -> Self {
        self.fighters[Side::Defender].shelter.take_if(|shelter| !shelter.kind.is_plain_to_see());
        Self { cover: self.cover.map(CoverFrom::veiled), cover_known_to: KnownTo::default(), ..self }
    }
}
