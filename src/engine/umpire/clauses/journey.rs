//! A move, as the clauses that ask about one see it.

use crate::engine::{
    geometry::{Base, Pose, Route, Stride, distance},
    rules::{
        AreaKind, Bearing, Degrees, Inches,
        clause::{Direction, GroundKind},
    },
    umpire::{
        Piece, View,
        ground::{Ground, standing},
    },
};

#[derive(Clone)]
pub enum Journey {
    /// It ends at `end`, which for an attacker is where it squares up.
    Along { from: Pose, route: Route, end: Pose },
    /// Any move at all into such ground.
    Into(GroundKind),
}

impl Journey {
    /// As much of a route as a piece that now stands at `end` has covered.
    pub fn so_far(from: Pose, route: &Route, end: Pose, has_closed: bool) -> Self {
        let reached = route.placed_legs().map(|(start, leg)| {
            let share = match leg.stride {
                Stride::Slide => (end.at - leg.from.at).dot(leg.to.at - leg.from.at) / leg.length().0.powi(2),
                _ => leg.from.facing.turn_to(end.facing).0 / leg.turn().0,
            };
            let share = if share.is_finite() { share.clamp(0.0, 1.0) } else { 1.0 };
            let there = leg.pose_at(share);
            (start + share, there.at.distance(end.at) + there.facing.turn_to(end.facing).0.abs() / 180.0)
        });
        let nearest = reached.rev().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |(place, _)| place);
        Self::Along { from, route: route.between(0.0, if has_closed { route.end() } else { nearest }), end }
    }

    /// Whether the piece's base comes to touch such an area, which it did not touch at the start.
    pub(super) fn enters(&self, view: View, piece: Piece, kind: GroundKind) -> bool {
        let (from, route, end) = match self {
            Self::Along { from, route, end } => (piece.base.placed(*from), route, piece.base.placed(*end)),
            Self::Into(entered) => return *entered == kind,
        };
        let is_in_the_open = |base: Base| view.stands_in(Piece { base, ..piece }, GroundKind::Open);
        if kind == GroundKind::Open || piece.leads.is_some() {
            return piece.leads.is_none() && !is_in_the_open(from) && is_in_the_open(end);
        }
        let (ground, size) = (Ground::of(view, piece), piece.base.size);
        [route, &standing(end)].into_iter().filter(|way| !way.legs().is_empty()).any(|way| {
            let mut areas = view
                .areas_near(way.bounds(size))
                .filter(|(area, _)| GroundKind::of(view.setting().area(area.id).kind) == kind);
            areas.any(|(area, collider)| {
                let (road_use, is_water) =
                    (ground.road_use(way, size), view.setting().area(area.id).kind == AreaKind::River);
                let wades = || is_water && !road_use.wades(collider, Some(area.id)).is_empty();
                !from.overlaps(collider) && (!road_use.feels(collider, Some(area.id), is_water).is_empty() || wades())
            })
        })
    }

    pub(super) fn distance(&self) -> Option<Inches> {
        if let Self::Along { from, end, .. } = self { Some(distance(from.at, end.at)) } else { None }
    }

    /// None if that is not known, and Some(None) for a piece that only turns.
    pub(super) fn direction(&self) -> Option<Option<Direction>> {
        let Self::Along { from, end, .. } = self else { return None };
        let is_towards = |facing: Bearing| facing.turn_to(Bearing::of(end.at - from.at)).within(Degrees(45.0));
        let ends = [(Direction::Forward, from.facing), (Direction::Back, from.facing.reversed())];
        let way = ends.into_iter().find(|&(_, facing)| is_towards(facing)).map_or(Direction::Sideways, |(way, _)| way);
        Some((!distance(from.at, end.at).within(Inches::ZERO)).then_some(way))
    }
}
