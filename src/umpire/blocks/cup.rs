//! The cup of command chits.

use serde::{Deserialize, Serialize};

use crate::{
    scenario::{Army, CommandId, Setting},
    umpire::{Event, Piece},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Chit {
    Of(CommandId),
    /// The chit that an army's blocks with no command share.
    Loose(Army),
}

impl Chit {
    /// A blank block is taken to have no command.
    pub fn for_piece(piece: Piece) -> Self {
        piece.command().map_or(Self::Loose(piece.army), Self::Of)
    }

    pub fn army(self, setting: &Setting) -> Army {
        match self {
            Self::Of(command) => setting.command(command).army,
            Self::Loose(army) => army,
        }
    }

    /// A blank block of the right army may, for all that this seat knows.
    pub fn may_move(self, piece: Piece, setting: &Setting) -> bool {
        if piece.is_blank() { piece.army == self.army(setting) } else { Self::for_piece(piece) == self }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cup {
    pub waiting: Vec<Chit>,
    /// The command that is moving.
    pub drawn: Option<Chit>,
    /// The HQs that have rolled to alter the order this turn.
    pub tried: Vec<CommandId>,
    /// Which armies may still try to alter this draw.
    pub alterable_by: [bool; 2],
}

impl Cup {
    pub(in crate::umpire) fn apply(&mut self, event: &Event, setting: &Setting) {
        match *event {
            Event::CupFilled(ref chits) => *self = Self { waiting: chits.clone(), ..Self::default() },
            Event::ChitDrawn { chit, alterable } => {
                self.waiting.retain(|&other| other != chit);
                (self.drawn, self.alterable_by) = (Some(chit), [alterable; 2]);
            }
            Event::AlterRolled { command, success, .. } => {
                self.tried.push(command);
                // The drawn command's army tries first, so it has passed once the other rolls.
                if let Some(first) = self.drawn.map(|chit| chit.army(setting)) {
                    self.alterable_by[first] &= setting.command(command).army == first;
                }
                if success {
                    self.waiting.extend(self.drawn.take());
                    self.waiting.sort();
                }
            }
            Event::Exerted { .. } => self.alterable_by = [false; 2],
            Event::MoveEnded | Event::Ended(_) => (self.drawn, self.alterable_by) = (None, [false; 2]),
            _ => {}
        }
    }
}
