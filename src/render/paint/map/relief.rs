//! Slopes and hills, in hachures.

use super::{
    Layer, Layers,
    plot::{Plot, paces, perimeters},
};
use crate::{
    engine::{
        geometry::Point,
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
        Some((Going::Clear, _)) => Shading { earth: 0.16, ink: HACHURE.at(0.48), spacing: 0.085, weight: 0.9 },
        Some((_, ..2)) => Shading { earth: 0.36, ink: HACHURE.at(0.8), spacing: 0.048, weight: 1.2 },
        Some(_) => Shading { earth: 0.46, ink: HACHURE.at(0.95), spacing: 0.045, weight: 1.45 },
    };
    let (mut earth, mut hachures) = (Drawing::clipped_to(&plot.region), Drawing::default());
    rings([&mut earth, &mut hachures], plot, area, &shading);
    vec![(Layer::Slopes, earth), (Layer::Slopes, hachures)]
}

/// Rings of hachures that point outwards round a bare crown. A hill is darker to the south-east. A slope that falls one
/// way has all its rings on that side, and only the outermost behind its crest.
fn rings([earth, hachures]: [&mut Drawing; 2], plot: &Plot, area: &Area, shading: &Shading) {
    let (grain, mut chance, step) = (plot.grain, plot.chance(), 0.22 * plot.grain);
    let down = area.downhill.map(Bearing::direction);
    let count = (area.outline.area().sqrt() / step / if down.is_some() { 3.0 } else { 4.5 }).clamp(2.0, 5.0) as u8;
    let inset = |ring: u8| plot.whole.grown(Inches(-step * f64::from(ring)));
    let crown = inset(if down.is_some() { 1 } else { count });
    earth.fill(&Shape::region(&plot.whole.minus(&crown)), EARTH.at(shading.earth));
    earth.fill(&Shape::region(&crown), Tint::hex(0xFBF4E0).at(0.6));
    for ring in 1..=count {
        let (mut shape, mut wash, height) = (Shape::default(), Shape::default(), f64::from(ring) / f64::from(count));
        for (at, heading) in
            perimeters(&inset(ring)).into_iter().flat_map(|outline| paces(&outline, shading.spacing * grain))
        {
            let outward = -heading.perp();
            let reach =
                down.filter(|_| ring > 1).map_or(1.0, |down| (outward.dot(down) * 1.6 + 1.5 - 1.5 * height).min(1.0));
            let length = step * chance.between(0.85, 1.0) * reach;
            let shade = 1.0 + 0.4 * outward.dot(down.unwrap_or(Point::new(0.7, -0.7)));
            let (root, width) =
                (at + outward * (step - step * reach), (0.015 + 0.017 * height) * shade * shading.weight * grain);
            if reach > 0.15 && plot.contains(root + outward * length / 2.0) {
                shape.add_hachure(root, outward * length, width);
                (down.is_some() && ring > 1).then(|| wash.add_line([root, at + outward * step]));
            }
        }
        earth.band(&wash, EARTH.at(shading.earth * 1.2), shading.spacing * grain * 1.3);
        hachures.fill(&shape, shading.ink);
    }
}
