//! The figures of a combat between blocks, and when each modifier applies.

use super::Matchup;
use crate::engine::rules::{Arm, ModifierRule, ModifierSource, Quality, Side, patch::figures};

figures! {
    Combat / CombatPatch {
        /// The dice that each side rolls in a round.
        dice: u8 as 1.0..=6.0,
        /// The lowest score that hits.
        hits_on: i8,
        /// Added to the dice against a defender in cover.
        cover: i8,
        /// Added to the dice against a block that is flanked or in column.
        flanking: i8,
        /// Added to the dice of a block that is flanked or in column.
        flanked: i8,
        /// Added to cavalry's dice against fresh infantry.
        cavalry_on_fresh_infantry: i8,
        /// Added to cavalry's dice against spent infantry.
        cavalry_on_spent_infantry: i8,
        /// Added to the dice of a charge that came on through a ditch.
        pressed_on: i8,
        elite: Nerve,
        regular: Nerve,
        militia: Nerve,
    }
}

figures! {
    /// How a quality of troops takes the first hits of a combat.
    Nerve / NervePatch {
        /// The hits that it shrugs off in each combat.
        hits_ignored: u8 as 0.0..=6.0,
        /// What the first hit that tells on it counts as.
        first_hit_counts: u8 as 1.0..=3.0,
    }
}

impl Combat {
    /// Every modifier but cover. None applies to a bombardment.
    pub fn modifiers(&self) -> Vec<ModifierRule<Matchup>> {
        use ModifierSource::*;
        vec![
            ModifierRule::new(Flanking, self.flanking, |fight, side| fight.fighters[side.other()].flanked.into()),
            ModifierRule::new(Flanked, self.flanked, |fight, side| fight.fighters[side].flanked.into()),
            ModifierRule::new(CavalryOnFreshInfantry, self.cavalry_on_fresh_infantry, |fight, side| {
                (is_horse_on_foot(fight, side) && !fight.fighters[side.other()].spent).into()
            }),
            ModifierRule::new(CavalryOnSpentInfantry, self.cavalry_on_spent_infantry, |fight, side| {
                (is_horse_on_foot(fight, side) && fight.fighters[side.other()].spent).into()
            }),
            ModifierRule::new(PressedOn, self.pressed_on, |fight, side| fight.fighters[side].pressed_on.into()),
        ]
    }

    /// A side's own figures, but for those that only one side can gain by. Either side's clauses may change those.
    pub fn with_shared(&self, shared: &Self) -> Self {
        let Self { cover, cavalry_on_fresh_infantry, cavalry_on_spent_infantry, .. } = *shared;
        Self { cover, cavalry_on_fresh_infantry, cavalry_on_spent_infantry, ..self.clone() }
    }

    pub fn nerve(&self, quality: Quality) -> &Nerve {
        match quality {
            Quality::Elite => &self.elite,
            Quality::Regular => &self.regular,
            Quality::Militia => &self.militia,
        }
    }
}

fn is_horse_on_foot(fight: &Matchup, side: Side) -> bool {
    fight.fighters[side].arm == Arm::Cavalry && fight.fighters[side.other()].arm == Arm::Infantry
}
