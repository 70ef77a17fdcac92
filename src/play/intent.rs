//! What a player asks for, by mouse or by key.

use bevy::prelude::*;

use crate::{
    geometry::Point,
    rules::Degrees,
    save::Seating,
    scenario::{Army, PieceId},
    umpire::Order,
};

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Intent {
    Order(Order),
    Undo,
    Gesture(Gesture),
    Select(Vec<PieceId>),
    Turn(Degrees),
    ToggleKeepFacing,
    ToggleRuler,
    Cancel,
    Look(Look),
    Skip,
    /// The player behind the curtain has sat down.
    Ready,
    Recap,
    /// Shows the table after so many of the seat's events.
    LookBack(usize),
    Peek(Option<Army>),
    /// Watches the whole game in the player.
    Replay,
    DismissHint,
    Sit(Seating),
    SaveAs(String),
    Leave,
    Quit,
}

/// The primary button, on the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Click { at: Point, shift: bool },
    Grab { at: Point },
    Drop { at: Point, shift: bool },
}

/// Distances and places are in the screen's points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Pan(Point),
    Zoom { factor: f64, about: Option<Point> },
    Fit,
}
