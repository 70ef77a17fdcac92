//! The scenery between the areas that matter. It is pale and has no ink, so that it is never taken for terrain.

use super::{
    Layer, Layers, boundaries,
    chance::HandDrawnRng,
    paper, parcels,
    parcels::LandParcel,
    plot::perimeters,
    stencil::{OPEN, SHUT, Stencil},
};
use crate::{
    engine::{
        geometry::{Line, Point, Solid},
        scenario::{Scenery, Setting},
    },
    render::paint::{
        Art, Drawing, Shape,
        palette::{CORN, EARTH, MEADOW, PLOUGH, SOFT_INK, Tint},
    },
};

const LEAF: Tint = Tint::hex(0x8FA066);

#[derive(Clone, Copy, PartialEq)]
enum Crop {
    Corn,
    Plough,
    Pasture,
    Orchard,
    Fallow,
}

const CROPS: [Crop; 21] = {
    use Crop::*;
    [
        Corn, Corn, Plough, Plough, Pasture, Pasture, Fallow, Orchard, Fallow, Fallow, Fallow, Fallow, Fallow, Fallow,
        Fallow, Fallow, Fallow, Fallow, Fallow, Fallow, Fallow,
    ]
};

struct Countryside {
    drawing: Drawing,
    chance: HandDrawnRng,
    grain: f64,
    scenery: Scenery,
    open: Stencil,
}

pub fn all(setting: &Setting) -> Layers {
    // A picture that is being traced must show through.
    if setting.scenery == Scenery::Bare || setting.picture.is_some() {
        return Vec::new();
    }
    let (patchwork, grain) = (parcels::patchwork(setting), paper::grain(setting));
    let mut country = Countryside {
        drawing: Drawing::default(),
        chance: HandDrawnRng::of(&setting.title),
        grain,
        scenery: setting.scenery,
        open: open_ground(setting),
    };
    let crops: Vec<_> = patchwork.parcels.iter().map(|parcel| (parcel, country.crop(parcel))).collect();
    patchwork.lanes.iter().for_each(|lane| country.lane(lane));
    crops.into_iter().for_each(|(parcel, crop)| country.boundary(parcel, crop != Crop::Fallow));
    vec![(Layer::Countryside, country.drawing)]
}

/// All that is clear of the areas and the roads.
fn open_ground(setting: &Setting) -> Stencil {
    let (mut drawing, table, grain) = (Drawing::default(), paper::table(setting), paper::grain(setting));
    drawing.fill(&Shape::rectangle(table), OPEN);
    setting.areas.iter().for_each(|area| _ = drawing.fill(&Shape::region(&area.region), SHUT));
    let lines = setting.roads.iter().map(|road| &road.line).chain(setting.works.iter().map(|it| &it.works.line));
    lines.for_each(|line| _ = drawing.stroke(&Shape::along(line), SHUT, 0.4 * grain));
    Stencil::new(&drawing, table, grain)
}

impl Countryside {
    fn crop(&mut self, parcel: &LandParcel) -> Crop {
        let (crop, strength, grain) = (self.chance.pick(&CROPS), self.chance.between(0.75, 1.15) as f32, self.grain);
        let wash = match crop {
            Crop::Corn => Some(CORN.at(0.5 * strength)),
            Crop::Plough => Some(PLOUGH.at(0.34 * strength)),
            Crop::Pasture | Crop::Orchard => Some(MEADOW.at(0.46 * strength)),
            Crop::Fallow => None,
        };
        if let Some(wash) = wash {
            let field = Shape::region(&parcel.region);
            self.drawing.fill(&field, wash).stroke(&field, SOFT_INK.at(0.5), 0.016 * grain);
        }
        let mut marks = Shape::default();
        match crop {
            Crop::Corn | Crop::Plough => {
                furrows(parcel, grain * if crop == Crop::Corn { 0.16 } else { 0.12 })
                    .for_each(|furrow| marks.add_line(furrow));
                self.drawing.stroke(&marks, EARTH.at(0.42), 0.016 * grain);
            }
            Crop::Orchard => {
                let trees = furrows(parcel, 0.34 * grain).flat_map(|row| Line::new(row.into()).paced(0.34 * grain));
                trees.for_each(|(at, _)| marks.add_circle(at, 0.06 * grain));
                self.drawing.fill(&marks, LEAF.at(0.5));
            }
            Crop::Pasture | Crop::Fallow => {
                for at in
                    self.chance.scatter(parcel.region.bounds(), 0.7 * grain, |at| parcel.region.collider().contains(at))
                {
                    self.drawing.stamp(Art::named("tuft"), at, 0.6 * grain, 0.25);
                }
            }
        }
        crop
    }

    fn lane(&mut self, lane: &Line) {
        let points: Vec<_> = lane.paced(0.08 * self.grain).into_iter().map(|(at, _)| at).collect();
        for run in points.split(|&at| !self.open.contains(at)).filter(|run| run.len() > 12) {
            self.drawing.dashed(
                &Shape::line(run.iter().copied()),
                EARTH.at(0.6),
                0.035 * self.grain,
                &[0.16 * self.grain, 0.09 * self.grain],
            );
        }
    }

    /// Along a part of its edge, now and then with a tree.
    fn boundary(&mut self, parcel: &LandParcel, is_sown: bool) {
        let (Some(edge), grain) = (perimeters(&parcel.region).into_iter().next(), self.grain) else { return };
        let (start, share) = (self.chance.between(0.0, 0.6), self.chance.between(0.2, 0.45));
        let line = edge.between(edge.length() * start, edge.length() * (start + share));
        // A hedge would look like that of a field which counts, so Europe has only its trees.
        if self.scenery == Scenery::America && is_sown {
            self.drawing.stroke(&boundaries::rails(&line, 0.075 * grain), SOFT_INK.at(0.42), 0.016 * grain);
        }
        for (at, _) in line.paced(0.45 * grain) {
            let (art, scale) = self.chance.pick(&[("tree-oak", 0.85), ("tree-beech", 0.8), ("bush", 1.0)]);
            if self.chance.between(0.0, 1.0) < 0.2 && self.open.contains(at) {
                self.drawing.stamp(Art::named(art), at, scale * grain, 0.9);
            }
        }
    }
}

/// Parallel lines from edge to edge.
fn furrows(parcel: &LandParcel, spacing: f64) -> impl Iterator<Item = [Point; 2]> {
    let (centre, reach) = (parcel.region.bounds().centre(), parcel.region.bounds().size().length() / 2.0);
    let count = (reach / spacing) as i32;
    (-count..=count).flat_map(move |row| {
        let [from, to] =
            [-reach, reach].map(|end| centre + parcel.lie.perp() * f64::from(row) * spacing + parcel.lie * end);
        let spans = parcel.region.collider().crossed_by(from, to);
        spans.iter().map(|span| [span.from, span.to].map(|share| from.lerp(to, share))).collect::<Vec<_>>()
    })
}
