//! The figures and arithmetic of Brigades.

mod fire;
mod maneuver;
mod melee;
mod melee_figures;
mod melee_odds;

pub use fire::{Band, FireResult, Firing, Volley};
pub use maneuver::{Allowance, Maneuver, Withdrawal};
pub use melee::{Bout, Combatant, DefenderPosition, Harm, Melee};
pub use melee_figures::Defeat;

use super::{
    Arm, Formation, Inches, Quality, Size, State,
    patch::{POSITIVE, SHARE, figures},
};
use crate::engine::rules::ModifierSource;

figures! {
    Brigades / BrigadesPatch {
        /// The length of a battle that gives none of its own.
        turns: u16,
        /// The minutes in a turn, on the clock of a battle that gives none.
        turn_minutes: u16,
        /// The largest brigade that a scenario may list.
        most_stands: u8 as 1.0..=40.0,
        /// How wide a column is.
        column_stands: u8 as 1.0..=20.0,
        infantry: Troops,
        /// Leaders move as cavalry does.
        cavalry: Troops,
        foot_battery: Troops,
        horse_battery: Troops,
        /// What facing about costs, in inches.
        about_face: Inches,
        /// The share of a full move that changing formation, mounting or limbering costs.
        formation_share: f64 as SHARE,
        /// Only an attack may end this near an enemy.
        keep_off: Inches,
        /// The range, in inches, out of which a shaken brigade withdraws.
        musketry_range: Inches,
        elite: Endurance,
        regular: Endurance,
        militia: Endurance,
        /// Added to a fresh brigade's maneuver and melee rolls.
        fresh: i8,
        /// Added to a spent brigade's maneuver and melee rolls.
        spent: i8,
        maneuver: maneuver::ManeuverFigures,
        fire: fire::Fire,
        melee: melee_figures::MeleeFigures,
        score: Score,
    }
}

figures! {
    Troops / TroopsPatch {
        /// The size of one stand, in inches.
        stand: Size,
        /// A full move, in inches.
        full_move: Inches as POSITIVE,
        /// How many times as far a column or a limbered battery goes on a road.
        road_speed: f64 as POSITIVE,
        /// What an inch of rough going costs.
        rough_inch: f64 as POSITIVE,
        /// What a ford costs, once a move, in inches.
        ford: Inches,
    }
}

figures! {
    Endurance / EndurancePatch {
        /// The share of its starting stands at or under which a brigade is worn.
        worn: f64 as SHARE,
        /// The share at or under which it is spent.
        spent: f64 as SHARE,
    }
}

figures! {
    Score / ScorePatch {
        /// Points for each worn enemy brigade.
        worn: u8,
        /// Points for each spent one.
        spent: u8,
        /// Points for each that is destroyed.
        destroyed: u8,
        /// Points for each wrecked battery.
        battery: u8,
    }
}

/// A share of so many stands, to the nearest stand, halves up.
pub fn share_of(stands: u8, share: f64) -> u8 {
    // Without the nudge, 70% of 5 would fall just short of a half.
    (f64::from(stands) * share + 0.5 + 1e-9) as u8
}

impl Brigades {
    /// Dismounted cavalry counts as infantry. A leader has no arm.
    pub fn troops(&self, arm: Option<Arm>, dismounted: bool) -> &Troops {
        match arm {
            Some(Arm::Cavalry) | None if !dismounted => &self.cavalry,
            Some(Arm::Artillery) => &self.foot_battery,
            Some(Arm::HorseArtillery) => &self.horse_battery,
            _ => &self.infantry,
        }
    }

    /// How many stands wide and deep a unit is.
    pub fn files_and_ranks(&self, stands: u8, formation: Formation) -> (u8, u8) {
        let files = match formation {
            Formation::DoubleLine => stands.div_ceil(2),
            Formation::Column => stands.min(self.column_stands),
            _ => stands,
        };
        (files.max(1), stands.div_ceil(files.max(1)).max(1))
    }

    pub fn size(&self, troops: &Troops, stands: u8, formation: Formation) -> Size {
        let (files, ranks) = self.files_and_ranks(stands, formation);
        Size { frontage: troops.stand.frontage * f64::from(files), depth: troops.stand.depth * f64::from(ranks) }
    }

    /// A brigade that has lost nothing is always fresh.
    pub fn state(&self, quality: Quality, stands: u8, mustered: u8) -> State {
        let endurance = match quality {
            Quality::Elite => &self.elite,
            Quality::Regular => &self.regular,
            Quality::Militia => &self.militia,
        };
        match stands {
            0 => State::Eliminated,
            _ if stands >= mustered => State::Fresh,
            _ if stands <= share_of(mustered, endurance.spent) => State::Spent,
            _ if stands <= share_of(mustered, endurance.worn) => State::Worn,
            _ => State::Fresh,
        }
    }

    /// The modifiers to a maneuver roll for being fresh or spent.
    pub fn vigour(&self, state: State) -> [(bool, ModifierSource, i8); 2] {
        [
            (state == State::Fresh, ModifierSource::Fresh, self.fresh),
            (state == State::Spent, ModifierSource::Spent, self.spent),
        ]
    }
}
