//! Strokes on the table, in its inches, that stay legible at any zoom.

use std::f64::consts::TAU;

use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, pos2};

use crate::{
    engine::{
        geometry::{Base, Point, Region, Solid},
        rules::{Degrees, Inches},
    },
    render::{paint::Font, table::TableCamera},
    ui::{
        theme,
        theme::{AMBER, BRASS, CREAM, INK, OCHRE, veil},
    },
};

#[derive(Clone, Copy)]
pub struct Chalk<'a> {
    pub painter: &'a Painter,
    pub camera: &'a TableCamera,
    /// How much heavier than in a game the lightest strokes are.
    pub weight: f32,
}

/// What an author draws on the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Arrow([Point; 2]),
    Ring(Point),
}

impl Chalk<'_> {
    /// Draws a share of a mark, from 0 to 1.
    pub fn mark(&self, mark: Mark, share: f64) {
        let chalk = Self { weight: self.weight * 1.25, ..*self };
        match mark {
            Mark::Arrow([from, to]) => chalk.arrow(&[from, from.lerp(to, share)], OCHRE),
            Mark::Ring(at) => {
                let radius = f64::from(chalk.width(1.15, 22.0)) / chalk.camera.points_per_inch();
                let arc =
                    (0..=64).map(|step| at + Point::from_angle(1.0 - TAU * share * f64::from(step) / 64.0) * radius);
                chalk.cased(&arc.collect::<Vec<_>>(), chalk.width(0.06, 3.0), OCHRE);
            }
        }
    }

    /// Ground that nobody has scouted, washed in amber.
    pub fn unscouted(&self, ground: &Region) {
        let mut wash = Mesh::default();
        ground.collider().parts(ground.bounds(), &mut |part| {
            let first = wash.vertices.len() as u32;
            part.iter().for_each(|&corner| wash.colored_vertex(self.at(corner), veil(AMBER, 0.28)));
            (2..part.len() as u32).for_each(|corner| wash.add_triangle(first, first + corner - 1, first + corner));
        });
        self.painter.add(wash);
        ground.outlines().for_each(|outline| self.dashed(&closed(outline), Stroke::new(2.2, OCHRE)));
    }

    pub fn selected(&self, base: Base) {
        self.halo(base, Stroke::new(5.0, INK));
        self.halo(base, Stroke::new(2.8, CREAM));
    }

    pub fn selection_box(&self, from: Point, to: Point) {
        let drawn = Rect::from_two_pos(self.at(from), self.at(to));
        self.painter.rect(drawn, 2.0, veil(CREAM, 0.25), (1.5, INK), StrokeKind::Middle);
    }

    pub fn ruler(&self, from: Point, to: Point) {
        self.cased(&[from, to], 2.5, INK);
        [from, to].iter().for_each(|&end| _ = self.painter.circle(self.at(end), 4.0, CREAM, (1.5, INK)));
    }

    /// The brass knob that turns something, on a stalk from its edge.
    pub fn knob(&self, edge: Point, knob: Point) {
        let (edge, knob) = (self.at(edge), self.at(knob));
        self.painter.line_segment([edge.lerp(knob, 0.35), knob], (1.5, INK));
        let radius = (self.camera.nearness().0 * self.camera.points_per_inch()) as f32;
        self.painter.circle(knob, radius, BRASS, (1.5, INK));
        self.painter.circle_stroke(knob, radius * 0.43, (1.2, INK));
    }

    pub fn label(&self, at: Point, words: &str) {
        self.label_clear_of(&[], &[at], words);
    }

    /// At the first of those places where it covers none that are `taken`, and is in view, or else at the first. Returns its own.
    pub fn label_clear_of(&self, taken: &[Rect], places: &[Point], words: &str) -> Option<Rect> {
        let text = self.painter.layout_no_wrap(words.to_owned(), theme::font(Font::Bold, theme::SMALL), INK);
        let mut slips = places.iter().map(|&at| Rect::from_center_size(self.at(at), text.size()).expand(3.0));
        let is_clear = |slip: &Rect| {
            self.painter.clip_rect().contains_rect(*slip) && taken.iter().all(|other| !other.intersects(*slip))
        };
        let slip = slips.clone().find(is_clear).or(slips.next())?;
        self.painter.rect(slip, 4.0, CREAM, (1.0, INK), StrokeKind::Outside);
        self.painter.galley(slip.shrink(3.0).min, text, INK);
        Some(slip)
    }

    pub fn arrow(&self, path: &[Point], tint: Color32) {
        let [.., before, tip] = *path else { return };
        let (way, head) =
            ((tip - before).normalize_or_zero(), f64::from(self.width(0.26, 13.0)) / self.camera.points_per_inch());
        let neck = tip - way * head.min(tip.distance(before));
        self.cased(&[&path[..path.len() - 1], &[neck]].concat(), self.width(0.07, 3.5), tint);
        let barbs = [tip, neck + way.perp() * head * 0.45, neck - way.perp() * head * 0.45];
        self.painter.add(Shape::convex_polygon(self.all(&barbs), tint, Stroke::NONE));
    }

    /// A line that can be read on any ground.
    pub fn cased(&self, points: &[Point], width: f32, tint: Color32) {
        self.painter.add(Shape::line(self.all(points), (width + 2.5, veil(CREAM, 0.8))));
        self.painter.add(Shape::line(self.all(points), (width, tint)));
    }

    pub fn halo(&self, base: Base, stroke: Stroke) {
        let gap = Inches((4.5 / self.camera.points_per_inch()).max(0.1));
        self.painter.add(Shape::closed_line(self.all(&rounded(base, gap)), stroke));
    }

    pub fn dashed(&self, points: &[Point], stroke: Stroke) {
        self.painter.extend(Shape::dashed_line(&self.all(points), stroke, 7.0, 5.0));
    }

    /// So many inches, in points, but no fewer than `least`.
    pub fn width(&self, inches: f64, least: f32) -> f32 {
        ((inches * self.camera.points_per_inch()) as f32).max(least * self.weight)
    }

    pub fn at(&self, point: Point) -> Pos2 {
        let screen = self.camera.to_screen(point).as_vec2();
        pos2(screen.x, screen.y)
    }

    pub fn all(&self, points: &[Point]) -> Vec<Pos2> {
        points.iter().map(|&point| self.at(point)).collect()
    }
}

/// The points at a distance from a base.
pub fn rounded(base: Base, distance: Inches) -> Vec<Point> {
    let steps = if distance.0 > 0.5 { 12 } else { 3 };
    let arc = |(corner, quarter): (Point, u8)| {
        let bearing = move |step: u8| {
            base.pose.facing + Degrees(90.0 * (1.0 - f64::from(quarter) - f64::from(step) / f64::from(steps)))
        };
        (0..=steps).map(move |step| corner + bearing(step).direction() * distance.0)
    };
    base.corners().into_iter().zip(0..).flat_map(arc).collect()
}

pub fn closed(mut points: Vec<Point>) -> Vec<Point> {
    points.extend(points.first().copied());
    points
}
