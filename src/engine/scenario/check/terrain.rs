//! Checking and building the map's features.

use super::{Ids, OVERHANG, finite, finite_bearing, on_table};
use crate::engine::{
    geometry::{Base, Line, Point, Pose, Region, Ring, Solid},
    ron::{Flaws, Place},
    rules::{AreaKind, Bearing, Inches, Rules, Size, WorksKind},
    scenario::{
        Area, AreaId, Crossing, CrossingKind, Road, Scenario, Setting, Terrain, Works,
        setting::{Course, PlacedWorks},
    },
};

/// How far a crossing may be placed from its river, or from the road that it carries.
const NEAR: Inches = Inches(0.5);

pub fn build(scenario: &Scenario, rules: &Rules, setting: &mut Setting, flaws: &mut Flaws) {
    let mut ids = Ids::default();
    let mut features: Vec<_> = scenario.terrain.iter().enumerate().collect();
    // Crossings go last, since each needs its river and its road.
    features.sort_by_key(|(_, feature)| matches!(feature, Terrain::Bridge { .. } | Terrain::Ford { .. }));
    for (index, feature) in features {
        let (place, (key, name)) = (Place::of("terrain").then(index), feature.label());
        ids.claim(key, &place, flaws);
        TerrainBuilder { key, name: name.map(Into::into), place, rules, setting, flaws }.feature(feature);
    }
}

struct TerrainBuilder<'a> {
    key: &'a str,
    name: Option<String>,
    place: Place,
    rules: &'a Rules,
    setting: &'a mut Setting,
    flaws: &'a mut Flaws,
}

impl TerrainBuilder<'_> {
    fn feature(mut self, feature: &Terrain) -> Option<()> {
        match feature {
            Terrain::Wood { outline, smooth, .. } => self.area(AreaKind::Wood, outline, *smooth, None),
            Terrain::Field { outline, smooth, .. } => self.area(AreaKind::Field, outline, *smooth, None),
            Terrain::Town { outline, smooth, .. } => self.area(AreaKind::Town, outline, *smooth, None),
            Terrain::Fort { outline, smooth, .. } => self.area(AreaKind::Fort, outline, *smooth, None),
            Terrain::Slope { outline, smooth, downhill, .. } => self.area(AreaKind::Slope, outline, *smooth, *downhill),
            Terrain::River { line, smooth, width, min_fords, fordable, .. } => {
                let line = self.line(line, *smooth)?;
                let (min_fords, fordable) = (min_fords.unwrap_or(0), fordable.unwrap_or(false));
                self.river(Course { line, width: *width, min_fords, fordable })
            }
            Terrain::Road { line, smooth, style, .. } => {
                let (line, width) = (self.line(line, *smooth)?, self.rules.ground.road_width);
                let region = Region::along(&self.run_off_table(&line, width), width);
                self.setting.roads.push(Road { name: self.name, style: style.unwrap_or_default(), line, region });
                Some(())
            }
            Terrain::Bridge { at, .. } => self.crossing(CrossingKind::Bridge, *at),
            Terrain::Ford { at, .. } => self.crossing(CrossingKind::Ford, *at),
            Terrain::Breastworks { line, facing, .. } => self.works(WorksKind::Breastworks, line, *facing),
            Terrain::Trenches { line, facing, .. } => self.works(WorksKind::Trenches, line, *facing),
        }
    }

    fn area(mut self, kind: AreaKind, points: &[Point], smooth: Option<bool>, downhill: Option<Bearing>) -> Option<()> {
        let place = self.points("outline", points)?;
        let (outline, key) = (Ring::new(points.to_vec()), self.key);
        if let Some(at) = outline.crossing() {
            let cause = format!("the outline of \"{key}\" crosses itself near ({:.1}, {:.1})", at.x, at.y);
            self.flaws.add(place, cause).fix("list its points in order round the edge");
            return None;
        }
        let flat = || format!("the outline of \"{key}\" encloses nothing: it needs three points that are not in line");
        self.flaws.require(outline.area() > 1e-4, &place, flat).then_some(())?;
        downhill
            .is_none_or(|bearing| finite_bearing(bearing, &self.place.then("downhill"), self.flaws))
            .then_some(())?;
        let outline = if smooth == Some(true) { outline.smoothed() } else { outline };
        let region = Region::inside(&outline);
        self.setting.areas.push(Area {
            key: key.into(),
            name: self.name,
            kind,
            outline,
            region,
            downhill,
            course: None,
        });
        Some(())
    }

    fn river(self, course: Course) -> Option<()> {
        let (width, place) = (course.width, self.place.then("width"));
        finite(Point::splat(width.0), &place, self.flaws).then_some(())?;
        let sound = (0.01..=OVERHANG).contains(&width.0);
        self.flaws
            .require(sound, &place, || format!("a river's width is from 0.01 to {OVERHANG} inches"))
            .then_some(())?;
        let region = Region::along(&self.run_off_table(&course.line, width), width);
        let (key, kind, outline) = (self.key.into(), AreaKind::River, Ring::default());
        self.setting.areas.push(Area {
            key,
            name: self.name,
            kind,
            outline,
            region,
            downhill: None,
            course: Some(course),
        });
        Some(())
    }

    /// A line that ends on the table's edge goes on past it, so that a slanting end leaves no gap there.
    fn run_off_table(&self, line: &Line, width: Inches) -> Line {
        let mut points = line.points().to_vec();
        for _ in ["last end", "first end"] {
            if let [.., before, end] = points[..]
                && end.min(self.setting.table - end).min_element() <= Inches::SLACK.0
            {
                points.push(end + (end - before).normalize() * width.0 * 2.0);
            }
            points.reverse();
        }
        Line::new(points)
    }

    fn crossing(self, kind: CrossingKind, at: Point) -> Option<()> {
        let (place, what) = (self.place.then("at"), format!("\"{}\"", self.key));
        on_table(at, &what, self.setting, &place, self.flaws).then_some(())?;
        let rivers =
            self.setting.areas.iter().enumerate().filter_map(|(id, area)| Some((id, area, area.course.as_ref()?)));
        let near = rivers.map(|(id, area, course)| (area.region.collider().distance_to(at), id, area, course));
        let Some((_, id, river, course)) =
            near.filter(|(gap, ..)| gap.within(NEAR)).min_by(|a, b| a.0.0.total_cmp(&b.0.0))
        else {
            self.flaws.add(place, format!("{what} is not on a river")).fix("place it on a river's line");
            return None;
        };
        let midstream = course.line.foot_of(at);
        let roads = self.setting.roads.iter().map(|road| road.line.foot_of(at));
        let mut over = roads.filter(|road| Inches(road.at.distance(at)).within(NEAR)).map(|road| road.heading);
        let way = over.find(|way| way.perp_dot(midstream.heading).abs() > 0.5).unwrap_or(midstream.heading.perp());
        let reach = way * (course.width + NEAR).0 * 3.0;
        let water = river.region.collider().crossed_by(at - reach, at + reach);
        let span = water.iter().min_by(|a, b| (a.middle() - 0.5).abs().total_cmp(&(b.middle() - 0.5).abs()));
        let (middle, length) = span.map_or((midstream.at, course.width), |span| {
            (at + reach * (span.middle() * 2.0 - 1.0), Inches(reach.length() * 2.0 * (span.to - span.from)))
        });
        let frontage = match kind {
            CrossingKind::Bridge => self.rules.ground.bridge_width,
            CrossingKind::Ford => self.rules.ground.ford_width,
        };
        let deck = Base { pose: Pose { at: middle, facing: Bearing::of(way) }, size: Size { frontage, depth: length } };
        self.setting.crossings.push(Crossing { name: self.name, kind, river: AreaId(id), deck });
        Some(())
    }

    fn works(mut self, kind: WorksKind, points: &[Point], facing: Bearing) -> Option<()> {
        let line = self.line(points, None)?;
        finite_bearing(facing, &self.place.then("facing"), self.flaws).then_some(())?;
        let stands = (line.length() / self.rules.works_stand(self.setting.rule_set)).round() as u16;
        let works = Works::facing(kind, stands, line, facing);
        self.setting.works.push(PlacedWorks { name: self.name, region: works.region(), works });
        Some(())
    }

    fn line(&mut self, points: &[Point], smooth: Option<bool>) -> Option<Line> {
        let (place, line) = (self.points("line", points)?, Line::new(points.to_vec()));
        let short = || format!("the line of \"{}\" needs two different points", self.key);
        self.flaws.require(line.length() > Inches(0.001), &place, short).then_some(())?;
        Some(if smooth == Some(true) { line.smoothed() } else { line })
    }

    /// The place of a list of points, if they are all usable.
    fn points(&mut self, field: &str, points: &[Point]) -> Option<Place> {
        let (place, mut sound) = (self.place.then(field), true);
        for (index, &point) in points.iter().enumerate() {
            if !point.is_finite() {
                sound &= finite(point, &place.then(index), self.flaws);
            } else if (-point).max(point - self.setting.table).max_element() > OVERHANG {
                self.flaws.add(place.then(index), format!("this point is more than {OVERHANG} inches off the table"));
                sound = false;
            }
        }
        sound.then_some(place)
    }
}
