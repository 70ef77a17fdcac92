//! The legal end of a move that is nearest to a place where it cannot end.

use super::{EndFacing, Way, WayIn, Wayfinder, end_of};
use crate::engine::{
    geometry::Point,
    rules::Inches,
    umpire::{Piece, View, ground::Ground},
};

/// In inches. Any way but the plainest must end so much nearer to be worth it.
const PLAINER: f64 = 0.2;
/// A drop is a step aside if it is within this share of a move, and more than 60° off the piece's facing.
const LONGEST_STEP: f64 = 0.35;
const STEP_COSINE: f64 = 0.5;
/// Directions round a place, in twelfths of a circle from the way back. Falling short is what a player expects most.
const SPOKES: [i8; 12] = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6];
/// How many places off the straight way back are planned in full.
const MOST_PLANS: u8 = 24;
const HALVINGS: u8 = 5;

struct NearestSearch<'a> {
    ground: Ground<'a>,
    facing: EndFacing,
}

impl Wayfinder {
    /// It never ends touching an enemy. `supposed` are friends as they will stand once they have moved first.
    pub fn nearest<'w>(
        &self,
        view: View<'w>,
        piece: Piece<'w>,
        to: Point,
        facing: EndFacing,
        supposed: &[Piece<'w>],
    ) -> Option<Way> {
        view.may_move(piece).ok()?;
        let search = NearestSearch { ground: Ground { supposed, ..Ground::of(view.for_a_move(piece), piece) }, facing };
        let mut approaches: Vec<_> = self.approaches.iter().collect();
        if matches!(facing, EndFacing::Turned(_)) && is_a_step_aside(view, piece, to) {
            approaches.sort_by_key(|it| !(it.keep_facing && it.via.is_empty()));
        }
        let mut approaches: Vec<_> = approaches.into_iter().enumerate().collect();
        let least_cost = |it: &WayIn| it.cost.0 + it.from.distance(to);
        approaches.sort_by(|a, b| least_cost(a.1).total_cmp(&least_cost(b.1)));
        let in_range = approaches.iter().filter(|(_, it)| least_cost(it) <= view.longest_move(piece).0 + 0.1);
        // With a facing to keep, stepping aside may be cheaper than turning twice.
        let compared = if let EndFacing::Exactly(_) = facing { 2 } else { 1 };
        let exact = in_range
            .filter_map(|(_, it)| search.way(it, to))
            .take(compared)
            .min_by(|a, b| a.plan.cost.0.total_cmp(&b.plan.cost.0));
        exact.or_else(|| {
            let shortfall = |nth: usize, end: Point| end.distance(to) + if nth > 0 { PLAINER } else { 0.0 };
            let mut ends: Vec<_> = approaches
                .iter()
                .map(|&(nth, it)| (nth, it, view.furthest_towards(piece, &it.via, to, it.keep_facing)))
                .collect();
            ends.sort_by(|a, b| shortfall(a.0, a.2).total_cmp(&shortfall(b.0, b.2)));
            let settled =
                ends.into_iter().take(3).filter_map(|(nth, it, end)| Some((nth, search.settle(it, end)?))).take(2);
            settled
                .min_by(|a, b| shortfall(a.0, a.1.plan.end.at).total_cmp(&shortfall(b.0, b.1.plan.end.at)))
                .map(|(_, way)| way)
        })
    }
}

/// A player who nudges a piece sideways or back does not mean it to turn its flank to the enemy.
fn is_a_step_aside<'w>(view: View<'w>, piece: Piece<'w>, to: Point) -> bool {
    let (way, ahead) = (to - piece.pose().at, piece.pose().facing.direction());
    way.length() <= view.allowance(piece).0 * LONGEST_STEP && way.dot(ahead) < way.length() * STEP_COSINE
}

impl NearestSearch<'_> {
    /// A quick look at the place, which spares planning most that are no good.
    fn has_room(&self, approach: &WayIn, at: Point) -> bool {
        let Ground { view, piece, .. } = self.ground;
        let end = piece.base.placed(end_of(view, piece, &approach.order(view, piece, at, self.facing)));
        let meets = |enemy: Piece| piece.leads.is_none() && enemy.base.touches(end);
        self.ground.may_stand(end).is_ok() && !view.enemies_near(piece.army, end, Inches::ZERO).any(meets)
    }

    fn way(&self, approach: &WayIn, at: Point) -> Option<Way> {
        self.has_room(approach, at).then(|| self.plan(approach, at))?
    }

    fn plan(&self, approach: &WayIn, at: Point) -> Option<Way> {
        let (view, Ground { piece, supposed, .. }) = (self.ground.view.unchanged(), self.ground);
        let order = approach.order(view, piece, at, self.facing);
        let plan = view.plan_move(piece, &order, supposed);
        (plan.refusal.is_none() && plan.target.is_none()).then_some(Way { order, plan })
    }

    /// Rings widen round `wanted` until one has a legal place, which is then drawn in as far as it will go.
    fn settle(&self, approach: &WayIn, wanted: Point) -> Option<Way> {
        let (piece, length) = (self.ground.piece, approach.from.distance(wanted));
        let back = (approach.from - wanted).try_normalize().unwrap_or(-piece.pose().facing.direction());
        let widest = piece.base.radius().0 * 2.5;
        let radii = std::iter::successors(Some(0.04), |radius: &f64| Some(radius * 1.3 + 0.04))
            .take_while(|&radius| radius < widest.max(length));
        let places = radii.flat_map(|radius| {
            let spokes = SPOKES.into_iter().filter(move |&spoke| spoke == 0 || radius < widest);
            spokes.map(move |spoke| {
                (
                    spoke,
                    wanted + Point::from_angle(f64::from(spoke) * std::f64::consts::TAU / 12.0).rotate(back) * radius,
                )
            })
        });
        let mut plans = 0;
        let mut way = [(0, wanted)].into_iter().chain(places).find_map(|(spoke, at)| {
            let is_worth_planning = (spoke == 0 || plans < MOST_PLANS) && self.has_room(approach, at);
            plans += u8::from(is_worth_planning && spoke != 0);
            is_worth_planning.then(|| self.plan(approach, at))?
        })?;
        let mut barred = wanted;
        for _ in 0..HALVINGS {
            let middle = barred.midpoint(way.plan.end.at);
            match self.way(approach, middle) {
                Some(nearer) => way = nearer,
                None => barred = middle,
            }
        }
        Some(way)
    }
}
