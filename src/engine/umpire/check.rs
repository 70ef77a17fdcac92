//! Checking an order on the acting army's view, and turning it into tasks.

use std::sync::Arc;

use super::{
    Change, Contact, Event, Order, Piece, Plan, Refusal, View,
    agenda::Task,
    clauses::{ClauseTask, after_a_move},
    components::{Effort, Spending},
    finds,
    movement::{March, Pace, followers},
    overrule,
    refusal::require,
};
use crate::engine::{
    rules::{HIGHEST_NUMBER, Inches, clause::When},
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

pub fn order(view: View, order: &Order) -> Checked {
    require(view.progress().outcome.is_none(), Refusal::GameOver)?;
    not_interrupting(view, order)?;
    let announce = |event| Ok(vec![Task::Announce(vec![event])]);
    let demonstrate = |event| require(!view.is_match(), Refusal::DemonstrationOnly).and(announce(event));
    let tasks = match *order {
        Order::Move(ref order) => march(view, view.plan_move(piece(view, order.piece)?, order, &[]), false),
        Order::Attack { piece: attacker, target } => {
            let target = view.on_table(target).ok_or(Refusal::NoSuchTarget)?;
            march(view, view.plan_attack(piece(view, attacker)?, target), true)
        }
        Order::TurnWorks { marker, facing } => return announce(finds::turn_works(view, marker, facing)?),
        Order::Answer(answer) => {
            let asked = view.progress().question.as_ref().filter(|question| question.topic.answers().contains(&answer));
            let question = asked.ok_or(Refusal::NotAnAnswer)?;
            return announce(Event::Answered { army: question.army, private: question.private });
        }
        Order::Sit(seating) => announce(Event::Seated(seating)),
        Order::Concede(army) => Ok(vec![Task::Concede(army)]),
        Order::Overrule { piece, set } => overrule::check(view, piece, set),
        Order::LoadDice(ref faces) => demonstrate(Event::DiceLoaded(faces.clone())),
        Order::BeginTurn(turn) => demonstrate(Event::TurnBegan { turn }),
        Order::EndTurn => {
            let next = demonstrate(Event::TurnBegan { turn: view.progress().turn.max(1).saturating_add(1) })?;
            Ok([Task::Clauses(Box::new(ClauseTask::TurnEnd))].into_iter().chain(next).collect())
        }
        Order::Flip { ref switch, on } => {
            let flipped = demonstrate(Event::RulesChanged(Arc::new(view.rules().flipped(switch, on))))?;
            Ok(flipped.into_iter().chain([Task::LookAround(view.units().map(|unit| unit.id).collect())]).collect())
        }
        Order::FixMarker { marker, number } => {
            require_face_down(view, marker, number).and(demonstrate(Event::MarkerDealt { marker, number }))
        }
        _ => view.rule_system().check(view, order),
    }?;
    let has_unsettled = |army: &_| view.progress().unsettled_works.iter().any(|(_, finder)| finder == army);
    let settled = order.army(view).filter(has_unsettled).map(|army| Task::Announce(vec![Event::WorksSettled { army }]));
    Ok(settled.into_iter().chain(tasks).collect())
}

/// While a question is open, only its answer, the dice for it, changing seats or giving up will do.
pub fn not_interrupting(view: View, order: &Order) -> Result<(), Refusal> {
    let fits = matches!(order, Order::Answer(_) | Order::LoadDice(_) | Order::Concede(_) | Order::Sit(_));
    require(fits || view.progress().question.is_none(), Refusal::QuestionOpen)
}

pub fn piece(view: View, id: PieceId) -> Result<Piece, Refusal> {
    view.on_table(id).ok_or(Refusal::NotOnTable)
}

/// Announces what a piece does where it stands, after which so much of its move is spent.
pub fn exertion(view: View, piece: Piece, spent: Inches, done: bool, events: impl IntoIterator<Item = Event>) -> Task {
    let (began, spending) = (piece.effort.began.or(Some(piece.pose())), Spending { spent, ..piece.effort.spending });
    let exerted =
        Event::Exerted { piece: piece.id, army: piece.army, effort: Effort { began, done, spending, ..piece.effort } };
    Task::Announce(events.into_iter().chain(view.is_match().then_some(exerted)).collect())
}

/// The contact that a piece is in. Units that a lesson sets up touching need no attack first, so one may be made.
pub fn touching_enemy<'w>(view: View<'w>, piece: Piece<'w>) -> Result<(Contact, Option<Task>), Refusal> {
    if let Some(&contact) = view.progress().contact_of(piece.id) {
        return Ok((contact, None));
    }
    let mut enemies = view.units_of(piece.army.enemy()).filter(|_| !view.is_match());
    let enemy = enemies.find(|enemy| enemy.base.touches(piece.base)).ok_or(Refusal::NotFighting)?;
    view.may_attack_under(piece, &view.clauses_for_a_move(piece, || None, Some(Some(enemy))))?;
    let contact = view.progress().new_contact(piece.id, enemy, piece.pose().at);
    Ok((contact, Some(Task::Announce(vec![Event::Contacted(contact)]))))
}

fn march(view: View, plan: Plan, squares_up: bool) -> Checked {
    plan.refusal.clone().map_or(Ok(()), Err)?;
    let piece = piece(view, plan.piece)?;
    let pace = match (squares_up, piece.is_mounted()) {
        (false, _) => Pace::March,
        (true, true) => Pace::Charge,
        (true, false) => Pace::Attack,
    };
    // With no half-turn to end it, a breakthrough on the demonstration table ends with the move that uses it.
    let settles = piece.condition.broke_through && pace == Pace::March && !view.is_match();
    let settled = settles.then(|| Task::Announce(vec![Event::Changed { piece: piece.id, change: Change::Settled }]));
    let clauses = view.clauses_of(piece, &plan);
    let commander = piece
        .command()
        .and_then(|command| view.headquarters(command))
        .filter(|_| plan.target.is_some() && !piece.condition.has_stands());
    let named =
        [clauses.named(), commander.map(|hq| view.clauses_for(When::Lead, hq).named()).unwrap_or_default()].concat();
    let afterwards = after_a_move(view, piece, &plan.route);
    let march =
        March { changes: clauses.effects.changes().collect(), ..March::new(piece, plan.route, pace, plan.target) };
    Ok((!named.is_empty())
        .then_some(Task::Announce(named))
        .into_iter()
        .chain([Task::March(march)])
        .chain(followers(view, piece))
        .chain(afterwards)
        .chain(settled)
        .collect())
}

fn require_face_down(view: View, marker: MarkerId, number: u8) -> Result<(), Refusal> {
    let exists = marker.index() < view.setting().markers.len() && (1..=HIGHEST_NUMBER).contains(&number);
    require(exists, Refusal::NoSuchMarker)?;
    require(view.marker(marker).known_to == [false; 2], Refusal::MarkerKnown)
}
