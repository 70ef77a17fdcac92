//! The work that an order leaves to do, and what a system makes of one piece of it.

use bevy::ecs::{prelude::*, system::SystemParam};
use serde::{Deserialize, Serialize};

use super::{
    Answer, Discovery, Event, Question, Refusal, View, blocks, brigades, clauses::ClauseTask, dice::Dice,
    movement::March, recoil::Retreat,
};
use crate::engine::{
    geometry::{Along, Pose},
    scenario::{Army, MarkerId, PieceId},
};

/// Tasks are grouped by the system that takes them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    // movement
    March(March),
    Halt {
        march: March,
        at: Along,
    },
    SquareUp(March),
    /// A leader keeps his place on a unit that has moved from `from`.
    Follow {
        rider: PieceId,
        unit: PieceId,
        from: Pose,
    },

    // discovery
    Collision {
        march: March,
        at: Along,
        markers: Vec<MarkerId>,
    },
    /// The first of a march's blunders has gone its inch.
    Blunder(March),
    Ditch {
        march: March,
        marker: MarkerId,
    },
    Discover {
        marker: MarkerId,
        piece: PieceId,
        how: Discovery,
        has_time: bool,
    },
    LayTrail {
        marker: MarkerId,
        army: Army,
        has_time: bool,
    },

    // recoil
    RecoilToEdge {
        march: March,
        edge: Along,
    },
    RecoilFromDitch {
        march: March,
        marker: MarkerId,
    },
    Retreat(Retreat),

    // hits
    Losses(brigades::Losses),
    WreckCharge(PieceId),

    // sequence
    /// What an order does without any ruling.
    Announce(Vec<Event>),
    BeginTurn,
    Arrive(PieceId),
    /// Pieces learn the markers that they stand on. The first listed on each is its finder.
    LookAround(Vec<PieceId>),
    /// A piece turns face up if it is in a state to stay so.
    FaceUp(PieceId),
    EndTurn,
    Concede(Army),
    /// What is left of the end of a turn, once its clauses have acted.
    CloseTurn,
    Clauses(Box<ClauseTask>),
    Tag {
        piece: PieceId,
        tag: String,
        carries: bool,
    },

    // hits if they roll dice in a fight, and otherwise sequence
    Blocks(blocks::BlocksTask),
    Brigades(brigades::BrigadesTask),
}

#[derive(Resource, Default)]
pub struct Agenda {
    /// The next task is the last.
    pub tasks: Vec<Task>,
    /// The answer that the next task asked for.
    pub answer: Option<Answer>,
    pub events: Vec<Event>,
    pub fault: Option<Refusal>,
}

/// What the systems read.
#[derive(SystemParam)]
pub struct Truth<'w> {
    world: &'w World,
    agenda: Res<'w, Agenda>,
    pub dice: Res<'w, Dice>,
}

impl Truth<'_> {
    /// A move goes on under the figures that it was ordered under.
    pub fn view(&self) -> View<'_> {
        let march = match self.task() {
            Some(
                Task::March(march)
                | Task::SquareUp(march)
                | Task::Blunder(march)
                | Task::Halt { march, .. }
                | Task::Collision { march, .. }
                | Task::Ditch { march, .. }
                | Task::RecoilToEdge { march, .. }
                | Task::RecoilFromDitch { march, .. },
            ) => &march.changes[..],
            _ => &[],
        };
        View::of(self.world).changed_by(march.iter().copied())
    }

    pub fn task(&self) -> Option<&Task> {
        self.agenda.tasks.last()
    }

    pub fn answer(&self) -> Option<Answer> {
        self.agenda.answer
    }
}

/// A system's verdict on one task.
#[derive(Default)]
#[must_use]
pub struct Ruling {
    pub events: Vec<Event>,
    /// What follows, first task first.
    pub next: Vec<Task>,
    /// If there is one, the same task comes up again with its answer.
    pub question: Option<Question>,
    pub fault: Option<Refusal>,
}

impl Ruling {
    pub fn of(events: impl IntoIterator<Item = Event>) -> Self {
        Self { events: events.into_iter().collect(), ..Self::default() }
    }

    pub fn doing(tasks: impl IntoIterator<Item = Task>) -> Self {
        Self::default().then(tasks)
    }

    pub fn asking(question: Question) -> Self {
        Self { question: Some(question), ..Self::default() }
    }

    pub fn and(mut self, events: impl IntoIterator<Item = Event>) -> Self {
        self.events.extend(events);
        self
    }

    pub fn then(mut self, tasks: impl IntoIterator<Item = Task>) -> Self {
        self.next.extend(tasks);
        self
    }
}
