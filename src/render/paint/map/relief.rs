//! Slopes and hills, in hachures.

use super::{
    Layer, Layers,
    plot::{Plot, paces, perimeters},
};
use crate::{
    engine::{
        geometry::{Line, Point},
        rules::{Bearing, Going, Inches},
        scenario::Area,
    },
    render::paint::{
        Drawing, Shape,
        palette::{EARTH, HACHURE, Tint},
    },
};

/// How heavily a slope is shaded.
struct Shading {
    earth: f32,
    ink: Tint,
    spacing: f64,
    weight: f64,
}

pub fn slope(plot: &Plot, area: &Area) -> Layers {
    let shading = match plot.find.map(|find| (find.going, find.bonus)) {
        None => Shading { earth: 0.22, ink: HACHURE.at(0.62), spacing: 0.06, weight: 1.0 },
        Some((Going::Clear, _)) => Shading { earth: 0.1, ink: HACHURE.at(0.25), spacing: 0.1, weight: 0.8 },
        Some((_, ..2)) => Shading { earth: 0.36, ink: HACHURE.at(0.8), spacing: 0.048, weight: 1.2 },
        Some(_) => Shading { earth: 0.46, ink: HACHURE.at(0.95), spacing: 0.045, weight: 1.45 },
    };
    let (mut earth, mut hachures) = (Drawing::clipped_to(plot.region), Drawing::default());
    match area.downhill {
        Some(downhill) => {
            earth.fill(&Shape::region(&area.region), EARTH.at(shading.earth));
            rows(&mut hachures, plot, downhill, &shading);
        }
        None => rings([&mut earth, &mut hachures], plot, area, &shading),
    }
    vec![(Layer::Slopes, earth), (Layer::Slopes, hachures)]
}

/// Waving rows across the fall, heavier at the top.
fn rows(drawing: &mut Drawing, plot: &Plot, downhill: Bearing, shading: &Shading) {
    let (down, grain, mut chance) = (downhill.direction(), plot.grain, plot.chance());
    let heights = plot.area.into_iter().flat_map(|area| area.outline.points()).map(|point| point.dot(down));
    let (top, foot) = heights.fold((f64::MAX, f64::MIN), |(top, foot), drop| (top.min(drop), foot.max(drop)));
    for row in plot.rows(down.perp(), 0.22 * grain) {
        let mut shape = Shape::default();
        for (at, across) in Line::new(row.into()).paced(shading.spacing * grain) {
            let root = at + down * 0.1 * grain * (at.dot(across) * 1.5 / grain + at.dot(down) * 0.7).sin();
            let tip = down * grain * chance.between(0.18, 0.21);
            if plot.contains(root + tip / 2.0) {
                let fall = (root.dot(down) - top) / (foot - top);
                shape.add_hachure(root, tip, (0.035 - 0.019 * fall) * shading.weight * grain);
            }
        }
        drawing.fill(&shape, shading.ink);
    }
}

/// Rings of hachures that point outwards, darker to the south-east, round a bare crown.
fn rings([earth, hachures]: [&mut Drawing; 2], plot: &Plot, area: &Area, shading: &Shading) {
    let (grain, mut chance, step) = (plot.grain, plot.chance(), 0.22 * plot.grain);
    let count = (area.outline.area().sqrt() / step / 4.5).clamp(2.0, 5.0) as u8;
    let inset = |ring: u8| area.region.grown(Inches(-step * f64::from(ring)));
    earth.fill(&Shape::region(&area.region.minus(&inset(count))), EARTH.at(shading.earth));
    earth.fill(&Shape::region(&inset(count)), Tint::hex(0xFBF4E0).at(0.45));
    for ring in 1..=count {
        let mut shape = Shape::default();
        for outline in perimeters(&inset(ring)) {
            for (at, heading) in paces(&outline, shading.spacing * grain) {
                let (outward, length) = (-heading.perp(), step * chance.between(0.85, 1.0));
                let shade = 1.0 + 0.4 * outward.dot(Point::new(0.7, -0.7));
                let width = (0.015 + 0.017 * f64::from(ring) / f64::from(count)) * shade * shading.weight * grain;
                if plot.contains(at + outward * length / 2.0) {
                    shape.add_hachure(at, outward * length, width);
                }
            }
        }
        hachures.fill(&shape, shading.ink);
    }
}
