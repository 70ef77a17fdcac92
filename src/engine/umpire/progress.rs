//! How far a game has come.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Chit, FirePhase, Piece, Question,
    agenda::Task,
    brigades::{FireAim, resized},
    cup::Cup,
};
use crate::engine::{
    geometry::Point,
    rules::{Side, Size, blocks::Tally},
    scenario::{Army, MarkerId, PieceId, Setting},
};

#[derive(Resource, Clone, Default)]
pub struct Progress {
    /// Zero on the demonstration table.
    pub turn: u16,
    pub cup: Cup,
    /// In Brigades, whose half of the turn it is.
    pub half: Option<Army>,
    pub fire: Option<FirePhase>,
    /// In the order that they were made.
    pub contacts: Vec<Contact>,
    pub question: Option<Question>,
    /// What waits on the answer. Only the umpire's world has it.
    pub(super) pending: Vec<Task>,
    /// Works on a slope that their finder may still turn.
    pub unsettled_works: Vec<(MarkerId, Army)>,
    /// Who holds each objective.
    pub holders: Vec<Option<Army>>,
    pub outcome: Option<Outcome>,
}

/// An attacker that touches its target. All the contacts on one defender are one combat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    pub attacker: PieceId,
    pub defender: PieceId,
    /// Where the attacker's centre was when its attack started.
    pub from: Point,
    /// Whether the pair's combat has begun.
    pub open: bool,
    /// The defender's combat has begun, with this attacker or another.
    pub under_way: bool,
    pub tallies: [Tally; 2],
    /// How many rounds have been fought.
    #[serde(default)]
    pub rounds: u16,
    /// A brigade's size when it was attacked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub met: Option<Size>,
}

impl Contact {
    pub fn pieces(&self) -> [PieceId; 2] {
        [self.attacker, self.defender]
    }

    /// The defender as the attack found it. Losses shrink a brigade, but do not change the side on which it is attacked.
    pub fn as_met<'w>(&self, defender: Piece<'w>) -> Piece<'w> {
        Piece { base: self.met.map_or(defender.base, |size| resized(defender.base, size)), ..defender }
    }

    pub fn involves(&self, piece: PieceId) -> bool {
        self.pieces().contains(&piece)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// None in a draw.
    pub winner: Option<Army>,
    pub reason: Reason,
    pub points: [u32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    Conceded,
    BaggageTaken,
    InfantryBroken,
    /// After the last turn.
    Objectives,
    /// Both armies won outright at once, so the objectives decided.
    BothQualified,
    /// Objectives and losses together, after the last turn of Brigades.
    Score,
}

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision<'a> {
    Question(&'a Question),
    Move(Chit),
    Fire(&'a FirePhase),
    Combat(&'a Contact),
    /// The demonstration table, or the moment between two steps of a match.
    Free,
    Over(&'a Outcome),
}

impl Progress {
    pub(super) fn before_the_deal(setting: &Setting) -> Self {
        Self { holders: setting.objectives.iter().map(|objective| objective.held_by).collect(), ..Self::default() }
    }

    pub fn decision(&self) -> Decision<'_> {
        let over = self.outcome.as_ref().map(Decision::Over);
        let combat = || self.contacts.iter().find(|contact| contact.open).map(Decision::Combat);
        let waiting = || self.question.as_ref().map(Decision::Question).or(self.cup.drawn.map(Decision::Move));
        over.or_else(waiting).or(self.fire.as_ref().map(Decision::Fire)).or_else(combat).unwrap_or(Decision::Free)
    }

    /// Empty outside a fire phase.
    pub fn aims(&self) -> impl Iterator<Item = &FireAim> + Clone {
        self.fire.iter().flat_map(|phase| &phase.aims)
    }

    /// The contact that a piece is fighting or, failing that, the first that it is in.
    pub fn contact_of(&self, piece: PieceId) -> Option<&Contact> {
        let own = || self.contacts.iter().filter(|contact| contact.involves(piece));
        own().find(|contact| contact.open).or_else(|| own().find(|contact| contact.attacker == piece)).or(own().next())
    }

    /// A newcomer to a combat finds the defender as its fellows have left it.
    pub(super) fn new_contact(&self, attacker: PieceId, defender: Piece, from: Point) -> Contact {
        let (met, defender) = (defender.condition.has_stands().then_some(defender.base.size), defender.id);
        let fellow = self.contacts.iter().find(|other| other.defender == defender && other.attacker != attacker);
        let tallies = [Tally::default(), fellow.map(|fellow| fellow.tallies[Side::Defender]).unwrap_or_default()];
        Contact {
            attacker,
            defender,
            from,
            open: false,
            under_way: fellow.is_some_and(|it| it.under_way),
            tallies,
            rounds: 0,
            met,
        }
    }
}
