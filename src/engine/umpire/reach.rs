//! How far a piece can go in each direction.

use super::{
    Move, Piece, View,
    ground::Ground,
    plan::{first_bar, lay_route, route_cost},
};
use crate::engine::{
    geometry::{Along, Point, Route},
    rules::{Bearing, clause::When},
};

const RAYS: u16 = 144;
/// How often a ray is halved to find where a clause stops it.
const HALVINGS: u8 = 8;

impl<'w> View<'w> {
    /// The outline of where the piece's centre can get to in one more slide, after these waypoints.
    pub fn reach(self, piece: Piece<'w>, waypoints: &[Point]) -> Vec<Point> {
        let (view, origin) = (self.for_a_move(piece), waypoints.last().copied().unwrap_or(piece.pose().at));
        let move_costs = self.rule_system().move_costs(view, piece);
        let furthest = view.allowance_left(piece).0 / move_costs.road_per_inch.min(1.0) + 0.1;
        let end_of = |ray: u16| {
            let heading = Bearing::from(f64::from(ray) * 360.0 / f64::from(RAYS));
            let waypoints = [waypoints, &[origin + heading.direction() * furthest]].concat();
            let route =
                lay_route(piece, &Move { piece: piece.id, waypoints, facing: None, keep_facing: false }, view.rules());
            route.pose_at(self.furthest_along(piece, &route)).at
        };
        let travels =
            move_costs.travels || self.clauses_for_a_move(piece, || None, None).lifts_the_bar_on_its_formation();
        (0..RAYS).filter(|_| travels).map(end_of).collect()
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

fn open_and_paid_for(ground: Ground, route: &Route) -> Along {
    let open = first_bar(ground, route).map_or(route.end(), |(place, _)| place);
    route_cost(ground, route, &ground.route_terrain(route)).reach().min(open)
}
