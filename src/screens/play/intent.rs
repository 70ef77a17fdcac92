//! What a player asks for, by mouse or by key.

use bevy::prelude::*;

use super::hand::Tool;
use crate::{
    engine::{
        rules::Degrees,
        scenario::{Army, PieceId, Step},
        umpire::{Order, Seating},
    },
    render::table::CameraMove,
    screens::Screen,
    ui::board::Gesture,
};

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Intent {
    Order(Order),
    Undo,
    Gesture(Gesture),
    Select(Vec<PieceId>),
    /// Takes the next piece that has still to move.
    SelectNext,
    /// Brings a piece into view, and shows its card.
    Find(PieceId),
    /// Ends the move, unless there is something to point out first.
    EndMove,
    Rematch {
        changes_sides: bool,
    },
    Turn(Degrees),
    ToggleKeepFacing,
    ToggleWaypoints,
    ToggleRuler,
    Toggle(Tool),
    /// An intent that only the demonstration table takes.
    Direct(DemoIntent),
    Cancel,
    Look(CameraMove),
    Skip,
    /// The player behind the curtain has sat down.
    Ready,
    Recap,
    /// Shows the table after so many of the seat's events.
    LookBack(usize),
    Peek(Option<Army>),
    /// Watches the whole game in the player.
    Replay,
    /// The same, from that entry of the journal.
    ReplayFrom(usize),
    /// Asks what the computer would do.
    Suggest,
    DismissHint,
    Sit(Seating),
    SaveAs(String),
    Leave(Screen),
    Quit,
}

/// What a demonstrator asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum DemoIntent {
    Record,
    Stop,
    Rewind,
    Wipe,
    Redo,
    /// Adds a step at the cursor.
    Add(Step),
    Seek(usize),
    Retitle(String),
    /// New words, seconds or dice for the step of that index.
    Reword(usize, Step),
    /// A row of the list.
    Delete(usize),
    /// Swaps a row with the next.
    Exchange(usize),
    Preview,
    Export,
    Save,
    Edit,
}
