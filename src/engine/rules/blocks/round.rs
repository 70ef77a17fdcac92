//! One round between two blocks: who needs what to hit, and why.

use serde::{Deserialize, Serialize};

use super::{Combat, Fate, Notch, Tally, Walk};
use crate::engine::rules::{Arm, CoverFrom, Die, Quality, Shelter, Side};

/// All that the dice need to know of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

    /// As it goes into the next round.
    pub fn after(self, walk: &Walk) -> Self {
        Self { spent: self.spent || walk.fate >= Fate::Spent, pressed_on: false, tally: walk.tally, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Cover(CoverFrom),
    Flanking,
    Flanked,
    CavalryOnFreshInfantry,
    CavalryOnSpentInfantry,
    PressedOn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifier {
    pub cause: Cause,
    pub value: i8,
}

/// An attacker and a defender, as they stand before a round. Both the odds and the dice start from this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Matchup {
    pub fighters: [Fighter; 2],
    pub cover: Option<CoverFrom>,
    /// Only the attacker rolls, only cover modifies, and hits past "retreat" are lost.
    pub bombardment: bool,
}

impl Matchup {
    pub fn dice(&self, side: Side, combat: &Combat) -> u8 {
        if self.bombardment && side == Side::Defender { 0 } else { combat.dice }
    }

    pub fn modifiers(&self, side: Side, combat: &Combat) -> Vec<Modifier> {
        let (own, foe) = (self.fighters[side], self.fighters[side.other()]);
        let cover = self.cover.filter(|_| side == Side::Attacker).map(|from| (Cause::Cover(from), combat.cover));
        let horse_on_foot = own.arm == Arm::Cavalry && foe.arm == Arm::Infantry;
        let hand_to_hand = [
            (foe.flanked, Cause::Flanking, combat.flanking),
            (own.flanked, Cause::Flanked, combat.flanked),
            (horse_on_foot && !foe.spent, Cause::CavalryOnFreshInfantry, combat.cavalry_on_fresh_infantry),
            (horse_on_foot && foe.spent, Cause::CavalryOnSpentInfantry, combat.cavalry_on_spent_infantry),
            (own.pressed_on, Cause::PressedOn, combat.pressed_on),
        ];
        let that_apply = hand_to_hand.into_iter().filter(|&(applies, ..)| applies && !self.bombardment);
        let all = cover.into_iter().chain(that_apply.map(|(_, cause, value)| (cause, value)));
        all.map(|(cause, value)| Modifier { cause, value }).collect()
    }

    /// The lowest face that hits. A 6 always does, and a 1 never.
    pub fn hits_on(&self, side: Side, combat: &Combat) -> u8 {
        let total: i32 = self.modifiers(side, combat).iter().map(|modifier| i32::from(modifier.value)).sum();
        (i32::from(combat.hits_on) - total).clamp(2, Die::D6.faces.into()) as u8
    }

    /// What so many hits do to one side.
    pub fn walk(&self, side: Side, hits: u8, combat: &Combat) -> Walk {
        let last = if self.bombardment { Notch::Retreat } else { Notch::Eliminated };
        self.fighters[side].suffer(hits, last, combat)
    }
}
