//! A map that is the author's own picture. The ground that the rules go by is only tinted and dotted on it.

use super::{Layer, Layers, paper, plot::Plot};
use crate::{
    engine::{rules::AreaKind, scenario::Setting},
    render::paint::{
        Drawing, Shape,
        palette::{CORN, CREAM, EARTH, INK, STONE, TOWN, WATER, WOOD},
    },
};

pub fn is_pictured(setting: &Setting) -> bool {
    setting.picture.as_ref().is_some_and(|picture| !picture.tracing)
}

/// A pale casing, on which the dashes round a marker's ground can be seen.
pub fn casing(plot: &Plot) -> Layers {
    let mut drawing = Drawing::default();
    drawing.stroke(&Shape::region(&plot.region), CREAM.at(0.7), 0.08 * plot.grain);
    vec![(Layer::Roads, drawing)]
}

pub fn edges(setting: &Setting) -> Layers {
    let (mut drawing, grain) = (Drawing::default(), paper::grain(setting));
    for area in &setting.areas {
        let tint = match area.kind {
            AreaKind::Field => CORN,
            AreaKind::Wood => WOOD,
            AreaKind::Slope => EARTH,
            AreaKind::Town => TOWN,
            AreaKind::River => WATER,
            AreaKind::Fort => STONE,
        };
        drawing.fill(&Shape::region(&area.region), tint.at(0.45));
    }
    let areas = setting.areas.iter().map(|area| Shape::region(&area.region));
    let roads = setting.roads.iter().map(|road| Shape::along(&road.line));
    let crossings = setting.crossings.iter().map(|crossing| Shape::polygon(crossing.deck.corners()));
    for edge in areas.chain(roads).chain(crossings) {
        drawing.stroke(&edge, CREAM.at(0.55), 0.07 * grain);
        drawing.dashed(&edge, INK.at(0.8), 0.03 * grain, &[0.05 * grain, 0.07 * grain]);
    }
    vec![(Layer::Roads, drawing)]
}
