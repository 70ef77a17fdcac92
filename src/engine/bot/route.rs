//! From a field of distances to a few waypoints that a piece can be given.

use super::chart::{DistanceField, NavGrid};
use crate::engine::{
    geometry::{Base, Line, Point},
    scenario::Setting,
};

/// A straight line is taken in place of the grid's steps if it costs no more than so many times as much.
const SHORT_CUT: f32 = 1.12;

/// From where the base stands, for at least `length` inches or else as far as the goal.
pub fn towards(chart: &NavGrid, field: &DistanceField, setting: &Setting, base: Base, length: f64) -> Line {
    let cells = descent(chart, field, chart.cell_at(base.pose.at), (length / chart.cell) as usize + 12);
    let (mut points, mut passed) = (vec![base.pose.at], 0);
    while passed + 1 < cells.len() {
        let here = points[points.len() - 1];
        let is_clear = |next: &usize| {
            let saved = (field.left[cells[passed]] - field.left[cells[*next]]).min(f32::MAX);
            cost(chart, field, here, chart.centre(cells[*next])) <= saved * SHORT_CUT + chart.cell as f32
        };
        let lane = cells[passed..].iter().position(|&cell| chart.lane(cell).is_some()).map(|nth| passed + nth);
        let run = lane
            .map(|first| cells[first..].iter().take_while(|&&it| chart.lane(it) == chart.lane(cells[first])).count());
        match (lane, run) {
            (Some(first), Some(run @ 2..)) if first <= passed + 1 => {
                let deck = setting.crossings[chart.lane(cells[first]).unwrap_or(0)].deck;
                points.extend(over(deck, base, here, chart.centre(cells[first + run - 1])));
                passed = first + run - 1;
            }
            _ => {
                let furthest = lane.filter(|&first| first > passed + 1).map_or(cells.len() - 1, |first| first - 1);
                passed = (passed + 2..=furthest).rev().step_by(2).find(is_clear).unwrap_or(passed + 1);
                points.push(chart.centre(cells[passed]));
            }
        }
    }
    Line::new(points)
}

fn descent(chart: &NavGrid, field: &DistanceField, start: usize, most: usize) -> Vec<usize> {
    let next = |&cell: &usize| {
        let lower = chart.neighbours(cell).filter(|&(next, _)| field.left[next] < field.left[cell]);
        lower
            .map(|(next, step)| (next, field.left[next] + step * field.going[cell].min(1e3)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|it| it.0)
    };
    std::iter::successors(Some(start), next).take(most).collect()
}

fn cost(chart: &NavGrid, field: &DistanceField, from: Point, to: Point) -> f32 {
    let samples = (from.distance(to) / chart.cell * 1.5).ceil().max(1.0);
    let going = (1..=samples as u32).map(|nth| field.going[chart.cell_at(from.lerp(to, f64::from(nth) / samples))]);
    going.sum::<f32>() * (from.distance(to) / samples) as f32
}

/// Only a centre that keeps to the middle of a crossing is spared the water, so the way lies along that from end to end.
fn over(deck: Base, base: Base, from: Point, to: Point) -> Vec<Point> {
    let axis = deck.pose.facing.direction();
    let axis = axis * axis.dot(to - from).signum();
    let (along, clear) =
        (|at: Point| (at - deck.pose.at).dot(axis), (deck.size.depth.0 / 2.0 + base.radius().0) - 0.05);
    if along(from) > 0.0 && along(from) > clear || along(to) < 0.0 && along(to) < -clear {
        return vec![to];
    }
    let is_lined_up = (from - deck.pose.at).perp_dot(axis).abs() < deck.size.frontage.0 * 0.4;
    let entry = (!is_lined_up).then(|| deck.pose.at + axis * along(from).min(-clear));
    let is_the_end = along(to).abs() < deck.size.depth.0;
    entry.into_iter().chain([deck.pose.at + axis * if is_the_end { along(to) } else { along(to).max(clear) }]).collect()
}
