//! Whose move it is: in Blocks, by the cup of command chits.

use serde::{Deserialize, Serialize};

use crate::engine::{
    scenario::{Army, CommandId, PieceId, Setting},
    umpire::{Event, Piece, Refusal, View, refusal::require},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Chit {
    Of(CommandId),
    /// The chit that an army's blocks with no command share.
    Loose(Army),
    /// In Brigades, an army moves all at once.
    Whole(Army),
    /// One brigade's half move after a melee.
    Breakthrough(Army, PieceId),
}

impl Chit {
    /// A blank block is taken to have no command.
    pub fn for_piece(piece: Piece) -> Self {
        piece.command().map_or(Self::Loose(piece.army), Self::Of)
    }

    pub fn army(self, setting: &Setting) -> Army {
        match self {
            Self::Of(command) => setting.command(command).army,
            Self::Loose(army) | Self::Whole(army) | Self::Breakthrough(army, _) => army,
        }
    }

    /// A blank block of the right army may, for all that this seat knows.
    pub fn may_move(self, piece: Piece, setting: &Setting) -> bool {
        match self {
            Self::Breakthrough(_, only) => piece.id == only,
            Self::Of(_) | Self::Loose(_) if !piece.is_blank() => Self::for_piece(piece) == self,
            _ => piece.army == self.army(setting),
        }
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
    pub(super) fn apply(&mut self, event: &Event) {
        match *event {
            Event::CupFilled(ref chits) => *self = Self { waiting: chits.clone(), ..Self::default() },
            Event::ChitDrawn { chit, alterable } => {
                self.waiting.retain(|&other| other != chit);
                (self.drawn, self.alterable_by) = (Some(chit), [alterable; 2]);
            }
            Event::Exerted { .. } => self.alterable_by = [false; 2],
            Event::MoveEnded | Event::Ended(_) => (self.drawn, self.alterable_by) = (None, [false; 2]),
            _ => {}
        }
    }

    pub(super) fn try_to_alter(&mut self, command: CommandId, success: bool, setting: &Setting) {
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
}

impl View<'_> {
    /// Whether this seat can be sure that a piece is still to move. A blank block's command may be any of its army's.
    pub fn is_surely_waiting(self, piece: Piece) -> bool {
        let commands = self.setting().commands.iter().filter(|command| command.army == piece.army);
        self.has_orders_left(piece) && (!piece.is_blank() || commands.count() <= 1)
    }

    /// Whether a piece may act now. On the demonstration table any may, unless a question is open.
    pub(super) fn is_the_turn_of(self, piece: Piece) -> Result<(), Refusal> {
        let is_drawn = self.progress().cup.drawn.is_some_and(|chit| chit.may_move(piece, self.setting()));
        require(self.progress().question.is_none(), Refusal::QuestionOpen)?;
        require(is_drawn || !self.is_match(), Refusal::NotItsTurn)
    }
}
