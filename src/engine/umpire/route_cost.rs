//! What a route costs.

use super::{components::Spending, ground::RouteTerrain};
use crate::engine::{
    geometry::{Along, Leg, Route, Span, Stride},
    rules::{Bearing, Inches, Rules},
};

/// A rule set's prices for one piece, all in inches of its allowance.
#[derive(Clone, Copy, Debug)]
pub struct MoveCosts {
    pub allowance: Inches,
    /// False for a piece that may only turn where it stands.
    pub travels: bool,
    pub road_per_inch: f64,
    pub rough_per_inch: f64,
    /// For stepping back or sideways, which is anything further off the facing than an oblique.
    pub sidestep_per_inch: f64,
    /// Paid once a move, on first touching a ford or, if it `tolls_rough`, any bad going.
    pub toll: Inches,
    pub tolls_rough: bool,
    pub free_pivots: u8,
    pub pivot: Inches,
    pub about_face: Inches,
    /// The cost of a pivot, by its angle.
    pub per_radian: Inches,
}

/// A stretch of one leg with one price.
struct PricedStretch {
    span: Span,
    /// Paid on setting foot in it.
    flat: Inches,
    /// Paid as it is crossed.
    metered: Inches,
    pivots: bool,
    tolled: bool,
}

/// A route from some place on, item by item.
pub struct RouteCost {
    before: Spending,
    allowance: Inches,
    items: Vec<PricedStretch>,
    end: Along,
}

impl RouteCost {
    pub fn new(
        move_costs: MoveCosts,
        before: Spending,
        route: &Route,
        start: Along,
        route_terrain: &RouteTerrain,
        rules: &Rules,
    ) -> Self {
        let (mut items, mut running) = (Vec::new(), before);
        for span in stretches(route, start, route_terrain) {
            let Some((leg, _)) = route.leg_at(span.middle()) else { continue };
            let pivots = leg.stride != Stride::Slide && span.from.fract() == 0.0;
            let (rough, share) = (route_terrain.rough.holds(span.middle()), span.to - span.from);
            let tolled =
                (rough && move_costs.tolls_rough || route_terrain.fords.holds(span.middle())) && !running.toll_paid;
            let (turn, swing) = match leg.stride {
                Stride::AboutFace => (move_costs.about_face, Inches::ZERO),
                _ => (move_costs.pivot, move_costs.per_radian * leg.turn().0.abs().to_radians()),
            };
            let pivot = if pivots && running.pivots >= move_costs.free_pivots { turn } else { Inches::ZERO };
            let going = if rough { move_costs.rough_per_inch } else { 1.0 };
            let per_inch = if route_terrain.on_road.holds(span.middle()) { move_costs.road_per_inch } else { going };
            let sidestep = if is_ahead(leg, rules) { 1.0 } else { move_costs.sidestep_per_inch };
            let metered = (leg.length() * per_inch * sidestep + swing) * share;
            items.push(PricedStretch {
                span,
                flat: pivot + move_costs.toll * f64::from(tolled),
                metered,
                pivots,
                tolled,
            });
            running.pivots = running.pivots.saturating_add(pivots.into());
            running.toll_paid |= tolled;
        }
        Self { before, allowance: move_costs.allowance, items, end: route.end() }
    }

    /// All that the move will have used on reaching `place`.
    pub fn spending_at(&self, place: Along) -> Spending {
        self.items.iter().filter(|item| item.span.from < place).fold(self.before, |so_far, item| {
            let share = ((place - item.span.from) / (item.span.to - item.span.from)).min(1.0);
            Spending {
                spent: so_far.spent + item.flat + item.metered * share,
                pivots: so_far.pivots.saturating_add(item.pivots.into()),
                toll_paid: so_far.toll_paid || item.tolled,
            }
        })
    }

    /// How far the allowance goes.
    pub fn reach(&self) -> Along {
        if self.spending_at(self.end).spent.within(self.allowance) {
            return self.end;
        }
        let mut left = self.allowance - self.before.spent;
        for item in &self.items {
            if item.flat + item.metered > left {
                let share = ((left - item.flat) / item.metered).max(0.0);
                return item.span.from + (item.span.to - item.span.from) * share;
            }
            left = left - item.flat - item.metered;
        }
        self.end
    }
}

/// The route from `start` on, cut wherever a leg or the going changes.
fn stretches(route: &Route, start: Along, route_terrain: &RouteTerrain) -> Vec<Span> {
    let changes =
        [&route_terrain.on_road, &route_terrain.rough, &route_terrain.fords].into_iter().flat_map(|spans| spans.iter());
    let corners = route.placed_legs().map(|(start, _)| start).chain([route.end(), start]);
    let mut cuts: Vec<_> =
        corners.chain(changes.flat_map(|span| [span.from, span.to])).filter(|&cut| cut >= start).collect();
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();
    cuts.windows(2).map(|pair| Span { from: pair[0], to: pair[1] }).collect()
}

fn is_ahead(leg: Leg, rules: &Rules) -> bool {
    leg.from.facing.turn_to(Bearing::of(leg.to.at - leg.from.at)).within(rules.movement.oblique)
}
