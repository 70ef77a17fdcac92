//! Dividing the open ground into fields that lie along the roads and rivers.

use super::{chance::HandDrawnRng, paper};
use crate::engine::{
    geometry::{Bounds, Line, Point, Region, Ring},
    rules::Inches,
    scenario::Setting,
};

/// In square grains.
const LARGEST: [f64; 2] = [2.6, 7.5];

pub struct LandParcel {
    pub region: Region,
    /// The way that it is ploughed.
    pub lie: Point,
}

pub struct Patchwork {
    pub parcels: Vec<LandParcel>,
    pub lanes: Vec<Line>,
}

struct Surveyor {
    grain: f64,
    chance: HandDrawnRng,
    /// Roads and rivers.
    guides: Vec<Line>,
    /// The areas and the roads, with a verge.
    taken: Vec<Region>,
    patchwork: Patchwork,
}

/// It goes by the map alone, and so can tell nothing of a marker.
pub fn patchwork(setting: &Setting) -> Patchwork {
    let (grain, Bounds { min, max }) =
        (paper::grain(setting), paper::table(setting).grown(0.4 * paper::grain(setting)));
    let rivers = setting.areas.iter().filter_map(|area| Some(&area.course.as_ref()?.line));
    let guides: Vec<_> = setting
        .roads
        .iter()
        .map(|road| &road.line)
        .chain(rivers)
        .map(|line| line.simplified(Inches(0.03 * grain)))
        .collect();
    let roads = guides[..setting.roads.len()].iter().map(|line| Region::along(line, Inches(0.56 * grain)));
    let verge = |is_water: bool| Inches(grain * if is_water { 0.4 } else { 0.2 });
    let areas = setting
        .areas
        .iter()
        .map(|area| area.region.simplified(Inches(0.04 * grain)).grown(verge(area.course.is_some())));
    let taken = roads.chain(areas).collect();
    let patchwork = Patchwork { parcels: Vec::new(), lanes: Vec::new() };
    let mut surveyor = Surveyor { grain, chance: HandDrawnRng::of(&setting.title), guides, taken, patchwork };
    surveyor.divide(vec![min, min.with_x(max.x), max, max.with_x(min.x)], 0);
    surveyor.patchwork
}

impl Surveyor {
    /// Cuts a convex plot across its length, along the nearest road or square to it, until it is the size of a field.
    fn divide(&mut self, plot: Vec<Point>, depth: u8) {
        let ring = Ring::new(plot.clone());
        let (centre, lie) = (ring.centroid(), self.lie_at(ring.centroid()));
        let length = |way: Point| Bounds::of(plot.iter().map(|corner| Point::splat(corner.dot(way)))).size().x;
        let long = if length(lie) * self.chance.between(0.7, 1.4) > length(lie.perp()) { lie } else { lie.perp() };
        if ring.area() < self.chance.between(LARGEST[0], LARGEST[1]) * self.grain * self.grain {
            return self.enclose(&ring, long);
        }
        let across = long.rotate(Point::from_angle(self.chance.between(-0.13, 0.13)));
        let through = centre + across * length(across) * self.chance.between(-0.14, 0.14);
        let (halves, cut) = split(&plot, through, across);
        if depth == 2 {
            self.patchwork.lanes.push(Line::new(self.wavering(&Line::new(cut))));
        }
        halves.into_iter().filter(|half| half.len() > 2).for_each(|half| self.divide(half, depth + 1));
    }

    fn enclose(&mut self, plot: &Ring, lie: Point) {
        let whole = Region::inside(&Ring::new(self.wavering(&plot.perimeter())));
        let open = self.taken.iter().fold(whole, |left, taken| left.minus(taken));
        // Slivers go, and a headland is left between one field and the next.
        let fields = open.grown(Inches(-0.13 * self.grain)).grown(Inches(0.05 * self.grain));
        let is_a_field = |region: &Region| region.bounds().size().min_element() > 0.6 * self.grain;
        self.patchwork.parcels.extend(fields.pieces().filter(is_a_field).map(|region| LandParcel { region, lie }));
    }

    fn lie_at(&self, at: Point) -> Point {
        let nearest = self
            .guides
            .iter()
            .map(|line| line.foot_of(at))
            .min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)));
        nearest.map_or(Point::from_angle(0.2), |foot| foot.heading)
    }

    /// Each place is moved by a smooth amount of its own, so that neighbours still share their edges.
    fn wavering(&self, line: &Line) -> Vec<Point> {
        let steps = line.segments().flat_map(|[start, end]| {
            let count = (start.distance(end) / self.grain * 3.0).ceil().max(1.0) as u32;
            (0..count).map(move |step| start.lerp(end, f64::from(step) / f64::from(count)))
        });
        let moved = |at: Point| {
            let Point { x, y } = at / self.grain;
            let wave = |a: f64, b: f64| 0.14 * (a * 0.8 + b * 0.35).sin() + 0.015 * (a * 2.9 - b * 1.7).sin();
            at + Point::new(wave(y, x), wave(x + 2.0, y)) * self.grain
        };
        steps.chain(line.points().last().copied()).map(moved).collect()
    }
}

/// The two halves of a convex plot, and the ends of the cut, which is square to `across`.
fn split(plot: &[Point], through: Point, across: Point) -> ([Vec<Point>; 2], Vec<Point>) {
    let (mut halves, mut cut) = ([Vec::new(), Vec::new()], Vec::new());
    for (&start, &end) in plot.iter().zip(plot.iter().cycle().skip(1)) {
        let [from, to] = [start, end].map(|corner| (corner - through).dot(across));
        halves[usize::from(from > 0.0)].push(start);
        if (from > 0.0) != (to > 0.0) {
            let meeting = start.lerp(end, from / (from - to));
            halves.iter_mut().chain([&mut cut]).for_each(|points| points.push(meeting));
        }
    }
    (halves, cut)
}
