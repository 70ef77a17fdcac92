//! Scattering markers: in each field, wood and slope that has none, along each river, and here and there in the open.

use super::rng::MapRng;
use crate::engine::{
    geometry::{Bounds, Point, Solid},
    rules::{AreaKind, MarkerGround, Rules},
    scenario::{Area, AreaId, Setting},
};

/// The distances below are in thirtieths of the table's width.
const APART_IN_AN_AREA: f64 = 5.0;
const APART_ON_A_RIVER: f64 = 7.0;
const APART_IN_THE_OPEN: f64 = 4.5;
const OPEN_MARKERS: usize = 5;
const TRIES: usize = 400;

struct MarkerScatter<'a> {
    setting: &'a Setting,
    /// A thirtieth of the table's width, or as much as that would be on a table of the usual shape.
    pace: f64,
    sown: Vec<Point>,
}

/// Places for new markers.
pub fn scatter(setting: &Setting, rules: &Rules, seed: u64) -> Vec<Point> {
    let mut sower = MarkerScatter { setting, pace: (setting.table.element_product() / 720.0).sqrt(), sown: Vec::new() };
    for (id, area) in setting.areas.iter().enumerate() {
        if setting.markers.iter().all(|marker| marker.area != Some(AreaId(id))) {
            sower.area(area);
        }
    }
    sower.open_ground(rules.variable_terrain.marker_radius.0, &mut MapRng::new(seed));
    sower.sown
}

impl MarkerScatter<'_> {
    fn area(&mut self, area: &Area) {
        let (spots, apart) = match &area.course {
            Some(course) if course.fordable => return,
            Some(course) => {
                let paces = course.line.paced(APART_ON_A_RIVER * self.pace).into_iter();
                (paces.map(|(at, _)| at).filter(|&at| self.would_mark(at, area)).collect(), 0.0)
            }
            None => (self.deepest_in(area), APART_IN_AN_AREA * self.pace),
        };
        let first = self.sown.len();
        for at in spots {
            if self.sown[first..].iter().all(|other| other.distance(at) >= apart) && self.is_clear(at, 0.6 * self.pace)
            {
                self.sown.push(at);
            }
        }
    }

    /// Spots well inside an area and the table, the furthest from their edges first.
    fn deepest_in(&self, area: &Area) -> Vec<Point> {
        const STEPS: u8 = 16;
        let (whole, edge, table) = (area.region.bounds(), area.outline.perimeter(), self.setting.table);
        let seen = Bounds { min: whole.min.max(Point::ZERO), max: whole.max.min(table) };
        let shares =
            (1..STEPS).flat_map(|x| (1..STEPS).map(move |y| Point::new(x.into(), y.into()) / f64::from(STEPS)));
        let spots = shares.map(|share| seen.min + seen.size() * share).filter(|&at| self.would_mark(at, area));
        let depth = |at: Point| edge.foot_of(at).at.distance(at).min(at.min(table - at).min_element());
        let mut spots: Vec<_> = spots.map(|at| (depth(at), at)).collect();
        spots.sort_by(|a, b| b.0.total_cmp(&a.0));
        let deepest = spots.first().map_or(0.0, |spot| spot.0);
        spots.into_iter().take_while(|&(depth, _)| depth >= deepest * 0.5).map(|(_, at)| at).collect()
    }

    /// Whether a marker there would be on the table, and have that area for its ground.
    fn would_mark(&self, at: Point, area: &Area) -> bool {
        let holder = |kind| self.setting.areas.iter().find(|it| it.kind == kind && it.region.collider().contains(at));
        let kinds = [AreaKind::Town, AreaKind::Fort].into_iter().chain(MarkerGround::AREAS.map(|(kind, _)| kind));
        let is_built = matches!(area.kind, AreaKind::Town | AreaKind::Fort);
        at.min(self.setting.table - at).min_element() > 0.1
            && !is_built
            && kinds.filter_map(holder).next().is_some_and(|it| std::ptr::eq(it, area))
    }

    /// Whether a marker there would keep clear of other markers, flags and crossings.
    fn is_clear(&self, at: Point, gap: f64) -> bool {
        let Setting { markers, objectives, crossings, .. } = self.setting;
        let signs = markers.iter().map(|it| it.at).chain(objectives.iter().map(|it| it.at));
        let signs = signs.chain(crossings.iter().map(|it| it.deck.pose.at)).chain(self.sown.iter().copied());
        signs.into_iter().all(|sign| sign.distance(at) >= gap)
    }

    /// Nobody starts on these.
    fn open_ground(&mut self, radius: f64, rng: &mut MapRng) {
        let (setting, inset) = (self.setting, Point::splat(radius * 0.8).min(self.setting.table / 2.0));
        let mut open: Vec<_> = setting.markers.iter().filter(|it| it.area.is_none()).map(|it| it.at).collect();
        for _ in 0..TRIES {
            let at = rng.point(inset, setting.table - inset);
            let is_free = open.len() < OPEN_MARKERS
                && open.iter().all(|other| other.distance(at) >= (APART_IN_THE_OPEN * self.pace).max(radius * 2.0))
                && self.is_clear(at, self.pace)
                && setting.areas.iter().all(|area| area.region.collider().distance_to(at).0 > radius * 0.6)
                && setting.set_up.iter().all(|base| base.distance_to(at).0 > radius + 0.2);
            if is_free {
                open.push(at);
                self.sown.push(at);
            }
        }
    }
}
