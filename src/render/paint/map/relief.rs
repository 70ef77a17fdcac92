//! Slopes and hills, in hachures.

use super::{
    Layer, Layers,
    plot::{Plot, paces, perimeters},
};
use crate::{
    engine::{
        geometry::{Point, Solid},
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
    let (mut earth, mut hachures) = (Drawing::clipped_to(&plot.region), Drawing::default());
    match area.downhill {
        Some(downhill) => rows([&mut earth, &mut hachures], plot, downhill, &shading),
        None => rings([&mut earth, &mut hachures], plot, area, &shading),
    }
    vec![(Layer::Slopes, earth), (Layer::Slopes, hachures)]
}

/// Rows that follow the slope's own top and foot, shaded more heavily towards the top.
fn rows([earth, hachures]: [&mut Drawing; 2], plot: &Plot, downhill: Bearing, shading: &Shading) {
    let (down, grain, mut chance) = (downhill.direction(), plot.grain, plot.chance());
    // Each line of fall, from where it enters the slope to where it leaves.
    let falls: Vec<_> = plot
        .rows(down, shading.spacing * grain * 1.15)
        .flat_map(|[from, to]| {
            let spans = plot.whole.collider().crossed_by(from, to);
            spans.iter().map(|span| [span.from, span.to].map(|share| from.lerp(to, share))).collect::<Vec<_>>()
        })
        .collect();
    let depth = falls.iter().map(|[top, foot]| top.distance(*foot)).sum::<f64>() / falls.len().max(1) as f64;
    let count = (depth / (0.24 * grain)).clamp(2.0, 40.0) as u8;
    for row in 0..count {
        let (mut strokes, mut wash, low) = (Shape::default(), Shape::default(), f64::from(row) / f64::from(count));
        for &[top, foot] in &falls {
            let (root, step) = (top.lerp(foot, low), (foot - top) / f64::from(count));
            wash.add_line([root, root + step]);
            // A short fall is a gentle one, at the end of a ridge.
            let boldness =
                (top.distance(foot) / depth).clamp(0.35, 1.1) * (0.05 - 0.034 * low) * shading.weight * grain;
            let (root, length) = (root + step * chance.between(0.0, 0.14), chance.between(0.8, 1.0));
            if plot.contains(root + step / 2.0) {
                strokes.add_hachure(root, step * length, boldness);
            }
        }
        earth.band(&wash, EARTH.at(shading.earth * (1.7 - 1.5 * low as f32).min(2.0)), shading.spacing * grain * 1.2);
        hachures.fill(&strokes, shading.ink);
    }
}

/// Rings of hachures that point outwards, darker to the south-east, round a bare crown.
fn rings([earth, hachures]: [&mut Drawing; 2], plot: &Plot, area: &Area, shading: &Shading) {
    let (grain, mut chance, step) = (plot.grain, plot.chance(), 0.22 * plot.grain);
    let count = (area.outline.area().sqrt() / step / 4.5).clamp(2.0, 5.0) as u8;
    let inset = |ring: u8| plot.whole.grown(Inches(-step * f64::from(ring)));
    earth.fill(&Shape::region(&plot.whole.minus(&inset(count))), EARTH.at(shading.earth));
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
