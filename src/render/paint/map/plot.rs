//! A patch of ground to be drawn, and the strokes that all the recipes share.

use super::{chance::HandDrawnRng, paper};
use crate::{
    engine::{
        geometry::{Bounds, Line, Point, Region, Solid},
        rules::{Find, Inches},
        scenario::{Area, AreaId, MarkerId, Setting},
    },
    render::paint::{Art, Drawing, Shape, palette::Tint},
};

/// An area, or the part of one that is a marker's ground.
pub struct Plot<'a> {
    pub setting: &'a Setting,
    /// None for a marker in the open.
    pub area: Option<&'a Area>,
    pub region: &'a Region,
    pub marker: Option<Point>,
    pub find: Option<Find>,
    pub trail: Line,
    /// How much larger than usual the map's signs are drawn.
    pub grain: f64,
    key: &'a str,
}

impl<'a> Plot<'a> {
    pub fn of_area(setting: &'a Setting, id: AreaId) -> Self {
        let (area, grain) = (setting.area(id), paper::grain(setting));
        Self {
            setting,
            area: Some(area),
            region: &area.region,
            marker: None,
            find: None,
            trail: Line::default(),
            grain,
            key: &area.key,
        }
    }

    pub fn of_marker(setting: &'a Setting, id: MarkerId, find: Option<Find>, trail: Vec<Point>) -> Self {
        let (site, grain) = (setting.marker(id), paper::grain(setting));
        let area = site.area.map(|area| setting.area(area));
        let key = area.map_or(&site.key, |area| &area.key);
        Self { setting, area, region: &site.region, marker: Some(site.at), find, trail: Line::new(trail), grain, key }
    }

    /// The same for every marker in one area, so that their shares of it match.
    pub fn chance(&self) -> HandDrawnRng {
        HandDrawnRng::of(self.key)
    }

    /// The bounds of the whole area, as far as it is on the table.
    pub fn bounds(&self) -> Bounds {
        let (whole, table) = (self.whole().bounds(), paper::table(self.setting).grown(0.3));
        Bounds { min: whole.min.max(table.min), max: whole.max.min(table.max) }
    }

    pub fn contains(&self, point: Point) -> bool {
        is_inside(self.region, point)
    }

    /// A drawing that stays within the plot, with a wash of colour that deepens at the area's edge.
    pub fn washed(&self, tint: Tint) -> Drawing {
        let (mut drawing, whole) = (Drawing::clipped_to(self.region), Shape::region(self.whole()));
        drawing.fill(&whole, tint.at(0.55)).stroke(&whole, tint.at(0.3), 0.2 * self.grain);
        drawing
    }

    /// Parallel lines right across the plot.
    pub fn rows(&self, heading: Point, spacing: f64) -> impl Iterator<Item = [Point; 2]> {
        let (centre, reach) = (self.bounds().centre(), self.bounds().size().max(Point::ZERO).length() / 2.0);
        let count = (reach / spacing).ceil() as i32;
        (-count..=count).map(move |row| {
            [-reach, reach].map(|end| centre + heading.perp() * f64::from(row) * spacing + heading * end)
        })
    }

    /// Whether a tree or a bush may stand here: off roads, water, buildings and this plot's trail.
    pub fn is_free(&self, point: Point) -> bool {
        let off = |line: &Line, gap: f64| line.points().is_empty() || line.foot_of(point).at.distance(point) > gap;
        let built_over =
            self.setting.areas.iter().filter(|other| self.area.is_none_or(|own| !std::ptr::eq(own, *other)));
        let mut built_over = built_over.filter(|other| other.kind.is_solid());
        off(&self.trail, 0.3 * self.grain)
            && self
                .setting
                .roads
                .iter()
                .all(|road| !road.region.collider().contains(point) || off(&road.line, 0.32 * self.grain))
            && !built_over.any(|other| other.region.collider().distance_to(point) < Inches(0.14))
    }

    /// Stamps one of `sprites` at each free point of a scatter.
    pub fn strew(&self, spacing: f64, sprites: &[Art], scales: &[f64]) -> Drawing {
        let (mut drawing, mut chance) = (Drawing::default(), self.chance());
        let inner = self.whole().grown(Inches(-0.1 * self.grain));
        for point in chance.scatter(self.bounds(), spacing * self.grain, |point| is_inside(&inner, point)) {
            let (art, scale) = (chance.pick(sprites), chance.pick(scales));
            if self.contains(point) && self.is_free(point) {
                drawing.stamp(art, point, scale * self.grain, 1.0);
            }
        }
        drawing
    }

    /// The area that it is a part of, or else itself.
    fn whole(&self) -> &Region {
        self.area.map_or(self.region, |area| &area.region)
    }
}

fn is_inside(region: &Region, point: Point) -> bool {
    region.collider().crossed_by(point, point).holds(0.5)
}

/// Places along a line of the author's, each with its heading. They thin out on a line that winds for miles.
pub fn paces(line: &Line, spacing: f64) -> Vec<(Point, Point)> {
    const MOST_PACES: f64 = 5000.0;
    line.paced(spacing.max(line.length().0 / MOST_PACES))
}

/// Each of a region's outlines, as a line that ends where it began.
pub fn perimeters(region: &Region) -> Vec<Line> {
    region.outlines().map(|points| Line::new([&points[..], &points[..1]].concat())).collect()
}

/// The way that an area's longest edge runs.
pub fn lie_of(area: &Area) -> Point {
    let runs = area.outline.edges().map(|[start, end]| end - start);
    runs.max_by(|a, b| a.length().total_cmp(&b.length())).map_or(Point::X, |run| run.normalize_or(Point::X))
}
