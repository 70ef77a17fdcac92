//! What is under the pointer. It goes by the scenario's own points, so terrain too flawed to build can still be picked.

use crate::{
    engine::{
        draft::ScenarioItem,
        geometry::{Base, Bounds, Line, Point, Region, Ring, Sector, Solid, distance},
        rules::Inches,
        scenario::{AreaId, Battle, FeatureShape, Terrain},
    },
    render::table::TableCamera,
};

/// No base, sign or curve reaches more inches than this from its points, unless the thing itself is larger.
const FURTHEST: f64 = 9.0;

/// A point of a selected feature, or the middle of a side, where a drag makes a new one.
pub struct Handle {
    pub feature: usize,
    pub nth: usize,
    pub at: Point,
    pub is_new: bool,
}

#[derive(Clone, Copy)]
pub struct Picker<'a> {
    pub battle: &'a Battle,
    pub camera: &'a TableCamera,
}

impl Picker<'_> {
    pub fn base(self, thing: ScenarioItem) -> Option<Base> {
        let (ScenarioItem::Unit(army, _) | ScenarioItem::Command(army, _)) = thing else { return None };
        let (at, is_hq) = (*thing.points(&self.battle.scenario)?.first()?, matches!(thing, ScenarioItem::Command(..)));
        let own = self.battle.listed_pieces.iter().filter(|it| it.army == army && it.leads.is_some() == is_hq);
        own.map(|it| (&it.key, it.base))
            .find(|(key, base)| base.pose.at == at && thing.id(&self.battle.scenario) == Some(key))
            .map(|it| it.1)
    }

    /// How far a marker, a flag or a crossing reaches on screen.
    pub fn radius(self) -> Inches {
        (self.camera.nearness() * 2.0).max(Inches(0.5))
    }

    /// The middle of what is drawn for a thing that stands there. A flag flies above its foot.
    pub fn middle_of_sign(self, thing: ScenarioItem, at: Point) -> Point {
        if matches!(thing, ScenarioItem::Objective(_)) { at + Point::Y * self.radius().0 * 0.7 } else { at }
    }

    /// Pieces lie on signs, signs on lines, and lines on areas, of which the smallest is on top.
    pub fn thing_at(self, at: Point) -> Option<ScenarioItem> {
        let hits = ScenarioItem::all(&self.battle.scenario)
            .into_iter()
            .filter_map(|thing| Some((self.depth(thing, at)?, thing)));
        hits.min_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(_, thing)| thing)
    }

    /// None for a miss. The least wins.
    fn depth(self, thing: ScenarioItem, at: Point) -> Option<(u8, f64)> {
        let (points, near) = (thing.points(&self.battle.scenario)?, self.camera.nearness());
        let bounds = Bounds::of(points.iter().copied());
        bounds
            .grown(FURTHEST.max(bounds.size().max_element() / 2.0) + near.0 * 4.0)
            .meets(Bounds::of([at]))
            .then_some(())?;
        let within = |layer, gap: Inches, reach| (gap < reach).then_some((layer, gap.0));
        let feature = if let ScenarioItem::Terrain(nth) = thing { self.battle.scenario.terrain.get(nth) } else { None };
        match (thing, feature.map(|feature| feature.kind().figure())) {
            (ScenarioItem::Command(..), _) => within(0, self.base(thing)?.distance_to(at), near * 0.6),
            (ScenarioItem::Unit(..), _) => within(1, self.base(thing)?.distance_to(at), near * 0.6),
            (_, None | Some(FeatureShape::Spot)) => {
                within(2, distance(self.middle_of_sign(thing, points[0]), at), self.radius())
            }
            (_, Some(figure)) => {
                let half = if let Some(Terrain::River { width, .. }) = feature { *width * 0.5 } else { Inches(0.15) };
                let gap = distance(self.edge(thing)?.foot_of(at).at, at);
                let is_inside = || {
                    Bounds::of(points.to_vec()).meets(Bounds::of([at])) && self.region(thing).collider().contains(at)
                };
                match figure {
                    FeatureShape::Outline => {
                        (gap < near || is_inside()).then(|| (4, Ring::new(points.to_vec()).area()))
                    }
                    _ => within(3, gap, near + half),
                }
            }
        }
    }

    fn region(self, thing: ScenarioItem) -> Region {
        Region::inside(&Ring::new(self.edge(thing).unwrap_or_default().points().to_vec()))
    }

    /// A feature's outline or line, as it is painted.
    pub fn edge(self, thing: ScenarioItem) -> Option<Line> {
        let ScenarioItem::Terrain(nth) = thing else { return None };
        let mut feature = self.battle.scenario.terrain.get(nth)?.clone();
        let (is_smooth, points) = (feature.smooth_mut().is_some_and(|it| *it == Some(true)), feature.points().to_vec());
        match (feature.kind().figure(), is_smooth) {
            (FeatureShape::Spot, _) => None,
            (FeatureShape::Line, true) => Some(Line::new(points).smoothed()),
            (FeatureShape::Line, false) => Some(Line::new(points)),
            (FeatureShape::Outline, true) => Some(Ring::new(points).smoothed().perimeter()),
            (FeatureShape::Outline, false) => Some(Ring::new(points).perimeter()),
        }
    }

    /// An area takes its markers wherever it goes, and a river its crossings too.
    pub fn with_dependants(self, things: &[ScenarioItem]) -> Vec<ScenarioItem> {
        let (scenario, setting) = (&self.battle.scenario, &self.battle.setting);
        let terrain = things.iter().filter(|thing| matches!(thing, ScenarioItem::Terrain(_)));
        let keys: Vec<_> = terrain.filter_map(|thing| thing.id(scenario)).collect();
        let goes = |area: AreaId| keys.contains(&setting.area(area).key.as_str());
        let depends = |thing: &ScenarioItem| match (*thing, thing.points(scenario)) {
            (ScenarioItem::Marker(_), Some(&[at])) => {
                setting.markers.iter().any(|it| it.at == at && it.area.is_some_and(goes))
            }
            (ScenarioItem::Terrain(_), Some(&[at])) => {
                setting.crossings.iter().any(|it| goes(it.river) && it.deck.distance_to(at).0 < 0.6)
            }
            _ => false,
        };
        things
            .iter()
            .copied()
            .chain(ScenarioItem::all(scenario).into_iter().filter(|it| !things.contains(it)).filter(depends))
            .collect()
    }

    /// The items that lie wholly within a box.
    pub fn things_within(self, corners: [Point; 2]) -> Vec<ScenarioItem> {
        let is_within = |points: &[Point]| points.iter().all(|&point| Bounds::of(corners).meets(Bounds::of([point])));
        ScenarioItem::all(&self.battle.scenario)
            .into_iter()
            .filter(|it| it.points(&self.battle.scenario).is_some_and(is_within))
            .collect()
    }

    /// How far to put a copy, so that it stands clear of its original: to the east, or else to the west.
    pub fn beside(self, things: &[ScenarioItem]) -> Point {
        let scenario = &self.battle.scenario;
        let corners = things.iter().filter_map(|&thing| self.base(thing)).flat_map(Base::corners);
        let bounds = Bounds::of(corners.chain(things.iter().filter_map(|it| it.points(scenario)).flatten().copied()));
        let step = bounds.size().x.max(1.0) + 0.2;
        let fits = |by: &f64| bounds.min.x + by >= 0.0 && bounds.max.x + by <= scenario.table.x;
        [step, -step].into_iter().find(fits).map_or(Point::new(1.0, -1.0), |by| Point::X * by)
    }

    /// Only a feature that is selected by itself has any. Its points come first.
    pub fn handles(self, selection: &[ScenarioItem]) -> Vec<Handle> {
        let [ScenarioItem::Terrain(feature)] = *selection else { return Vec::new() };
        let Some(terrain) = self.battle.scenario.terrain.get(feature) else { return Vec::new() };
        let (points, figure) = (terrain.points(), terrain.kind().figure());
        let corners = points.iter().enumerate().map(|(nth, &at)| Handle { feature, nth, at, is_new: false });
        let nexts = points.iter().skip(1).chain(points.first().filter(|_| figure == FeatureShape::Outline));
        let sides =
            points.iter().zip(nexts).zip(1..).filter(|&((&a, &b), _)| distance(a, b) > self.camera.nearness() * 5.0);
        let middles = sides.map(|((&a, &b), nth)| Handle { feature, nth, at: a.midpoint(b), is_new: true });
        corners.chain(middles).filter(|_| figure != FeatureShape::Spot).collect()
    }

    pub fn handle_at(self, selection: &[ScenarioItem], at: Point) -> Option<Handle> {
        let near = self.handles(selection).into_iter().filter(|it| distance(it.at, at) < self.camera.nearness() * 1.5);
        near.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)))
    }

    /// The foot and the head of the knob that turns a selection. A lone point with no facing has none.
    pub fn knob(self, selection: &[ScenarioItem]) -> Option<[Point; 2]> {
        let (scenario, stalk) = (&self.battle.scenario, self.camera.nearness().0 * 4.0);
        if let [unit @ ScenarioItem::Unit(..)] = *selection {
            let front = self.base(unit)?.edge(Sector::Front);
            return Some([front.middle, front.middle + front.outward.direction() * stalk]);
        }
        let bounds =
            Some(ScenarioItem::bounds(selection, scenario)).filter(|bounds| bounds.size().max_element() > 0.0)?;
        let top = bounds.centre().with_y((bounds.max.y + stalk * 0.5).min(self.camera.seen().max.y - stalk * 1.5));
        Some([top, top + Point::Y * stalk])
    }

    pub fn is_on_the_knob(self, selection: &[ScenarioItem], at: Point) -> bool {
        self.knob(selection).is_some_and(|[_, knob]| distance(knob, at) < self.camera.nearness() * 1.8)
    }
}
