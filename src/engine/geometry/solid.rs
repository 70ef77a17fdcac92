//! Shapes made of convex parts, and the exact sweep against them.
//!
//! parry's own shape cast misses slides that start in touch and invents hits along an edge, so
//! the umpire sweeps a collider's parts with a separating-axis test in `f64`.

use bevy_rapier2d::{geometry::Collider, parry::bounding_volume::Aabb};

use smallvec::SmallVec;

use super::{Point, Span, Spans, distance, edges, nearest_on_segment};
use crate::engine::rules::Inches;

/// An overlap shallower than this is rounding: colliders keep their points as `f32`.
const GRAZE: f64 = 1e-4;
const FEW_CORNERS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub fn of(points: impl IntoIterator<Item = Point>) -> Self {
        let nothing = Self { min: Point::INFINITY, max: Point::NEG_INFINITY };
        points.into_iter().fold(nothing, |all, point| Self { min: all.min.min(point), max: all.max.max(point) })
    }

    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn meets(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn size(self) -> Point {
        self.max - self.min
    }

    pub fn centre(self) -> Point {
        self.min.midpoint(self.max)
    }
}

impl From<&Aabb> for Bounds {
    fn from(aabb: &Aabb) -> Self {
        Self { min: aabb.mins.as_dvec2(), max: aabb.maxs.as_dvec2() }
    }
}

/// Something that a base can run into.
pub trait Solid {
    /// Calls `visit` with each convex part, anticlockwise, that may reach into `near`.
    fn parts(&self, near: Bounds, visit: &mut dyn FnMut(&[Point]));

    /// Zero for a point inside.
    fn distance_to(&self, point: Point) -> Inches;

    fn contains(&self, point: Point) -> bool {
        self.distance_to(point).0 <= GRAZE
    }

    /// The shares of the way from `from` to `to` that lie inside.
    fn crossed_by(&self, from: Point, to: Point) -> Spans {
        let mut spans = Vec::new();
        self.parts(Bounds::of([from, to]).grown(GRAZE), &mut |part| {
            if !is_clear_of(part, [from, to], Inches::ZERO) {
                spans.extend(sweep(&[from], to - from, part));
            }
        });
        spans.into_iter().collect()
    }
}

/// A terrain collider: a compound of convex polygons, in table coordinates.
impl Solid for Collider {
    fn parts(&self, near: Bounds, visit: &mut dyn FnMut(&[Point])) {
        let Some(compound) = self.raw.as_compound().filter(|all| near.meets(all.local_aabb().into())) else { return };
        let mut points = SmallVec::<[Point; FEW_CORNERS]>::new();
        for ((_, shape), aabb) in compound.shapes().iter().zip(compound.aabbs()) {
            if near.meets(aabb.into())
                && let Some(polygon) = shape.as_convex_polygon()
            {
                points.clear();
                points.extend(polygon.points().iter().map(|point| point.as_dvec2()));
                visit(&points);
            }
        }
    }

    fn distance_to(&self, point: Point) -> Inches {
        Inches(self.distance_to_local_point(point.as_vec2(), true).into())
    }

    fn contains(&self, point: Point) -> bool {
        // Only a point that is close to an edge needs its distance.
        let (mut is_close, mut is_inside) = (self.raw.as_compound().is_none(), false);
        self.parts(Bounds::of([point]).grown(2.0 * GRAZE), &mut |part| {
            if !is_clear_of(part, [point; 2], Inches::ZERO) {
                is_close = true;
                is_inside = is_inside || edges(part).all(|[start, end]| (end - start).perp_dot(point - start) > 0.0);
            }
        });
        is_inside || is_close && self.distance_to(point).0 <= GRAZE
    }
}

/// The shares of `shift` over which the convex `mover` overlaps the convex `fixed`.
/// A polygon must go in by more than a graze; a lone point counts on the very edge.
pub(super) fn sweep(mover: &[Point], shift: Point, fixed: &[Point]) -> Option<Span> {
    let margin = if mover.len() == 1 { -GRAZE } else { GRAZE };
    let mut span = Span { from: 0.0, to: 1.0 };
    let mut narrow = |axis: Point, (fixed_low, fixed_high): (f64, f64)| {
        let (low, high) = extent(mover, axis);
        let (enters, leaves) = (fixed_low + margin - high, fixed_high - margin - low);
        let speed = shift.dot(axis);
        if speed.abs() <= 1e-12 {
            return (enters < 0.0 && leaves > 0.0).then_some(());
        }
        let (first, last) = if speed > 0.0 { (enters, leaves) } else { (leaves, enters) };
        span = Span { from: span.from.max(first / speed), to: span.to.min(last / speed) };
        (span.from < span.to).then_some(())
    };
    // The opposite sides of a base share an axis.
    if let [first, second, third, ..] = *mover {
        for edge in [[first, second], [second, third]] {
            if let Some(axis) = axis_across(edge) {
                narrow(axis, extent(fixed, axis))?;
            }
        }
    }
    let mut start = *fixed.last()?;
    for &end in fixed {
        if let Some((axis, extent)) = shadow(fixed, [start, end]) {
            narrow(axis, extent)?;
        }
        start = end;
    }
    Some(span)
}

/// A quick test. If it is passed, nothing within `radius` of the line between those ends is in the convex part.
pub(super) fn is_clear_of(part: &[Point], [from, to]: [Point; 2], radius: Inches) -> bool {
    // The margin, and the shortest edge that is trusted, allow for corners that were rounded to `f32`.
    let (radius, shortest) = (radius.0 + 0.05, 0.1);
    let (across, mut start) = ((to - from).perp(), part[part.len() - 1]);
    let (low, high) = extent(part, across);
    let apart = (low - from.dot(across)).max(from.dot(across) - high);
    if apart > 0.0 && apart * apart > radius * radius * across.length_squared() {
        return true;
    }
    for &end in part {
        let (edge, length_squared) = (end - start, end.distance_squared(start));
        let outside = (from - start).perp_dot(edge).min((to - start).perp_dot(edge));
        if outside > 0.0 && length_squared > shortest * shortest && outside * outside > radius * radius * length_squared
        {
            return true;
        }
        start = end;
    }
    false
}

#[inline(always)]
fn axis_across([start, end]: [Point; 2]) -> Option<Point> {
    let scale = distance(start, end).0.recip();
    (scale.is_finite() && scale > 0.0).then_some((end - start).perp() * scale)
}

/// The axis across one edge, and the polygon's extent along it. Of one with many corners, which must run
/// anticlockwise, only the edge's own end is found. That is enough, and the rest would cost the square of their number.
#[inline(always)]
fn shadow(polygon: &[Point], edge: [Point; 2]) -> Option<(Point, (f64, f64))> {
    let axis = axis_across(edge)?;
    Some((axis, if polygon.len() > FEW_CORNERS { (edge[0].dot(axis), f64::INFINITY) } else { extent(polygon, axis) }))
}

#[inline(always)]
fn extent(points: &[Point], axis: Point) -> (f64, f64) {
    let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
    for point in points {
        let reach = point.x * axis.x + point.y * axis.y;
        (low, high) = (if reach < low { reach } else { low }, if reach > high { reach } else { high });
    }
    (low, high)
}

/// A convex part, ready to be tried against many placings of a base.
pub(super) struct Silhouette<'a> {
    part: &'a [Point],
    /// The axis across each edge, and the part's extent along it.
    shadows: SmallVec<[(Point, (f64, f64)); 8]>,
}

impl<'a> Silhouette<'a> {
    pub fn of(part: &'a [Point]) -> Self {
        Self { part, shadows: edges(part).filter_map(|edge| shadow(part, edge)).collect() }
    }

    pub fn surrounds(&self, point: Point) -> bool {
        self.shadows
            .iter()
            .all(|&(axis, (low, high))| (low + 2.0 * GRAZE..high - 2.0 * GRAZE).contains(&point.dot(axis)))
    }

    /// From a base of that half size. It is below zero where [`sweep`] would find an overlap.
    /// No corner can change its sign by going less far than this.
    pub fn clearance(&self, centre: Point, ahead: Point, half: Point) -> f64 {
        let (left, mut most) = (ahead.perp(), f64::NEG_INFINITY);
        let mut try_axis = |axis: Point, (low, high): (f64, f64), reach: f64| {
            let middle = centre.dot(axis);
            let apart = GRAZE - reach + if low - middle > middle - high { low - middle } else { middle - high };
            most = if apart > most { apart } else { most };
        };
        try_axis(ahead, extent(self.part, ahead), half.y);
        try_axis(left, extent(self.part, left), half.x);
        for &(axis, shadow) in &self.shadows {
            try_axis(axis, shadow, ahead.dot(axis).abs() * half.y + left.dot(axis).abs() * half.x);
        }
        most
    }
}

/// The gap between two convex polygons.
pub(super) fn gap(first: &[Point], second: &[Point]) -> Inches {
    if sweep(first, Point::ZERO, second).is_some() {
        return Inches::ZERO;
    }
    let least = |corners: &[Point], other: &[Point]| {
        let mut least = f64::INFINITY;
        for edge in edges(other) {
            for &corner in corners {
                least = least.min(corner.distance_squared(nearest_on_segment(corner, edge)));
            }
        }
        least
    };
    Inches(least(first, second).min(least(second, first)).sqrt())
}

#[cfg(test)]
mod tests {
    use bevy_rapier2d::parry::{math::Pose as Placement, query::intersection_test};
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::engine::{
        geometry::{Base, Leg, Pose, Region, Ring, Route},
        rules::{Bearing, Size},
    };

    fn parry_overlaps(base: Base, ground: &Collider) -> bool {
        let placement = Placement::new(base.pose.at.as_vec2(), -base.pose.facing.degrees().to_radians() as f32);
        intersection_test(&placement, &*Base::collider(base.size).raw, &Placement::IDENTITY, &*ground.raw).unwrap()
    }

    #[test]
    fn slides_and_pivots_agree_with_parrys_overlap_test() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let size = Size { frontage: Inches(1.875), depth: Inches(0.375) };
        let mut overlaps = 0;
        for case in 0..400 {
            let spoke = |index| Bearing::from(f64::from(index) * 40.0).direction() * random.random_range(0.5..4.0);
            let star = Region::inside(&Ring::new((0..9).map(spoke).collect()));
            let mut pose = || {
                let at = Point::new(random.random_range(-5.0..5.0), random.random_range(-5.0..5.0));
                Pose { at, facing: Bearing::from(random.random_range(0.0..360.0)) }
            };
            let (from, to) = (pose(), pose());
            let leg = if case % 2 == 0 { Leg::slide(from, to.at) } else { Leg::pivot(from, to.facing) };
            let spans = Route::from(vec![leg]).swept(size, star.collider());
            for along in (0..=50).map(|step| f64::from(step) / 50.0) {
                let base = Base { pose: leg.pose_at(along), size };
                if spans.holds(along) {
                    overlaps += 1;
                    assert!(parry_overlaps(base.grown(Inches(0.005)), star.collider()), "false hit in case {case}");
                } else {
                    assert!(!parry_overlaps(base.grown(Inches(-0.015)), star.collider()), "miss in case {case}");
                }
            }
        }
        assert!(overlaps > 2000);
    }

    #[test]
    fn a_round_wood_is_entered_and_left_at_its_edge() {
        let rim = (0..360).map(|nth| Bearing::from(f64::from(nth)).direction() * 10.0);
        let spans = Region::inside(&Ring::new(rim.collect()))
            .collider()
            .crossed_by(Point::new(-20.0, 6.0), Point::new(20.0, 6.0));
        assert_eq!([0.299, 0.301, 0.699, 0.701].map(|share| spans.holds(share)), [false, true, true, false]);
    }

    #[test]
    fn a_slide_along_an_edge_hits_nothing() {
        let wall = [(0.0, 1.0), (9.0, 1.0), (9.0, 2.0), (0.0, 2.0)].map(Point::from);
        let mover = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(Point::from);
        assert_eq!(sweep(&mover, Point::new(8.0, 0.0), &wall), None);
        assert!(sweep(&mover, Point::new(8.0, 0.1), &wall).is_some_and(|span| span.from < 0.01));
    }
}
