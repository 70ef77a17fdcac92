//! A piece's rectangular footprint.

use bevy::ecs::component::Component;
use serde::{Deserialize, Serialize};

use super::{
    Bounds, Collider, Point, Solid, distance,
    solid::{gap, sweep},
};
use crate::engine::rules::{Bearing, Degrees, Inches, Size};

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub at: Point,
    pub facing: Bearing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sector {
    Front,
    Right,
    Rear,
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Base {
    pub pose: Pose,
    pub size: Size,
}

/// One side of a base.
pub struct Edge {
    pub middle: Point,
    pub outward: Bearing,
    pub length: Inches,
}

impl Base {
    /// A box of that size that faces north.
    pub fn level(at: Point, size: Point) -> Self {
        Self { pose: Pose { at, ..Pose::default() }, size: Size { frontage: Inches(size.x), depth: Inches(size.y) } }
    }

    pub fn collider(size: Size) -> Collider {
        Collider::cuboid(size.frontage.0 as f32 / 2.0, size.depth.0 as f32 / 2.0)
    }

    /// The base of a piece with this collider, which [`Self::collider`] made.
    pub fn of(pose: Pose, collider: &Collider) -> Self {
        let whole = collider.as_cuboid().map_or(Point::ZERO, |cuboid| cuboid.half_extents().as_dvec2() * 2.0);
        Self { pose, size: Size { frontage: Inches(whole.x), depth: Inches(whole.y) } }
    }

    pub fn placed(self, pose: Pose) -> Self {
        Self { pose, ..self }
    }

    pub fn shifted(self, by: Point) -> Self {
        self.placed(Pose { at: self.pose.at + by, ..self.pose })
    }

    pub fn grown(self, by: Inches) -> Self {
        let Size { frontage, depth } = self.size;
        Self { size: Size { frontage: frontage + by * 2.0, depth: depth + by * 2.0 }, ..self }
    }

    /// Less the slack that every limit allows: the part that may overlap nothing.
    pub fn core(self) -> Self {
        self.grown(-Inches::SLACK)
    }

    /// The distance from the centre to a corner.
    pub fn radius(self) -> Inches {
        distance(Point::ZERO, self.half())
    }

    /// Whichever way it faces.
    pub fn bounds(self) -> Bounds {
        Bounds::of([self.pose.at]).grown(self.radius().0)
    }

    /// The table point that lies so far to the right of, and ahead of, the centre.
    pub fn point(self, offset: Point) -> Point {
        self.point_facing(self.pose.facing.direction(), offset)
    }

    /// Anticlockwise, from the front right.
    pub fn corners(self) -> [Point; 4] {
        let (at, ahead) = (self.pose.at, self.pose.facing.direction());
        let (front, left) = (ahead * self.half().y, ahead.perp() * self.half().x);
        [at + front - left, at + front + left, at - front + left, at - front - left]
    }

    /// Lines run out at 45° from the four corners. A point on one is to the front or rear.
    pub fn sector_of(self, point: Point) -> Sector {
        let offset = self.offset_of(self.pose.facing.direction(), point);
        let beyond = offset.abs() - self.half();
        match (beyond.x > beyond.y + 1e-6, offset.x > 0.0, offset.y >= 0.0) {
            (true, true, _) => Sector::Right,
            (true, false, _) => Sector::Left,
            (false, _, true) => Sector::Front,
            (false, _, false) => Sector::Rear,
        }
    }

    pub fn edge(self, sector: Sector) -> Edge {
        let outward = self.pose.facing + Degrees(90.0 * f64::from(sector as u8));
        let (length, across) = match sector {
            Sector::Front | Sector::Rear => (self.size.frontage, self.size.depth),
            Sector::Right | Sector::Left => (self.size.depth, self.size.frontage),
        };
        Edge { middle: self.pose.at + outward.direction() * across.0 / 2.0, outward, length }
    }

    /// The rectangle that stands on one side and reaches `depth` out from it.
    pub fn beyond(self, sector: Sector, depth: Inches) -> Self {
        let edge = self.edge(sector);
        let pose = Pose { at: edge.middle + edge.outward.direction() * depth.0 / 2.0, facing: edge.outward };
        Self { pose, size: Size { frontage: edge.length, depth } }
    }

    pub fn overlaps(self, solid: &(impl Solid + ?Sized)) -> bool {
        let (corners, mut found) = (self.corners(), false);
        solid.parts(Bounds::of(corners), &mut |part| found = found || sweep(&corners, Point::ZERO, part).is_some());
        found
    }

    /// Base to base.
    pub fn gap(self, other: Self) -> Inches {
        gap(&self.corners(), &other.corners())
    }

    pub fn is_within(self, range: Inches, other: Self) -> bool {
        let apart = distance(self.pose.at, other.pose.at);
        let could_be = || apart.within(self.radius() + other.radius() + range);
        apart.0 < range.0 || could_be() && self.gap(other).within(range)
    }

    pub fn touches(self, other: Self) -> bool {
        self.is_within(Inches::ZERO, other)
    }

    pub fn nearest_to(self, point: Point) -> Point {
        let ahead = self.pose.facing.direction();
        self.point_facing(ahead, self.offset_of(ahead, point).clamp(-self.half(), self.half()))
    }

    pub(super) fn half(self) -> Point {
        Point::new(self.size.frontage.0, self.size.depth.0).max(Point::ZERO) / 2.0
    }

    fn point_facing(self, ahead: Point, offset: Point) -> Point {
        self.pose.at - ahead.perp() * offset.x + ahead * offset.y
    }

    fn offset_of(self, ahead: Point, point: Point) -> Point {
        let from_centre = point - self.pose.at;
        Point::new(-from_centre.dot(ahead.perp()), from_centre.dot(ahead))
    }
}

impl Solid for Base {
    fn parts(&self, near: Bounds, visit: &mut dyn FnMut(&[Point])) {
        if near.meets(self.bounds()) {
            visit(&self.corners());
        }
    }

    fn distance_to(&self, point: Point) -> Inches {
        distance(point, self.nearest_to(point))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sector_lines_run_from_the_corners_not_the_centre() {
        let pose = Pose { at: Point::ZERO, facing: Bearing::from(90.0) };
        let base = Base { pose, size: Size { frontage: Inches(4.0), depth: Inches(1.0) } };
        let sector = |x, y| base.sector_of(Point::new(x, y));
        assert_eq!(sector(1.5, 2.9), Sector::Front);
        assert_eq!(sector(1.5, 3.1), Sector::Left);
        assert_eq!(sector(0.0, -3.0), Sector::Right);
        assert_eq!(sector(-1.0, 2.0), Sector::Rear);
    }
}
