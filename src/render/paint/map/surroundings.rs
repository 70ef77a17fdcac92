//! What each part of a map hangs on, so that an edit redraws only the parts that it touches.

use super::{MapPart, fingerprint};
use crate::engine::{
    geometry::{Bounds, Point, Region},
    scenario::{Area, AreaId, Setting},
};

pub struct Surroundings<'a> {
    setting: &'a Setting,
    /// The areas, and then the roads.
    features: Vec<(Bounds, u64)>,
}

impl<'a> Surroundings<'a> {
    pub fn new(setting: &'a Setting) -> Self {
        let areas = setting.areas.iter().map(|area| (area.region.bounds(), of_area(area)));
        let roads = setting
            .roads
            .iter()
            .map(|road| (road.region.bounds(), fingerprint([(of_region(&road.region), road.style)])));
        Self { setting, features: areas.chain(roads).collect() }
    }

    /// None for a part that has gone.
    pub fn of(&self, subject: &MapPart) -> Option<u64> {
        let Setting { table, picture, markers, .. } = self.setting;
        let own = match *subject {
            MapPart::Fixtures | MapPart::Countryside => self.fixtures(),
            MapPart::Area(id) => self.around(id)?,
            MapPart::Marker { id, .. } => {
                let site = markers.get(id.index())?;
                let place = fingerprint([fingerprint([&site.key]), of_points([site.at]), of_region(&site.region)]);
                fingerprint([place, site.area.map_or(Some(self.near(site.region.bounds())), |id| self.around(id))?])
            }
        };
        Some(fingerprint([(
            own,
            of_points([*table]),
            self.setting.scenery,
            picture.as_ref().map(|picture| picture.tracing),
        )]))
    }

    /// A field's crop goes by how many fields come before it.
    fn around(&self, id: AreaId) -> Option<u64> {
        let (kind, (bounds, own)) = (self.setting.areas.get(id.0)?.kind, self.features[id.0]);
        let earlier = self.setting.areas[..id.0].iter().filter(|area| area.kind == kind).count();
        Some(fingerprint([(own, earlier, self.near(bounds))]))
    }

    fn near(&self, bounds: Bounds) -> u64 {
        fingerprint(self.features.iter().filter(|(other, _)| other.meets(bounds.grown(2.0))).map(|(_, print)| print))
    }

    fn fixtures(&self) -> u64 {
        let Setting { title, picture, crossings, works, .. } = self.setting;
        let pictures = picture
            .iter()
            .flat_map(|it| [it.scan.fingerprint, of_points([it.bounds.min, it.bounds.max]), it.turn.0.to_bits()]);
        let crossings = crossings.iter().flat_map(|it| [it.kind as u64, of_points(it.deck.corners())]);
        let works = works.iter().flat_map(|it| [it.works.kind as u64, of_points(it.works.line.points().to_vec())]);
        let features = self.features.iter().map(|&(_, print)| print);
        fingerprint(features.chain(pictures).chain(crossings).chain(works).chain([fingerprint([title])]))
    }
}

fn of_area(area: &Area) -> u64 {
    let downhill = area.downhill.map(|bearing| bearing.degrees().to_bits());
    fingerprint([(
        &area.key,
        &area.name,
        area.kind,
        of_region(&area.region),
        downhill,
        area.course.as_ref().map(|it| it.fordable),
    )])
}

fn of_region(region: &Region) -> u64 {
    of_points(region.outlines().flatten())
}

fn of_points(points: impl IntoIterator<Item = Point>) -> u64 {
    fingerprint(points.into_iter().map(|point| point.to_array().map(f64::to_bits)))
}
