//! What the author has in hand, and the edit that letting go of it would make.

use bevy::prelude::*;

use super::{Quick, sketch};
use crate::engine::{
    draft::{Edit, Thing},
    geometry::{Point, distance, rounded},
    rules::{Arm, Bearing, Degrees, Inches},
    scenario::{Army, Scenario, TerrainKind},
};

#[derive(Resource)]
pub struct Bench {
    pub tool: Tool,
    /// Whose pieces are placed.
    pub army: Army,
    pub selection: Vec<Thing>,
    pub grip: Grip,
    /// Two points on the picture, as far as they have been clicked.
    pub scale_bar: Vec<Point>,
    pub is_scaled: bool,
    pub quick: Option<Quick>,
    /// The title of the unsaved work that this has taken the place of.
    pub set_aside: Option<String>,
    /// Whether the panels last found the pointer over the table.
    pub over_table: bool,
    pub pointer: Option<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Terrain(TerrainKind),
    Marker,
    Objective,
    Unit(Arm),
    Command,
    Picture,
}

/// Each point is where the button went down.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Grip {
    #[default]
    Empty,
    /// The selection, and whatever goes with it.
    Moving(Point, Vec<Thing>),
    Turning(Point, Vec<Thing>),
    Boxing(Point),
    /// A new unit turns to face the pointer.
    Facing(Arm, Point),
    /// Something else that is new follows it.
    Placing,
    SlidingPicture(Point),
    /// One of these points of that feature follows it.
    Corner {
        feature: usize,
        points: Vec<Point>,
        nth: usize,
    },
    /// Click by click.
    Plotting(TerrainKind, Vec<Point>),
    /// In one stroke.
    Sketching(TerrainKind, Vec<Point>),
}

impl Default for Bench {
    fn default() -> Self {
        Self {
            tool: Tool::Select,
            army: Army::First,
            selection: Vec::new(),
            grip: Grip::Empty,
            scale_bar: Vec::new(),
            is_scaled: false,
            quick: None,
            set_aside: None,
            over_table: false,
            pointer: None,
        }
    }
}

impl Bench {
    /// With the pointer there. `near` is how close it must come to a thing.
    pub fn pending(&self, scenario: &Scenario, at: Point, near: Inches) -> Option<Edit> {
        let snapped = sketch::onto_the_edge(at, scenario.table, near);
        Some(match self.grip {
            Grip::Empty | Grip::Boxing(_) => return None,
            Grip::Moving(from, ref things) => Edit::Shift(things.clone(), rounded(at - from, 2)),
            Grip::Turning(from, ref things) => {
                let centre = Thing::centre(things, scenario)?;
                let turn = Bearing::of(from - centre).turn_to(Bearing::of(at - centre));
                Edit::Turn(things.clone(), Degrees(turn.0.round()))
            }
            Grip::Facing(arm, from) => {
                Edit::PlaceUnit(self.army, arm, from, (distance(from, at) > near * 3.0).then(|| Bearing::of(at - from)))
            }
            Grip::Placing => return self.placing(at),
            Grip::SlidingPicture(from) => {
                let mut slid = scenario.clone();
                slid.picture.iter_mut().for_each(|picture| picture.at = rounded(picture.at + at - from, 2));
                Edit::Revise(Box::new(slid))
            }
            Grip::Corner { feature, ref points, nth } => {
                Edit::Reshape(feature, [&points[..nth], &[snapped], &points[nth + 1..]].concat())
            }
            Grip::Plotting(kind, ref points) if sketch::closes(kind, points, at, near) => {
                sketch::plotted(kind, points.clone())?
            }
            Grip::Plotting(kind, ref points) => sketch::plotted(kind, [points, &[snapped][..]].concat())?,
            Grip::Sketching(kind, ref stroke) => {
                sketch::drawn(kind, &[stroke, &[at][..]].concat(), scenario.table, near)?
            }
        })
    }

    /// What one click of the tool puts down.
    pub fn placing(&self, at: Point) -> Option<Edit> {
        match self.tool {
            Tool::Select | Tool::Picture => None,
            Tool::Terrain(kind) => sketch::plotted(kind, vec![at]),
            Tool::Marker => Some(Edit::PlaceMarkers(vec![at])),
            Tool::Objective => Some(Edit::PlaceObjective(at)),
            Tool::Unit(arm) => Some(Edit::PlaceUnit(self.army, arm, at, None)),
            Tool::Command => Some(Edit::PlaceCommand(self.army, at)),
        }
    }
}
