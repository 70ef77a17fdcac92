//! The figures and arithmetic of Blocks.

mod combat;
mod fight;
mod matchup;
mod track;

pub use combat::Combat;
pub use fight::{BlocksFight, Damage};
pub use matchup::{Fighter, Matchup};
pub use track::{Fate, Hit, Notch, Tally, Walk};

use super::{
    Arm, Inches, Size,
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
