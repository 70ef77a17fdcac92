//! Who gets to see each event.

use serde::{Deserialize, Serialize};
use std::borrow::Cow;

use super::{
    Discovery, Event, Throw,
    components::{Effort, Spending},
};
use crate::engine::scenario::Army;

/// A point of view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Seat {
    Army(Army),
    /// What both armies know.
    Shared,
    /// What either army knows.
    Open,
    Umpire,
}

impl Seat {
    /// Whether this seat is told what those armies know.
    pub fn hears(self, known_to: [bool; 2]) -> bool {
        match self {
            Self::Army(army) => known_to[army],
            Self::Shared => known_to == [true; 2],
            Self::Open => known_to != [false; 2],
            Self::Umpire => true,
        }
    }

    /// Whether this seat is told that army's secrets.
    pub fn is_privy_to(self, army: Army) -> bool {
        self.hears(Army::BOTH.map(|each| each == army))
    }
}

impl Event {
    /// As much of this as a seat may know. Doing it twice changes nothing.
    pub fn seen_by(&self, seat: Seat) -> Option<Cow<'_, Self>> {
        let seen = match self {
            _ if seat == Seat::Umpire => true,
            Self::MarkerDealt { .. } | Self::DiceLoaded(_) | Self::DiceUsed { .. } => false,
            Self::Mustered { token, .. } => seat.is_privy_to(token.army),
            Self::Disclosed { known_to, .. }
            | Self::WorksShown { known_to, .. }
            | Self::TrailShown { known_to, .. }
            | Self::Tagged { known_to, .. } => seat.hears(*known_to),
            Self::RuleApplied(applied) => seat.hears(applied.known_to),
            Self::Answered { army, private } => !private || seat.is_privy_to(*army),
            &Self::Exerted { piece, army, effort } if !seat.is_privy_to(army) => {
                return Some(Cow::Owned(Self::Exerted {
                    piece,
                    army,
                    effort: Effort { spending: Spending::default(), ..effort },
                }));
            }
            &Self::Discovered { marker, army, how: how @ Discovery::Stood, known_to, .. }
                if !seat.is_privy_to(army) =>
            {
                return Some(Cow::Owned(Self::Discovered { marker, army, piece: None, how, known_to }));
            }
            Self::RoundRolled { pieces, matchup, throws } if !seat.hears(matchup.cover_known_to.0) => {
                return Some(Cow::Owned(Self::RoundRolled {
                    pieces: *pieces,
                    matchup: matchup.veiled(),
                    throws: throws.each_ref().map(Throw::veiled),
                }));
            }
            Self::HitsTaken { piece, walk } if !seat.hears(walk.cover_known_to.0) => {
                return Some(Cow::Owned(Self::HitsTaken { piece: *piece, walk: walk.veiled() }));
            }
            &Self::VolleyFired { ref shares, target, ref volley, face, effect }
                if !seat.hears(volley.cover_known_to.0) =>
            {
                return Some(Cow::Owned(Self::VolleyFired {
                    shares: shares.clone(),
                    target,
                    volley: volley.veiled(),
                    face,
                    effect,
                }));
            }
            Self::Asked { question, .. } => {
                let heard = !question.private || seat.is_privy_to(question.army);
                return heard.then(|| Cow::Owned(Self::Asked { question: question.clone(), pending: Vec::new() }));
            }

            // Each is named, so that nobody can add an event without deciding who sees it.
            Self::Arrived { .. }
            | Self::Shown { .. }
            | Self::TurnedBack { .. }
            | Self::Moved { .. }
            | Self::Exerted { .. }
            | Self::Formed { .. }
            | Self::Entrenched { .. }
            | Self::Rallied { .. }
            | Self::Immobilized { .. }
            | Self::ChargeWrecked { .. }
            | Self::PressedOn { .. }
            | Self::Eliminated { .. }
            | Self::Captured { .. }
            | Self::Overruled { .. }
            | Self::Discovered { .. }
            | Self::WorksUnsettled { .. }
            | Self::WorksSettled { .. }
            | Self::Contacted(_)
            | Self::CombatOpened { .. }
            | Self::RoundRolled { .. }
            | Self::HitsTaken { .. }
            | Self::BrokeOff { .. }
            | Self::Disengaged { .. }
            | Self::HalfTurnBegan(_)
            | Self::Maneuvered { .. }
            | Self::Reshaped { .. }
            | Self::StandsLost { .. }
            | Self::Changed { .. }
            | Self::FireOpened(_)
            | Self::Aimed(_)
            | Self::FireClosed
            | Self::VolleyFired { .. }
            | Self::MeleeRolled { .. }
            | Self::TurnBegan { .. }
            | Self::CupFilled(_)
            | Self::ChitDrawn { .. }
            | Self::AlterRolled { .. }
            | Self::MoveEnded
            | Self::ObjectiveTaken { .. }
            | Self::RulesChanged(_)
            | Self::Ended(_)
            | Self::TakenOver
            | Self::Became { .. }
            | Self::Stalemate { .. }
            | Self::Seated(_) => true,
        };
        seen.then_some(Cow::Borrowed(self))
    }

    /// No undo may take back a die, or anything that was found out.
    pub(super) fn bars_undo(&self) -> bool {
        matches!(
            self,
            Self::DiceUsed { .. }
                | Self::Discovered { .. }
                | Self::CombatOpened { .. }
                | Self::TurnBegan { .. }
                | Self::HalfTurnBegan(_)
                | Self::FireOpened(_)
                | Self::Ended(_)
                | Self::TakenOver
                | Self::Seated(_)
        )
    }
}
