//! From clicks and strokes to outlines and lines.

use crate::engine::{
    draft::Edit,
    geometry::{Bounds, Line, Point, Ring, distance},
    rules::Inches,
    scenario::{FeatureShape, TerrainKind},
};

/// A stroke that bends by less than this share of its length is straight.
const STRAIGHT: f64 = 0.07;

/// So that a river which is meant to reach the table's edge leaves no gap there.
pub fn onto_the_edge(at: Point, table: Point, near: Inches) -> Point {
    let snap =
        |value: f64, far: f64| [0.0, far].into_iter().find(|edge| (value - edge).abs() < near.0 * 1.5).unwrap_or(value);
    Point::new(snap(at.x, table.x), snap(at.y, table.y))
}

/// Whether a click there ends the shape: on its last point, as in a double click, or on an outline's first.
pub fn closes(kind: TerrainKind, points: &[Point], at: Point, near: Inches) -> bool {
    let first = points.first().filter(|_| kind.figure() == FeatureShape::Outline);
    first.into_iter().chain(points.last()).any(|&end| distance(end, at) < near * 1.5)
}

/// None until there are points enough.
pub fn plotted(kind: TerrainKind, points: Vec<Point>) -> Option<Edit> {
    (points.len() >= kind.figure().fewest_points()).then_some(Edit::Draw(kind, points))
}

/// A straight stroke makes an area that fills the box from corner to corner. Any other is followed.
pub fn drawn(kind: TerrainKind, stroke: &[Point], table: Point, near: Inches) -> Option<Edit> {
    let stroke = Line::new(stroke.to_vec());
    let mut points = stroke.simplified(near * 0.7).points().to_vec();
    if kind.figure() == FeatureShape::Line {
        let ends = [0, points.len() - 1];
        ends.into_iter().for_each(|end| points[end] = onto_the_edge(points[end], table, near));
        return plotted(kind, points).filter(|_| stroke.length() > near * 2.0);
    }
    if let [from, to] = *stroke.simplified(stroke.length() * STRAIGHT).points() {
        let bounds = Bounds::of([from, to]);
        return plotted(kind, filling(kind, bounds)).filter(|_| bounds.size().min_element() > near.0);
    }
    // A loop by hand ends near its start, or runs on past it.
    let fewest = (points.len() * 2 / 3).max(3);
    while points.len() > fewest
        && (distance(points[0], points[points.len() - 1]) < near * 2.0
            || Ring::new(points.clone()).crossing().is_some())
    {
        points.pop();
    }
    plotted(kind, points)
}

/// What is fenced or walled is square. The rest has spurs and bays, which lie differently in each place.
fn filling(kind: TerrainKind, bounds: Bounds) -> Vec<Point> {
    const REACHES: [f64; 12] = [1.15, 1.05, 0.68, 0.9, 1.2, 1.12, 1.0, 0.62, 0.95, 1.18, 0.8, 1.0];
    let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(Point::from).to_vec();
    let turned = bounds.centre().element_sum();
    let way = |nth: u8| Point::from_angle(turned + f64::from(nth) * std::f64::consts::TAU / REACHES.len() as f64);
    let uneven = (0..).zip(REACHES).map(|(nth, reach)| way(nth) * reach).collect();
    let shares = if matches!(kind, TerrainKind::Field | TerrainKind::Fort) { square } else { uneven };
    shares.into_iter().map(|share| bounds.centre() + bounds.size() / 2.0 * share).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points_of(kind: TerrainKind, stroke: &[Point]) -> Vec<Point> {
        let Some(Edit::Draw(_, points)) = drawn(kind, stroke, Point::splat(20.0), Inches(0.15)) else {
            panic!("nothing is drawn")
        };
        points
    }

    #[test]
    fn a_loop_that_runs_past_its_start_does_not_cross_itself() {
        let spiral = |step| {
            Point::splat(10.0)
                + Point::from_angle(f64::from(step) * 0.05) * (3.0 + (f64::from(step) * 0.21).sin() * 0.3)
        };
        let ring = Ring::new(points_of(TerrainKind::Wood, &(0..140).map(spiral).collect::<Vec<_>>()));
        assert_eq!(ring.crossing(), None);
        assert!((26.0..30.0).contains(&ring.area()) && ring.points().len() < 30, "{ring:?}");
    }

    #[test]
    fn a_straight_stroke_fills_its_box_or_is_a_line_to_the_edge() {
        let stroke = [(0.1, 2.0), (3.0, 4.05), (6.1, 6.0)].map(Point::from);
        assert!((Ring::new(points_of(TerrainKind::Field, &stroke)).area() - 24.0).abs() < 1e-9);
        assert_eq!(points_of(TerrainKind::River, &stroke), [(0.0, 2.0), (6.1, 6.0)].map(Point::from));
    }
}
