//! Bases, outlines and sweeps, in inches from the table's south-west corner.

mod base;
mod bounds_index;
mod line;
mod region;
mod route;
mod solid;
mod spans;

pub use base::{Base, Pose, Sector};
pub use bevy_rapier2d::geometry::Collider;
pub use bounds_index::BoundsIndex;
pub use line::{Line, Ring};
pub use region::Region;
pub use route::{Leg, Route, Stride};
pub use solid::{Bounds, Solid};
pub use spans::{Along, Span, Spans};

use crate::engine::rules::Inches;

pub type Point = bevy::math::DVec2;

#[inline]
pub fn distance(from: Point, to: Point) -> Inches {
    // The same answer as glam's, which is a call into libm.
    Inches(from.distance_squared(to).sqrt())
}

/// To so many decimals, so that a file which holds it is fit to read.
pub fn rounded(point: Point, decimals: i32) -> Point {
    let unit = 10_f64.powi(decimals);
    (point * unit).round() / unit + 0.0
}

/// The point of a segment that is nearest to `point`.
#[inline]
fn nearest_on_segment(point: Point, [start, end]: [Point; 2]) -> Point {
    let run = end - start;
    let share = (point - start).dot(run) / run.length_squared().max(f64::MIN_POSITIVE);
    start + run * share.clamp(0.0, 1.0)
}

/// The edges of a closed polygon.
fn edges(points: &[Point]) -> impl Iterator<Item = [Point; 2]> + Clone {
    (0..points.len()).map(|nth| [points[nth], *points.get(nth + 1).unwrap_or(&points[0])])
}
