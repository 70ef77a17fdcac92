//! All that a player, a script or the computer can tell the umpire, and what it asks back.

use serde::{Deserialize, Serialize};

use super::View;
use crate::engine::{
    geometry::{Point, Pose},
    rules::{Bearing, Formation, Side, Switch},
    scenario::{Amendment, Army, CommandId, MarkerId, PieceId},
    umpire::Contact,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Move(Move),
    Attack {
        piece: PieceId,
        target: PieceId,
    },
    Shoot {
        piece: PieceId,
        target: PieceId,
    },
    Form {
        piece: PieceId,
        formation: Formation,
    },
    Entrench {
        piece: PieceId,
    },
    Rally {
        piece: PieceId,
    },
    TurnWorks {
        marker: MarkerId,
        facing: Bearing,
    },
    EndMove,
    /// In a fire phase of Brigades, `Shoot` and this set a unit's aim, and `Fire` looses every volley.
    HoldFire {
        piece: PieceId,
    },
    Fire,
    /// The command's HQ rolls to change which command moves now.
    Alter {
        command: CommandId,
    },
    Fight {
        piece: PieceId,
        to_the_end: bool,
    },
    BreakOff {
        piece: PieceId,
    },
    Answer(Answer),
    Concede(Army),
    /// Both players agree to it, and both logs tell of it.
    Sit(Seating),
    /// Both players agree to it, so it is checked on what both know.
    Overrule {
        piece: PieceId,
        set: Amendment,
    },
    /// Sets the next dice to fall. For the demonstration table only.
    LoadDice(Vec<u8>),
    /// For the demonstration table only.
    BeginTurn(u16),
    /// For the demonstration table only.
    Maneuver {
        piece: PieceId,
    },
    /// For the demonstration table only.
    EndTurn,
    Flip {
        switch: Switch,
        on: bool,
    },
    FixMarker {
        marker: MarkerId,
        number: u8,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub piece: PieceId,
    /// The last is the destination. With none, the piece only turns.
    pub waypoints: Vec<Point>,
    pub facing: Option<Bearing>,
    pub keep_facing: bool,
}

/// How two players share one screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seating {
    /// A curtain hides the table whenever the other army must move.
    #[default]
    TakingTurns,
    /// The screen shows what both know.
    SideBySide,
    /// The screen shows what either knows.
    OpenTable,
}

impl Order {
    /// The piece that is ordered.
    pub fn piece(&self) -> Option<PieceId> {
        match *self {
            Self::Move(Move { piece, .. })
            | Self::Attack { piece, .. }
            | Self::Shoot { piece, .. }
            | Self::Form { piece, .. }
            | Self::Entrench { piece }
            | Self::HoldFire { piece }
            | Self::Rally { piece }
            | Self::Maneuver { piece }
            | Self::Fight { piece, .. }
            | Self::BreakOff { piece } => Some(piece),
            _ => None,
        }
    }

    /// The army that gives it, unless it is one that both see given.
    pub(super) fn army(&self, view: View) -> Option<Army> {
        let progress = view.progress();
        match *self {
            Self::Fight { .. } => None,
            Self::Shoot { .. } | Self::HoldFire { .. } if progress.fire.is_some() => None,
            Self::Answer(_) => progress.question.as_ref().map(|question| question.army),
            Self::EndMove => progress.cup.drawn.map(|chit| chit.army(view.setting())),
            Self::TurnWorks { marker, .. } => {
                progress.unsettled_works.iter().find(|&&(works, _)| works == marker).map(|&(_, army)| army)
            }
            _ => view.on_table(self.piece()?).map(|piece| piece.army),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub army: Army,
    /// The other army may not know that it was asked.
    pub private: bool,
    pub topic: Topic,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Topic {
    /// Recoil to the first of these places, or press on towards the second?
    Ditch { piece: PieceId, ends: [Pose; 2] },
    /// Does this brigade follow up its victory?
    Breakthrough { piece: PieceId },
    /// Roll for the trail, or link these two towns?
    Trail { marker: MarkerId, towns: [Point; 2] },
    /// Does one of these step into the place that a friend has left?
    Support {
        place: Pose,
        candidates: Vec<PieceId>,
        /// The side that it would take, in the fight that goes on there.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        fight: Option<(Side, Contact)>,
    },
    /// Which of these fights next?
    NextAttacker { defender: PieceId, candidates: Vec<PieceId> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Recoil,
    PressOn,
    Roll,
    Link,
    BreakThrough,
    Piece(PieceId),
    Decline,
}

impl Topic {
    pub fn answers(&self) -> Vec<Answer> {
        let pieces = |candidates: &[PieceId]| candidates.iter().copied().map(Answer::Piece).collect::<Vec<_>>();
        match self {
            Self::Ditch { .. } => vec![Answer::Recoil, Answer::PressOn],
            Self::Breakthrough { .. } => vec![Answer::BreakThrough, Answer::Decline],
            Self::Trail { .. } => vec![Answer::Roll, Answer::Link],
            Self::Support { candidates, .. } => [pieces(candidates), vec![Answer::Decline]].concat(),
            Self::NextAttacker { candidates, .. } => pieces(candidates),
        }
    }

    pub fn may_renew_a_fight(&self) -> bool {
        matches!(self, Self::Support { .. } | Self::NextAttacker { .. })
    }

    /// The answer to give when nobody is there to ask.
    pub fn plainest_answer(&self) -> Option<Answer> {
        self.default_answer().or(self.answers().first().copied())
    }

    /// What passing it over comes to. A ditch cannot be passed over.
    pub fn default_answer(&self) -> Option<Answer> {
        match self {
            Self::Ditch { .. } => None,
            Self::Trail { .. } => Some(Answer::Roll),
            Self::Support { .. } | Self::Breakthrough { .. } => Some(Answer::Decline),
            Self::NextAttacker { .. } => self.answers().first().copied(),
        }
    }
}
