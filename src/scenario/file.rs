//! A scenario exactly as its file has it, unchecked. `docs/file-format.md` describes each field.

use serde::{Deserialize, Serialize};

use super::Step;
use crate::{
    geometry::Point,
    rules::{Arm, Bearing, Formation, Inches, Quality, RuleSet, Switch},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub format: u32,
    pub title: String,
    #[serde(default)]
    pub about: String,
    pub rules: RuleSet,
    #[serde(default)]
    pub house_rules: Vec<Switch>,
    pub table: Point,
    pub turns: Option<u16>,
    pub starts_at: Option<String>,
    pub turn_minutes: Option<u16>,
    pub entrenching: Option<bool>,
    #[serde(default)]
    pub terrain: Vec<Terrain>,
    #[serde(default)]
    pub markers: Vec<Marker>,
    #[serde(default)]
    pub objectives: Vec<Objective>,
    pub armies: Vec<Force>,
    #[serde(default)]
    pub hints: Vec<Hint>,
    pub audio: Option<String>,
    #[serde(default)]
    pub script: Vec<Step>,
}

impl Scenario {
    /// The newest format that this program reads.
    pub const FORMAT: u32 = 1;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Terrain {
    Wood {
        id: String,
        name: Option<String>,
        outline: Vec<Point>,
        smooth: Option<bool>,
    },
    Field {
        id: String,
        name: Option<String>,
        outline: Vec<Point>,
        smooth: Option<bool>,
    },
    Town {
        id: String,
        name: Option<String>,
        outline: Vec<Point>,
        smooth: Option<bool>,
    },
    Fort {
        id: String,
        name: Option<String>,
        outline: Vec<Point>,
        smooth: Option<bool>,
    },
    Slope {
        id: String,
        name: Option<String>,
        outline: Vec<Point>,
        smooth: Option<bool>,
        downhill: Option<Bearing>,
    },
    River {
        id: String,
        name: Option<String>,
        line: Vec<Point>,
        smooth: Option<bool>,
        width: Inches,
        min_fords: Option<u16>,
        fordable: Option<bool>,
    },
    Road {
        id: String,
        name: Option<String>,
        line: Vec<Point>,
        smooth: Option<bool>,
    },
    Bridge {
        id: String,
        name: Option<String>,
        at: Point,
    },
    Ford {
        id: String,
        name: Option<String>,
        at: Point,
    },
    Breastworks {
        id: String,
        name: Option<String>,
        line: Vec<Point>,
        facing: Bearing,
    },
    Trenches {
        id: String,
        name: Option<String>,
        line: Vec<Point>,
        facing: Bearing,
    },
}

impl Terrain {
    /// Its id, and its name if it has one.
    pub fn label(&self) -> (&str, Option<&str>) {
        let (Self::Wood { id, name, .. }
        | Self::Field { id, name, .. }
        | Self::Town { id, name, .. }
        | Self::Fort { id, name, .. }
        | Self::Slope { id, name, .. }
        | Self::River { id, name, .. }
        | Self::Road { id, name, .. }
        | Self::Bridge { id, name, .. }
        | Self::Ford { id, name, .. }
        | Self::Breastworks { id, name, .. }
        | Self::Trenches { id, name, .. }) = self;
        (id, name.as_deref())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Marker {
    pub id: String,
    pub at: Point,
    pub number: Option<i64>,
    pub one_of: Option<Vec<i64>>,
    pub radius: Option<Inches>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Objective {
    pub name: String,
    pub at: Point,
    pub points: u16,
    pub held_by: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Force {
    pub name: String,
    pub colour: Option<Colour>,
    pub wins_with: Option<u32>,
    #[serde(default)]
    pub ferocious: bool,
    #[serde(default)]
    pub commands: Vec<Command>,
    #[serde(default)]
    pub units: Vec<Unit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Colour {
    Blue,
    Red,
    Grey,
    Green,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Command {
    pub id: String,
    pub name: Option<String>,
    pub rating: i64,
    pub at: Point,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub id: String,
    pub name: Option<String>,
    pub arm: Arm,
    pub at: Point,
    pub facing: Bearing,
    #[serde(default)]
    pub quality: Quality,
    pub command: Option<String>,
    pub arrives: Option<u16>,
    pub formation: Option<Formation>,
    #[serde(default)]
    pub spent: bool,
    #[serde(default)]
    pub improved: bool,
    pub stands: Option<i64>,
    #[serde(default)]
    pub dismounted: bool,
    #[serde(default)]
    pub light: bool,
}

/// Advice for a new player, shown once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    pub when: Cue,
    pub text: String,
}

/// The moment that brings up a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cue {
    Turn(u16),
    Selected,
    Moved,
    Scouted,
    Blundered,
    Attacked,
    Combat,
}
