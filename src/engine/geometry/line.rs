//! Open lines and closed outlines.

use serde::{Deserialize, Serialize};

use super::{Bounds, Point, distance, edges, nearest_on_segment};
use crate::engine::rules::Inches;

/// Points this close are one point.
const SAME: f64 = 1e-6;

/// Points joined in order, such as a road or a line of works.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Line(Vec<Point>);

/// The point of a line that is nearest to some other point.
#[derive(Clone, Copy, Debug)]
pub struct Foot {
    pub at: Point,
    /// The distance from the line's start.
    pub along: Inches,
    /// The way that the line runs there. At a bend it is between the two ways.
    pub heading: Point,
}

impl Line {
    pub fn new(mut points: Vec<Point>) -> Self {
        points.dedup_by(|a, b| a.abs_diff_eq(*b, SAME));
        Self(points)
    }

    pub fn points(&self) -> &[Point] {
        &self.0
    }

    pub fn segments(&self) -> impl Iterator<Item = [Point; 2]> {
        self.0.windows(2).map(|pair| [pair[0], pair[1]])
    }

    pub fn length(&self) -> Inches {
        self.segments().map(|[start, end]| distance(start, end)).sum()
    }

    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.0[..], [first, _, .., last] if first.abs_diff_eq(last, SAME))
    }

    /// The point so far from the start.
    pub fn point_at(&self, along: Inches) -> Point {
        let mut left = along.0.max(0.0);
        for [start, end] in self.segments() {
            if left <= start.distance(end) {
                return start.move_towards(end, left);
            }
            left -= start.distance(end);
        }
        self.0.last().copied().unwrap_or_default()
    }

    pub fn middle(&self) -> Foot {
        self.foot_of(self.point_at(self.length() * 0.5))
    }

    /// The given share of the line, centred on its middle.
    pub fn middle_part(&self, share: f64) -> Self {
        let [from, to] = [0.5 - share / 2.0, 0.5 + share / 2.0].map(|share| self.length() * share);
        self.between(from, to)
    }

    pub fn between(&self, from: Inches, to: Inches) -> Self {
        let mut along = Inches::ZERO;
        let bends = self.segments().filter_map(|[start, end]| {
            along += distance(start, end);
            (along > from && along < to).then_some(end)
        });
        Self::new([self.point_at(from)].into_iter().chain(bends).chain([self.point_at(to)]).collect())
    }

    pub fn foot_of(&self, point: Point) -> Foot {
        let mut best = Foot { at: self.point_at(Inches::ZERO), along: Inches::ZERO, heading: Point::ZERO };
        let mut done = Inches::ZERO;
        for [start, end] in self.segments() {
            let (at, heading) = (nearest_on_segment(point, [start, end]), (end - start).normalize_or_zero());
            if at.abs_diff_eq(best.at, SAME) {
                best.heading += heading;
            } else if at.distance(point) < best.at.distance(point) {
                best = Foot { at, along: done + distance(start, at), heading };
            }
            done += distance(start, end);
        }
        Foot { heading: best.heading.normalize_or(Point::X), ..best }
    }

    /// Points `spacing` apart or nearly, the first and last half that from the ends, each with the line's heading.
    pub fn paced(&self, spacing: f64) -> Vec<(Point, Point)> {
        let length = self.length().0;
        let spacing = length / (length / spacing).round().max(1.0);
        let (mut paces, mut next) = (Vec::new(), spacing / 2.0);
        for [start, end] in self.segments() {
            while next < start.distance(end) {
                paces.push((start.move_towards(end, next), (end - start).normalize()));
                next += spacing;
            }
            next -= start.distance(end);
        }
        paces
    }

    /// With only the points that it needs to stay within `tolerance` of itself.
    pub fn simplified(&self, tolerance: Inches) -> Self {
        let mut kept: Vec<_> = self.0.first().copied().into_iter().collect();
        let mut runs = vec![&self.0[..]];
        while let Some(run @ &[first, .., last]) = runs.pop() {
            let strays = run.iter().map(|&point| point.distance(nearest_on_segment(point, [first, last])));
            match strays.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, stray)| stray > tolerance.0) {
                Some((furthest, _)) => runs.extend([&run[furthest..], &run[..=furthest]]),
                None => kept.push(last),
            }
        }
        Self::new(kept)
    }

    /// A Catmull-Rom curve through the same points.
    pub fn smoothed(&self) -> Self {
        const STEPS: u8 = 8;
        let point = |index: usize| self.0[index.min(self.0.len() - 1)];
        let stretch = |index: usize| {
            let (start, end) = (point(index), point(index + 1));
            let pull = |heading: Point| heading.normalize_or_zero() * start.distance(end) / 3.0;
            let first = start + pull(end - point(index.saturating_sub(1)));
            let second = end - pull(point(index + 2) - start);
            (0..STEPS).map(move |step| {
                let t = f64::from(step) / f64::from(STEPS);
                let [a, b, c] = [start.lerp(first, t), first.lerp(second, t), second.lerp(end, t)];
                a.lerp(b, t).lerp(b.lerp(c, t), t)
            })
        };
        Self::new((0..self.0.len().saturating_sub(1)).flat_map(stretch).chain(self.0.last().copied()).collect())
    }
}

/// A closed outline. It always runs clockwise, so that the outside is on its left.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ring(Vec<Point>);

impl Ring {
    pub fn new(points: Vec<Point>) -> Self {
        let mut line = Line::new(points);
        if line.is_closed() {
            line.0.pop();
        }
        if twice_area(&line.0) > 0.0 {
            line = line.reversed();
        }
        Self(line.0)
    }

    pub fn circle(centre: Point, radius: Inches) -> Self {
        // Enough corners that no side strays 0.003" from the true circle, with one at each compass point.
        let corners = ((radius.0.sqrt() * 10.5).ceil() as u32).clamp(4, 120) * 4;
        let spoke = |index| Point::from_angle(std::f64::consts::TAU * f64::from(index) / f64::from(corners));
        Self::new((0..corners).map(|index| centre + spoke(index) * radius.0).collect())
    }

    pub fn points(&self) -> &[Point] {
        &self.0
    }

    pub fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        edges(&self.0)
    }

    /// Once round, back to the first point.
    pub fn perimeter(&self) -> Line {
        Line(self.0.iter().chain(self.0.first()).copied().collect())
    }

    pub fn surrounds(&self, point: Point) -> bool {
        let is_crossed = |&[start, end]: &[Point; 2]| {
            (start.y > point.y) != (end.y > point.y)
                && ((end - start).perp_dot(point - start) > 0.0) == (end.y > start.y)
        };
        self.edges().filter(is_crossed).count() % 2 == 1
    }

    /// In square inches.
    pub fn area(&self) -> f64 {
        twice_area(&self.0).abs() / 2.0
    }

    pub fn centroid(&self) -> Point {
        let moment: Point = self.edges().map(|[a, b]| (a + b) * a.perp_dot(b)).sum();
        let centroid = moment / (3.0 * twice_area(&self.0));
        if centroid.is_finite() { centroid } else { Bounds::of(self.0.iter().copied()).centre() }
    }

    /// A point where the outline crosses itself.
    pub fn crossing(&self) -> Option<Point> {
        let all: Vec<_> = self.edges().collect();
        let straddles =
            |[a, b]: [Point; 2], [c, d]: [Point; 2]| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
        let mut pairs = all.iter().enumerate().flat_map(|(index, &a)| all[index + 1..].iter().map(move |&b| (a, b)));
        let ([a, b], [c, d]) = pairs.find(|&(a, b)| straddles(a, b) && straddles(b, a))?;
        Some(a + (b - a) * (c - a).perp_dot(d - c) / (b - a).perp_dot(d - c))
    }

    /// Where a ray last meets the outline.
    pub fn last_meeting(&self, origin: Point, direction: Point) -> Option<Point> {
        let reach = |[start, end]: [Point; 2]| {
            let slant = direction.perp_dot(end - start);
            let (reach, share) = ((start - origin).perp_dot(end - start), (start - origin).perp_dot(direction));
            let meets = slant.abs() > 1e-12 && (-SAME..=1.0 + SAME).contains(&(share / slant));
            Some(reach / slant).filter(|&reach| meets && reach >= -SAME)
        };
        self.edges().filter_map(reach).max_by(f64::total_cmp).map(|reach| origin + direction * reach)
    }

    /// The outline's point that is nearest to a ray which misses it.
    pub fn nearest_to_ray(&self, origin: Point, direction: Point) -> Point {
        let off_ray = |point: &Point| point.distance(origin + direction * (point - origin).dot(direction).max(0.0));
        let candidates = self.0.iter().copied().chain([self.perimeter().foot_of(origin).at]);
        candidates.min_by(|a, b| off_ray(a).total_cmp(&off_ray(b))).unwrap_or(origin)
    }

    /// So much of the outline as lies evenly about `middle`, at most all round.
    pub fn stretch(&self, middle: Point, length: Inches) -> Line {
        let perimeter = self.perimeter();
        let length = length.min(perimeter.length());
        let start = Inches((perimeter.foot_of(middle).along - length * 0.5).0.rem_euclid(perimeter.length().0));
        let twice_round = Line([&self.0[..], perimeter.points()].concat());
        twice_round.between(start, start + length)
    }

    /// The line with every corner cut off, three times over.
    pub fn smoothed(&self) -> Self {
        let cut =
            |points: Vec<Point>, _| edges(&points).flat_map(|[a, b]| [a.lerp(b, 0.25), a.lerp(b, 0.75)]).collect();
        Self::new((0..3).fold(self.0.clone(), cut))
    }

    /// With each corner turned into a curve about so long. Straight edges and wide curves stay where they are.
    pub fn rounded(&self, length: Inches) -> Self {
        let perimeter = self.perimeter();
        let paces = perimeter.paced(length.0.min(perimeter.length().0 / 12.0));
        Self::new(paces.into_iter().map(|(at, _)| at).collect()).smoothed()
    }
}

/// Positive when the points run anticlockwise.
fn twice_area(points: &[Point]) -> f64 {
    edges(points).map(|[a, b]| a.perp_dot(b)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn a_rounded_ring_has_no_sharp_corner_and_keeps_near_its_line() {
        let square = Ring::new([(0.0, 0.0), (10.0, 0.0), (10.0, 10.0), (0.0, 10.0)].map(Point::from).to_vec());
        let rounded = square.rounded(Inches(0.5));
        assert!(rounded.points().iter().all(|&at| square.perimeter().foot_of(at).at.distance(at) < 0.2));
        assert!(rounded.points().windows(3).all(|it| (it[1] - it[0]).angle_to(it[2] - it[1]).abs() < 0.2));
    }
}
