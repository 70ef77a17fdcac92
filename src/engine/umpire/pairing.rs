//! Giving one game the dice of another, so that only the rules differ between them.

use std::collections::{HashMap, VecDeque};

use super::{Entry, Event, dice::Stream};
use crate::engine::{
    rules::{Side, clause::Effect},
    scenario::{CommandId, MarkerId, PieceId},
};

/// What dice are thrown for. It names the same throw in two games that have gone different ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Occasion {
    /// One side's dice in a combat or a melee, round after round.
    Round {
        pieces: [PieceId; 2],
        attacking: bool,
    },
    Volley {
        by: PieceId,
        on: PieceId,
    },
    Maneuver(PieceId),
    Find(MarkerId),
    Altering(CommandId),
    /// A die that a clause adds. These are never paired.
    Clause(PieceId),
}

impl Occasion {
    pub fn round(pieces: [PieceId; 2], side: Side) -> Self {
        Self::Round { pieces, attacking: side == Side::Attacker }
    }

    pub fn stream(self) -> Stream {
        match self {
            Self::Round { pieces: [by, _], attacking: true } | Self::Round { pieces: [_, by], .. } => Stream::Of(by),
            Self::Volley { by, .. } | Self::Maneuver(by) => Stream::Of(by),
            Self::Find(marker) => Stream::Under(marker),
            Self::Clause(piece) => Stream::ClausesOf(piece),
            Self::Altering(command) => Stream::Altering(command),
        }
    }

    /// The dice that an event shows.
    fn all_in(event: &Event) -> Vec<(Self, Vec<u8>)> {
        match *event {
            Event::RoundRolled { pieces, ref throws, .. } => {
                let each = |side: Side| {
                    [
                        (Self::round(pieces, side), throws[side].first_faces().to_vec()),
                        (Self::Clause(pieces[side]), throws[side].rerolls()),
                    ]
                };
                Side::BOTH.into_iter().flat_map(each).collect()
            }
            Event::MeleeRolled { pieces, faces, .. } => {
                Side::BOTH.map(|side| (Self::round(pieces, side), vec![faces[side]])).into()
            }
            Event::VolleyFired { ref shares, target: on, face, .. } => {
                shares.iter().take(1).map(|chief| (Self::Volley { by: chief.piece, on }, vec![face])).collect()
            }
            Event::Maneuvered { piece, face, .. } => vec![(Self::Maneuver(piece), vec![face])],
            Event::WorksShown { marker, ref dice, .. } | Event::TrailShown { marker, ref dice, .. } => {
                vec![(Self::Find(marker), dice.clone())]
            }
            Event::AlterRolled { command, face, .. } => vec![(Self::Altering(command), vec![face])],
            _ => Vec::new(),
        }
    }
}

/// Every die that these events show, in the order that they fell.
fn throws_in<'a>(events: impl IntoIterator<Item = &'a Event>) -> Vec<(Occasion, Vec<u8>)> {
    let mut throws: Vec<(Occasion, Vec<u8>)> = Vec::new();
    for event in events {
        let Event::RuleApplied(applied) = event else {
            throws.extend(Occasion::all_in(event));
            continue;
        };
        let (occasion, last) = (
            Occasion::Clause(applied.piece),
            throws.iter().rposition(|(it, _)| it.stream() == Stream::Of(applied.piece)),
        );
        match (&applied.effect, &applied.dice[..], last) {
            // The roll's own event has only the face that counted.
            (Some(Effect::RollTwice(_)), &[first, second], Some(last)) => {
                throws[last].1 = vec![first];
                throws.insert(last + 1, (occasion, vec![second]));
            }
            (None, dice, _) => throws.push((occasion, dice.to_vec())),
            _ => {}
        }
    }
    throws
}

/// The dice that a script must load for the events of one entry to come about again. A script has no half-turns.
pub fn dice_in(events: &[Event]) -> Vec<u8> {
    let opens_a_half_turn = events.iter().any(|event| matches!(event, Event::HalfTurnBegan(_)));
    let is_scripted = |occasion: &Occasion| match occasion {
        Occasion::Altering(_) => false,
        Occasion::Maneuver(_) => !opens_a_half_turn,
        _ => true,
    };
    throws_in(events).into_iter().filter(|(occasion, _)| is_scripted(occasion)).flat_map(|(_, faces)| faces).collect()
}

/// The other game's dice that have not yet fallen in this one, by turn and occasion.
#[derive(Default)]
pub struct Pairing {
    turn: u16,
    waiting: HashMap<(u16, Occasion), VecDeque<u8>>,
}

impl Pairing {
    /// The entries begin in that turn.
    pub fn new(first_turn: u16, entries: &[Entry]) -> Self {
        let (mut waiting, mut now) = (HashMap::<_, VecDeque<u8>>::new(), first_turn);
        let begins_a_turn = |event: &Event| matches!(event, Event::TurnBegan { .. });
        for events in entries.iter().flat_map(|entry| entry.events.chunk_by(|_, next| !begins_a_turn(next))) {
            if let Event::TurnBegan { turn } = events[0] {
                now = turn;
            }
            for (occasion, faces) in throws_in(events).into_iter().filter(|(it, _)| !matches!(it, Occasion::Clause(_)))
            {
                waiting.entry((now, occasion)).or_default().extend(faces);
            }
        }
        Self { turn: first_turn, waiting }
    }

    pub fn faces(&self, occasion: Occasion) -> impl Iterator<Item = u8> {
        self.waiting.get(&(self.turn, occasion)).into_iter().flatten().copied()
    }

    /// Uses up the dice that an event of this game shows.
    pub fn follow(&mut self, event: &Event) {
        if self.waiting.is_empty() {
            return;
        }
        if let Event::TurnBegan { turn } = *event {
            self.turn = turn;
        }
        for (occasion, fallen) in Occasion::all_in(event) {
            if let Some(faces) = self.waiting.get_mut(&(self.turn, occasion)) {
                faces.drain(..fallen.len().min(faces.len()));
            }
        }
    }
}
