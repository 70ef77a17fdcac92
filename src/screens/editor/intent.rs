//! What an author asks for, by mouse or by key.

use std::path::PathBuf;

use bevy::prelude::*;

use super::Quick;
use crate::{
    engine::{
        draft::{Edit, Run, Thing},
        geometry::Point,
        rules::{Degrees, Inches},
        scenario::Army,
    },
    render::table::Look,
    screens::editor::{RuleSet, bench::Tool},
    ui::{board::Gesture, filing::Filing},
};

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Intent {
    Edit(Edit, Option<Run>),
    Gesture(Gesture),
    /// Places that a drag has passed.
    Trail(Vec<Point>),
    RightClick,
    /// Ends the outline or the line that is being clicked out.
    Finish,
    Cancel,
    Look(Look),
    Take(Tool),
    Side(Army),
    Select(Vec<Thing>),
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
    File(Filing),
    New,
    /// A path, or the name of something built in.
    Open(PathBuf),
    Recover(PathBuf),
    Quick(Quick),
    /// Makes a quick battle from a fresh seed.
    NewQuickBattle(RuleSet),
    Play,
    Demonstrate,
    Leave,
}
