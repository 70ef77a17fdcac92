//! Roads, and where they cross water.

use super::{Layer, Layers, paper, plot::paces, water};
use crate::{
    engine::{
        geometry::{Point, Solid},
        scenario::{CrossingKind, Setting},
    },
    render::paint::{
        Art, Drawing, Shape,
        palette::{INK, ROAD, SOFT_INK},
    },
};

pub fn all(setting: &Setting) -> Layers {
    let (mut verges, mut drawing, grain) = (Drawing::default(), Drawing::default(), paper::grain(setting));
    let lines: Vec<_> = setting.roads.iter().map(|road| Shape::along(&road.line)).collect();
    // A column is on a road anywhere within its pale verges.
    setting.roads.iter().for_each(|road| _ = verges.fill(&Shape::region(&road.region), ROAD.at(0.26)));
    // All the ink goes down before any road colour, so that junctions merge.
    for (tint, width) in [(INK, 0.275), (ROAD, 0.24)] {
        lines.iter().for_each(|line| _ = drawing.stroke(line, tint, width * grain));
    }
    lines
        .iter()
        .for_each(|line| _ = drawing.dashed(line, SOFT_INK.at(0.7), 0.009 * grain, &[0.14 * grain, 0.12 * grain]));
    for crossing in &setting.crossings {
        let (deck, bridge) = (crossing.deck, Art::named("bridge"));
        match crossing.kind {
            CrossingKind::Ford => water::ford(&mut drawing, deck, grain),
            CrossingKind::Bridge => {
                let scale = ((deck.size.depth.0 + 0.5) / bridge.size().x).max(grain);
                drawing.art(bridge, deck.pose.at, deck.pose.facing.direction() * scale);
            }
        }
    }
    vec![(Layer::Paper, verges), (Layer::Roads, drawing), (Layer::Trees, avenue(setting, grain))]
}

/// Poplars line the last stretch of the first road, wherever it is in the open.
fn avenue(setting: &Setting, grain: f64) -> Drawing {
    let mut drawing = Drawing::default();
    let places = setting.roads.first().map(|road| paces(&road.line, 0.45 * grain)).unwrap_or_default();
    for &(at, heading) in &places[places.len() * 3 / 4..] {
        let side = if heading.perp().y < 0.0 { -heading.perp() } else { heading.perp() };
        let (foot, mut others) = (at + side * 0.26 * grain, setting.roads.iter().skip(1));
        let is_open = setting.areas.iter().all(|area| !area.region.collider().contains(foot));
        if is_open && !others.any(|road| road.region.collider().contains(foot)) {
            drawing.stamp(Art::named("tree-poplar"), foot + Point::Y * 0.14 * grain, grain, 1.0);
        }
    }
    drawing
}
