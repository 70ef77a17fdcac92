//! The figures of Variable Terrain, and its table of finds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    AreaKind, Degrees, Going, Inches, Roll, WorksKind,
    patch::{POSITIVE, SHARE, figures, plain_figures},
};

plain_figures!(Exit);

/// Markers are numbered from 1 to this.
pub const HIGHEST_NUMBER: u8 = 12;

/// A column of the terrain table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum MarkerGround {
    Open,
    Field,
    Wood,
    River,
    Slope,
}

impl MarkerGround {
    pub const ALL: [Self; 5] = [Self::Open, Self::Field, Self::Wood, Self::River, Self::Slope];

    /// Where areas overlap, a marker belongs to the first of these.
    pub const AREAS: [(AreaKind, Self); 4] = [
        (AreaKind::River, Self::River),
        (AreaKind::Wood, Self::Wood),
        (AreaKind::Field, Self::Field),
        (AreaKind::Slope, Self::Slope),
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open ground",
            Self::Field => "field",
            Self::Wood => "wood",
            Self::River => "river",
            Self::Slope => "slope",
        }
    }
}

/// A cell of the terrain table. The default is "nothing".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Find {
    pub going: Going,
    pub bonus: i8,
    pub feature: Option<Feature>,
    pub works: Option<WorksKind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Feature {
    Ditches,
    SunkenRoad,
    StoneWall,
    Walled,
    Trail,
}

impl Feature {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ditches => "ditches",
            Self::SunkenRoad => "a sunken road",
            Self::StoneWall => "a stone wall",
            Self::Walled => "walls all round",
            Self::Trail => "a trail",
        }
    }
}

impl Find {
    /// Ditches and sunken roads wreck a charge that does not know of them, and slow horses that do.
    pub fn trips_horses(self) -> bool {
        matches!(self.feature, Some(Feature::Ditches | Feature::SunkenRoad))
    }
}

/// One of the two rolls for a trail's exits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    First,
    Second,
}

figures! {
    VariableTerrain / VariableTerrainPatch {
        /// Whether the markers are in play.
        on: bool,
        /// Scouting turns a marker face up for both armies.
        open_scouting: bool,
        /// How far the ground of a marker in the open reaches, in inches.
        marker_radius: Inches as POSITIVE,
        /// How far a blundering piece goes in before the find tells, in inches.
        blunder_depth: Inches,
        /// The share of its stands that a wrecked charge loses in Brigades.
        charge_loss: f64 as SHARE,
        /// The roll for the length of found works, in stands.
        works_length: Roll,
        /// How far off downhill the finder may turn works on a slope.
        works_turn: Degrees,
        trail: TrailFigures,
        /// What a marker of this number finds in this ground.
        table: TerrainTable,
    }
}

figures! {
    TrailFigures / TrailFiguresPatch {
        /// The roll for a trail's first exit, as an hour on the clock.
        first: Roll,
        /// The roll for its second exit.
        second: Roll,
        /// Which exit is rolled again if the two are too close.
        roll_again: Exit,
        /// How many hours apart the exits must be.
        least_hours: u8 as 0.0..=6.0,
        /// How near the marker two towns must be for a trail to link them.
        link_range: Inches,
    }
}

figures! {
    TerrainTable / TerrainTablePatch {
        open: BTreeMap<u8, Find>,
        field: BTreeMap<u8, Find>,
        wood: BTreeMap<u8, Find>,
        river: BTreeMap<u8, Find>,
        slope: BTreeMap<u8, Find>,
    }
}

impl VariableTerrain {
    pub fn find(&self, ground: MarkerGround, number: u8) -> Find {
        let column = match ground {
            MarkerGround::Open => &self.table.open,
            MarkerGround::Field => &self.table.field,
            MarkerGround::Wood => &self.table.wood,
            MarkerGround::River => &self.table.river,
            MarkerGround::Slope => &self.table.slope,
        };
        column.get(&number).copied().unwrap_or_default()
    }
}

impl TrailFigures {
    /// Of all the dice that were rolled for a trail, those that stood for each exit, and how many did not.
    pub fn throws<'a>(&self, dice: &'a [u8]) -> ([&'a [u8]; 2], usize) {
        let split = |dice: &'a [u8], roll: Roll| dice.split_at(dice.len().min(roll.dice.into()));
        let (first, rest) = split(dice, self.first);
        let (second, again) = split(rest, self.second);
        let last = |roll: Roll, original| again.rchunks(roll.dice.max(1).into()).next().unwrap_or(original);
        let stood = match self.roll_again {
            Exit::First => [last(self.first, first), second],
            Exit::Second => [first, last(self.second, second)],
        };
        (stood, again.len())
    }

    /// Whether two hours are too near each other around the clock's face.
    pub fn too_close(&self, first: u8, second: u8) -> bool {
        let apart = first.abs_diff(second) % 12;
        apart.min(12 - apart) < self.least_hours
    }
}
