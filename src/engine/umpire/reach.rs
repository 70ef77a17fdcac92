//! How far a piece can go in each direction.

use super::{
    Move, Piece, View,
    ground::Ground,
    plan::{first_bar, lay_route, route_cost},
};
use crate::engine::{
    geometry::{Along, Point, Route},
    rules::{Bearing, Inches, clause::When},
};

const RAYS: u16 = 36;
/// Between two rays whose ends are further apart than this share of their length, more are tried.
const WIDEST_STEP: f64 = 0.08;
/// How often a ray is halved to find where a clause stops it.
const HALVINGS: u8 = 8;

impl<'w> View<'w> {
    /// The outline of where the piece's centre can get to in one more slide, after these waypoints. It turns to go, or
    /// else steps aside if that takes it further.
    pub fn reach(self, piece: Piece<'w>, waypoints: &[Point], keep_facing: bool) -> Vec<Point> {
        let (origin, costs) = (
            waypoints.last().copied().unwrap_or(piece.pose().at),
            self.rule_system().move_costs(self.for_a_move(piece), piece),
        );
        let sidestep = self.allowance_left(piece).0 / costs.sidestep_per_inch;
        let length = self.longest_move(piece).0 + 0.1;
        let end_of = |direction: Point| {
            let far = origin + direction * length;
            let end = self.furthest_towards(piece, waypoints, far, keep_facing);
            let stepped = (!keep_facing && end.distance(origin) < sidestep)
                .then(|| self.furthest_towards(piece, waypoints, far, true));
            stepped.filter(|it| it.distance(origin) > end.distance(origin)).unwrap_or(end)
        };
        if self.can_travel(piece) { fan(origin, length, RAYS, end_of) } else { Vec::new() }
    }

    /// False for a piece that may only turn where it stands.
    pub fn can_travel(self, piece: Piece<'w>) -> bool {
        self.rule_system().move_costs(self.for_a_move(piece), piece).travels
            || self.clauses_for_a_move(piece, || None, None).lifts_the_bar_on_its_formation()
    }

    /// With what it has left, and on a road if it can use one.
    pub(super) fn longest_move(self, piece: Piece<'w>) -> Inches {
        let on_a_road = self.rule_system().move_costs(self.for_a_move(piece), piece).road_per_inch;
        self.allowance_left(piece) * if piece.keeps_to_roads() { 1.0 / on_a_road.min(1.0) } else { 1.0 }
    }

    /// Where its centre would be stopped, going straight for a point after these waypoints.
    pub(super) fn furthest_towards(self, piece: Piece<'w>, waypoints: &[Point], to: Point, keep_facing: bool) -> Point {
        let order = Move { piece: piece.id, waypoints: [waypoints, &[to]].concat(), facing: None, keep_facing };
        let route = lay_route(piece, &order, self.for_a_move(piece).rules());
        if route.legs().is_empty() { to } else { route.pose_at(self.furthest_along(piece, &route)).at }
    }

    /// How much of a route's last slide a piece may make.
    pub fn furthest_along(self, piece: Piece<'w>, route: &Route) -> Along {
        let start = (route.end() - 1.0).max(0.0);
        if !self.rules().has_clauses(When::Move) {
            return open_and_paid_for(Ground::of(self, piece), route).max(start);
        }
        // Which clauses hold can hang on how far it goes.
        let allowed_of = |place: Along| {
            let part = route.between(0.0, place);
            let clauses = self.clauses_along(piece, &part, route.pose_at(place), None);
            clauses.permit().map_or(start, |()| {
                open_and_paid_for(Ground::of(self.changed_by(clauses.effects.changes()), piece), route)
            })
        };
        let likely = allowed_of(route.end());
        if likely > start && allowed_of(likely) == likely {
            return likely;
        }
        let halve = |(near, far): (Along, Along), _| {
            let middle = near.midpoint(far);
            if allowed_of(middle) >= middle { (middle, far) } else { (near, middle) }
        };
        (0..HALVINGS).fold((start, route.end()), halve).0
    }
}

/// The ends of rays all round a point, clockwise from north. They are closer together where their lengths change fast.
pub(super) fn fan(origin: Point, length: f64, rays: u16, end_of: impl Fn(Point) -> Point) -> Vec<Point> {
    let cast = |degrees: f64| (degrees, end_of(Bearing::from(degrees).direction()));
    let (step, first) = (360.0 / f64::from(rays), cast(0.0));
    let mut waiting: Vec<_> =
        [(360.0, first.1)].into_iter().chain((1..rays).rev().map(|ray| cast(step * f64::from(ray)))).collect();
    let (mut ends, mut last) = (Vec::new(), first);
    while let Some(&next) = waiting.last() {
        let change = (next.1.distance(origin) - last.1.distance(origin)).abs();
        if change > length * WIDEST_STEP && next.0 - last.0 > step * 0.3 {
            waiting.push(cast(last.0.midpoint(next.0)));
        } else {
            ends.push(last.1);
            // Two rays of one length are joined by an arc.
            let on_the_arc = |share: f64| {
                origin + Bearing::from(last.0 + (next.0 - last.0) * share).direction() * last.1.distance(origin)
            };
            ends.extend([1.0 / 3.0, 2.0 / 3.0].into_iter().filter(|_| change < 1e-6).map(on_the_arc));
            last = next;
            waiting.pop();
        }
    }
    ends
}

fn open_and_paid_for(ground: Ground, route: &Route) -> Along {
    let open = first_bar(ground, route).map_or(route.end(), |(place, _)| place);
    if open <= (route.end() - 1.0).max(0.0) {
        return open;
    }
    route_cost(ground, route, &ground.known_terrain(route)).reach().min(open)
}
