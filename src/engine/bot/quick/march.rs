//! Getting there: each order is tried on the umpire's own check, and shortened or side-stepped until it passes.

use super::{DecisionContext, aims::objectives_near};
use crate::engine::{
    bot::{distances::Wariness, route},
    geometry::{Bounds, Line, Point, Solid},
    rules::{Bearing, Degrees, Inches},
    scenario::ObjectiveSite,
    umpire::{Move, Order, Piece, Plan},
};

/// Each is a share of the furthest that a piece could go, and so many frontages to the side of that.
const TRIES: [(f64, f64); 12] = [
    (1.0, 0.0),
    (1.0, 1.0),
    (1.0, -1.0),
    (0.8, 0.0),
    (0.8, 2.0),
    (0.8, -2.0),
    (0.6, 0.0),
    (0.6, 1.0),
    (0.6, -1.0),
    (0.4, 0.0),
    (0.25, 1.2),
    (0.25, -1.2),
];

impl<'a> DecisionContext<'a> {
    /// How far a piece is from its command's goal, in inches.
    pub(super) fn way_to_go(&mut self, piece: Piece) -> f64 {
        self.distances.distance(&[piece.pose().at], self.aims.goal_of(piece))
    }

    /// As far along the way to a goal as it can get, but no nearer than `short` inches.
    pub fn march(&mut self, piece: Piece<'a>, goal: Point, short: f64) -> Option<Order> {
        let (field, reach) = (
            self.distances.field(piece.pose().at, goal, Wariness::of(self.view, piece)),
            self.view.allowance_left(piece).0,
        );
        let way = route::towards(&self.distances.chart, &field, self.view.setting(), piece.base, reach);
        let is_whole = way.points().last()?.distance(goal) < self.distances.chart.cell;
        self.follow(piece, &way, reach.min(way.length().0 - if is_whole { short } else { 0.0 }))
    }

    pub(super) fn follow(&self, piece: Piece<'a>, way: &Line, length: f64) -> Option<Order> {
        let (furthest, width) = (self.affordable(piece, way, length), piece.base.size.frontage.0 + 0.1);
        TRIES.into_iter().filter(|(share, _)| furthest * share > self.aims.march * 0.08).find_map(|(share, aside)| {
            let mut waypoints = way.between(Inches::ZERO, Inches(furthest * share)).points().to_vec();
            let &[.., before, end] = &waypoints[..] else { return None };
            let end = end + (end - before).normalize_or_zero().perp() * aside * width;
            let end =
                before + (end - before).clamp_length_max(before.distance(waypoints.pop()?).max(width * aside.abs()));
            let is_taken = |other: Piece| other.id != piece.id && other.base.distance_to(end) < piece.base.size.depth;
            if self.view.units_near(Bounds::of([end]).grown(piece.base.size.depth.0)).any(is_taken) {
                return None;
            }
            let gaps = self.enemies_within(1.6, end).map(|enemy| enemy.pose().at);
            let threat = gaps.min_by(|a, b| a.distance(end).total_cmp(&b.distance(end)));
            self.go(piece, waypoints.into_iter().skip(1).chain([end]).collect(), threat)
        })
    }

    /// How much of the way is left once turning and bad going are paid for.
    fn affordable(&self, piece: Piece<'a>, way: &Line, mut length: f64) -> f64 {
        for _ in 0..3 {
            let waypoints =
                way.between(Inches::ZERO, Inches(length.max(0.0))).points().iter().skip(1).copied().collect();
            let order = Move { piece: piece.id, waypoints, facing: None, keep_facing: false };
            let (cost, left) = (self.view.cost_of(piece, &order), self.view.allowance_left(piece));
            if cost.within(left) {
                break;
            }
            length = (length * (left / cost)).max(length - (cost - left).0) - 0.02;
        }
        length
    }

    /// It ends facing `threat`, if it can afford to.
    pub(super) fn go(&self, piece: Piece<'a>, waypoints: Vec<Point>, threat: Option<Point>) -> Option<Order> {
        let plain = Move { piece: piece.id, waypoints, facing: None, keep_facing: false };
        let plan = self.safe_plan(piece, &plain)?;
        let facing = threat
            .map(|at| Bearing::of(at - plan.end.at))
            .filter(|&it| !plan.end.facing.turn_to(it).within(Degrees(30.0)));
        let turned = facing
            .map(|facing| Move { facing: Some(facing), ..plain.clone() })
            .filter(|turned| self.safe_plan(piece, turned).is_some());
        Some(Order::Move(turned.unwrap_or(plain)))
    }

    /// Turns where it stands, if the nearest enemy is within so many marches and more than so far off its facing.
    pub(super) fn face_the_enemy(&self, piece: Piece<'a>, marches: f64, off: Degrees) -> Option<Order> {
        let (enemy, _) = self.nearest_enemy(piece).filter(|&(_, gap)| gap < marches * self.aims.march)?;
        let facing = Some(Bearing::of(enemy.pose().at - piece.pose().at))
            .filter(|&it| !piece.pose().facing.turn_to(it).within(off))?;
        let turn = Move { piece: piece.id, waypoints: Vec::new(), facing: Some(facing), keep_facing: false };
        self.safe_plan(piece, &turn).map(|_| Order::Move(turn))
    }

    /// Of a move that is legal, attacks nobody and is not rash.
    fn safe_plan(&self, piece: Piece<'a>, order: &Move) -> Option<Plan> {
        self.view.legal_move(piece, order).filter(|plan| plan.target.is_none() && !self.is_rash(piece, plan, false))
    }

    /// Whether it should stay: it alone keeps an objective that the enemy could take, or it has works to hold.
    pub(super) fn is_posted(&self, piece: Piece<'a>) -> bool {
        let (view, range) = (self.view, self.view.rules().movement.objective_range);
        let is_threatened = |at: Point, marches: f64| self.enemies_within(marches, at).next().is_some();
        let keeps = |(objective, holder): (&ObjectiveSite, &Option<_>)| {
            let gap = piece.base.distance_to(objective.at);
            let is_nearest = || {
                view.units_of_near(self.army, Bounds::of([objective.at]).grown(gap.0))
                    .all(|friend| friend.id == piece.id || friend.base.distance_to(objective.at) >= gap)
            };
            gap < range * 0.6 && is_nearest() && (*holder != Some(self.army) || is_threatened(objective.at, 3.5))
        };
        let holds_works = self.view.is_behind_works(piece)
            && (self.aims.is_ahead || self.aims.turns_left > 3 && is_threatened(piece.pose().at, 1.2));
        holds_works && is_threatened(piece.pose().at, 3.5) || objectives_near(view, piece.base, range).any(keeps)
    }

    /// An objective that is not its army's, that no enemy guards, and that no friend has reached.
    pub(super) fn seize(&mut self, piece: Piece<'a>) -> Option<Order> {
        let (view, range) = (self.view, self.view.rules().movement.objective_range);
        let reach = view.allowance_left(piece) + range * 0.5;
        let open = objectives_near(view, piece.base, reach).filter(|&(objective, &holder)| {
            let is_empty = || {
                view.units_near(Bounds::of([objective.at]).grown(range.0))
                    .all(|unit| unit.id == piece.id || unit.base.distance_to(objective.at) > range * 0.6)
            };
            let is_at_risk = || {
                self.enemies_within(2.5, objective.at)
                    .any(|enemy| enemy.base.distance_to(objective.at).0 < self.aims.march * 1.5)
            };
            piece.base.distance_to(objective.at) < reach && is_empty() && (holder != Some(self.army) || is_at_risk())
        });
        let goal = open.max_by_key(|(objective, _)| objective.points)?.0.at;
        self.march(piece, goal, 0.0)
    }
}
