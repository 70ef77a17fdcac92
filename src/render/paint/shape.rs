//! The outlines that a drawing fills and strokes.

use tiny_skia::{Path, PathBuilder};

use crate::engine::geometry::{Bounds, Line, Point, Region};

/// Lines and outlines, gathered to be filled or stroked together.
#[derive(Clone, Default)]
pub struct Shape(PathBuilder);

impl Shape {
    pub fn line(points: impl IntoIterator<Item = Point>) -> Self {
        let mut shape = Self::default();
        shape.add_line(points);
        shape
    }

    pub fn along(line: &Line) -> Self {
        Self::line(line.points().iter().copied())
    }

    pub fn polygon(points: impl IntoIterator<Item = Point>) -> Self {
        let mut shape = Self::default();
        shape.add_polygon(points);
        shape
    }

    pub fn region(region: &Region) -> Self {
        let mut shape = Self::default();
        region.outlines().for_each(|outline| shape.add_polygon(outline));
        shape
    }

    pub fn circle(centre: Point, radius: f64) -> Self {
        let mut shape = Self::default();
        shape.add_circle(centre, radius);
        shape
    }

    pub fn rectangle(bounds: Bounds) -> Self {
        let Bounds { min, max } = bounds;
        Self::polygon([min, min.with_x(max.x), max, max.with_x(min.x)])
    }

    /// A rectangle with round corners, lying along `heading`.
    pub fn lozenge(centre: Point, size: Point, heading: Point, radius: f64) -> Self {
        const STEPS: u8 = 4;
        let inner = (size / 2.0 - radius).max(Point::ZERO);
        let corner = |(quarter, signs): (u8, (f64, f64))| {
            let turn =
                move |step| (f64::from(quarter) + f64::from(step) / f64::from(STEPS)) * std::f64::consts::FRAC_PI_2;
            (0..=STEPS).map(move |step| {
                centre + heading.rotate(inner * Point::from(signs) + Point::from_angle(turn(step)) * radius)
            })
        };
        Self::polygon((0..).zip([(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]).flat_map(corner))
    }

    pub fn add_line(&mut self, points: impl IntoIterator<Item = Point>) {
        for (index, point) in points.into_iter().map(|point| point.as_vec2()).enumerate() {
            if index == 0 { self.0.move_to(point.x, point.y) } else { self.0.line_to(point.x, point.y) }
        }
    }

    fn add_polygon(&mut self, points: impl IntoIterator<Item = Point>) {
        self.add_line(points);
        self.0.close();
    }

    pub fn add_circle(&mut self, centre: Point, radius: f64) {
        self.0.push_circle(centre.x as f32, centre.y as f32, radius as f32);
    }

    /// A thin triangle from `root` to its tip.
    pub fn add_hachure(&mut self, root: Point, to_tip: Point, width: f64) {
        let side = to_tip.perp().normalize_or_zero() * width / 2.0;
        self.add_polygon([root + side, root - side, root + to_tip]);
    }

    /// None if it is empty.
    pub fn path(&self) -> Option<Path> {
        self.0.clone().finish()
    }
}
