//! The computer player. It is given one army's view and nothing else, and answers with a player's own orders.
//!
//! It has no dice of its own, so the same views always bring the same orders.

mod aims;
mod attack;
mod blocks;
mod brigades;
mod chart;
mod influence;
mod march;
mod route;
mod study;
#[cfg(test)]
mod tests;
mod trial;

use std::{collections::HashSet, sync::Arc};

pub use blocks::break_off;
pub use chart::NavGrid;
pub use influence::Influence;
pub use study::{CAVEAT, Proportion, RuleStudy, Study, StudyError};
#[cfg(test)]
pub use trial::next_order;
pub use trial::{GameStats, play_out};

use self::{aims::CommandGoals, chart::DistanceCache};
use crate::engine::{
    rules::{Arm, RuleSet, State},
    scenario::{Army, PieceId},
    umpire::{Answer, Chit, Decision, Order, Piece, Question, Topic, View},
};

pub struct Bot {
    army: Army,
    distances: DistanceCache,
    /// The turn and chit now being moved, and the goals chosen for them.
    moving: Option<((u16, Chit), CommandGoals)>,
    /// The pieces that it has chosen to leave where they are, for the rest of this move.
    resting: HashSet<PieceId>,
}

/// All that one decision is made from.
struct DecisionContext<'a> {
    view: View<'a>,
    army: Army,
    aims: &'a CommandGoals,
    distances: &'a mut DistanceCache,
}

impl Bot {
    pub fn new(army: Army, chart: Arc<NavGrid>) -> Self {
        Self { army, distances: DistanceCache::new(chart), moving: None, resting: HashSet::new() }
    }

    /// None if the decision is not its army's, or if it is content to fight on.
    pub fn order(&mut self, view: View) -> Option<Order> {
        match view.decision() {
            Decision::Question(question) if question.army == self.army => Some(Order::Answer(answer(view, question))),
            Decision::Fire(phase) if phase.army == self.army => Some(Order::Fire),
            Decision::Combat(contact) => blocks::break_off(view, self.army, contact),
            Decision::Move(chit) if chit.army(view.setting()) == self.army => Some(self.next_move(view, chit)),
            _ => None,
        }
    }

    fn next_move(&mut self, view: View, chit: Chit) -> Order {
        let now = (view.progress().turn, chit);
        self.distances.survey(view);
        let aims = match self.moving.take() {
            Some((planned, aims)) if planned == now => aims,
            _ => {
                self.resting.clear();
                CommandGoals::new(view, self.army, &mut self.distances)
            }
        };
        let is_waiting = |piece: &Piece| {
            piece.army == self.army && !self.resting.contains(&piece.id) && view.has_orders_left(*piece)
        };
        let mut waiting: Vec<_> = view.pieces().filter(is_waiting).collect();
        let mut context = DecisionContext { view, army: self.army, aims: &aims, distances: &mut self.distances };
        waiting.sort_by_cached_key(|&piece| (precedence(view, piece), (context.way_to_go(piece) * 10.0) as u32));
        let order = waiting.into_iter().find_map(|piece| {
            let order = match view.setting().rule_set {
                RuleSet::Blocks => context.block(piece),
                RuleSet::Brigades => context.brigade(piece),
            };
            self.resting.extend(order.is_none().then_some(piece.id));
            order
        });
        self.moving = Some((now, aims));
        order.unwrap_or(Order::EndMove)
    }
}

/// An HQ must be near before its blocks attack, and a leader joins a brigade once that has moved. Foot scouts for
/// horse and guns. Within each kind, those in front go first.
fn precedence(view: View, piece: Piece) -> u8 {
    match (piece.arm(), view.setting().rule_set) {
        (None, RuleSet::Blocks) => 0,
        (Some(Arm::Artillery | Arm::HorseArtillery), RuleSet::Blocks)
            if blocks::target_for_guns(view, piece).is_some() =>
        {
            1
        }
        (Some(Arm::Infantry), _) => 2,
        (Some(Arm::Cavalry), _) => 3,
        _ => 4 + u8::from(piece.leads.is_some()),
    }
}

fn answer(view: View, question: &Question) -> Answer {
    let is_fit = |id: &&PieceId| {
        view.on_table(**id)
            .is_some_and(|it| it.condition.state == State::Fresh && it.arm().is_some_and(Arm::can_attack))
    };
    match &question.topic {
        Topic::Ditch { .. } => Answer::Recoil,
        Topic::Breakthrough { .. } => Answer::BreakThrough,
        Topic::Trail { .. } => Answer::Link,
        Topic::Support { candidates, .. } => {
            candidates.iter().find(is_fit).map_or(Answer::Decline, |&it| Answer::Piece(it))
        }
        Topic::NextAttacker { candidates, .. } => {
            candidates.iter().find(is_fit).or(candidates.first()).map_or(Answer::Decline, |&it| Answer::Piece(it))
        }
    }
}

impl<'a> DecisionContext<'a> {
    fn enemies(&self) -> impl Iterator<Item = Piece<'a>> + Clone + use<'a> {
        self.view.units_of(self.army.enemy())
    }

    /// The nearest enemy, and the distance between centres in inches.
    fn nearest_enemy(&self, piece: Piece) -> Option<(Piece<'a>, f64)> {
        let gaps = self.enemies().map(|enemy| (enemy, enemy.pose().at.distance(piece.pose().at)));
        gaps.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn legal(&self, order: Order) -> Option<Order> {
        self.view.check(&order).is_ok().then_some(order)
    }
}
