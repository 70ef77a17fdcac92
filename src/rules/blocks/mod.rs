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
        base: Size,
        turns: u16,
        turn_minutes: u16,
        foot_third: Inches as POSITIVE,
        horse_third: Inches as POSITIVE,
        /// How many thirds make a move.
        thirds: u8 as 1.0..=20.0,
        free_pivots: u8,
        column_road_speed: f64 as POSITIVE,
        /// How far ahead of an enemy's front no move may end.
        front_zone: Inches,
        command_range: Inches,
        /// How far off every enemy must be for a block to rally or entrench.
        clear_of_enemy: Inches,
        rally_range: Inches,
        bombard_range: Inches,
        retreat: Inches,
        musketry_range: Inches,
        /// A stand of found works, as a share of a block's frontage.
        works_stand_share: f64 as POSITIVE,
        infantry_share_to_win: f64 as SHARE,
        combat: Combat,
    }
}

figures! {
    Combat / CombatPatch {
        dice: u8 as 1.0..=6.0,
        hits_on: i8,
        cover: i8,
        flanking: i8,
        flanked: i8,
        cavalry_on_fresh_infantry: i8,
        cavalry_on_spent_infantry: i8,
        pressed_on: i8,
        elite: Nerve,
        regular: Nerve,
        militia: Nerve,
    }
}

figures! {
    /// How a quality of troops takes the first hits of a combat.
    Nerve / NervePatch {
        hits_ignored: u8 as 0.0..=6.0,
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
