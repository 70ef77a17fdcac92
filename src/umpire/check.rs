//! Checking an order on the acting army's view, and turning it into tasks.

use std::sync::Arc;

use super::{
    Event, Order, Piece, Plan, Refusal, View,
    agenda::Task,
    finds,
    movement::{March, Pace},
    refusal::require,
};
use crate::{
    rules::{Arm, HIGHEST_NUMBER},
    scenario::{MarkerId, PieceId},
};

impl View<'_> {
    /// Whether the order is legal, as far as this seat can tell.
    pub fn check(self, order: &Order) -> Result<(), Refusal> {
        self::order(self, order).map(drop)
    }
}

pub fn order(table: View, order: &Order) -> Result<Vec<Task>, Refusal> {
    require(table.progress().outcome.is_none(), Refusal::GameOver)?;
    not_interrupting(table, order)?;
    let announce = |event| Ok(vec![Task::Announce(vec![event])]);
    let demonstrate = |event| require(!table.is_match(), Refusal::DemonstrationOnly).and(announce(event));
    let tasks = match *order {
        Order::Move(ref order) => march(table, table.plan_move(piece(table, order.piece)?, order, &[]), false),
        Order::Attack { piece: attacker, target } => {
            let target = table.on_table(target).ok_or(Refusal::NoSuchTarget)?;
            march(table, table.plan_attack(piece(table, attacker)?, target), true)
        }
        Order::TurnWorks { marker, facing } => return announce(finds::turn_works(table, marker, facing)?),
        Order::Answer(answer) => {
            let asked =
                table.progress().question.as_ref().filter(|question| question.topic.answers().contains(&answer));
            let question = asked.ok_or(Refusal::NotAnAnswer)?;
            return announce(Event::Answered { army: question.army, private: question.private });
        }
        Order::Concede(army) => Ok(vec![Task::Concede(army)]),
        Order::LoadDice(ref faces) => demonstrate(Event::DiceLoaded(faces.clone())),
        Order::Flip { switch, on } => {
            let flipped = demonstrate(Event::RulesChanged(Arc::new(table.rules().flipped(switch, on))))?;
            Ok(flipped.into_iter().chain([Task::LookAround(table.units().map(|unit| unit.id).collect())]).collect())
        }
        Order::FixMarker { marker, number } => {
            require_face_down(table, marker, number).and(demonstrate(Event::MarkerDealt { marker, number }))
        }
        _ => table.drill().check(table, order),
    }?;
    let has_unsettled = |army: &_| table.progress().unsettled_works.iter().any(|(_, finder)| finder == army);
    let settled =
        order.army(table).filter(has_unsettled).map(|army| Task::Announce(vec![Event::WorksSettled { army }]));
    Ok(settled.into_iter().chain(tasks).collect())
}

/// While a question is open, only its answer, the dice for it, or giving up will do.
pub fn not_interrupting(table: View, order: &Order) -> Result<(), Refusal> {
    let fits = matches!(order, Order::Answer(_) | Order::LoadDice(_) | Order::Concede(_));
    require(fits || table.progress().question.is_none(), Refusal::QuestionOpen)
}

pub fn piece(table: View, id: PieceId) -> Result<Piece, Refusal> {
    table.on_table(id).ok_or(Refusal::NotOnTable)
}

fn march(table: View, plan: Plan, squares_up: bool) -> Result<Vec<Task>, Refusal> {
    plan.refusal.map_or(Ok(()), Err)?;
    let piece = piece(table, plan.piece)?;
    let pace = match (squares_up, piece.arm()) {
        (false, _) => Pace::March,
        (true, Some(Arm::Cavalry)) => Pace::Charge,
        (true, _) => Pace::Attack,
    };
    Ok(vec![Task::March(March::new(piece, plan.route, pace, plan.target))])
}

fn require_face_down(table: View, marker: MarkerId, number: u8) -> Result<(), Refusal> {
    let exists = marker.index() < table.setting().markers.len() && (1..=HIGHEST_NUMBER).contains(&number);
    require(exists, Refusal::NoSuchMarker)?;
    require(table.marker(marker).known_to == [false; 2], Refusal::MarkerKnown)
}
