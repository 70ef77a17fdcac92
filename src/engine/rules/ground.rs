//! What ground without a marker does.

use serde::{Deserialize, Serialize};

use super::{
    Inches,
    patch::{POSITIVE, figures, plain_figures},
};

plain_figures!(Going, Cover);

/// How hard ground is to cross, easiest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Going {
    #[default]
    Clear,
    Ford,
    Rough,
    Steep,
    Impassable,
}

/// Shelter from fire, least first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cover {
    #[default]
    Bare,
    Light,
    Heavy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum AreaKind {
    Field,
    Wood,
    Slope,
    Town,
    River,
    Fort,
}

impl AreaKind {
    /// Buildings and water, where nothing grows.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Town | Self::Fort | Self::River)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Field => "field",
            Self::Wood => "wood",
            Self::Slope => "slope",
            Self::Town => "town",
            Self::River => "river",
            Self::Fort => "fort",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum WorksKind {
    Breastworks,
    Trenches,
}

impl WorksKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Breastworks => "breastworks",
            Self::Trenches => "trenches",
        }
    }
}

figures! {
    GroundFigures / GroundFiguresPatch {
        field: Ground,
        wood: Ground,
        slope: Ground,
        town: Ground,
        river: Ground,
        fort: Ground,
        /// How far into a wood, or out of one, troops can see, in inches.
        sight_into_wood: Inches,
        /// The defender's bonus against an attack across a bridge or a placed ford.
        crossing_bonus: i8,
        /// The width of a road or a trail, in inches.
        road_width: Inches as POSITIVE,
        /// The width of a bridge, in inches.
        bridge_width: Inches as POSITIVE,
        /// The width of a placed ford, in inches.
        ford_width: Inches as POSITIVE,
        works: WorksFigures,
    }
}

figures! {
    Ground / GroundPatch {
        /// How hard it is to cross.
        going: Going,
        /// A defender's melee modifier in Brigades. Any above 0 is cover in Blocks, where a fort goes by Fortifications.
        bonus: i8,
        /// Its shelter from fire in Brigades.
        cover: Cover,
        /// Whether it hides what is beyond it.
        blocks_sight: bool,
    }
}

figures! {
    WorksFigures / WorksFiguresPatch {
        /// How far behind the line a piece may stand and still hold it.
        depth: Inches,
        /// How much of its front edge must be there.
        front_share: f64 as 0.01..=1.0,
        breastworks: WorksStrength,
        trenches: WorksStrength,
    }
}

figures! {
    WorksStrength / WorksStrengthPatch {
        /// A defender's melee modifier in Brigades.
        bonus: i8,
        /// Their shelter from fire in Brigades.
        cover: Cover,
    }
}

impl WorksFigures {
    pub fn of(&self, kind: WorksKind) -> &WorksStrength {
        match kind {
            WorksKind::Breastworks => &self.breastworks,
            WorksKind::Trenches => &self.trenches,
        }
    }
}

impl GroundFigures {
    pub fn of(&self, kind: AreaKind) -> &Ground {
        match kind {
            AreaKind::Field => &self.field,
            AreaKind::Wood => &self.wood,
            AreaKind::Slope => &self.slope,
            AreaKind::Town => &self.town,
            AreaKind::River => &self.river,
            AreaKind::Fort => &self.fort,
        }
    }
}
