//! The quick player. It looks at the table as it stands, and gives each piece the first order that its rules of thumb allow.

pub mod aims;
mod attack;
mod blocks;
mod brigades;
mod march;

use std::sync::Arc;

pub use blocks::break_off;

use self::aims::{Ambition, CommandGoals};
use super::{NavGrid, distances::DistanceCache};
use crate::engine::{
    geometry::{Bounds, Point},
    rules::{Arm, RuleSet, State},
    scenario::{Army, PieceId},
    umpire::{Answer, Chit, Order, Piece, Question, Topic, View},
};

/// An army's goals are chosen afresh at most so often in a turn, however many commands it has.
const PLANS_A_TURN: usize = 4;

/// What either player keeps from one order to the next.
#[derive(Clone)]
pub struct Staff {
    pub army: Army,
    pub distances: DistanceCache,
    pub aims: CommandGoals,
    /// The turn and chit now being moved.
    moving: Option<(u16, Chit)>,
    /// How many more moves of this turn the goals must serve for.
    aims_last: usize,
    /// The pieces that the chit moves, in turn, and how many of them it has finished with.
    command: Vec<PieceId>,
    done: usize,
}

/// All that one decision is made from.
pub struct DecisionContext<'a> {
    pub view: View<'a>,
    pub army: Army,
    pub aims: &'a CommandGoals,
    command: &'a [PieceId],
    pub distances: &'a mut DistanceCache,
}

impl Staff {
    pub fn new(army: Army, chart: Arc<NavGrid>) -> Self {
        Self {
            army,
            distances: DistanceCache::new(chart),
            aims: CommandGoals::default(),
            moving: None,
            aims_last: 0,
            command: Vec::new(),
            done: 0,
        }
    }

    /// Sets the goals and the order of the pieces, unless this move is under way already. Returns whether it did.
    pub fn begin_move(&mut self, view: View, chit: Chit, ambition: &Ambition) -> bool {
        let (army, turn) = (self.army, view.progress().turn);
        self.distances.survey(view);
        let before = self.moving.replace((turn, chit));
        if before == self.moving {
            return false;
        }
        if self.aims_last == 0 || before.is_none_or(|(then, _)| then != turn) {
            self.aims = CommandGoals::new(view, army, &mut self.distances, ambition);
            self.aims_last = self.aims.commands().div_ceil(PLANS_A_TURN);
        }
        self.aims_last = self.aims_last.saturating_sub(1);
        let mut own: Vec<_> =
            view.pieces().filter(|&it| it.army == army && chit.may_move(it, view.setting())).collect();
        let mut context = self.context(view);
        own.sort_by_cached_key(|&piece| (precedence(view, piece), (context.way_to_go(piece) * 10.0) as u32));
        (self.command, self.done) = (own.into_iter().map(|piece| piece.id).collect(), 0);
        true
    }

    /// The move is to be begun afresh when its chit is next seen.
    pub fn put_off_move(&mut self) {
        self.moving = None;
    }

    /// Asks about each piece in turn, until it has no orders left or is to stay where it is.
    pub fn next_order(
        &mut self,
        view: View,
        mut choose: impl for<'a> FnMut(&mut DecisionContext<'a>, Piece<'a>) -> Option<Order>,
    ) -> Order {
        while let Some(&id) = self.command.get(self.done) {
            let piece = view.on_table(id).filter(|&piece| view.has_orders_left(piece));
            if let Some(order) = piece.and_then(|piece| choose(&mut self.context(view), piece)) {
                return order;
            }
            self.done += 1;
        }
        Order::EndMove
    }

    pub fn quick_order(&mut self, view: View, chit: Chit) -> Order {
        self.begin_move(view, chit, &Ambition::QUICK);
        self.next_order(view, |context, piece| context.by_rule_of_thumb(piece))
    }

    fn context<'a>(&'a mut self, view: View<'a>) -> DecisionContext<'a> {
        DecisionContext {
            view,
            army: self.army,
            aims: &self.aims,
            command: &self.command,
            distances: &mut self.distances,
        }
    }
}

/// An HQ must be near before its blocks attack, and a leader joins a brigade once that has moved. Foot scouts for
/// horse and guns. Within each kind, those in front go first.
fn precedence(view: View, piece: Piece) -> u8 {
    match (piece.arm(), view.setting().rule_set) {
        (None, RuleSet::Blocks) => 0,
        (Some(Arm::Artillery | Arm::HorseArtillery), RuleSet::Blocks)
            if blocks::targets_for_guns(view, piece).next().is_some() =>
        {
            1
        }
        (Some(Arm::Infantry), _) => 2,
        (Some(Arm::Cavalry), _) => 3,
        _ => 4 + u8::from(piece.leads.is_some()),
    }
}

pub fn answer(view: View, question: &Question) -> Answer {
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
    /// None to leave the piece where it is.
    pub fn by_rule_of_thumb(&mut self, piece: Piece<'a>) -> Option<Order> {
        match self.view.setting().rule_set {
            RuleSet::Blocks => self.block(piece),
            RuleSet::Brigades => self.brigade(piece),
        }
    }

    /// The nearest enemy, and the distance between centres in inches.
    pub fn nearest_enemy(&self, piece: Piece) -> Option<(Piece<'a>, f64)> {
        let here = piece.pose().at;
        let nearest = |marches| {
            self.enemies_within(marches, here)
                .map(|enemy| (enemy, enemy.pose().at.distance(here)))
                .min_by(|a, b| a.1.total_cmp(&b.1))
        };
        [1.0, 3.0, f64::INFINITY].into_iter().find_map(nearest)
    }

    /// By their centres.
    pub fn enemies_within(&self, marches: f64, at: Point) -> impl Iterator<Item = Piece<'a>> + Clone + use<'a> {
        let range = marches * self.aims.march;
        self.view
            .units_of_near(self.army.enemy(), Bounds::of([at]).grown(range))
            .filter(move |it| it.pose().at.distance_squared(at) < range * range)
    }

    pub fn legal(&self, order: Order) -> Option<Order> {
        self.view.check(&order).is_ok().then_some(order)
    }
}
