//! The orders that are worth weighing for one unit. Each has passed the umpire's check.

use super::guess::Likeliest;
use crate::engine::{
    bot::quick::{DecisionContext, aims::objectives_near},
    geometry::{Base, Point, Pose, Sector},
    rules::{Bearing, Degrees, Formation, clause::When},
    scenario::PieceId,
    umpire::{Condition, Move, Order, Piece, Plan, Sandbox, View, Wayfinder},
};

/// Places all round a unit are tried: at each of these shares of its move, in so many directions.
const RINGS: [(f64, u8); 3] = [(0.25, 6), (0.6, 8), (0.98, 8)];
/// It tries the flanks of so many enemies.
const FLANKS_TRIED: usize = 2;

/// An order, and how it would leave the unit.
pub struct Candidate {
    /// None to do nothing.
    pub order: Option<Order>,
    pub base: Base,
    pub condition: Condition,
    /// The enemy that it would attack.
    pub target: Option<PieceId>,
    /// The quick player would give this order.
    pub is_usual: bool,
}

/// Doing nothing comes first.
pub fn candidates<'a>(context: &mut DecisionContext<'a>, unit: Piece<'a>) -> Vec<Candidate> {
    let (view, piece, reach) = (context.view, unit.id, context.view.allowance_left(unit));
    let mut enemies: Vec<_> = view.enemies_near(unit.army, unit.base, reach * 1.6).collect();
    let gap = |enemy: &Piece| enemy.pose().at.distance(unit.pose().at);
    enemies.sort_by(|a, b| gap(a).total_cmp(&gap(b)));

    let (usual, goal) = (context.by_rule_of_thumb(unit), context.aims.goal_of(unit));
    let mut orders: Vec<_> = usual.clone().into_iter().chain(context.march(unit, goal, 0.0)).collect();
    for enemy in &enemies {
        orders.extend(unit.base.is_within(reach, enemy.base).then_some(Order::Attack { piece, target: enemy.id }));
        orders.extend((!unit.condition.has_stands()).then_some(Order::Shoot { piece, target: enemy.id }));
    }
    orders.extend([Order::Rally { piece }, Order::Entrench { piece }]);
    if unit.condition.has_stands() && unit.effort.began.is_none() {
        let formations = [Formation::Line, Formation::DoubleLine, Formation::Mounted, Formation::Dismounted];
        orders.extend(formations.map(|formation| Order::Form { piece, formation }));
    }
    if !unit.condition.has_stands() {
        let (finder, friends) =
            (Wayfinder::straight(unit, &[], false), view.units_of_near(unit.army, unit.base.bounds().grown(reach.0)));
        orders.extend(
            friends.filter_map(|friend| finder.support(view, unit, friend).ok()).map(|way| Order::Move(way.order)),
        );
    }

    let mut all = vec![Candidate {
        order: None,
        base: unit.base,
        condition: unit.condition,
        target: None,
        is_usual: usual.is_none(),
    }];
    for order in orders {
        if all.iter().all(|it| it.order.as_ref() != Some(&order)) {
            let is_usual = usual.as_ref() == Some(&order);
            all.extend(outcome_of(context, unit, order).map(|it| Candidate { is_usual, ..it }));
        }
    }
    if unit.is_battery() {
        let turn = |enemy: &Piece| Move {
            piece,
            waypoints: Vec::new(),
            facing: Some(Bearing::of(enemy.pose().at - unit.pose().at)),
            keep_facing: false,
        };
        let targets: Vec<_> = context.enemies_within(2.0, unit.pose().at).collect();
        all.extend(targets.iter().filter_map(|enemy| outcome_of(context, unit, Order::Move(turn(enemy)))));
    }
    all.extend(places(context, unit, &enemies).into_iter().filter_map(|to| move_towards(context, unit, to)));
    if view.rules().has_clauses(When::AfterMove) {
        all.iter_mut().for_each(|it| it.try_out(view, piece));
    }
    all
}

impl Candidate {
    pub fn differs_from(&self, other: &Self, inches: f64) -> bool {
        let kind = |it: &Self| {
            (it.target, it.condition.formation, it.condition.dismounted, it.order.as_ref().map(std::mem::discriminant))
        };
        kind(self) != kind(other) || self.base.pose.at.distance(other.base.pose.at) > inches
    }

    /// Only the umpire can say what clauses will do to a unit once it has moved.
    fn try_out(&mut self, view: View, unit: PieceId) {
        let Some(order @ (Order::Move(_) | Order::Attack { .. })) = &self.order else { return };
        let mut table = Sandbox::of(view, &mut Likeliest, 0);
        // Scouting only halts it for a moment, so it is sent on.
        for _ in 0..3 {
            _ = table.order(order);
        }
        if let Some(after) = table.view().on_table(unit) {
            let Condition { state, stands, disordered, .. } = after.condition;
            self.condition = Condition { state, stands, disordered, ..self.condition };
        }
    }
}

fn places<'a>(context: &DecisionContext<'a>, unit: Piece<'a>, enemies: &[Piece]) -> Vec<Point> {
    let (here, reach) = (unit.pose().at, context.view.allowance_left(unit));
    let ring = |(share, count): (f64, u8)| {
        let turn = move |nth| Degrees(360.0 * f64::from(nth) / f64::from(count));
        (0..count).map(move |nth| here + (unit.pose().facing + turn(nth)).direction() * reach.0 * share)
    };
    let beside = |enemy: &Piece| {
        [Sector::Left, Sector::Right, Sector::Rear].map(|sector| {
            let side = enemy.base.edge(sector);
            side.middle + side.outward.direction() * context.aims.march * 0.4
        })
    };
    let flanks = enemies.iter().take(FLANKS_TRIED).flat_map(beside).filter(|at| at.distance(here) < reach.0);
    let flags = objectives_near(context.view, unit.base, reach).map(|(site, _)| site.at);
    if unit.condition.formation == Formation::Unlimbered {
        return vec![here];
    }
    [here].into_iter().chain(flags).chain(flanks).chain(RINGS.into_iter().flat_map(ring)).collect()
}

/// As far as it can afford to go, and facing the nearest enemy at the end.
fn move_towards<'a>(context: &DecisionContext<'a>, unit: Piece<'a>, mut to: Point) -> Option<Candidate> {
    let (view, here) = (context.view, unit.pose().at);
    for _ in 0..2 {
        let there = Piece { base: unit.base.placed(Pose { at: to, ..unit.pose() }), ..unit };
        let facing = context.nearest_enemy(there).map(|(enemy, _)| Bearing::of(enemy.pose().at - to));
        let order = Move { piece: unit.id, waypoints: vec![to], facing, keep_facing: false };
        let plan = view.plan_move(unit, &order, &[]);
        if plan.cost.within(plan.left) {
            return planned(context, unit, Order::Move(order), &plan);
        }
        let length = here.distance(to);
        let shorter = (length - (plan.cost - plan.left).0).max(length * 0.5) - 0.03;
        to = here.move_towards(to, Some(shorter).filter(|&it| it > 0.0)?);
    }
    None
}

fn outcome_of<'a>(context: &DecisionContext<'a>, unit: Piece<'a>, order: Order) -> Option<Candidate> {
    let view = context.view;
    let after = match order {
        Order::Move(ref step) => return planned(context, unit, order.clone(), &view.plan_move(unit, step, &[])),
        Order::Attack { target, .. } => {
            return planned(context, unit, order, &view.plan_attack(unit, view.on_table(target)?));
        }
        Order::Form { formation, .. } => view.after_forming(unit, formation)?,
        _ => view.check(&order).ok().map(|()| unit)?,
    };
    let improved = after.condition.improved || matches!(order, Order::Entrench { .. });
    Some(Candidate {
        order: Some(order),
        base: after.base,
        condition: Condition { improved, ..after.condition },
        target: None,
        is_usual: false,
    })
}

fn planned(context: &DecisionContext, unit: Piece, order: Order, plan: &Plan) -> Option<Candidate> {
    (plan.refusal.is_none() && !context.is_rash(unit, plan, plan.target.is_some())).then(|| Candidate {
        order: Some(order),
        base: unit.base.placed(plan.end),
        condition: Condition { improved: false, ..unit.condition },
        target: plan.target,
        is_usual: false,
    })
}
