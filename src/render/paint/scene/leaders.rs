//! A leader may stand on top of a unit, and is drawn larger than life. In a match it steps aside, so as to hide nothing.

use super::{Scene, layout::rings};
use crate::engine::{
    geometry::{Base, Point},
    rules::Inches,
    scenario::PieceId,
    umpire::Piece,
};

/// In widths of a leader as it is drawn.
const STEP: f64 = 0.22;

impl Scene<'_> {
    /// Where a piece is drawn, and how large.
    pub fn footprint(&self, piece: Piece) -> Base {
        if piece.leads.is_none() {
            return piece.base;
        }
        // In steps, so that a zoom does not make a new halo for every frame.
        let enlarged = piece.base.grown(Inches((15.0 * (self.hq_scale() - 1.0)).round() / 50.0));
        enlarged.shifted(self.nudge(piece.id))
    }

    pub(super) fn nudge(&self, piece: PieceId) -> Point {
        self.nudges.iter().find(|(nudged, _)| *nudged == piece).map_or(Point::ZERO, |&(_, by)| by)
    }

    /// Each goes to the rear of its unit if it can. One with no free place nearby stays where it is.
    pub(super) fn nudge_leaders(&mut self) {
        let (view, mut placed) = (self.view, Vec::<Base>::new());
        for leader in view.pieces().filter(|piece| piece.leads.is_some() && view.is_match()) {
            let usual = self.footprint(leader);
            let is_free = |by: &Point| {
                let place = usual.shifted(*by);
                let units = view.pieces_near(place.bounds().grown(1.0)).filter(|piece| piece.leads.is_none());
                place.corners().iter().all(|corner| view.setting().is_on_table(*corner))
                    && units
                        .map(|unit| unit.base)
                        .chain(placed.iter().copied())
                        .chain(view.setting().crossings.iter().map(|it| it.deck))
                        .all(|other| !place.overlaps(&other))
            };
            let beneath = view.units_of_near(leader.army, usual.bounds()).find(|unit| unit.base.overlaps(&usual));
            let rear = beneath.map_or(Point::NEG_Y, |unit| -unit.pose().facing.direction());
            let ways = rings(rear, usual.size.frontage.0 * STEP);
            let by = [Point::ZERO].into_iter().chain(ways).find(is_free).unwrap_or_default();
            placed.push(usual.shifted(by));
            self.nudges.push((leader.id, by));
        }
    }
}
