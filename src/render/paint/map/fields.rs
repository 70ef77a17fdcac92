//! Fields and their fences.

use super::{
    Layer, Layers,
    plot::{Plot, lie_of, paces},
};
use crate::{
    engine::{rules::AreaKind, scenario::Area},
    render::paint::{
        Drawing, Shape,
        palette::{CORN, INK, MEADOW, PLOUGH, SOFT_INK},
    },
};

pub fn field(plot: &Plot, area: &Area) -> Layers {
    let (mut chance, grain) = (plot.chance(), plot.grain);
    let earlier = plot.setting.areas.iter().take_while(|other| other.key != area.key);
    let mut crop =
        plot.washed([CORN, MEADOW, PLOUGH][earlier.filter(|other| other.kind == AreaKind::Field).count() % 3]);
    for row in plot.rows(lie_of(area), 0.085 * grain) {
        let breaks = [0.5, 0.03, 0.25, 0.05].map(|length| length * grain * chance.between(0.5, 1.6));
        crop.dashed(&Shape::line(row), SOFT_INK.at(0.6), 0.011 * grain, &breaks);
    }
    vec![(Layer::Fields, crop), (Layer::Fields, fence(plot, area))]
}

pub fn fence(plot: &Plot, area: &Area) -> Drawing {
    let (mut drawing, mut crosses, grain) = (Drawing::default(), Shape::default(), plot.grain);
    for (at, heading) in paces(&area.outline.perimeter(), 0.22 * grain) {
        for slant in [heading + heading.perp(), heading - heading.perp()] {
            crosses.add_line([at - slant * 0.035 * grain, at + slant * 0.035 * grain]);
        }
    }
    drawing.stroke(&Shape::region(&area.region), INK.at(0.85), 0.013 * grain).stroke(
        &crosses,
        INK.at(0.85),
        0.013 * grain,
    );
    drawing
}
