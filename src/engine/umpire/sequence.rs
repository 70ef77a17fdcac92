//! The sequence system: the turn's opening and close, and the end of the game.

use std::collections::HashSet;

use super::{
    Condition, Discovery, Event, Outcome, Piece, Reason, View,
    agenda::{Ruling, Task, Truth},
    arrival, blocks, brigades, clauses,
    clauses::ClauseTask,
    finds,
    ground::Ground,
};
use crate::engine::{
    rules::{Formation, State, clause::When},
    scenario::{Army, PieceId},
};

pub fn sequence(truth: Truth) -> Option<Ruling> {
    let view = truth.view();
    Some(match *truth.task()? {
        Task::Announce(ref events) => Ruling::of(events.iter().cloned()),
        Task::BeginTurn => begin_turn(view),
        Task::Arrive(piece) => view.piece(piece).and_then(|piece| arrive(view, piece)).unwrap_or_default(),
        Task::LookAround(ref pieces) => look_around(view, pieces),
        Task::FaceUp(piece) => {
            Ruling::of(view.piece(piece).filter(|&it| stays_face_up(view, it)).and_then(|it| it.shown()))
        }
        Task::EndTurn if view.rules().has_clauses(When::TurnEnd) => {
            Ruling::doing([Task::Clauses(Box::new(ClauseTask::TurnEnd)), Task::CloseTurn])
        }
        Task::EndTurn | Task::CloseTurn => end_turn(view),
        Task::Clauses(ref task) => clauses::judge(&truth, task),
        Task::Tag { piece, ref tag, carries } => Ruling::of(view.piece(piece).map(|unit| {
            let known_to = Army::BOTH.map(|army| army == unit.army || unit.condition.face_up);
            Event::Tagged { piece, tag: tag.clone(), carries, known_to }
        })),
        Task::Concede(army) => {
            let points = view.score();
            finish(view, Outcome { winner: Some(army.enemy()), reason: Reason::Conceded, points })
        }
        Task::Blocks(ref task) => blocks::sequence(&truth, task)?,
        Task::Brigades(ref task) => brigades::sequence(&truth, task)?,
        _ => return None,
    })
}

fn begin_turn(view: View) -> Ruling {
    let turn = view.progress().turn.saturating_add(1);
    let due = view.roll().filter(|piece| piece.due.is_some_and(|due| due <= turn));
    let arrivals = due.flat_map(|piece| [Task::Arrive(piece.id), Task::LookAround(vec![piece.id])]);
    Ruling::of([Event::TurnBegan { turn }]).then(arrivals).then([view.rule_system().open_turn()])
}

/// A reinforcement with nowhere to stand waits for the next turn.
fn arrive(view: View, piece: Piece) -> Option<Ruling> {
    let base = if view.progress().turn == 0 { piece.base } else { arrival::nearest_legal_spot(view, piece)? };
    let arrived = Event::Arrived { token: piece.token(), base, condition: piece.condition };
    Some(Ruling::of([arrived]).and(piece.shown().filter(|_| stays_face_up(view, piece))))
}

fn look_around(view: View, pieces: &[PieceId]) -> Ruling {
    let beneath = |piece: Piece| {
        Ground::of(view, piece).unknown_under(piece.base).into_iter().map(move |marker| (marker, piece.army, piece.id))
    };
    let mut finds: Vec<_> = pieces.iter().filter_map(|&piece| view.on_table(piece)).flat_map(beneath).collect();
    // Once for each army, so that the most crowded deal is still a short agenda.
    let mut found = HashSet::new();
    finds.retain(|&(marker, army, _)| found.insert((marker, army)));
    // By marker, so that the order of the finds says nothing of the order of the pieces.
    finds.sort_by_key(|&(marker, ..)| marker);
    Ruling::doing(finds.into_iter().map(|(marker, _, piece)| Task::Discover {
        marker,
        piece,
        how: Discovery::Stood,
        has_time: false,
    }))
}

fn stays_face_up(view: View, piece: Piece) -> bool {
    let Condition { state, formation, immobilized, .. } = piece.condition;
    !view.rule_system().hides_units() || state != State::Fresh || formation == Formation::Unpacked || immobilized
}

fn end_turn(view: View) -> Ruling {
    let (before, holders) = (&view.progress().holders, view.holders_now());
    let changed = holders.iter().enumerate().filter(|&(objective, holder)| *holder != before[objective]);
    let taken = changed.filter_map(|(objective, &holder)| Some(Event::ObjectiveTaken { objective, by: holder? }));
    let turned_back = view.units().filter(|&unit| unit.condition.face_up && !stays_face_up(view, unit));
    match view.rule_system().verdict(view, view.score_with(&holders)) {
        Some(outcome) => Ruling::of(taken).and(finish(view, outcome).events),
        None => {
            Ruling::of(taken).and(turned_back.map(|unit| Event::TurnedBack { piece: unit.id })).then([Task::BeginTurn])
        }
    }
}

/// The winner captures the loser's immobilized guns and scores for them, and everything is turned over.
fn finish(view: View, mut outcome: Outcome) -> Ruling {
    let mut captures = Vec::new();
    if let Some(by) = outcome.winner {
        for mut gun in view.units_of(by.enemy()).filter(|unit| unit.is_battery() && unit.condition.immobilized) {
            gun.condition.captured_by = Some(by);
            outcome.points[by] += view.rule_system().points_for_harm(view, gun);
            captures.push(Event::Captured { piece: gun.id, by });
        }
    }
    let face_down = view.markers().filter(|marker| !marker.is_face_up());
    let numbers = face_down.filter_map(|marker| Some(finds::disclose(view, marker.id, marker.number?, [true; 2])));
    Ruling::of(captures)
        .and([Event::Ended(outcome)])
        .and(view.units().filter_map(|unit| unit.shown()))
        .and(numbers.flatten())
}
