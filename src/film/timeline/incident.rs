//! Grouping a table's events into things that take one caption.

use std::{ops::Range, time::Duration};

use super::FilmPace;
use crate::engine::umpire::{Change, Event, Manner};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IncidentKind {
    Turn(u16),
    Moves,
    Find,
    /// Works or a trail.
    Feature,
    Roll,
    Volley,
    Outcome,
    Notice,
    End,
}

pub struct Incident {
    pub kind: IncidentKind,
    pub events: Range<usize>,
}

impl IncidentKind {
    /// None for an event that goes with whatever it follows.
    fn of(event: &Event) -> Option<Self> {
        Some(match *event {
            Event::TurnBegan { turn } => Self::Turn(turn),
            Event::Moved { manner: Manner::March | Manner::Attack | Manner::SquareUp, .. }
            | Event::Changed { change: Change::Mounted | Change::Dismounted, .. }
            | Event::Formed { .. }
            | Event::Entrenched { .. }
            | Event::Rallied { .. }
            | Event::Arrived { .. }
            | Event::ChitDrawn { .. } => Self::Moves,
            Event::Discovered { .. } => Self::Find,
            Event::WorksShown { .. } | Event::TrailShown { .. } => Self::Feature,
            Event::RoundRolled { .. } | Event::MeleeRolled { .. } => Self::Roll,
            Event::VolleyFired { .. } => Self::Volley,
            Event::Moved { manner: Manner::Retreat | Manner::Recoil | Manner::StepIn, .. }
            | Event::Changed { change: Change::Disordered | Change::Silenced | Change::BrokeThrough, .. }
            | Event::HitsTaken { .. }
            | Event::StandsLost { .. }
            | Event::Eliminated { .. }
            | Event::ChargeWrecked { .. }
            | Event::Immobilized { .. }
            | Event::PressedOn { .. }
            | Event::BrokeOff { .. }
            | Event::Stalemate { .. }
            | Event::Captured { .. } => Self::Outcome,
            Event::ObjectiveTaken { .. }
            | Event::Overruled { .. }
            | Event::RulesChanged(_)
            | Event::HalfTurnBegan(_)
            | Event::FireClosed => Self::Notice,
            Event::Ended(_) => Self::End,
            _ => return None,
        })
    }

    /// How long the picture stays still afterwards, whatever the caption needs.
    pub fn rest(self, pace: FilmPace) -> Duration {
        Duration::from_millis(match (self, pace) {
            (Self::Find | Self::Feature | Self::Outcome | Self::Volley, FilmPace::Lesson) => 1500,
            (Self::Roll, FilmPace::Lesson) => 1000,
            (Self::Roll | Self::Volley | Self::Find, FilmPace::Battle) | (_, FilmPace::Lesson) => 500,
            _ => 100,
        })
    }
}

/// Covers every event of the range, in order.
pub fn group(events: &[Event], range: Range<usize>, pace: FilmPace) -> Vec<Incident> {
    let (mut incidents, mut fighters) = (Vec::<Incident>::new(), None);
    for index in range.clone() {
        let (event, current) = (&events[index], incidents.last().map(|incident| incident.kind));
        let pieces = match *event {
            Event::RoundRolled { pieces, .. } | Event::MeleeRolled { pieces, .. } => Some(pieces),
            _ => fighters,
        };
        let same_fight = std::mem::replace(&mut fighters, pieces) == pieces;
        // A script's maneuver roll is made by itself, where a match makes them all at once.
        let is_rolled_alone = pace == FilmPace::Lesson && matches!(event, Event::Maneuvered { .. });
        let starts = IncidentKind::of(event).or(is_rolled_alone.then_some(IncidentKind::Roll)).filter(|&kind| {
            match (current, kind, pace) {
                (Some(IncidentKind::End), ..) => false,
                (Some(IncidentKind::Moves), IncidentKind::Moves, _) => matches!(event, Event::ChitDrawn { .. }),
                (Some(IncidentKind::Outcome), IncidentKind::Outcome, _)
                | (Some(IncidentKind::Notice), IncidentKind::Notice, _) => false,
                (Some(IncidentKind::Find), IncidentKind::Feature, FilmPace::Battle)
                | (Some(IncidentKind::Volley), IncidentKind::Volley, FilmPace::Battle) => false,
                (
                    Some(IncidentKind::Find | IncidentKind::Roll | IncidentKind::Volley),
                    IncidentKind::Outcome,
                    FilmPace::Battle,
                ) => false,
                (Some(IncidentKind::Roll), IncidentKind::Roll, FilmPace::Battle) => !same_fight,
                _ => true,
            }
        });
        match (starts, incidents.last_mut()) {
            (Some(kind), None) => incidents.push(Incident { kind, events: range.start..index + 1 }),
            (Some(kind), Some(_)) => incidents.push(Incident { kind, events: index..index + 1 }),
            (None, Some(last)) => last.events.end = index + 1,
            (None, None) => {}
        }
    }
    if incidents.is_empty() && !range.is_empty() {
        incidents.push(Incident { kind: IncidentKind::Notice, events: range });
    }
    incidents
}
