//! Checking an order on the acting army's view, and turning it into tasks.

use std::sync::Arc;

use super::{
    Change, Contact, Event, Order, Piece, Plan, Refusal, View,
    agenda::Task,
    components::{Effort, Spending},
    finds,
    movement::{March, Pace, followers},
    overrule,
    refusal::require,
};
use crate::engine::{
    rules::{HIGHEST_NUMBER, Inches},
    scenario::{MarkerId, PieceId},
};

/// The tasks that carry an order out, or why it cannot be.
pub type Checked = Result<Vec<Task>, Refusal>;

impl View<'_> {
    /// Whether the order is legal, as far as this seat can tell.
    pub fn check(self, order: &Order) -> Result<(), Refusal> {
        self::order(self, order).map(drop)
    }
}

pub fn order(table: View, order: &Order) -> Checked {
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
        Order::Sit(seating) => announce(Event::Seated(seating)),
        Order::Concede(army) => Ok(vec![Task::Concede(army)]),
        Order::Overrule { piece, set } => overrule::check(table, piece, set),
        Order::LoadDice(ref faces) => demonstrate(Event::DiceLoaded(faces.clone())),
        Order::Flip { ref switch, on } => {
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

/// While a question is open, only its answer, the dice for it, changing seats or giving up will do.
pub fn not_interrupting(table: View, order: &Order) -> Result<(), Refusal> {
    let fits = matches!(order, Order::Answer(_) | Order::LoadDice(_) | Order::Concede(_) | Order::Sit(_));
    require(fits || table.progress().question.is_none(), Refusal::QuestionOpen)
}

pub fn piece(table: View, id: PieceId) -> Result<Piece, Refusal> {
    table.on_table(id).ok_or(Refusal::NotOnTable)
}

/// Announces what a piece does where it stands, after which so much of its move is spent.
pub fn exertion(table: View, piece: Piece, spent: Inches, done: bool, events: impl IntoIterator<Item = Event>) -> Task {
    let (began, spending) = (piece.effort.began.or(Some(piece.pose())), Spending { spent, ..piece.effort.spending });
    let exerted =
        Event::Exerted { piece: piece.id, army: piece.army, effort: Effort { began, done, spending, ..piece.effort } };
    Task::Announce(events.into_iter().chain(table.is_match().then_some(exerted)).collect())
}

/// The contact that a piece is in. Units that a lesson sets up touching need no attack first, so one may be made.
pub fn touching_enemy(table: View, piece: Piece) -> Result<(Contact, Option<Task>), Refusal> {
    if let Some(&contact) = table.progress().contact_of(piece.id) {
        return Ok((contact, None));
    }
    let mut enemies = table.units_of(piece.army.enemy()).filter(|_| !table.is_match());
    let enemy = enemies.find(|enemy| enemy.base.touches(piece.base)).ok_or(Refusal::NotFighting)?;
    table.may_attack(piece)?;
    let contact = table.progress().new_contact(piece.id, enemy.id, piece.pose().at);
    Ok((contact, Some(Task::Announce(vec![Event::Contacted(contact)]))))
}

fn march(table: View, plan: Plan, squares_up: bool) -> Checked {
    plan.refusal.map_or(Ok(()), Err)?;
    let piece = piece(table, plan.piece)?;
    let pace = match (squares_up, piece.is_mounted()) {
        (false, _) => Pace::March,
        (true, true) => Pace::Charge,
        (true, false) => Pace::Attack,
    };
    // With no half-turn to end it, a breakthrough on the demonstration table ends with the move that uses it.
    let settles = piece.condition.broke_through && pace == Pace::March && !table.is_match();
    let settled = settles.then(|| Task::Announce(vec![Event::Changed { piece: piece.id, change: Change::Settled }]));
    Ok([Task::March(March::new(piece, plan.route, pace, plan.target))]
        .into_iter()
        .chain(followers(table, piece))
        .chain(settled)
        .collect())
}

fn require_face_down(table: View, marker: MarkerId, number: u8) -> Result<(), Refusal> {
    let exists = marker.index() < table.setting().markers.len() && (1..=HIGHEST_NUMBER).contains(&number);
    require(exists, Refusal::NoSuchMarker)?;
    require(table.marker(marker).known_to == [false; 2], Refusal::MarkerKnown)
}
