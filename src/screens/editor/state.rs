//! What the author has in hand, and the edit that letting go of it would make.

use bevy::prelude::*;

use super::{Quick, sketch};
use crate::engine::{
    draft::{Edit, ScenarioItem},
    geometry::{Point, distance, rounded},
    rules::{Arm, Bearing, Degrees, Inches},
    scenario::{Army, Scenario, TerrainKind},
};

#[derive(Resource)]
pub struct EditorState {
    pub tool: EditorTool,
    /// Whose pieces are placed.
    pub army: Army,
    pub selection: Vec<ScenarioItem>,
    pub grip: EditorGrip,
    /// Two points on the picture, as far as they have been clicked.
    pub scale_bar: Vec<Point>,
    pub is_scaled: bool,
    /// The next click on a point of a shape removes it, as a right-click would.
    pub removes_a_point: bool,
    pub quick: Option<Quick>,
    /// The title of the unsaved work that this has taken the place of.
    pub set_aside: Option<String>,
    /// Whether the panels last found the pointer over the table.
    pub over_table: bool,
    pub pointer: Option<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditorTool {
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
pub enum EditorGrip {
    #[default]
    Empty,
    /// The selection, and whatever goes with it.
    Moving(Point, Vec<ScenarioItem>),
    Turning(Point, Vec<ScenarioItem>),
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

impl Default for EditorState {
    fn default() -> Self {
        Self {
            tool: EditorTool::Select,
            army: Army::First,
            selection: Vec::new(),
            grip: EditorGrip::Empty,
            scale_bar: Vec::new(),
            is_scaled: false,
            removes_a_point: false,
            quick: None,
            set_aside: None,
            over_table: false,
            pointer: None,
        }
    }
}

impl EditorState {
    /// With the pointer there. `near` is how close it must come to a thing.
    pub fn pending(&self, scenario: &Scenario, at: Point, near: Inches) -> Option<Edit> {
        let snapped = sketch::onto_the_edge(at, scenario.table, near);
        Some(match self.grip {
            EditorGrip::Empty | EditorGrip::Boxing(_) => return None,
            EditorGrip::Moving(from, ref things) => Edit::Shift(things.clone(), rounded(at - from, 2)),
            EditorGrip::Turning(from, ref things) => {
                let centre = ScenarioItem::centre(things, scenario)?;
                let turn = Bearing::of(from - centre).turn_to(Bearing::of(at - centre));
                Edit::Turn(things.clone(), Degrees(turn.0.round()))
            }
            EditorGrip::Facing(arm, from) => {
                Edit::PlaceUnit(self.army, arm, from, (distance(from, at) > near * 3.0).then(|| Bearing::of(at - from)))
            }
            EditorGrip::Placing => return self.placing(at),
            EditorGrip::SlidingPicture(from) => {
                let mut slid = scenario.clone();
                slid.picture.iter_mut().for_each(|picture| picture.at = rounded(picture.at + at - from, 2));
                Edit::Revise(Box::new(slid))
            }
            EditorGrip::Corner { feature, ref points, nth } => {
                Edit::Reshape(feature, [&points[..nth], &[snapped], &points[nth + 1..]].concat())
            }
            EditorGrip::Plotting(kind, ref points) if sketch::closes(kind, points, at, near) => {
                sketch::plotted(kind, points.clone())?
            }
            EditorGrip::Plotting(kind, ref points) => sketch::plotted(kind, [points, &[snapped][..]].concat())?,
            EditorGrip::Sketching(kind, ref stroke) => {
                sketch::drawn(kind, &[stroke, &[at][..]].concat(), scenario.table, near)?
            }
        })
    }

    /// What one click of the tool puts down.
    pub fn placing(&self, at: Point) -> Option<Edit> {
        match self.tool {
            EditorTool::Select | EditorTool::Picture => None,
            EditorTool::Terrain(kind) => sketch::plotted(kind, vec![at]),
            EditorTool::Marker => Some(Edit::PlaceMarkers(vec![at])),
            EditorTool::Objective => Some(Edit::PlaceObjective(at)),
            EditorTool::Unit(arm) => Some(Edit::PlaceUnit(self.army, arm, at, None)),
            EditorTool::Command => Some(Edit::PlaceCommand(self.army, at)),
        }
    }
}
