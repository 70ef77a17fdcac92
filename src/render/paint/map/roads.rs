//! Roads, and where they cross water.

use super::{Layer, Layers, earthworks, paper, plot::paces, water};
use crate::{
    engine::{
        geometry::{Line, Point, Region, Solid},
        rules::Inches,
        scenario::{CrossingKind, RoadStyle, Setting},
    },
    render::paint::{
        Art, Drawing, Shape,
        palette::{INK, ROAD, SOFT_INK, STONE},
    },
};

pub fn all(setting: &Setting) -> Layers {
    let (mut verges, mut drawing, grain) = (Drawing::default(), Drawing::default(), paper::grain(setting));
    // A column is on a road anywhere within its pale verges.
    setting.roads.iter().for_each(|road| _ = verges.fill(&Shape::region(&road.region), ROAD.at(0.26)));
    let of_style = |style| setting.roads.iter().filter(move |road| road.style == style).map(|road| &road.line);
    of_style(RoadStyle::Sunken).for_each(|line| earthworks::banks(&mut drawing, line, grain * 0.85));
    let widths = [(RoadStyle::Lane, 0.13), (RoadStyle::Sunken, 0.15), (RoadStyle::Highway, 0.24)];
    // All the ink goes down before any road colour, so that junctions merge.
    for (tint, edges) in [(INK, 0.035), (ROAD, 0.0)] {
        for (style, width) in widths {
            of_style(style).for_each(|line| _ = drawing.stroke(&Shape::along(line), tint, (width + edges) * grain));
        }
    }
    for line in of_style(RoadStyle::Highway) {
        drawing.dashed(&Shape::along(line), SOFT_INK.at(0.7), 0.009 * grain, &[0.14 * grain, 0.12 * grain]);
    }

    vec![
        (Layer::Paper, verges),
        (Layer::Roads, drawing),
        (Layer::Crossings, crossings(setting, grain)),
        (Layer::Trees, avenue(setting, grain)),
    ]
}

fn railway(drawing: &mut Drawing, line: &Line, grain: f64) {
    let track = Shape::along(line);
    drawing.band(&track, STONE, 0.2 * grain).dashed(&track, INK, 0.22 * grain, &[0.03 * grain, 0.13 * grain]);
    drawing.stroke(&Shape::region(&Region::along(line, Inches(0.1 * grain))), INK, 0.024 * grain);
}

/// All that is drawn over the water.
fn crossings(setting: &Setting, grain: f64) -> Drawing {
    let mut drawing = Drawing::default();
    setting
        .roads
        .iter()
        .filter(|road| road.style == RoadStyle::Railway)
        .for_each(|road| railway(&mut drawing, &road.line, grain));
    for crossing in &setting.crossings {
        let (deck, bridge) = (crossing.deck, Art::named("bridge"));
        match crossing.kind {
            CrossingKind::Ford => water::ford(&mut drawing, deck, grain),
            CrossingKind::Bridge => {
                // On a big table it is drawn well on to the banks, so that it shows beyond the troops who cross it.
                let scale = ((deck.size.depth.0 + 0.5) / bridge.size().x).max(grain.max(grain.powf(1.5)) * 1.5);
                drawing.art(bridge, deck.pose.at, deck.pose.facing.direction() * scale);
            }
        }
    }
    drawing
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
