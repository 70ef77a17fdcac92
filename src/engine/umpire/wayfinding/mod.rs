//! From where a player points to the nearest legal order. It uses one seat's view, so it tells that seat nothing new.

mod corners;
mod formation;
mod nearest;

use std::{cell::Cell, f64::consts::TAU};

use super::{
    Move, Piece, Plan, Refusal, View, ground::Ground, plan::lay_route, reach::fan, refusal::require, squaring,
};
use crate::engine::{
    geometry::{Point, Pose, Region, Ring, Sector},
    rules::{Bearing, Degrees, Inches},
};

/// How far apart the ends of the rays beyond a corner are, in inches.
const RAY_SPACING: f64 = 1.0;

/// The cheapest ways that one piece has to the corners round it. It is worked out once, as the piece is picked up.
#[derive(Clone)]
pub struct Wayfinder {
    /// The first goes straight from the start.
    approaches: Vec<WayIn>,
}

/// How a piece gets to the start of its last slide.
#[derive(Clone)]
struct WayIn {
    via: Vec<Point>,
    from: Point,
    cost: Inches,
    keep_facing: bool,
}

/// A legal move.
#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    pub order: Move,
    pub plan: Plan,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EndFacing {
    /// As its way leaves it, and then turned by so much.
    Turned(Degrees),
    Exactly(Bearing),
}

impl Wayfinder {
    /// It knows only the straight way, which is quicker to work out.
    pub fn straight(piece: Piece, via: &[Point], keep_facing: bool) -> Self {
        let from = via.last().copied().unwrap_or(piece.pose().at);
        let ways = [keep_facing].into_iter().chain((!keep_facing && piece.leads.is_none()).then_some(true));
        Self {
            approaches: ways
                .map(|keep_facing| WayIn { via: via.to_vec(), from, cost: Inches::ZERO, keep_facing })
                .collect(),
        }
    }

    /// Every way begins through the waypoints in `via`.
    pub fn new<'w>(view: View<'w>, piece: Piece<'w>, via: &[Point], keep_facing: bool) -> Self {
        let mut finder = Self::straight(piece, via, keep_facing);
        if piece.leads.is_some() || !view.can_travel(piece) {
            return finder;
        }
        let (left, mut last) = (view.allowance_left(piece), finder.approaches[0].clone());
        let least_per_inch = left / view.longest_move(piece).max(Inches::SLACK);
        let mut waiting: Vec<_> =
            corners::corners(view, piece, last.from).into_iter().map(|at| (at, None::<WayIn>)).collect();
        // Dijkstra's search, in which each edge is priced by the umpire's own check.
        loop {
            for (at, best) in &mut waiting {
                let to_beat = best.as_ref().map_or(left, |it| it.cost - Inches(0.1));
                if last.cost + Inches(last.from.distance(*at) * least_per_inch) < to_beat {
                    let order = Move {
                        piece: piece.id,
                        waypoints: [&last.via[..], &[*at]].concat(),
                        facing: None,
                        keep_facing,
                    };
                    if let Some(cost) = view.cost_of_passing(piece, &order).filter(|&cost| cost < to_beat) {
                        *best = Some(WayIn { via: order.waypoints, from: *at, cost, keep_facing });
                    }
                }
            }
            let reached = waiting.iter().enumerate().filter_map(|(nth, (_, way))| Some((nth, way.clone()?)));
            let Some((nth, cheapest)) = reached.min_by(|a, b| a.1.cost.0.total_cmp(&b.1.cost.0)) else { return finder };
            waiting.remove(nth);
            last = finder.approaches.push_mut(cheapest).clone();
        }
    }

    /// All the ground that the piece's centre can get to, round corners too.
    pub fn reach<'w>(&self, view: View<'w>, piece: Piece<'w>) -> Region {
        let start = &self.approaches[0];
        let mut fans = vec![Ring::new(view.reach(piece, &start.via, start.keep_facing))];
        for corner in self.approaches.iter().filter(|it| it.via.len() > start.via.len()) {
            let length = view.longest_move(piece).0 * (1.0 - corner.cost / view.allowance_left(piece));
            let rays = (length * TAU / RAY_SPACING).clamp(8.0, 20.0) as u16;
            let gains = Cell::new(false);
            let end_of = |direction: Point| {
                let (far, is_new) =
                    (corner.from + direction * length, |at: Point| !fans.iter().any(|it| it.surrounds(at)));
                if !is_new(far) {
                    return corner.from;
                }
                let end = view.furthest_towards(piece, &corner.via, far, corner.keep_facing);
                gains.set(gains.get() || is_new(end));
                end
            };
            let beyond = Ring::new(fan(corner.from, length, rays, end_of));
            fans.extend(gains.get().then_some(beyond));
        }
        // Slivers go, and the steps between one ray and the next are rounded off.
        let (all, rounding) = (Region::inside_any(&fans), piece.base.size.depth * 0.2);
        if fans.len() == 1 { all } else { all.simplified(rounding * 0.3).without_slivers(rounding) }
    }

    /// The cheapest legal way to stand square behind a friend, touching its rear.
    pub fn support<'w>(&self, view: View<'w>, piece: Piece<'w>, friend: Piece) -> Result<Way, Refusal> {
        require(
            friend.army == piece.army && friend.id != piece.id && friend.leads.or(piece.leads).is_none(),
            Refusal::NoSuchFriend,
        )?;
        let rear = friend.base.edge(Sector::Rear);
        let pose = Pose { at: rear.middle + rear.outward.direction() * piece.base.size.depth.0 / 2.0, ..friend.pose() };
        self.cheapest_to(view, piece, pose)
    }

    /// An attack that has to go round something. It ends squared up, as a straight one would.
    pub fn attack<'w>(&self, view: View<'w>, piece: Piece<'w>, target: Piece<'w>) -> Option<Way> {
        let pose = squaring::spot(Ground::of(view, piece), target, piece.pose().at)?;
        self.cheapest_to(view, piece, pose).ok().filter(|way| way.plan.target == Some(target.id))
    }

    /// A refusal is the straight way's.
    fn cheapest_to<'w>(&self, view: View<'w>, piece: Piece<'w>, pose: Pose) -> Result<Way, Refusal> {
        let ways = self.approaches.iter().map(|approach| {
            let order = approach.order(view, piece, pose.at, EndFacing::Exactly(pose.facing));
            Way { plan: view.plan_move(piece, &order, &[]), order }
        });
        let (legal, refused): (Vec<_>, Vec<_>) = ways.partition(|way| way.plan.refusal.is_none());
        let why_not = refused.into_iter().find_map(|way| way.plan.refusal).unwrap_or(Refusal::NothingToDo);
        legal.into_iter().min_by(|a, b| a.plan.cost.0.total_cmp(&b.plan.cost.0)).ok_or(why_not)
    }
}

impl WayIn {
    fn order<'w>(&self, view: View<'w>, piece: Piece<'w>, to: Point, facing: EndFacing) -> Move {
        let order = Move {
            piece: piece.id,
            waypoints: [&self.via[..], &[to]].concat(),
            facing: None,
            keep_facing: self.keep_facing,
        };
        let facing = match facing {
            EndFacing::Exactly(facing) => Some(facing),
            EndFacing::Turned(Degrees(0.0)) => None,
            EndFacing::Turned(turn) => Some(end_of(view, piece, &order).facing + turn),
        };
        Move { facing, ..order }
    }
}

fn end_of<'w>(view: View<'w>, piece: Piece<'w>, order: &Move) -> Pose {
    lay_route(piece, order, view.for_a_move(piece).rules()).destination().unwrap_or(piece.pose())
}
