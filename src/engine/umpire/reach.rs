//! How far a piece can go in each direction.

use super::{
    Move, Piece, View,
    ground::Ground,
    plan::{first_bar, lay_route, route_cost},
};
use crate::engine::{geometry::Point, rules::Bearing};

const RAYS: u16 = 144;

impl<'w> View<'w> {
    /// The outline of where the piece's centre can get to in one more slide, after these waypoints.
    pub fn reach(self, piece: Piece<'w>, waypoints: &[Point]) -> Vec<Point> {
        let (ground, origin) = (Ground::of(self, piece), waypoints.last().copied().unwrap_or(piece.pose().at));
        let move_costs = self.rule_system().move_costs(self, piece);
        let furthest = self.allowance_left(piece).0 / move_costs.road_per_inch.min(1.0) + 0.1;
        let end_of = |ray: u16| {
            let heading = Bearing::from(f64::from(ray) * 360.0 / f64::from(RAYS));
            let waypoints = [waypoints, &[origin + heading.direction() * furthest]].concat();
            let route =
                lay_route(piece, &Move { piece: piece.id, waypoints, facing: None, keep_facing: false }, self.rules());
            let paid_for = route_cost(ground, &route, &ground.route_terrain(&route)).reach();
            let open = first_bar(ground, &route).map_or(route.end(), |(place, _)| place);
            route.pose_at(paid_for.min(open).max(route.end() - 1.0)).at
        };
        (0..RAYS).filter(|_| move_costs.travels).map(end_of).collect()
    }
}
