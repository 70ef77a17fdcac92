//! Woods, orchards and trails.

use super::{
    Layer, Layers,
    plot::{Plot, lie_of},
};
use crate::{
    engine::{
        geometry::{Line, Point},
        rules::Going,
        scenario::Area,
    },
    render::paint::{
        Art, Drawing, Shape,
        palette::{INK, MEADOW, PAPER, SOFT_INK, WOOD},
    },
};

const OAK: Art = Art::named("tree-oak");
const BEECH: Art = Art::named("tree-beech");
const TREES: [Art; 7] = [OAK, OAK, OAK, OAK, BEECH, BEECH, Art::named("tree-pine")];

pub fn wood(plot: &Plot, area: &Area) -> Layers {
    let is_orchard = plot.find.is_some_and(|find| find.going == Going::Clear);
    let mut floor = plot.washed(if is_orchard { MEADOW } else { WOOD });
    floor.dashed(&Shape::region(&plot.whole), SOFT_INK, 0.04 * plot.grain, &[0.025 * plot.grain, 0.05 * plot.grain]);
    let trees = if is_orchard { orchard(plot, area) } else { plot.strew(0.28, &TREES, &[0.85, 1.0, 1.15]) };
    vec![(Layer::Fields, floor), (Layer::Trees, trees), (Layer::Works, trail(plot))]
}

/// A wood that proves to be nothing: small trees in rows.
fn orchard(plot: &Plot, area: &Area) -> Drawing {
    let (mut drawing, spacing) = (Drawing::default(), 0.58 * plot.grain);
    let rows = plot.rows(lie_of(area), spacing).flat_map(|row| Line::new(row.into()).paced(spacing));
    let fits = |&point: &Point| {
        [Point::X, Point::Y, Point::NEG_X, Point::NEG_Y].iter().all(|&way| plot.contains(point + way * 0.15))
    };
    for point in rows.map(|(point, _)| point).filter(fits).filter(|&point| plot.is_free(point)) {
        drawing.stamp(BEECH, point, 0.8 * plot.grain, 1.0);
    }
    drawing
}

fn trail(plot: &Plot) -> Drawing {
    let (mut drawing, line, grain) = (Drawing::default(), Shape::along(&plot.trail), plot.grain);
    drawing.stroke(&line, PAPER, 0.22 * grain).dashed(&line, INK, 0.03 * grain, &[0.09 * grain, 0.075 * grain]);
    drawing
}
