//! What markers turn up, on any ground.

use super::{
    Layer, Layers, earthworks,
    plot::{Plot, lie_of, perimeters},
};
use crate::{
    engine::{
        geometry::{Line, Point},
        rules::{AreaKind, Feature, Going, Inches},
    },
    render::paint::{
        Art, Drawing, Shape,
        palette::{INK, ROUGH, SOFT_INK, Tint},
    },
};

const TUFT: Art = Art::named("tuft");

/// The outline of a marker's ground and, once it is known, what lies there.
pub fn find(plot: &Plot, met_at: &[Option<Point>]) -> Layers {
    // An area has an edge of its own, so within one only the line between two markers is drawn.
    let within = plot.area.map(|_| plot.whole.grown(Inches(-0.06 * plot.grain)));
    let (mut edge, grain) = (within.as_ref().map_or_else(Drawing::default, Drawing::clipped_to), plot.grain);
    edge.dashed(&Shape::region(&plot.region), SOFT_INK.at(0.8), 0.018 * grain, &[0.1 * grain, 0.085 * grain]);
    let mut layers = vec![(Layer::Works, edge)];
    let Some(find) = plot.find else { return layers };
    match find.going {
        // A wood's trees already say that it is rough.
        Going::Rough if plot.area.is_none_or(|area| area.kind != AreaKind::Wood) => {
            // A field's crop still shows through.
            let is_a_field = plot.area.is_some_and(|area| area.kind == AreaKind::Field);
            let scrub = plot.strew(
                if is_a_field { 0.38 } else { 0.25 },
                &[TUFT, TUFT, TUFT, TUFT, TUFT, TUFT, Art::named("rock")],
                &[0.75, 0.9, 1.05],
            );
            layers.extend(
                (!is_a_field).then(|| plot.washed(ROUGH)).into_iter().chain([scrub]).map(|it| (Layer::Finds, it)),
            );
        }
        Going::Impassable if is_water(plot) => layers.push((Layer::Rivers, deep_water(plot))),
        Going::Impassable => layers.extend(crags(plot).map(|it| (Layer::Finds, it))),
        _ => {}
    }
    let lines = || met_at.iter().chain(met_at.is_empty().then_some(&None)).map(|&at| across(plot, at));
    let drawings = match find.feature {
        Some(Feature::Ditches) => vec![earthworks::ditches(plot)],
        Some(Feature::SunkenRoad) => lines().map(|line| earthworks::sunken_road(plot, &line)).collect(),
        Some(Feature::StoneWall) => vec![earthworks::wall(plot, &lines().collect::<Vec<_>>(), true)],
        Some(Feature::Walled) => vec![earthworks::wall(plot, &perimeters(&plot.region), false)],
        Some(Feature::Trail) | None => Vec::new(),
    };
    layers.extend(drawings.into_iter().map(|drawing| (Layer::Finds, drawing)));
    layers
}

/// A gentle curve over the whole plot: just inside the edge at which it was met, or else beside its marker.
fn across(plot: &Plot, met_at: Option<Point>) -> Line {
    let on_the_edge = |at: Point| {
        perimeters(&plot.region)
            .iter()
            .map(|edge| edge.foot_of(at))
            .min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)))
    };
    let (middle, heading) = match met_at.and_then(on_the_edge) {
        Some(edge) => (edge.at + edge.heading.perp() * 0.42 * plot.grain, -edge.heading),
        None => {
            let heading = plot.area.map_or(Point::from_angle(-0.25), lie_of);
            (plot.marker.unwrap_or(plot.bounds().centre()) + heading.perp() * 0.45, heading)
        }
    };
    let reach = plot.region.bounds().size().length();
    let point = |step: i32| {
        let along = f64::from(step) / 16.0 * reach;
        middle + heading * along - heading.perp() * along * along * 0.25 / reach
    };
    Line::new((-16..=16).map(point).collect())
}

fn is_water(plot: &Plot) -> bool {
    plot.area.is_some_and(|area| area.kind == AreaKind::River)
}

fn deep_water(plot: &Plot) -> Drawing {
    let (mut drawing, grain) = (Drawing::clipped_to(&plot.region), plot.grain);
    drawing.fill(&Shape::region(&plot.region), Tint::hex(0x6A9FAA).at(0.5));
    for (heading, width) in [(Point::ONE, 0.018), (Point::new(1.0, -1.0), 0.011)] {
        plot.rows(heading.normalize(), 0.1 * grain)
            .for_each(|row| _ = drawing.stroke(&Shape::line(row), INK.at(0.22), width * grain));
    }
    drawing.stroke(&Shape::region(&plot.whole), INK, 0.056 * grain);
    drawing
}

/// Boulders on grey ground, within a heavy line.
fn crags(plot: &Plot) -> [Drawing; 2] {
    let (mut ground, outline) = (Drawing::clipped_to(&plot.region), Shape::region(&plot.region));
    ground.fill(&outline, Tint::hex(0x8C8272).at(0.4)).stroke(&outline, INK, 0.07 * plot.grain);
    [ground, plot.strew(0.3, &[Art::named("rock")], &[1.3, 1.7, 2.2])]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::bench::{foot, horse, table};

    #[test]
    fn a_sunken_road_is_drawn_at_the_edge_where_the_charge_fell_into_it() {
        let field = table().area("Field", [6.0, 5.0, 18.0, 17.0]).marker("m", (12.0, 15.0), 3);
        let mut play = field.blue(horse("a", (12.0, 3.0), 0)).red(foot("d", (12.0, 8.0), 180)).demonstration();
        play.attack("a", "d").unwrap();
        let (view, marker) = (play.truth(), play.truth().markers().next().unwrap());
        let road = across(&Plot::of_marker(view.setting(), marker.id, marker.find, Vec::new()), marker.met_at[0]);
        assert!(road.middle().at.distance(Point::new(12.0, 5.4)) < 0.1, "{:?}", road.middle());
    }
}
