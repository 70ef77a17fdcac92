//! What a player asks for, by mouse or by key.

use bevy::prelude::*;

use super::{demonstration::Direction, hand::Tool};
use crate::{
    engine::{
        rules::Degrees,
        scenario::{Army, PieceId},
        umpire::{Order, Seating},
    },
    render::table::Look,
    screens::Screen,
    ui::board::Gesture,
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
    Toggle(Tool),
    /// An intent that only the demonstration table takes.
    Direct(Direction),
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
    Leave(Screen),
    Quit,
}
