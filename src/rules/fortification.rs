//! What forts, works and Improved Positions give a defender.

use serde::{Deserialize, Serialize};

use super::{AreaKind, Feature, WorksKind, patch::figures};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fortification {
    Fort,
    Improved,
    Works(WorksKind),
}

impl Fortification {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fort => "fort",
            Self::Improved => "Improved Position",
            Self::Works(kind) => kind.name(),
        }
    }
}

/// What a fortification does for its defender against one attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shelter {
    pub kind: Fortification,
    pub hits_ignored: u8,
    pub ignores_retreat: bool,
}

/// What gives a defender cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CoverFrom {
    Area(AreaKind),
    Feature(Feature),
    Crossing,
    Fortification(Fortification),
}

figures! {
    Fortifications / FortificationsPatch {
        fort: Protection,
        improved: Protection,
        breastworks: Protection,
        trenches: Protection,
    }
}

figures! {
    Protection / ProtectionPatch {
        /// Works give it only against an enemy in front of their line.
        cover: bool,
        has_flanks: bool,
        /// In each combat.
        hits_ignored: u8,
        ignores_retreat: bool,
        fails_when_flanked: bool,
    }
}

impl Fortifications {
    pub fn of(&self, kind: Fortification) -> &Protection {
        match kind {
            Fortification::Fort => &self.fort,
            Fortification::Improved => &self.improved,
            Fortification::Works(WorksKind::Breastworks) => &self.breastworks,
            Fortification::Works(WorksKind::Trenches) => &self.trenches,
        }
    }
}

impl Protection {
    /// Whether it does more than plain cover would.
    pub fn fortifies(&self) -> bool {
        self.hits_ignored > 0 || self.ignores_retreat
    }
}
