//! What a player means by pointing somewhere with a piece in hand. A refusal is only for what cannot be done at all.

use bevy::prelude::default;

use crate::engine::{
    geometry::{Point, Pose, Sector, Solid},
    prose,
    rules::{Degrees, Formation, Inches},
    scenario::{Amendment, PieceId},
    umpire::{EndFacing, Move, Order, Piece, Plan, Refusal, Threat, View, Way, Wayfinder},
};

/// How far behind a friend a drop snaps into support, in depths of a block.
const SUPPORT_SNAP: f64 = 2.8;
/// How near to a brigade a leader's drop snaps onto it, in his own widths.
const ATTACH_SNAP: f64 = 1.5;
/// In inches. A drop that would gain less is refused.
const LEAST_PROGRESS: f64 = 0.2;
const WIDEST_PLAIN_TURN: Degrees = Degrees(45.0);

#[derive(Clone, Debug, Default)]
pub struct AimedOrder {
    /// In an order in which they can be given.
    pub orders: Vec<Order>,
    /// None for a bombardment.
    pub plans: Vec<Plan>,
    pub target: Option<PieceId>,
    /// The friend that it would stand behind.
    pub supports: Option<PieceId>,
    pub refusal: Option<String>,
    /// What it will do, where that is not just what was pointed at.
    pub note: Option<String>,
    /// Where a piece would be put, in overruling the umpire.
    pub placed: Option<(PieceId, Pose)>,
}

impl AimedOrder {
    pub fn of(order: Order, plan: Plan) -> Self {
        let refusal = plan.refusal.as_ref().map(Refusal::to_string);
        // A ghost that merely lands on an enemy is no attack.
        let target = plan.target.filter(|_| refusal.is_none() || matches!(order, Order::Attack { .. }));
        Self { orders: vec![order], target, plans: vec![plan], refusal, ..default() }
    }

    /// The enemies that could fire on any unit where this would leave it, or reach it there. Each comes once.
    pub fn threats<'w>(&self, view: View<'w>) -> Vec<(Piece<'w>, Threat)> {
        let plans = self.plans.iter().filter(|_| self.target.is_none() && self.refusal.is_none());
        let units = plans.filter_map(|plan| self.leaves(view.on_table(plan.piece)?));
        let mut threats: Vec<_> = units.flat_map(|unit| view.threats_to(unit)).collect();
        threats.sort_by_key(|&(enemy, threat)| (enemy.id, threat != Threat::Fire));
        threats.dedup_by_key(|(enemy, _)| enemy.id);
        threats
    }

    /// Whether this would turn one unit's flank or rear to one of its `threats` that it faces now.
    pub fn turns_its_back(&self, view: View, threats: &[(Piece, Threat)]) -> bool {
        let faces = |unit: Piece, enemy: &Piece| unit.base.sector_of(enemy.pose().at) == Sector::Front;
        let unit = self.plans.first().filter(|_| self.plans.len() == 1).and_then(|plan| view.on_table(plan.piece));
        unit.and_then(|unit| Some((unit, self.leaves(unit)?))).is_some_and(|(before, after)| {
            let turn = before.pose().facing.turn_to(after.pose().facing);
            turn.0.abs() > WIDEST_PLAIN_TURN.0
                && threats.iter().any(|(enemy, _)| faces(before, enemy) && !faces(after, enemy))
        })
    }

    /// That piece where this would leave it, if it would move it.
    fn leaves<'w>(&self, piece: Piece<'w>) -> Option<Piece<'w>> {
        let plan = self.plans.iter().find(|plan| plan.piece == piece.id && plan.refusal.is_none())?;
        Some(Piece { base: piece.base.placed(plan.end), ..piece })
    }

    pub fn after_limbering(mut self, piece: PieceId) -> Self {
        if self.orders.is_empty() {
            return self;
        }
        self.orders.insert(0, Order::Form { piece, formation: Formation::Limbered });
        Self { note: Some("It limbers up first, and cannot fire until it unlimbers.".to_owned()), ..self }
    }
}

impl From<Way> for AimedOrder {
    fn from(Way { order, plan }: Way) -> Self {
        Self::of(Order::Move(order), plan)
    }
}

pub fn overruling(view: View, piece: Piece, set: Amendment) -> AimedOrder {
    let pose = Pose { at: set.at.unwrap_or(piece.pose().at), facing: set.facing.unwrap_or(piece.pose().facing) };
    let order = Order::Overrule { piece: piece.id, set };
    let refusal = view.check(&order).err().map(|refusal| refusal.to_string());
    AimedOrder { orders: vec![order], refusal, placed: Some((piece.id, pose)), ..default() }
}

pub fn go<'w>(view: View<'w>, piece: Piece<'w>, finder: &Wayfinder, to: Point, turn: Degrees) -> AimedOrder {
    let nearest = finder.nearest(view, piece, to, EndFacing::Turned(turn), &[]);
    // It would use the move up, and perhaps turn the piece's back, for nothing.
    let wanted = piece.pose().at.distance(to);
    let gains = |way: &Way| way.plan.end.at.distance(to) <= wanted - LEAST_PROGRESS;
    if wanted > 2.0 * LEAST_PROGRESS && view.may_move(piece).is_ok() && !nearest.as_ref().is_some_and(gains) {
        let why = "It can get no nearer: the ground or another piece is in its way, or an enemy is too close. Try to one side.";
        return AimedOrder { refusal: Some(why.to_owned()), ..default() };
    }
    nearest.map_or_else(
        || {
            let order = Move { piece: piece.id, waypoints: vec![to], facing: None, keep_facing: false };
            Way { plan: view.plan_move(piece, &order, &[]), order }.into()
        },
        AimedOrder::from,
    )
}

/// None unless a block is aimed just behind a friend. One that cannot get there says why, if that friend is fighting.
pub fn support<'w>(view: View<'w>, piece: Piece<'w>, finder: &Wayfinder, to: Point) -> Option<AimedOrder> {
    let is_aimed_at = |friend: &Piece| {
        !piece.condition.has_stands()
            && friend.id != piece.id
            && friend.base.beyond(Sector::Rear, piece.base.size.depth * SUPPORT_SNAP).contains(to)
    };
    view.units_of(piece.army).filter(is_aimed_at).find_map(|friend| {
        let name = prose::the_piece(view, friend.id);
        match finder.support(view, piece, friend) {
            Ok(way) if way.plan.target.is_none() => {
                let doubt = if way.plan.unknown.is_empty() { "" } else { ", once it has scouted and is sent on" };
                Some(AimedOrder {
                    supports: Some(friend.id),
                    note: Some(format!("Supports {name}{doubt}")),
                    ..way.into()
                })
            }
            // It may still end touching the friend's rear, though not square behind it.
            Err(why) if view.progress().contact_of(friend.id).is_some() => {
                let nearest = go(view, piece, finder, to, Degrees(0.0));
                let supports = nearest.leaves(piece).is_some_and(|it| it.supports(friend)).then_some(friend.id);
                let note = match supports {
                    Some(_) => format!("Supports {name}"),
                    None => format!("It cannot support {name} in this move. {why}"),
                };
                Some(AimedOrder { supports, note: Some(note), ..nearest })
            }
            _ => None,
        }
    })
}

/// None unless a leader is aimed at a brigade of his army, or just beside it, and can get there.
pub fn attach<'w>(view: View<'w>, leader: Piece<'w>, finder: &Wayfinder, to: Point) -> Option<AimedOrder> {
    let gap = |unit: &Piece| unit.base.distance_to(to);
    let brigades = view.units_of(leader.army).filter(|unit| leader.leads.is_some() && unit.condition.has_stands());
    let brigade = brigades
        .filter(|unit| gap(unit) < leader.base.size.frontage * ATTACH_SNAP)
        .min_by(|a, b| gap(a).0.total_cmp(&gap(b).0))?;
    let aim = go(view, leader, finder, brigade.base.nearest_to(to), Degrees(0.0));
    let note = Some(format!("Rides with {}", prose::the_piece(view, brigade.id)));
    aim.leaves(leader)?.base.is_within(Inches::ZERO, brigade.base).then_some(AimedOrder { note, ..aim })
}

/// Fire, or an attack. One that cannot get there this turn becomes an advance.
pub fn strike<'w>(
    view: View<'w>,
    piece: Piece<'w>,
    finder: &Wayfinder,
    enemy: Piece<'w>,
    has_waypoints: bool,
) -> AimedOrder {
    let advance = |why: String| {
        let way = finder.nearest(view, piece, enemy.pose().at, EndFacing::Turned(Degrees(0.0)), &[])?;
        Some(AimedOrder { note: Some(format!("{why}, so it moves nearer instead.")), ..way.into() })
    };
    if view.would_fire(piece, enemy) || view.progress().fire.is_some() {
        let order = Order::Shoot { piece: piece.id, target: enemy.id };
        let refusal = match view.check(&order).err() {
            Some(Refusal::OutOfRange { distance, range })
                if let Some(nearer) = advance(format!("Out of range: {distance}, and it reaches {range}"))
                    .filter(|_| !piece.condition.has_stands()) =>
            {
                return nearer;
            }
            Some(Refusal::NotFiring) => Some("Guns fire by themselves, once every move is made.".to_owned()),
            other => other.map(|refusal| refusal.to_string()),
        };
        return AimedOrder { orders: vec![order], target: Some(enemy.id), refusal, ..default() };
    }
    let straight = view.plan_attack(piece, enemy);
    let roundabout = || finder.attack(view, piece, enemy).map(AimedOrder::from);
    let instead = match straight.refusal {
        None if has_waypoints => roundabout(),
        Some(Refusal::TooFar { .. }) => roundabout().or_else(|| advance("Too far to attack this turn".to_owned())),
        Some(Refusal::Impassable | Refusal::EnemyInTheWay | Refusal::OffTable) => {
            roundabout().or_else(|| advance("It cannot get round to attack this turn".to_owned()))
        }
        Some(Refusal::OutOfCommand(_) | Refusal::HasScouted) if !straight.cost.within(straight.left) => {
            advance("Too far to attack this turn".to_owned())
        }
        Some(Refusal::OutOfCommand(range)) => advance(format!("It must start within {range} of its HQ to attack")),
        _ => None,
    };
    instead.unwrap_or_else(|| AimedOrder::of(Order::Attack { piece: piece.id, target: enemy.id }, straight))
}

pub fn together<'w>(view: View<'w>, group: &[(Piece<'w>, &Wayfinder)], to: Point, turn: Degrees) -> AimedOrder {
    let (orders, plans): (Vec<_>, Vec<_>) =
        view.in_formation(group, to, turn).into_iter().map(|way| (Order::Move(way.order), way.plan)).unzip();
    let pieces = || group.iter().map(|&(piece, _)| piece);
    let unlimbered: Vec<_> =
        pieces().filter(|&it| it.is_battery() && !view.can_travel(it)).map(|it| prose::piece(view, it.id)).collect();
    let guns = (!unlimbered.is_empty()).then(|| {
        format!(
            "Left in place, ready to fire: {}. Drag a battery by itself to limber it up.",
            prose::listed(&unlimbered)
        )
    });
    let riders = pieces().filter(|it| it.condition.has_stands()).flat_map(|it| view.attached_leaders(it));
    let going: Vec<_> = plans.iter().map(|plan| plan.piece).chain(riders.map(|it| it.id)).collect();
    let leader = pieces()
        .find(|it| it.leads.is_some() && !going.contains(&it.id) && plans.iter().any(|plan| !plan.unknown.is_empty()))
        .map(|it| format!("{} waits for the scouts, and may move after them.", prose::piece(view, it.id)));
    let note = [guns, leader].into_iter().flatten().reduce(|first, second| format!("{first} {second}"));
    let why = || {
        let first = pieces().find_map(|piece| view.may_move(piece).err()).map(|refusal| refusal.to_string());
        format!("None of them can move. {}", first.or(note.clone()).unwrap_or("Try another direction.".to_owned()))
    };
    AimedOrder { refusal: orders.is_empty().then(why), orders, plans, note, ..default() }
}
