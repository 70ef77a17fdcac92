//! A scenario exactly as its file has it, unchecked. `docs/file-format.md` describes each field.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Army, Colour, Flag, Scenery, Step, Terrain, Uniform};
use crate::engine::{
    geometry::Point,
    rules::{Arm, Bearing, Degrees, Formation, Inches, Quality, RuleSet, Switch, is_default},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub format: u32,
    pub title: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    pub rules: RuleSet,
    #[serde(default, skip_serializing_if = "is_default")]
    pub house_rules: Vec<Switch>,
    pub table: Point,
    pub turns: Option<u16>,
    pub starts_at: Option<String>,
    pub turn_minutes: Option<u16>,
    pub entrenching: Option<bool>,
    /// In a script too, a block attacks only from near its HQ.
    #[serde(default, skip_serializing_if = "is_default")]
    pub command_range: bool,
    pub scenery: Option<Scenery>,
    pub picture: Option<Picture>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub terrain: Vec<Terrain>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub markers: Vec<Marker>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub objectives: Vec<Objective>,
    pub armies: Vec<Force>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hints: Vec<Hint>,
    pub audio: Option<String>,
    /// How the narrator is to say each of these names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pronunciations: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub script: Vec<Step>,
}

impl Scenario {
    /// The newest format that this program reads.
    pub const FORMAT: u32 = 1;
    /// In inches, each way.
    pub const LARGEST_TABLE: f64 = 240.0;

    /// Two armies with no units, on bare paper.
    pub fn blank(title: &str, rules: RuleSet, table: Point) -> Self {
        let force = |name: &str| Force {
            name: name.to_owned(),
            colour: None,
            uniform: None,
            flag: Flag::Plain,
            wins_with: None,
            ferocious: false,
            commands: Vec::new(),
            units: Vec::new(),
        };
        Self {
            format: Self::FORMAT,
            title: title.to_owned(),
            about: String::new(),
            rules,
            house_rules: vec![Switch::VariableTerrain, Switch::Fortifications],
            table,
            turns: None,
            starts_at: None,
            turn_minutes: None,
            entrenching: None,
            command_range: false,
            scenery: None,
            picture: None,
            terrain: Vec::new(),
            markers: Vec::new(),
            objectives: Vec::new(),
            armies: vec![force("Blue"), force("Red")],
            hints: Vec::new(),
            audio: None,
            pronunciations: BTreeMap::new(),
            script: Vec::new(),
        }
    }

    /// An army of a scenario that is within its [limits](Self::limits).
    pub fn force(&self, army: Army) -> &Force {
        &self.armies[army as usize]
    }

    pub fn force_mut(&mut self, army: Army) -> &mut Force {
        &mut self.armies[army as usize]
    }
}

impl Picture {
    /// In inches. Only a part of it need be on the table.
    pub const WIDEST: f64 = 2400.0;
}

impl Marker {
    pub fn new(id: String, at: Point) -> Self {
        Self { id, at, number: None, one_of: None, radius: None, found: None }
    }
}

impl Unit {
    /// Fresh Regulars in their usual formation.
    pub fn new(id: String, arm: Arm, at: Point, facing: Bearing) -> Self {
        Self {
            id,
            name: None,
            arm,
            at,
            facing,
            quality: Quality::Regular,
            command: None,
            arrives: None,
            formation: None,
            spent: false,
            improved: false,
            stands: None,
            dismounted: false,
            light: false,
            lost: 0,
            immobilized: false,
            disordered: false,
            silenced: false,
            low_on_ammunition: false,
            seasoned: false,
            fired: false,
            pressed_on: false,
            tags: Vec::new(),
        }
    }
}

/// A picture of the author's own map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Picture {
    pub file: String,
    /// The picture's south-west corner.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Point,
    pub width: Inches,
    /// Clockwise, about that corner.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: Degrees,
    /// It lies under the painted terrain, and only in the editor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tracing: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Marker {
    pub id: String,
    pub at: Point,
    pub number: Option<i64>,
    pub one_of: Option<Vec<i64>>,
    pub radius: Option<Inches>,
    pub found: Option<Found>,
}

/// What is already known of a marker as the battle opens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Found {
    pub by: Vec<String>,
    /// The line of the works, with their front on the left.
    pub works: Option<Vec<Point>>,
    pub trail: Option<Vec<Point>>,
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
    pub uniform: Option<Uniform>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flag: Flag,
    pub wins_with: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ferocious: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub commands: Vec<Command>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub units: Vec<Unit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Command {
    pub id: String,
    pub name: Option<String>,
    pub rating: i64,
    pub at: Point,
    /// Its HQ or leader carries them, and so does each of its units.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub id: String,
    pub name: Option<String>,
    pub arm: Arm,
    pub at: Point,
    pub facing: Bearing,
    #[serde(default, skip_serializing_if = "is_default")]
    pub quality: Quality,
    pub command: Option<String>,
    pub arrives: Option<u16>,
    pub formation: Option<Formation>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub improved: bool,
    pub stands: Option<i64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dismounted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub light: bool,
    /// How many of its `stands` are lost. A battery that has lost one is damaged.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lost: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub immobilized: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub disordered: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub silenced: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub low_on_ammunition: bool,
    /// It has already done all that a clause could ask its first time of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seasoned: bool,
    /// It has fired in this turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fired: bool,
    /// It has just come through a ditch.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pressed_on: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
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
    /// A fire phase of Brigades.
    Fire,
}
