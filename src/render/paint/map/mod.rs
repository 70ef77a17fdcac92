//! The map, painted from the scenario's own outlines and from what one seat has found.

mod boundaries;
mod buildings;
mod cartouche;
mod chance;
mod countryside;
mod earthworks;
mod fields;
mod finds;
mod names;
mod paper;
mod parcels;
mod pictured;
mod plot;
mod relief;
mod roads;
mod stencil;
mod surroundings;
mod water;
mod woods;

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

pub use cartouche::Cartouche;
pub use earthworks::works;
pub use names::{PlaceName, PlaceNames};
use tiny_skia::Pixmap;

use self::{pictured::is_pictured, plot::Plot, surroundings::Surroundings};
use super::{
    Drawing,
    drawing::{Stamps, onto},
    looks::Thousandths,
    palette::DESK,
};
use crate::engine::{
    geometry::{Bounds, Point},
    rules::{AreaKind, Find},
    scenario::{AreaId, Army, MarkerId, Setting},
    umpire::View,
};

/// The order of painting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Paper,
    Countryside,
    Slopes,
    Fields,
    Finds,
    Roads,
    Rivers,
    Crossings,
    Buildings,
    Trees,
    Works,
    Frame,
}

/// Drawings, each on its layer.
type Layers = Vec<(Layer, Drawing)>;

/// All that decides how one part of the map looks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum MapPart {
    /// Paper, roads, placed works and the frame.
    Fixtures,
    Countryside,
    Area(AreaId),
    Marker {
        id: MarkerId,
        find: Option<Find>,
        trail: Vec<Thousandths>,
        /// One for each army that has found it, so that what either has seen never moves.
        met_at: Vec<Option<Thousandths>>,
    },
}

struct PaintedPart {
    layer: Layer,
    bounds: Bounds,
    drawing: Drawing,
    fingerprint: u64,
}

/// Draws the maps of one battle, each part of each only once. If the battle is edited, it keeps what it can.
#[derive(Default)]
pub struct MapPainter {
    setting: Option<Arc<Setting>>,
    drawn: HashMap<MapPart, Vec<Arc<PaintedPart>>>,
}

/// The map as one seat knows it.
#[derive(Clone)]
pub struct Map {
    /// The table and its margin.
    pub sheet: Bounds,
    leaves: Vec<Arc<PaintedPart>>,
}

impl MapPainter {
    pub fn map(&mut self, view: View) -> Map {
        self.compose(view, true)
    }

    /// The map with every marker as it was before anyone scouted it.
    pub fn unscouted_map(&mut self, view: View) -> Map {
        self.compose(view, false)
    }

    /// Whether its last map was of this very setting.
    pub fn has_drawn(&self, setting: &Arc<Setting>) -> bool {
        self.setting.as_ref().is_some_and(|last| Arc::ptr_eq(last, setting))
    }

    fn compose(&mut self, view: View, with_finds: bool) -> Map {
        let setting = view.setting();
        if let Some(last) = self.setting.replace(setting.clone()).filter(|last| !Arc::ptr_eq(last, setting)) {
            let [was, now] = [&last, setting].map(|setting| Surroundings::new(setting));
            self.drawn.retain(|subject, _| now.of(subject).is_some_and(|now| was.of(subject) == Some(now)));
        }
        let is_unmarked = |&id: &AreaId| view.markers().all(|marker| marker.site.area != Some(id));
        let areas = (0..setting.areas.len()).map(AreaId).filter(is_unmarked).map(MapPart::Area);
        let markers = view.markers().map(|marker| {
            let trail = view.trails().filter(|&(found_at, _)| with_finds && found_at == marker.id);
            let trail = trail.flat_map(|(_, line)| line.points()).map(|&point| point.into()).collect();
            let find = marker.find.filter(|_| with_finds);
            let finders = Army::BOTH.into_iter().filter(|&army| find.is_some() && marker.has_found[army]);
            let mut met_at: Vec<_> = finders.map(|army| marker.met_at[army].map(Thousandths::from)).collect();
            met_at.dedup();
            MapPart::Marker { id: marker.id, find, trail, met_at }
        });
        let mut leaves = Vec::new();
        for subject in [MapPart::Fixtures, MapPart::Countryside].into_iter().chain(areas).chain(markers) {
            leaves.extend_from_slice(self.drawn.entry(subject).or_insert_with_key(|subject| subject.leaves(setting)));
        }
        leaves.sort_by_key(|leaf| leaf.layer);
        Map { sheet: Map::sheet_of(setting), leaves }
    }
}

impl MapPart {
    fn leaves(&self, setting: &Setting) -> Vec<Arc<PaintedPart>> {
        let layers = match *self {
            Self::Fixtures => {
                let ways = if is_pictured(setting) { pictured::edges } else { roads::all };
                [paper::sheet, ways, earthworks::placed]
                    .into_iter()
                    .flat_map(|draw: fn(&Setting) -> Layers| draw(setting))
                    .collect()
            }
            Self::Countryside | Self::Area(_) if is_pictured(setting) => Vec::new(),
            Self::Countryside => countryside::all(setting),

            Self::Area(id) => ground(&Plot::of_area(setting, id)),
            Self::Marker { id, find, ref trail, ref met_at } => {
                let plot = Plot::of_marker(setting, id, find, trail.iter().map(|&point| point.into()).collect());
                let is_painted = find.is_some() || !is_pictured(setting);
                (if is_painted { ground(&plot) } else { pictured::casing(&plot) })
                    .into_iter()
                    .chain(finds::find(&plot, &met_at.iter().map(|at| at.map(Point::from)).collect::<Vec<_>>()))
                    .collect()
            }
        };
        layers
            .into_iter()
            .map(|(layer, drawing)| {
                Arc::new(PaintedPart { layer, bounds: drawing.bounds(), fingerprint: fingerprint([&drawing]), drawing })
            })
            .collect()
    }
}

fn ground(plot: &Plot) -> Layers {
    let Some(area) = plot.area else { return Vec::new() };
    let recipe = match area.kind {
        AreaKind::Field => fields::field,
        AreaKind::Wood => woods::wood,
        AreaKind::Slope => relief::slope,
        AreaKind::Town => buildings::town,
        AreaKind::River => water::river,
        AreaKind::Fort => buildings::fort,
    };
    recipe(plot, area)
}

fn fingerprint(parts: impl IntoIterator<Item = impl Hash>) -> u64 {
    let mut hasher = DefaultHasher::new();
    parts.into_iter().for_each(|part| part.hash(&mut hasher));
    hasher.finish()
}

impl Map {
    pub fn sheet_of(setting: &Setting) -> Bounds {
        paper::table(setting).grown(paper::margin(setting))
    }

    /// A number that is equal for two maps which look the same in that part.
    pub fn fingerprint(&self, part: Bounds) -> u64 {
        fingerprint(self.within(part).map(|leaf| leaf.fingerprint))
    }

    /// So many pixels, from the top left corner of `part`.
    pub fn paint(&self, part: Bounds, pixels_per_inch: f64, [width, height]: [u32; 2]) -> Option<Pixmap> {
        let (mut pixmap, mut stamps, [red, green, blue]) = (Pixmap::new(width, height)?, Stamps::new(), DESK.rgb);
        pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, 255));
        self.within(part).for_each(|leaf| leaf.drawing.render(&mut pixmap, onto(part, pixels_per_inch), &mut stamps));
        Some(pixmap)
    }

    fn within(&self, part: Bounds) -> impl Iterator<Item = &Arc<PaintedPart>> {
        self.leaves.iter().filter(move |leaf| leaf.bounds.grown(0.1).meets(part))
    }
}
