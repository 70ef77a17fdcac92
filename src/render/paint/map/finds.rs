//! What markers turn up, on any ground.

use super::{
    Layer, Layers, earthworks,
    plot::{Plot, lie_of, perimeters},
};
use crate::{
    engine::{
        geometry::{Line, Point},
        rules::{AreaKind, Feature, Going},
    },
    render::paint::{
        Art, Drawing, Shape,
        palette::{INK, ROUGH, SOFT_INK, Tint},
    },
};

const TUFT: Art = Art::named("tuft");

/// The outline of a marker's ground and, once it is known, what lies there.
pub fn find(plot: &Plot) -> Layers {
    let (mut edge, grain) = (Drawing::default(), plot.grain);
    edge.dashed(&Shape::region(plot.region), SOFT_INK, 0.02 * grain, &[0.1 * grain, 0.085 * grain]);
    let mut layers = vec![(Layer::Works, edge)];
    let Some(find) = plot.find else { return layers };
    match find.going {
        // A wood's trees already say that it is rough.
        Going::Rough if plot.area.is_none_or(|area| area.kind != AreaKind::Wood) => {
            let scrub = plot.strew(0.25, &[TUFT, TUFT, TUFT, TUFT, TUFT, TUFT, Art::named("rock")], &[0.75, 0.9, 1.05]);
            layers.extend([(Layer::Finds, plot.washed(ROUGH)), (Layer::Finds, scrub)]);
        }
        Going::Impassable => layers.push((Layer::Rivers, impassable(plot))),
        _ => {}
    }
    let feature = find.feature.and_then(|feature| match feature {
        Feature::Ditches => Some(earthworks::ditches(plot)),
        Feature::SunkenRoad => Some(earthworks::sunken_road(plot, &across(plot))),
        Feature::StoneWall => Some(earthworks::wall(plot, &[across(plot)], true)),
        Feature::Walled => Some(earthworks::wall(plot, &perimeters(plot.region), false)),
        Feature::Trail => None,
    });
    layers.extend(feature.map(|drawing| (Layer::Finds, drawing)));
    layers
}

/// A gentle curve over the whole plot, passing just beside its marker.
fn across(plot: &Plot) -> Line {
    let (heading, reach) = (plot.area.map_or(Point::from_angle(-0.25), lie_of), plot.region.bounds().size().length());
    let middle = plot.marker.unwrap_or(plot.bounds().centre()) + heading.perp() * 0.45;
    let point = |step: i32| {
        let along = f64::from(step) / 16.0 * reach;
        middle + heading * along - heading.perp() * along * along * 0.25 / reach
    };
    Line::new((-16..=16).map(point).collect())
}

/// Deep water is hatched more lightly than a cliff, so that it still reads as water.
fn impassable(plot: &Plot) -> Drawing {
    let (mut drawing, outline, grain) = (Drawing::clipped_to(plot.region), Shape::region(plot.region), plot.grain);
    let is_water = plot.area.is_some_and(|area| area.kind == AreaKind::River);
    let (fill, hatch, spacing) = if is_water { (0x35535A, INK.at(0.5), 0.1) } else { (0x6A5A48, INK, 0.06) };
    drawing.fill(&outline, Tint::hex(fill).at(0.5));
    for (heading, width) in [(Point::ONE, 0.018), (Point::new(1.0, -1.0), 0.011)] {
        plot.rows(heading.normalize(), spacing * grain)
            .for_each(|row| _ = drawing.stroke(&Shape::line(row), hatch, width * grain));
    }
    drawing.stroke(&outline, INK, 0.056 * grain);
    drawing
}
