//! Whatever is dug or piled: works, walls, ditches and sunken roads.

use super::{
    Layer, Layers,
    chance::HandDrawnRng,
    paper,
    plot::{Plot, paces},
};
use crate::{
    engine::{
        geometry::{Line, Point},
        rules::WorksKind,
        scenario::Setting,
    },
    render::paint::{
        Drawing, Shape,
        palette::{EARTH, HACHURE, INK, MEADOW, ROAD, SHADOW, STONE, Tint, WATER},
    },
};

/// Hachures every so often, starting so far to the line's left and reaching so much further.
fn fringe(line: &Line, spacing: f64, [offset, length]: [f64; 2], width: f64) -> Shape {
    let mut shape = Shape::default();
    for (at, heading) in paces(line, spacing) {
        shape.add_hachure(at + heading.perp() * offset, heading.perp() * length, width);
    }
    shape
}

pub fn placed(setting: &Setting) -> Layers {
    let mut drawing = Drawing::default();
    for placed in &setting.works {
        works(&mut drawing, placed.works.kind, &placed.works.line, paper::grain(setting));
    }
    vec![(Layer::Works, drawing)]
}

/// The line's front is on its left.
pub fn works(drawing: &mut Drawing, kind: WorksKind, line: &Line, grain: f64) {
    match kind {
        WorksKind::Breastworks => {
            let mut stakes = Shape::default();
            for (at, heading) in paces(line, 0.13 * grain) {
                stakes.add_line([at, at + (heading.perp() + heading * 0.2) * 0.21 * grain]);
            }
            drawing.stroke(&Shape::along(line), EARTH.at(0.35), 0.24 * grain).stroke(&stakes, HACHURE, 0.018 * grain);
            for (row, length) in [(-0.04, 0.47), (0.04, 0.38)] {
                for (at, heading) in paces(line, length * grain) {
                    let (middle, half) = (at + heading.perp() * row * grain, heading * (length / 2.0 - 0.04) * grain);
                    let log = Shape::line([middle - half, middle + half]);
                    drawing.stroke(&log, HACHURE, 0.08 * grain).stroke(&log, Tint::hex(0xD2AC74), 0.056 * grain);
                }
            }
        }
        WorksKind::Trenches => {
            let steps = paces(line, 0.13 * grain).into_iter().enumerate();
            let side = |step: usize| if step % 4 < 2 { 0.07 * grain } else { -0.07 * grain };
            let traverses = Shape::line(steps.map(|(step, (at, heading))| at + heading.perp() * side(step)));
            drawing.stroke(&Shape::along(line), EARTH.at(0.55), 0.44 * grain);
            drawing.fill(&fringe(line, 0.055 * grain, [0.17 * grain, 0.15 * grain], 0.026 * grain), HACHURE);
            drawing.stroke(&traverses, INK, 0.125 * grain).stroke(&traverses, Tint::hex(0x8A6A42), 0.07 * grain);
        }
    }
}

/// `inside` drops the stones that fall outside the plot.
pub fn wall(plot: &Plot, lines: &[Line], inside: bool) -> Drawing {
    let (mut drawing, mut chance, grain) = (Drawing::default(), HandDrawnRng::of("wall"), plot.grain);
    let places = lines.iter().flat_map(|line| paces(line, 0.125 * grain));
    for (at, heading) in places.filter(|&(at, _)| !inside || plot.contains(at)) {
        let heading = heading.rotate(Point::from_angle(chance.between(-0.16, 0.16)));
        let stone = |at| Shape::lozenge(at, Point::new(0.125, 0.11) * grain, heading, 0.03 * grain);
        let tint = chance.pick(&[STONE, Tint::hex(0xDDD4BF), Tint::hex(0xBDB29A)]);
        drawing.fill(&stone(at + Point::new(0.015, -0.025)), SHADOW.at(0.3)).fill(&stone(at), tint).stroke(
            &stone(at),
            INK,
            0.013 * grain,
        );
    }
    drawing
}

pub fn ditches(plot: &Plot) -> Drawing {
    let (mut drawing, grain, heading) = (plot.washed(MEADOW), plot.grain, Point::from_angle(20_f64.to_radians()));
    for (row, ends) in plot.rows(heading, 0.4 * grain).enumerate() {
        let steps = Line::new(ends.into()).paced(0.1 * grain).into_iter().enumerate();
        let wavy: Vec<_> = steps
            .map(|(step, (at, _))| at + heading.perp() * 0.025 * grain * (step as f64 * 0.5 + row as f64).sin())
            .collect();
        let is_outside = |&at: &Point| [heading, -heading].iter().any(|&way| !plot.contains(at + way * 0.14 * grain));
        for ditch in wavy.split(is_outside).filter(|run| run.len() > 1).map(|run| Line::new(run.to_vec())) {
            drawing.fill(&fringe(&ditch, 0.07 * grain, [0.05 * grain, 0.1 * grain], 0.02 * grain), HACHURE.at(0.8));
            drawing.stroke(&Shape::along(&ditch), INK, 0.085 * grain).stroke(
                &Shape::along(&ditch),
                WATER,
                0.052 * grain,
            );
        }
    }
    drawing
}

pub fn sunken_road(plot: &Plot, line: &Line) -> Drawing {
    let mut drawing = Drawing::clipped_to(&plot.region);
    banks(&mut drawing, line, plot.grain);
    drawing
}

/// A road with a bank that falls to it from either side.
pub fn banks(drawing: &mut Drawing, line: &Line, grain: f64) {
    let road = Shape::along(line);
    drawing.band(&road, Tint::hex(0xD5CF9E), 0.58 * grain);
    drawing.band(&road, INK, 0.235 * grain).band(&road, ROAD, 0.2 * grain);
    for side in [-grain, grain] {
        drawing.fill(&fringe(line, 0.085 * grain, [0.3 * side, -0.19 * side], 0.04 * grain), HACHURE);
    }
}
