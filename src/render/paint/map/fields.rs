//! Fields and their fences.

use super::{
    Layer, Layers, boundaries,
    plot::{Plot, lie_of},
};
use crate::{
    engine::{
        rules::AreaKind,
        scenario::{Area, Scenery},
    },
    render::paint::{
        Drawing, Shape,
        palette::{CORN, INK, MEADOW, PLOUGH, SOFT_INK, Tint},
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

/// In full ink, which no boundary of the scenery has.
pub fn fence(plot: &Plot, area: &Area) -> Drawing {
    let (mut drawing, edge, grain) = (Drawing::default(), area.outline.perimeter(), plot.grain);
    match plot.setting.scenery {
        Scenery::Europe => {
            let hedge = boundaries::hedge(&edge, 0.062 * grain, &mut plot.chance());
            drawing
                .stroke(&Shape::region(&plot.whole), INK, 0.018 * grain)
                .stroke(&hedge, INK, 0.03 * grain)
                .fill(&hedge, Tint::hex(0x7F9558));
        }
        Scenery::America | Scenery::Bare => {
            _ = drawing.stroke(&Shape::region(&plot.whole), INK, 0.016 * grain).stroke(
                &boundaries::crosses(&edge, 0.1 * grain),
                INK,
                0.016 * grain,
            )
        }
    }
    drawing
}
