//! Towns, farms and forts.

use super::{
    Layer, Layers, fields,
    plot::{Plot, lie_of, paces},
};
use crate::{
    engine::{
        geometry::{Base, Line, Point, Pose, Solid},
        rules::{Bearing, Inches, Size},
        scenario::Area,
    },
    render::paint::{
        Art, Drawing, Shape,
        palette::{INK, SHADOW, SOFT_INK, STONE, TOWN, Tint},
    },
};

const HOUSE: Art = Art::named("house");
const CORNER_HOUSE: Art = Art::named("house-corner");
const CHURCH: Art = Art::named("church");
const YARD: Tint = Tint::hex(0xE8D3A8);
const BARN: Art = Art::named("barn");
/// Buildings are drawn so much larger than their sprites, to hold their own beside the pieces.
const LARGER: f64 = 1.2;

/// Puts up buildings wherever they fit.
struct BuildingPlacer<'a> {
    plot: &'a Plot<'a>,
    drawing: Drawing,
    built: Vec<Base>,
    /// How far a building keeps from the area's edge.
    verge: Inches,
}

impl<'a> BuildingPlacer<'a> {
    fn new(plot: &'a Plot, verge: f64) -> Self {
        Self { plot, drawing: Drawing::default(), built: Vec::new(), verge: Inches(verge * plot.grain) }
    }

    fn build(&mut self, art: Art, at: Point, heading: Point) -> bool {
        let (size, roads) = (art.size() * self.plot.grain * LARGER, &self.plot.setting.roads);
        let size = Size { frontage: Inches(size.x), depth: Inches(size.y) };
        let site = Base { pose: Pose { at, facing: Bearing::of(heading.perp()) }, size };
        let fits = site.grown(self.verge).corners().iter().all(|&corner| self.plot.contains(corner))
            && roads.iter().all(|road| site.distance_to(road.line.foot_of(at).at).0 > 0.14 * self.plot.grain)
            && self.built.iter().all(|other| !site.grown(Inches(0.03)).overlaps(other));
        if fits {
            self.drawing.art(art, at, heading * self.plot.grain * LARGER);
            self.built.push(site);
        }
        fits
    }

    fn plant_bushes(mut self, spacing: f64) -> Drawing {
        let (plot, mut chance) = (self.plot, self.plot.chance());
        let is_gap =
            |at| plot.contains(at) && plot.is_free(at) && self.built.iter().all(|site| site.distance_to(at).0 > 0.15);
        for at in chance.scatter(plot.bounds().grown(-0.2), spacing * plot.grain, is_gap) {
            let (art, scale) =
                chance.pick(&[(Art::named("bush"), 1.0), (Art::named("bush"), 0.8), (Art::named("tree-beech"), 0.75)]);
            self.drawing.stamp(art, at, scale * plot.grain, 1.0);
        }
        self.drawing
    }
}

pub fn town(plot: &Plot, area: &Area) -> Layers {
    const MOST_HOUSES: usize = 600;
    let (mut builder, mut chance, grain) = (BuildingPlacer::new(plot, 0.0), plot.chance(), plot.grain);
    let roadside = plot.setting.roads.iter().flat_map(|road| paces(&road.line, 0.17 * grain));
    let street: Vec<_> = roadside.filter(|&(at, _)| plot.contains(at)).collect();
    let is_farm = street.is_empty() && area.outline.area() < 6.5 * grain * grain;
    let is_a_church = area.name.as_ref().is_some_and(|name| ["Church", "Chapel"].iter().any(|it| name.ends_with(it)));
    if is_a_church && area.outline.area() < 4.5 * grain * grain {
        let scale = (area.outline.area().sqrt() * 0.95 / CHURCH.size().x).min(1.5 * grain);
        builder.drawing.art(CHURCH, area.outline.centroid(), Point::X * scale);
        return vec![(Layer::Fields, plot.washed(TOWN)), (Layer::Buildings, builder.drawing)];
    }
    let sites = [0.37, -0.37, 0.88, -0.88]
        .into_iter()
        .flat_map(|back| street.iter().map(move |&(at, way)| (at + way.perp() * back * grain, way)));
    let spacing = if is_farm { 0.22 } else { 0.42 } * grain;
    let mut yards = chance.scatter(plot.bounds(), spacing, |at| plot.contains(at));
    // A farm has few buildings, so they begin from its middle.
    let middle = area.outline.centroid();
    is_farm.then(|| yards.sort_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle))));
    let yards = yards.into_iter().map(|at| (at, lie_of(area)));
    let mut landmark = Some(if is_farm { BARN } else { CHURCH });
    for (at, heading) in sites.chain(yards).take(MOST_HOUSES) {
        let heading = heading.rotate(Point::from_angle(chance.between(-0.09, 0.09)));
        if landmark.is_some_and(|art| (is_farm || builder.built.len() > 3) && builder.build(art, at, heading)) {
            landmark = None;
        } else if !is_farm || landmark.is_none() && builder.built.len() < 6 {
            let (art, heading) =
                chance.pick(&[(HOUSE, heading), (HOUSE, heading), (HOUSE, heading.perp()), (CORNER_HOUSE, heading)]);
            builder.build(art, at, heading);
        }
    }
    let fence = is_farm.then(|| (Layer::Buildings, fields::fence(plot, area)));
    [(Layer::Fields, plot.washed(if is_farm { YARD } else { TOWN })), (Layer::Buildings, builder.plant_bushes(0.5))]
        .into_iter()
        .chain(fence)
        .collect()
}

pub fn fort(plot: &Plot, area: &Area) -> Layers {
    let (mut yard, mut builder, grain) = (Drawing::default(), BuildingPlacer::new(plot, 0.1), plot.grain);
    yard.fill(&Shape::region(&plot.whole), YARD);
    // The buildings back on to the walls, northern ones first, which leaves the yard for a garrison.
    let mut sites = paces(&area.outline.perimeter(), 0.2 * grain);
    sites.sort_by(|a, b| b.0.y.total_cmp(&a.0.y));
    let count = (area.outline.area() / grain / grain).clamp(5.0, 40.0) as usize;
    for art in [BARN, CORNER_HOUSE, BARN, HOUSE, CORNER_HOUSE, HOUSE, BARN, HOUSE].into_iter().cycle().take(count) {
        sites.iter().any(|&(at, heading)| {
            builder.build(art, at - heading.perp() * (art.size().y * LARGER / 2.0 + 0.16) * grain, heading)
        });
    }
    let mut drawing = builder.drawing;
    walls(&mut drawing, plot, area);
    vec![(Layer::Fields, yard), (Layer::Buildings, drawing)]
}

/// With a gate wherever a road enters, and a tower on each sharp corner.
fn walls(drawing: &mut Drawing, plot: &Plot, area: &Area) {
    let (grain, perimeter) = (plot.grain, area.outline.perimeter());
    let is_gate =
        |at: &Point| plot.setting.roads.iter().any(|road| road.line.foot_of(*at).at.distance(*at) < 0.2 * grain);
    let mut points: Vec<_> = paces(&perimeter, 0.04 * grain).into_iter().map(|(at, _)| at).collect();
    points.extend_from_within(..points.len().min(2));
    for run in points.split(is_gate).filter(|run| run.len() > 1) {
        let wall = Shape::line(run.iter().copied());
        drawing.band(&Shape::line(run.iter().map(|&at| at + Point::new(0.04, -0.06))), SHADOW.at(0.25), 0.17 * grain);
        drawing.band(&wall, INK, 0.17 * grain).band(&wall, STONE, 0.115 * grain);
        let mut joints = Shape::default();
        for (at, heading) in paces(&Line::new(run.to_vec()), 0.11 * grain) {
            joints.add_line([at + heading.perp() * 0.055 * grain, at - heading.perp() * 0.055 * grain]);
        }
        drawing.stroke(&joints, SOFT_INK, 0.01 * grain);
    }
    let edges: Vec<_> = area.outline.edges().collect();
    for ([before, corner], [_, after]) in edges.iter().zip(edges.iter().cycle().skip(1)) {
        if (corner - before).angle_to(after - corner).abs() > 0.7 {
            let (tower, well) = (Shape::circle(*corner, 0.14 * grain), Shape::circle(*corner, 0.06 * grain));
            drawing.fill(&tower, STONE).stroke(&tower, INK, 0.028 * grain).fill(&well, Tint::hex(0x9A8F78)).stroke(
                &well,
                INK,
                0.014 * grain,
            );
        }
    }
}
