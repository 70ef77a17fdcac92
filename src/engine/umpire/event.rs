//! All that can happen.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Change, Chit, Condition, Contact, FirePhase, FireShare, Outcome, Question, RuleUse, Seating, Throw,
    agenda::Task,
    brigades::FireAim,
    components::{Effort, PieceToken},
    dice::Stream,
};
use crate::engine::{
    geometry::{Base, Line, Route},
    rules::{
        Formation, Fortification, Modifier, Rules, State,
        blocks::{Matchup, Walk},
        brigades::{FireResult, Maneuver, Volley},
        is_default,
    },
    scenario::{Army, CommandId, Identity, MarkerId, PieceId, Works},
};

/// An event carries its result and its dice, so folding it judges nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    // The umpire's own book-keeping.
    MarkerDealt {
        marker: MarkerId,
        number: u8,
    },
    DiceLoaded(Vec<u8>),
    /// So many draws came from a stream, and so many from the script.
    DiceUsed {
        stream: Stream,
        drawn: u32,
        scripted: u32,
    },

    // Pieces.
    Mustered {
        token: PieceToken,
        identity: Option<Identity>,
        base: Base,
        condition: Condition,
        due: u16,
    },
    Arrived {
        token: PieceToken,
        base: Base,
        condition: Condition,
    },
    Shown {
        piece: PieceId,
        identity: Identity,
    },
    TurnedBack {
        piece: PieceId,
    },
    Moved {
        piece: PieceId,
        route: Route,
        manner: Manner,
    },
    Exerted {
        piece: PieceId,
        army: Army,
        effort: Effort,
    },
    Formed {
        piece: PieceId,
        formation: Formation,
    },
    Entrenched {
        piece: PieceId,
    },
    Rallied {
        piece: PieceId,
    },
    Immobilized {
        piece: PieceId,
    },
    /// A charge met ground that it did not know of.
    ChargeWrecked {
        piece: PieceId,
    },
    PressedOn {
        piece: PieceId,
    },
    Eliminated {
        piece: PieceId,
        loss: Loss,
    },
    Captured {
        piece: PieceId,
        by: Army,
    },
    /// The players have agreed that it is so.
    Overruled {
        piece: PieceId,
        base: Base,
        condition: Condition,
    },

    // Markers. Who knows one is public; what it is, is not.
    /// Which of the pieces set up on a marker is its finder is a secret, for it follows the scenario's list.
    Discovered {
        marker: MarkerId,
        army: Army,
        piece: Option<PieceId>,
        how: Discovery,
        known_to: [bool; 2],
    },
    Disclosed {
        marker: MarkerId,
        number: u8,
        known_to: [bool; 2],
    },
    /// There are dice only the first time.
    WorksShown {
        marker: MarkerId,
        works: Works,
        dice: Vec<u8>,
        known_to: [bool; 2],
    },
    TrailShown {
        marker: MarkerId,
        line: Line,
        hours: Option<[u8; 2]>,
        dice: Vec<u8>,
        known_to: [bool; 2],
    },
    WorksUnsettled {
        marker: MarkerId,
        army: Army,
    },
    WorksSettled {
        army: Army,
    },

    // Combat.
    Contacted(Contact),
    CombatOpened {
        attacker: PieceId,
        defender: PieceId,
    },
    RoundRolled {
        pieces: [PieceId; 2],
        matchup: Matchup,
        throws: [Throw; 2],
    },
    HitsTaken {
        piece: PieceId,
        walk: Walk,
    },
    BrokeOff {
        piece: PieceId,
    },
    /// It is in contact with nobody now.
    Disengaged {
        piece: PieceId,
    },

    // Brigades.
    HalfTurnBegan(Army),
    Maneuvered {
        piece: PieceId,
        face: u8,
        #[serde(alias = "factors")]
        modifiers: Vec<Modifier>,
        result: Maneuver,
    },
    Reshaped {
        piece: PieceId,
        base: Base,
    },
    /// `stands` are those that are left.
    StandsLost {
        piece: PieceId,
        lost: u8,
        stands: u8,
        state: State,
        base: Base,
        in_melee: bool,
    },
    Changed {
        piece: PieceId,
        change: Change,
    },
    FireOpened(FirePhase),
    Aimed(FireAim),
    FireClosed,
    VolleyFired {
        shares: Vec<FireShare>,
        target: PieceId,
        volley: Volley,
        face: u8,
        effect: FireResult,
    },
    /// The first piece is the leading attacker.
    MeleeRolled {
        pieces: [PieceId; 2],
        faces: [u8; 2],
        #[serde(alias = "factors")]
        modifiers: [Vec<Modifier>; 2],
        saved_by: Option<Fortification>,
        /// How many stands that saved.
        #[serde(default)]
        saved: u8,
        /// The lost stands that clauses had each side ignore.
        #[serde(default, skip_serializing_if = "is_default")]
        excused: [u8; 2],
    },

    // The sequence of play.
    TurnBegan {
        turn: u16,
    },
    CupFilled(Vec<Chit>),
    ChitDrawn {
        chit: Chit,
        alterable: bool,
    },
    AlterRolled {
        command: CommandId,
        face: u8,
        success: bool,
    },
    MoveEnded,
    ObjectiveTaken {
        objective: usize,
        by: Army,
    },
    Asked {
        question: Question,
        pending: Vec<Task>,
    },
    Answered {
        army: Army,
        private: bool,
    },
    RulesChanged(Arc<Rules>),
    Ended(Outcome),
    /// A match has gone to the demonstration table, and left its sequence of play behind.
    TakenOver,
    /// The players have changed how they sit, and so what each can see.
    Seated(Seating),

    // Clauses.
    RuleApplied(Box<RuleUse>),
    /// A clause has left a block fresh or spent.
    Became {
        piece: PieceId,
        state: State,
    },
    /// A blank block's tags are secret.
    Tagged {
        piece: PieceId,
        tag: String,
        carries: bool,
        known_to: [bool; 2],
    },
    /// Neither can hurt the other, so the attacker gives up.
    Stalemate {
        pieces: [PieceId; 2],
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Manner {
    March,
    Attack,
    SquareUp,
    Recoil,
    Retreat,
    StepIn,
    /// A leader going with his brigade.
    Follow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Discovery {
    /// The piece was set up, or arrived, on the marker's ground.
    Stood,
    Scouted,
    Blundered,
    Fought,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Loss {
    Hits,
    NoRetreat,
    /// Packed baggage was attacked.
    Overrun,
    /// A brigade quit the field.
    Quit,
    /// A clause has felled a leader.
    Fell,
}
