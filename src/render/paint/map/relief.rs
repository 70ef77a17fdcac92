//! Slopes and hills, in hachures.

use super::{
    Layer, Layers,
    plot::{Plot, paces, perimeters},
};
use crate::{
    engine::{
        geometry::{Line, Point, Region, Ring},
        rules::{Bearing, Going, Inches},
        scenario::Area,
    },
    render::paint::{
        Drawing, Shape,
        palette::{CREAM, EARTH, HACHURE, Tint},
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
        None => Shading { earth: 0.22, ink: HACHURE.at(0.68), spacing: 0.072, weight: 0.95 },
        Some((Going::Clear, _)) => Shading { earth: 0.19, ink: HACHURE.at(0.62), spacing: 0.08, weight: 0.9 },
        Some((_, ..2)) => Shading { earth: 0.3, ink: HACHURE.at(0.74), spacing: 0.065, weight: 1.0 },
        Some(_) => Shading { earth: 0.38, ink: HACHURE.at(0.84), spacing: 0.06, weight: 1.1 },
    };
    let (mut earth, mut hachures) = (Drawing::clipped_to(&plot.region), Drawing::default());
    rings([&mut earth, &mut hachures], plot, area, &shading);
    vec![(Layer::Slopes, earth), (Layer::Slopes, hachures)]
}

/// Rings of hachures that point outwards round a bare crown. A hill is darker to the south-east. A slope that falls one
/// way is darkest on that side, and lightest behind its crest.
fn rings([earth, hachures]: [&mut Drawing; 2], plot: &Plot, area: &Area, shading: &Shading) {
    let (grain, mut chance, down) = (plot.grain, plot.chance(), area.downhill.map(Bearing::direction));
    let breadth = area.outline.area() / area.outline.perimeter().length().0;
    let count = (breadth / (0.28 * grain)).clamp(2.0, 5.0) as u8;
    let across = |share: f64| {
        let step = (breadth * share / f64::from(count)).clamp(0.08 * grain, 0.32 * grain);
        (step, contours(plot, step, count))
    };
    let widest = [0.85, 0.68].into_iter().map(across).find(|(step, contours)| has_a_whole_crown(contours, *step));
    let (step, contours) = widest.unwrap_or_else(|| across(0.52));
    let crown = contours.iter().rfind(|it| !it.is_empty()).unwrap_or(&plot.whole);
    // A wash for each ring, so that the slope fades into the paper at its foot.
    for contour in &contours[..count.into()] {
        earth.fill(&Shape::region(&contour.minus(crown)), EARTH.at(shading.earth * 1.5 / f32::from(count)));
    }
    earth.fill(&Shape::region(crown), CREAM.at(0.4));
    for (ring, pair) in (1..).zip(contours.windows(2)) {
        let (mut shape, height) = (Shape::default(), f64::from(ring) / f64::from(count));
        let below: Vec<_> = perimeters(&pair[0]).iter().map(|it| it.simplified(Inches(0.03 * grain))).collect();
        for (at, heading) in perimeters(&pair[1]).iter().flat_map(|outline| paces(outline, shading.spacing * grain)) {
            let outward = -heading.perp();
            let fall = outward.dot(down.unwrap_or(Point::new(0.7, -0.7)));
            let gap = below.iter().map(|line| line.foot_of(at).at.distance(at)).fold(step * 2.2, f64::min);
            let length = gap * chance.between(0.8, 1.0);
            let strength = if down.is_some() { 0.95 + fall * (0.2 + 0.3 * height) } else { 1.0 + 0.4 * fall };
            if strength > 0.2 && plot.contains(at + outward * length / 2.0) {
                shape.add_hachure(
                    at,
                    outward * length,
                    (0.018 + 0.026 * height) * strength * (step / gap).min(1.0).sqrt() * shading.weight * grain,
                );
            }
        }

        hachures.fill(&shape, shading.ink);
    }
}

/// Rings that are too wide meet where a ridge is thin, and leave that part with no crown and no hachures.
fn has_a_whole_crown(contours: &[Region], step: f64) -> bool {
    let [foot, .., crown] = contours else { return false };
    let [whole, top] = [foot, crown].map(|it| it.bounds().size().length());
    perimeters(crown).len() == 1 && top > whole - 3.6 * step * contours.len() as f64
}

/// The outline, and then each ring within it. Gullies cut deeper into each, and leave spurs between them.
fn contours(plot: &Plot, step: f64, count: u8) -> Vec<Region> {
    const MOST_GULLIES: f64 = 40.0;
    let (whole, mut chance) = (plot.whole.simplified(Inches(0.02 * plot.grain)), plot.chance());
    let along = |edge: &Line| paces(edge, (step * f64::from(count) * 2.6).max(edge.length().0 / MOST_GULLIES));
    let gullies: Vec<_> = perimeters(&whole)
        .iter()
        .flat_map(along)
        .map(|(at, heading)| {
            (
                at + heading * chance.between(-0.7, 0.7) * step * f64::from(count),
                heading.perp() * chance.between(-0.2, 0.3),
            )
        })
        .collect();
    let inset = |ring: u8| {
        let depth = step * f64::from(ring);
        let cuts: Vec<_> =
            gullies.iter().map(|&(at, inward)| Ring::circle(at + inward * depth * 1.1, Inches(depth * 0.9))).collect();
        let rounding = Inches(step * 0.8);
        whole.grown(Inches(-depth)).minus(&Region::inside_any(&cuts)).grown(-rounding).grown(rounding)
    };
    [whole.clone()].into_iter().chain((1..=count).map(inset)).collect()
}
