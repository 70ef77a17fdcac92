//! What an author asks for, by mouse or by key.

use std::path::PathBuf;

use bevy::prelude::*;

use super::Quick;
use crate::{
    engine::{
        draft::{Edit, ScenarioItem, UndoGroup},
        geometry::Point,
        rules::{Degrees, Inches},
        scenario::Army,
    },
    render::table::CameraMove,
    screens::editor::{RuleSet, state::EditorTool},
    ui::{board::Gesture, save_dialog::SaveRequest},
};

#[derive(Message, Clone, Debug, PartialEq)]
pub enum EditorIntent {
    Edit(Edit, Option<UndoGroup>),
    Gesture(Gesture),
    /// Places that a drag has passed.
    Trail(Vec<Point>),
    RightClick,
    ToggleRemoving,
    /// Ends the outline or the line that is being clicked out.
    Finish,
    Cancel,
    Look(CameraMove),
    Take(EditorTool),
    Side(Army),
    Select(Vec<ScenarioItem>),
    /// Deletes the selection.
    Delete,
    Duplicate,
    Turn(Degrees),
    SelectAll,
    Undo,
    Redo,
    Scatter,
    LayPicture(PathBuf),
    /// The two points on the picture are so far apart.
    ScalePicture {
        apart: Inches,
        fits_table: bool,
    },
    /// The two points on the picture belong at these on the table.
    LineUpPicture([Point; 2]),
    File(SaveRequest),
    New,
    /// A path, or the name of something built in.
    Open(PathBuf),
    Recover(PathBuf),
    Quick(Quick),
    /// Makes a quick battle from a fresh seed.
    NewQuickBattle(RuleSet),
    Share,
    Play,
    Demonstrate,
    Leave,
}
