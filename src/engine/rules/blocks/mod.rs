//! The figures and arithmetic of Blocks.

mod odds;
mod round;
mod track;

pub use round::{Cause, Fighter, Matchup, Modifier};
pub use track::{Fate, Hit, Notch, Tally, Walk};

use super::{
    Arm, Inches, Quality, Size,
    patch::{POSITIVE, SHARE, figures},
};

figures! {
    Blocks / BlocksPatch {
        /// The size of a block, in inches.
        base: Size,
        /// The length of a battle that gives none of its own.
        turns: u16,
        /// The minutes in a turn, on the clock of a battle that gives none.
        turn_minutes: u16,
        /// A third of a move for all but cavalry and HQs, in inches.
        foot_third: Inches as POSITIVE,
        /// A third of a move for cavalry and HQs, in inches.
        horse_third: Inches as POSITIVE,
        /// How many thirds make a move.
        thirds: u8 as 1.0..=20.0,
        /// The pivots in a move that cost nothing.
        free_pivots: u8,
        /// How many times as far a column goes on a road.
        column_road_speed: f64 as POSITIVE,
        /// How far ahead of an enemy's front no move may end.
        front_zone: Inches,
        /// How near its HQ a block must be to attack, in inches.
        command_range: Inches,
        /// How far off every enemy must be for a block to rally or entrench.
        clear_of_enemy: Inches,
        /// How near unpacked baggage a block must be to rally, in inches.
        rally_range: Inches,
        /// How far guns reach, in inches.
        bombard_range: Inches,
        /// How far a beaten block falls back, in inches.
        retreat: Inches,
        /// How far a charge that recoils from a ditch stays from the enemy, in inches.
        musketry_range: Inches,
        /// A stand of found works, as a share of a block's frontage.
        works_stand_share: f64 as POSITIVE,
        /// The share of the enemy's infantry whose loss wins the battle.
        infantry_share_to_win: f64 as SHARE,
        combat: Combat,
    }
}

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

impl Blocks {
    /// A third of a move. HQs, which have no arm, ride.
    pub fn third(&self, arm: Option<Arm>) -> Inches {
        match arm {
            Some(Arm::Cavalry) | None => self.horse_third,
            Some(_) => self.foot_third,
        }
    }

    /// How many of its listed infantry blocks an army must lose to be beaten.
    pub fn breaking_point(&self, listed: usize) -> usize {
        ((listed as f64 * self.infantry_share_to_win).ceil() as usize).max(1)
    }
}

impl Combat {
    pub fn nerve(&self, quality: Quality) -> &Nerve {
        match quality {
            Quality::Elite => &self.elite,
            Quality::Regular => &self.regular,
            Quality::Militia => &self.militia,
        }
    }
}
