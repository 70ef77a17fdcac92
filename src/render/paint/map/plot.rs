//! A patch of ground to be drawn, and the strokes that all the recipes share.

use std::cell::OnceCell;

use super::{
    chance::HandDrawnRng,
    paper,
    stencil::{OPEN, SHUT, Stencil},
};
use crate::{
    engine::{
        geometry::{Bounds, Line, Point, Region},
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
    /// This and `whole` have no more corners than can be seen.
    pub region: Region,
    /// The area that it is a part of, or else itself.
    pub whole: Region,
    pub marker: Option<Point>,
    pub find: Option<Find>,
    pub trail: Line,
    /// How much larger than usual the map's signs are drawn.
    pub grain: f64,
    key: &'a str,
    inside: Stencil,
    /// Where a tree may stand.
    free: OnceCell<Stencil>,
}

impl<'a> Plot<'a> {
    pub fn of_area(setting: &'a Setting, id: AreaId) -> Self {
        let area = setting.area(id);
        Self::new(setting, Some(area), &area.region, &area.key)
    }

    pub fn of_marker(setting: &'a Setting, id: MarkerId, find: Option<Find>, trail: Vec<Point>) -> Self {
        let site = setting.marker(id);
        let area = site.area.map(|area| setting.area(area));
        let key = area.map_or(&site.key, |area| &area.key);
        Self { marker: Some(site.at), find, trail: Line::new(trail), ..Self::new(setting, area, &site.region, key) }
    }

    fn new(setting: &'a Setting, area: Option<&'a Area>, region: &Region, key: &'a str) -> Self {
        let grain = paper::grain(setting);
        let [region, whole] =
            [region, area.map_or(region, |area| &area.region)].map(|it| it.simplified(Inches(0.003 * grain)));
        let inside = Stencil::of(&region, on_the_table(region.bounds(), setting), grain);
        Self {
            setting,
            area,
            region,
            whole,
            marker: None,
            find: None,
            trail: Line::default(),
            grain,
            key,
            inside,
            free: OnceCell::new(),
        }
    }

    /// The same for every marker in one area, so that their shares of it match.
    pub fn chance(&self) -> HandDrawnRng {
        HandDrawnRng::of(self.key)
    }

    /// The bounds of the whole area, as far as it is on the table.
    pub fn bounds(&self) -> Bounds {
        on_the_table(self.whole.bounds(), self.setting)
    }

    pub fn contains(&self, point: Point) -> bool {
        self.inside.contains(point)
    }

    /// A drawing that stays within the plot, with a wash of colour that deepens at the area's edge.
    pub fn washed(&self, tint: Tint) -> Drawing {
        let (mut drawing, whole) = (Drawing::clipped_to(&self.region), Shape::region(&self.whole));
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

    /// Whether a tree or a bush may stand here: within the plot, and off its edge, roads, water, buildings and its trail.
    pub fn is_free(&self, point: Point) -> bool {
        let free = || {
            let (mut drawing, near, grain) = (Drawing::default(), self.region.bounds().grown(self.grain), self.grain);
            drawing
                .fill(&Shape::region(&self.region), OPEN)
                .stroke(&Shape::region(&self.whole), SHUT, 0.2 * grain)
                .stroke(&Shape::along(&self.trail), SHUT, 0.6 * grain);
            for road in self.setting.roads.iter().filter(|road| road.region.bounds().meets(near)) {
                drawing.stroke(&Shape::along(&road.line), SHUT, 0.6 * grain);
            }
            let others =
                self.setting.areas.iter().filter(|other| self.area.is_none_or(|own| !std::ptr::eq(own, *other)));
            for other in others.filter(|other| other.kind.is_solid() && other.region.bounds().meets(near)) {
                let shape = Shape::region(&other.region);
                drawing.fill(&shape, SHUT).stroke(&shape, SHUT, 0.28);
            }
            Stencil::new(&drawing, on_the_table(self.region.bounds(), self.setting), grain)
        };
        self.free.get_or_init(free).contains(point)
    }

    /// Stamps one of `sprites` at each free point of a scatter, which is the same for every marker in one area.
    pub fn strew(&self, spacing: f64, sprites: &[Art], scales: &[f64]) -> Drawing {
        let (mut drawing, near) = (Drawing::default(), on_the_table(self.region.bounds(), self.setting));
        for (point, mut chance) in
            HandDrawnRng::lattice(self.key, near, spacing * self.grain * 1.25).filter(|&(point, _)| self.is_free(point))
        {
            drawing.stamp(chance.pick(sprites), point, chance.pick(scales) * self.grain, 1.0);
        }
        drawing
    }
}

fn on_the_table(bounds: Bounds, setting: &Setting) -> Bounds {
    let table = paper::table(setting).grown(0.3);
    Bounds { min: bounds.min.max(table.min), max: bounds.max.min(table.max) }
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

/// The way that an area's longest side runs.
pub fn lie_of(area: &Area) -> Point {
    let sides = area.outline.perimeter().simplified(Inches(area.region.bounds().size().length() * 0.04));
    let runs = sides.segments().map(|[start, end]| end - start);
    runs.max_by(|a, b| a.length().total_cmp(&b.length())).map_or(Point::X, |run| run.normalize_or(Point::X))
}
