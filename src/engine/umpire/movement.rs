//! The movement system: it sweeps a base along its route, and reports the unknown ground that it meets.

use serde::{Deserialize, Serialize};

use super::{
    Discovery, Event, Manner, Piece, View,
    agenda::{Ruling, Task, Truth},
    components::Effort,
    ground::{Ground, RouteTerrain},
    route_cost::RouteCost,
    squaring,
};
use crate::engine::{
    geometry::{Along, Base, Leg, Point, Pose, Route, distance},
    rules::{Degrees, Inches},
    scenario::{MarkerId, PieceId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pace {
    March,
    Attack,
    /// An attack by mounted cavalry.
    Charge,
}

/// A move in progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct March {
    pub piece: PieceId,
    pub route: Route,
    /// How much of the route is done.
    pub at: Along,
    pub pace: Pace,
    pub target: Option<PieceId>,
    /// Where the piece's centre was when it was ordered.
    pub from: Point,
    pub effort: Effort,
    /// Blunders that have begun, and whose finds have not yet told.
    pub stumbles: Vec<PendingBlunder>,
    /// Markers that cost this move nothing more.
    pub waived: Vec<MarkerId>,
    /// The numbers of the clauses that change its figures.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PendingBlunder {
    pub marker: MarkerId,
    pub entry: Along,
    /// Where the find tells.
    pub until: Along,
    /// The piece met impassable ground as it left a road, and so stays on the road.
    pub kept_on_road: bool,
}

impl March {
    pub fn new(piece: Piece, route: Route, pace: Pace, target: Option<PieceId>) -> Self {
        let effort = Effort { began: piece.effort.began.or(Some(piece.pose())), done: true, ..piece.effort };
        let (stumbles, waived) = (Vec::new(), Vec::new());
        Self {
            piece: piece.id,
            route,
            at: 0.0,
            pace,
            target,
            from: piece.pose().at,
            effort,
            stumbles,
            waived,
            changes: Vec::new(),
        }
    }

    pub fn meeting(&self) -> Vec<MarkerId> {
        self.stumbles.iter().map(|stumble| stumble.marker).collect()
    }

    /// Where the piece would come to rest if it went on, paying nothing for that marker's ground.
    pub fn end_if_pressed(&self, view: View, piece: Piece, marker: MarkerId) -> Pose {
        let waived = [&self.waived[..], &[marker]].concat();
        let ground = Ground { waived: &waived, ..Ground::of(view, piece) };
        let reach = self.route_cost(ground, &ground.route_terrain(&self.route)).reach().max(self.at);
        let target = self.target.and_then(|target| view.on_table(target)).filter(|_| reach >= self.route.end());
        let squared_up = target.and_then(|target| squaring::spot(ground, target, self.from));
        squared_up.unwrap_or_else(|| self.route.pose_at(ground.last_clear(&self.route, reach)))
    }

    fn route_cost(&self, ground: Ground, route_terrain: &RouteTerrain) -> RouteCost {
        let Ground { view, piece, .. } = ground;
        let move_costs = view.rule_system().move_costs(view, piece);
        RouteCost::new(move_costs, self.effort.spending, &self.route, self.at, route_terrain, view.rules())
    }

    /// Takes the piece to `place`, forwards or back, and returns the march as it then stands.
    fn advance(&self, ground: Ground, route_cost: &RouteCost, place: Along) -> (Ruling, Self) {
        let manner = if self.pace == Pace::March { Manner::March } else { Manner::Attack };
        let effort = Effort { spending: route_cost.spending_at(place), ..self.effort };
        let exerted = Event::Exerted { piece: self.piece, army: ground.piece.army, effort };
        let ruling = Ruling::of(moved(self.piece, self.route.between(self.at, place), manner));
        (ruling.and(ground.view.is_match().then_some(exerted)), Self { at: place, effort, ..self.clone() })
    }
}

pub fn movement(truth: Truth) -> Option<Ruling> {
    let task = truth.task()?;
    if let Task::Follow { rider, unit, from } = *task {
        return Some(Ruling::of(follow(truth.view(), rider, unit, from)));
    }
    let (Task::March(march) | Task::Halt { march, .. } | Task::SquareUp(march)) = task else { return None };
    let (view, meeting) = (truth.view(), march.meeting());
    let Some(piece) = view.on_table(march.piece) else { return Some(Ruling::default()) };
    let ground = Ground { meeting: &meeting, waived: &march.waived, ..Ground::of(view, piece) };
    Some(match *task {
        Task::Halt { at, .. } => halt(ground, march, at),
        Task::SquareUp(_) => square_up(ground, march),
        _ => go_on(ground, march),
    })
}

/// The piece goes until it arrives, its allowance is spent, a blunder tells or it touches unknown ground.
fn go_on(ground: Ground, march: &March) -> Ruling {
    let route_terrain = ground.route_terrain(&march.route);
    let route_cost = march.route_cost(ground, &route_terrain);
    let stop = march.stumbles.iter().map(|stumble| stumble.until).fold(route_cost.reach(), f64::min).max(march.at);
    let met = route_terrain.first_unknown(&march.route, ground.piece.base.size, march.at);
    if let Some((at, markers)) = met.filter(|&(at, _)| at < stop) {
        return Ruling::doing([Task::Collision { march: march.clone(), at, markers }]);
    }
    let (ruling, onward) = march.advance(ground, &route_cost, stop);
    if !march.stumbles.is_empty() {
        ruling.then([Task::Blunder(onward)])
    } else if stop < march.route.end() {
        halt(ground, march, stop)
    } else if march.pace == Pace::March {
        ruling.and(contact(ground.view, march))
    } else {
        ruling.then([Task::SquareUp(onward)])
    }
}

/// A halt that would end on another piece backs along its path to the last clear spot.
fn halt(ground: Ground, march: &March, at: Along) -> Ruling {
    let route_cost = march.route_cost(ground, &ground.route_terrain(&march.route));
    march.advance(ground, &route_cost, ground.last_clear(&march.route, at)).0
}

/// The attacker is touching its target. It finds any marker where it would stand, and then stands there.
fn square_up(ground: Ground, march: &March) -> Ruling {
    let Ground { view, piece, .. } = ground;
    let Some(target) = march.target.and_then(|target| view.on_table(target)) else { return Ruling::default() };
    let Some(spot) = squaring::spot(ground, target, march.from) else {
        // What it has just found leaves no room, so it fights as it stands, if it can stand there.
        let stays = ground.last_clear(&march.route, march.at) == march.at;
        return halt(ground, march, march.at).and(contact(view, march).filter(|_| stays));
    };
    let markers = ground.unknown_under(piece.base.placed(spot));
    if markers.is_empty() {
        let in_place = distance(spot.at, piece.pose().at) < Inches(0.001)
            && spot.facing.turn_to(piece.pose().facing).within(Degrees(0.01));
        let shift = (!in_place).then(|| moved(piece.id, Leg::shift(piece.pose(), spot).into(), Manner::SquareUp));
        Ruling::of(shift.flatten()).and(contact(view, march))
    } else if march.pace == Pace::Charge {
        Ruling::doing([Task::Collision { march: march.clone(), at: march.at, markers }])
    } else {
        let scout = |marker| Task::Discover { marker, piece: piece.id, how: Discovery::Scouted, has_time: true };
        Ruling::doing(markers.into_iter().map(scout)).then([Task::SquareUp(march.clone())])
    }
}

/// The tasks that bring a piece's riders along once it has moved.
pub fn followers(view: View, unit: Piece) -> impl Iterator<Item = Task> + use<> {
    let (riders, unit, from) = (view.rule_system().riders(view, unit), unit.id, unit.pose());
    riders.into_iter().map(move |rider| Task::Follow { rider, unit, from })
}

fn follow(view: View, rider: PieceId, unit: PieceId, from: Pose) -> Option<Event> {
    let (rider, unit) = (view.on_table(rider)?, view.on_table(unit).filter(|unit| unit.pose() != from)?);
    moved(rider.id, Leg::shift(rider.pose(), carried(view, rider, unit.base, from)).into(), Manner::Follow)
}

/// Where a rider is once his unit has moved from `from` to that base.
pub fn carried(view: View, rider: Piece, unit: Base, from: Pose) -> Pose {
    let turn = Point::from_angle(-from.facing.turn_to(unit.pose.facing).0.to_radians());
    let place = unit.nearest_to(unit.pose.at + turn.rotate(rider.pose().at - from.at));
    // A rider at the table's edge keeps his whole base on it.
    let margin = Point::splat(rider.base.radius().0);
    Pose { at: place.min(view.setting().table - margin).max(margin), ..rider.pose() }
}

/// Unpacked baggage may be touched, but is never fought.
fn contact(view: View, march: &March) -> Option<Event> {
    let target = view.on_table(march.target?).filter(|target| !target.is_unpacked())?;
    Some(Event::Contacted(view.progress().new_contact(march.piece, target, march.from)))
}

/// None for a route that goes nowhere.
pub fn moved(piece: PieceId, route: Route, manner: Manner) -> Option<Event> {
    (!route.legs().is_empty()).then_some(Event::Moved { piece, route, manner })
}
