//! What forts, works and Improved Positions give a defender.

use serde::{Deserialize, Serialize};

use super::{
    AreaKind, Feature, WorksKind,
    patch::{figures, plain_figures},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Fortification {
    Fort,
    Improved,
    Works(WorksKind),
}

impl Fortification {
    /// A fort is always on the map, where works may lie under a marker.
    pub fn is_plain_to_see(self) -> bool {
        self == Self::Fort
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Fort => "fort",
            Self::Improved => "Improved Position",
            Self::Works(kind) => kind.name(),
        }
    }
}

/// What a fortification does for its defender against one attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shelter {
    pub kind: Fortification,
    pub hits_ignored: u8,
    #[serde(default)]
    pub each: Period,
    /// It ignores no hit in a round that its defender begins spent.
    #[serde(default)]
    pub only_while_fresh: bool,
    pub ignores_retreat: bool,
}

/// How often a fortification's ignored hits are renewed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Period {
    #[default]
    Combat,
    /// In Brigades, each pair of dice of a melee.
    Round,
}

plain_figures!(Period);

impl Period {
    pub fn name(self) -> &'static str {
        match self {
            Self::Combat => "combat",
            Self::Round => "round",
        }
    }
}

impl Shelter {
    /// The hits that it will ignore in the next round, once it has ignored so many in this combat.
    pub fn left_after(self, ignored: u8, is_spent: bool) -> u8 {
        let used = if self.each == Period::Combat { ignored } else { 0 };
        if is_spent && self.only_while_fresh { 0 } else { self.hits_ignored.saturating_sub(used) }
    }
}

/// What gives a defender cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum CoverFrom {
    Area(AreaKind),
    Feature(Feature),
    Crossing,
    Fortification(Fortification),
    /// All that a firer is told of ground that it has not scouted.
    Unnamed,
}

/// Which armies know what a target's cover is. Fire turns no marker up, so the firer may not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct KnownTo(pub [bool; 2]);

impl Default for KnownTo {
    fn default() -> Self {
        Self([true; 2])
    }
}

impl KnownTo {
    pub fn is_public(&self) -> bool {
        *self == Self::default()
    }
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
        /// Whether it is cover in Blocks. Works are so only against an enemy in front of their line.
        cover: bool,
        /// Whether its defender can be flanked.
        has_flanks: bool,
        /// The hits that it absorbs or, in Brigades, the stands that it saves.
        hits_ignored: u8 as 0.0..=6.0,
        /// How often those are renewed.
        #[serde(default)]
        each: Period,
        /// Whether it ignores hits from a bombardment, or from a volley in Brigades.
        #[serde(default = "always")]
        against_bombardment: bool,
        /// Whether it ignores hits for a defender that is spent.
        #[serde(default = "always")]
        when_spent: bool,
        /// Its defender stands where another would retreat.
        ignores_retreat: bool,
        /// If it has flanks, it gives nothing against an attack on the flank or the rear.
        fails_when_flanked: bool,
    }
}

fn always() -> bool {
    true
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

impl CoverFrom {
    /// As it is told to a firer who has not scouted the target's ground.
    pub fn veiled(self) -> Self {
        match self {
            Self::Fortification(kind) if kind.is_plain_to_see() => self,
            _ => Self::Unnamed,
        }
    }
}
