//! Where an attacker stands once it has squared up to its target.

use super::{Piece, ground::Ground};
use crate::engine::{
    geometry::{Leg, Point, Pose, Route},
    rules::Inches,
};

/// How much of its front an attacker must have against the target. A corner is not enough.
const LEAST_CONTACT: Inches = Inches(0.1);

/// Centred on the side whose sector holds `from`, or shifted along it as little as makes room.
pub fn spot(ground: Ground, target: Piece, from: Point) -> Option<Pose> {
    let (size, side) = (ground.piece.base.size, target.base.edge(target.base.sector_of(from)));
    let (outward, centred) = (side.outward.direction(), centred(ground.piece, target, from));
    // It slides in from the attacker's own end, which so wins a tie.
    let towards = if (from - centred.at).dot(outward.perp()) < 0.0 { -outward.perp() } else { outward.perp() };
    let furthest = towards * ((size.frontage + side.length) * 0.5 - LEAST_CONTACT).0;
    let along = Route::from(Leg::slide(Pose { at: centred.at + furthest, ..centred }, centred.at - furthest));
    let taken = ground.barred(&along).or(&ground.crowded(&along));
    let Some(span) = taken.around(0.5) else { return Some(centred) };
    let ends = [(span.from, -Inches::SLACK), (span.to, Inches::SLACK)];
    let beside = ends.into_iter().filter(|&(end, _)| end > 0.0 && end < 1.0).map(|(end, slack)| {
        let flush = along.nudged(end, slack, size);
        if taken.holds(flush) { end } else { flush }
    });
    let shift = |place: &f64| ((place - 0.5).abs() * 1e4).round();
    beside.min_by(|a, b| shift(a).total_cmp(&shift(b))).map(|place| along.pose_at(place))
}

/// Whether or not there is room there.
pub fn centred(piece: Piece, target: Piece, from: Point) -> Pose {
    let side = target.base.edge(target.base.sector_of(from));
    Pose { at: side.middle + side.outward.direction() * piece.base.size.depth.0 / 2.0, facing: side.outward.reversed() }
}
