//! Patches of ground, which may be concave, holed or in pieces.

use std::sync::OnceLock;

use bevy::math::Vec2;
use bevy_rapier2d::parry::shape::SharedShape;
use i_overlay::{
    core::{fill_rule::FillRule, overlay_rule::OverlayRule},
    float::{simplify::SimplifyShape, single::SingleFloatOverlay},
    mesh::float::{
        outline::offset::OutlineOffset,
        stroke::offset::StrokeOffset,
        style::{LineJoin, OutlineStyle, StrokeStyle},
    },
};
use i_triangle::float::triangulatable::Triangulatable;

use super::{Bounds, Collider, Line, Point, Ring};
use crate::engine::rules::Inches;

/// Shapes, each an outer contour and its holes.
type Shapes = Vec<Vec<Vec<[f64; 2]>>>;

/// The angle, in radians, between the corners of a rounded join.
const ROUNDING: f64 = 0.2;
/// A longer line's band is made by halves, or one that crossed itself often would fill the memory with crossings.
const LONGEST_STROKE: usize = 200;

#[derive(Clone)]
pub struct Region {
    shapes: Shapes,
    bounds: Bounds,
    collider: OnceLock<Collider>,
}

impl Default for Region {
    fn default() -> Self {
        Self::new(Shapes::new())
    }
}

impl Region {
    fn new(shapes: Shapes) -> Self {
        let bounds = Bounds::of(shapes.iter().flatten().flatten().copied().map(Point::from));
        Self { shapes, bounds, collider: OnceLock::new() }
    }

    pub fn inside(ring: &Ring) -> Self {
        Self::new(contour(ring.points()).simplify_shape(FillRule::NonZero))
    }

    /// All that is inside any of them.
    pub fn inside_any(rings: &[Ring]) -> Self {
        Self::new(rings.iter().map(|ring| contour(ring.points())).collect::<Vec<_>>().simplify_shape(FillRule::NonZero))
    }

    pub fn rectangle(Bounds { min, max }: Bounds) -> Self {
        Self::inside(&Ring::new(vec![min, min.with_y(max.y), max, max.with_y(min.y)]))
    }

    /// A band of this width along a line, cut square at the ends.
    pub fn along(line: &Line, width: Inches) -> Self {
        Self::stroke(line.points(), width)
    }

    fn stroke(points: &[Point], width: Inches) -> Self {
        if points.len() > LONGEST_STROKE {
            // They share a segment, so that every bend is within one of them.
            let (first, second) = (&points[..=points.len() / 2], &points[points.len() / 2 - 1..]);
            return Self::stroke(first, width).overlay(&Self::stroke(second, width), OverlayRule::Union);
        }
        let style = StrokeStyle::new(width.0).line_join(LineJoin::Round(ROUNDING));
        Self::new(contour(points).stroke(style, false))
    }

    pub fn minus(&self, other: &Self) -> Self {
        if self.bounds().meets(other.bounds()) { self.overlay(other, OverlayRule::Difference) } else { self.clone() }
    }

    pub fn and(&self, other: &Self) -> Self {
        self.overlay(other, OverlayRule::Intersect)
    }

    /// Whether its very bounds are nearer to `own` than to `rival`.
    pub fn is_all_nearer(&self, own: Point, rival: Point) -> bool {
        let nearest_the_rival = Point::select(rival.cmpgt(own), self.bounds.max, self.bounds.min);
        nearest_the_rival.distance_squared(own) <= nearest_the_rival.distance_squared(rival)
    }

    /// The part that is nearer to `own` than to `rival`.
    pub fn nearer(&self, own: Point, rival: Point) -> Self {
        let (middle, towards) = (own.midpoint(rival), (own - rival).normalize_or(Point::X));
        let corners = self.outlines().flatten();
        if corners.clone().all(|corner| (corner - middle).dot(towards) >= 0.0) {
            return self.clone();
        }
        let reach = corners.map(|corner| corner.distance(middle)).fold(1.0, f64::max) * 1.1;
        let (deep, wide) = (towards * reach, towards.perp() * reach);
        let half = Ring::new(vec![middle + wide, middle - wide, middle - wide + deep, middle + wide + deep]);
        self.and(&Self::inside(&half))
    }

    /// Larger all round, or smaller when `by` is negative.
    pub fn grown(&self, by: Inches) -> Self {
        Self::new(self.shapes.outline(&OutlineStyle::new(by.0).line_join(LineJoin::Round(ROUNDING))))
    }

    /// Without whatever a disc of that radius cannot reach from within. Its corners are only roughly round.
    pub fn without_slivers(&self, radius: Inches) -> Self {
        let grown = |shapes: &Shapes, by: f64| {
            shapes.outline(&OutlineStyle::new(by).line_join(LineJoin::Round(ROUNDING * 4.0)))
        };
        Self::new(grown(&grown(&self.shapes, -radius.0), radius.0))
    }

    /// With only the corners that it needs to stay within `tolerance` of itself.
    pub fn simplified(&self, tolerance: Inches) -> Self {
        let simplified = |outline: Vec<Point>| {
            contour(Line::new([&outline[..], &outline[..1]].concat()).simplified(tolerance).points())
        };
        Self::new(self.outlines().map(simplified).collect::<Vec<_>>().simplify_shape(FillRule::NonZero))
    }

    /// Each part that is not joined to another.
    pub fn pieces(&self) -> impl Iterator<Item = Self> {
        self.shapes.iter().map(|shape| Self::new(vec![shape.clone()]))
    }

    /// Whether any of its edges may pass through those bounds.
    pub fn has_an_edge_in(&self, bounds: Bounds) -> bool {
        let mut ends =
            self.shapes.iter().flatten().flat_map(|contour| contour.iter().zip(contour.iter().cycle().skip(1)));
        ends.any(|(&start, &end)| Bounds::of([start.into(), end.into()]).meets(bounds))
    }

    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    /// Every closed edge, with the region on its left.
    pub fn outlines(&self) -> impl Iterator<Item = Vec<Point>> + Clone {
        self.shapes.iter().flatten().map(|contour| contour.iter().copied().map(Point::from).collect())
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The region as a compound of convex parts.
    pub fn collider(&self) -> &Collider {
        self.collider.get_or_init(|| {
            let polygons = self.shapes.triangulate().into_delaunay().to_convex_polygons();
            let mut parts: Vec<_> = polygons.iter().filter_map(|polygon| convex_part(polygon)).collect();
            if parts.is_empty() {
                // A compound needs a part, so an empty region gets one far off any table.
                parts.push((Vec2::splat(-1e6), 0.0, Collider::ball(1.0)));
            }
            Collider::compound(parts)
        })
    }

    fn overlay(&self, other: &Self, rule: OverlayRule) -> Self {
        Self::new(self.shapes.overlay(&other.shapes, rule, FillRule::NonZero))
    }
}

fn contour(points: &[Point]) -> Vec<[f64; 2]> {
    points.iter().map(Point::to_array).collect()
}

/// None for a sliver too thin to matter.
fn convex_part(polygon: &[[f64; 2]]) -> Option<(Vec2, f32, Collider)> {
    let apart = |a: &Vec2, b: &Vec2| !a.abs_diff_eq(*b, 1e-4);
    let mut points: Vec<_> = polygon.iter().map(|&point| Point::from(point).as_vec2()).collect();
    points.dedup_by(|a, b| !apart(a, b));
    if !apart(points.first()?, points.last()?) {
        points.pop();
    }
    // The plain constructor drops every corner flatter than a degree and a half.
    SharedShape::convex_polyline_unmodified(points).map(|part| (Vec2::ZERO, 0.0, part.into()))
}
