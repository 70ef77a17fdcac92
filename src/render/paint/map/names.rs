//! The names of places, and where each could go. The scene's layout chooses, since names give way to pieces.

use super::{paper, pictured::is_pictured, plot::lie_of};
use crate::{
    engine::{
        geometry::{Base, Bounds, Line, Point, Pose, Solid},
        rules::{AreaKind, Bearing, Inches, Size},
        scenario::{Area, RoadStyle, Setting},
    },
    render::paint::{
        Font,
        label::PlaceLabel,
        palette::{HACHURE, INK, Tint},
    },
};

/// Room for a fort's towers, and for the halo that a film draws round it.
const WALLS: f64 = 0.2;
/// In square inches. A smaller fort has buildings all round its yard.
const LEAST_YARD: f64 = 7.0;
/// A name goes so many places down its list to be clear of roads and hedges.
const WORTH_OF_CLEAR_GROUND: usize = 6;
/// No table has room for more.
const MOST_NAMES: usize = 150;

#[derive(Default)]
pub struct PlaceNames {
    pub all: Vec<PlaceName>,
    /// Where the sheet's own title could go, the best first.
    pub cartouche: Vec<Base>,
    /// What is fought over, and should stay in view: forts, towns and crossings.
    pub landmarks: Vec<Base>,
}

pub struct PlaceName {
    pub label: PlaceLabel,
    /// The size of its text, in inches.
    pub scale: f64,
    /// The best first.
    pub places: Vec<Base>,
}

impl PlaceNames {
    /// Buildings come first.
    pub fn of(setting: &Setting) -> Self {
        if is_pictured(setting) {
            return Self::default();
        }
        // A big table is also played from near, so its names grow more slowly than it does.
        let size = (setting.table.x / 62.0).max(setting.table.y / 46.0).max(0.36).min(0.4 * paper::grain(setting));
        let mut areas: Vec<_> = setting.areas.iter().collect();
        areas.sort_by_key(|area| !area.kind.is_solid());
        let roads = setting.roads.iter().filter_map(|road| {
            Some(along(
                road.name.clone()?,
                &road.line,
                size,
                size * 0.78 + if road.style == RoadStyle::Sunken { 0.55 } else { 0.27 } * paper::grain(setting),
                HACHURE,
            ))
        });
        let mut all: Vec<_> =
            areas.into_iter().filter_map(|area| of_area(setting, area, size)).chain(roads).take(MOST_NAMES).collect();
        all.dedup_by(|a, b| a.label == b.label);
        let buildings: Vec<_> =
            setting.areas.iter().filter(|area| area.kind.is_solid() && area.course.is_none()).collect();
        let woods: Vec<_> = setting.areas.iter().filter(|area| area.kind == AreaKind::Wood).collect();
        let edges =
            setting.areas.iter().filter(|area| area.kind == AreaKind::Field).map(|area| area.outline.perimeter());
        let lines: Vec<_> = setting.roads.iter().map(|road| road.line.clone()).chain(edges).take(MOST_NAMES).collect();
        for name in &mut all {
            name.places.retain(|&place| buildings.iter().all(|area| spares(area, place)));
            name.places.retain(|place| place.corners().iter().all(|&at| paper::table(setting).meets(Bounds::of([at]))));
            let is_on_a_wood =
                |place: &Base| !name.label.has_plate && woods.iter().any(|wood| place.overlaps(wood.region.collider()));
            // A name would rather lie across a road than stray far from what it names.
            let cost = |nth: usize, place: Base| {
                let is_on_a_line = lines.iter().any(|line| is_crossed(place, line));
                (is_on_a_wood(&place), nth + usize::from(is_on_a_line) * WORTH_OF_CLEAR_GROUND)
            };
            let mut ranked: Vec<_> = name.places.iter().enumerate().map(|(nth, &it)| (cost(nth, it), it)).collect();
            ranked.sort_by_key(|&(cost, _)| cost);
            name.places = ranked.into_iter().map(|(_, place)| place).collect();
        }
        let square = |bounds: Bounds| Base::level(bounds.centre(), bounds.size());
        let crossings = setting.crossings.iter().map(|it| it.deck.grown(Inches(size)));
        let landmarks =
            buildings.iter().map(|it| square(it.region.bounds())).chain(crossings).take(MOST_NAMES).collect();
        Self { all, cartouche: super::cartouche::places(setting), landmarks }
    }
}

impl PlaceName {
    fn new(label: PlaceLabel, scale: f64, spots: impl IntoIterator<Item = (Point, Point)>) -> Self {
        let size = Size { frontage: Inches(label.size().x * scale), depth: Inches(label.size().y * scale) };
        let place =
            |(at, heading): (Point, Point)| Base { pose: Pose { at, facing: Bearing::of(heading.perp()) }, size };
        Self { places: spots.into_iter().map(place).collect(), label, scale }
    }
}

/// A name keeps off buildings, but a fort has room in its yard.
fn spares(area: &Area, place: Base) -> bool {
    let (inside, corners) = (area.region.collider(), place.grown(Inches(WALLS / 2.0)).corners());
    !place.overlaps(inside) || area.kind == AreaKind::Fort && corners.iter().all(|&at| inside.contains(at))
}

/// A hill is bare only at its crown, so the places furthest from its foot come first. A level one is worth a little more.
fn on_the_crown(setting: &Setting, area: &Area, width: f64) -> Vec<(Point, Point)> {
    const STEPS: i8 = 6;
    const MOST: usize = 60;
    /// From the foot. A name that came nearer would lie on the hachures.
    const LEAST_HEIGHT: f64 = 0.85;
    let (bounds, foot) = (area.region.bounds(), area.outline.perimeter().simplified(Inches(0.1)));
    let shares = || (-STEPS..=STEPS).map(|step| f64::from(step) / f64::from(STEPS + 1) / 2.0);
    let grid = shares().flat_map(|x| shares().map(move |y| bounds.centre() + bounds.size() * Point::new(x, y)));
    let height = |at: Point| if area.region.collider().contains(at) { foot.foot_of(at).at.distance(at) } else { 0.0 };
    let (lie, table) = (lie_of(area), paper::table(setting).grown(-1.0));
    let mut spots: Vec<_> = grid
        .filter(|&at| table.meets(Bounds::of([at])))
        .flat_map(|at| [(at, Point::X, 1.5), (at, lie, 1.0)])
        .map(|(at, way, worth)| {
            let lowest =
                [-0.5, 0.0, 0.5].map(|end| height(at + way * width * end)).into_iter().fold(f64::MAX, f64::min);
            (lowest * worth, (at, way))
        })
        .collect();
    spots.sort_by(|a, b| b.0.total_cmp(&a.0));
    let least = spots.first().map_or(0.0, |best| best.0 * 0.55).max(paper::grain(setting) * LEAST_HEIGHT);
    spots.into_iter().take_while(|spot| spot.0 >= least).take(MOST).map(|(_, spot)| spot).collect()
}

fn is_crossed(place: Base, line: &Line) -> bool {
    let bounds = place.bounds();
    line.points()
        .windows(2)
        .any(|ends| bounds.meets(Bounds::of([ends[0], ends[1]])) && place.crossed_by(ends[0], ends[1]).total() > 0.0)
}

fn of_area(setting: &Setting, area: &Area, size: f64) -> Option<PlaceName> {
    // What follows a comma, as in "Fleetwood Hill, west side", is plain from the map.
    let name = area.name.as_ref()?.split(", ").next()?.to_owned();
    if let Some(course) = &area.course {
        let offset = if course.width.0 > size * 1.5 { 0.0 } else { course.width.0 / 2.0 + size * 0.7 };
        return Some(along(name, &course.line, size, offset, Tint::hex(0x27464E)));
    }
    let font =
        if matches!(area.kind, AreaKind::Town | AreaKind::Fort | AreaKind::Slope) { Font::Title } else { Font::Italic };
    let (mut label, bounds) = (PlaceLabel { name, font, tint: INK, has_plate: false }, area.region.bounds());
    let (half, width) = (bounds.size() / 2.0, label.size().x * size);
    let would_be_hidden = width > half.max_element() * 1.5;
    label.has_plate = area.kind == AreaKind::Wood && !would_be_hidden;
    let clear =
        half + Point::new(width / 2.0, size * 0.5) + size * 0.3 + if area.kind == AreaKind::Fort { WALLS } else { 0.0 };
    let beside = [(0.0, 1.0), (0.0, -1.0), (-1.0, 0.0), (1.0, 0.0), (-0.7, 1.0), (0.7, 1.0), (-0.7, -1.0), (0.7, -1.0)]
        .map(|way| bounds.centre() + clear * Point::from(way));
    let shares =
        [0.0, 0.4, -0.4, 0.7, -0.7].into_iter().flat_map(|x| [0.0, 0.35, -0.35, 0.65, -0.65].map(|y| Point::new(x, y)));
    let centre = area.outline.centroid();
    let within = shares.map(|share| centre + half * share).filter(|&at| area.region.collider().contains(at));
    let is_on_other_ground = |at: &Point| {
        let mut others =
            setting.areas.iter().filter(|it| it.name.is_some() && it.course.is_none() && it.kind != AreaKind::Slope);
        others.any(|it| it.region.collider().contains(*at))
    };
    // A name that is too long for its wood or field is left to the tooltip.
    let spots: Vec<_> = match lie_of(area) {
        _ if area.kind.is_solid() => {
            // A farm that is fought over is hemmed in, and needs its name most.
            let further = |off: f64| beside.map(|at| at + (at - bounds.centre()).normalize_or_zero() * off * size);
            let yard = [-0.55, -0.3, 0.0].map(|up| centre + Point::Y * half.y * up);
            let around = [0.0, 1.2, 2.4].into_iter().flat_map(further).filter(|at| !is_on_other_ground(at));
            yard.into_iter()
                .filter(|_| area.outline.area() > LEAST_YARD)
                .chain(around)
                .map(|at| (at, Point::X))
                .collect()
        }
        _ if area.kind == AreaKind::Slope => on_the_crown(setting, area, width)
            .into_iter()
            .chain(beside[..2].iter().filter(|at| !is_on_other_ground(at)).map(|&at| (at, Point::X)))
            .collect(),
        // Above or below it, unless it would seem to name other ground there.
        _ if would_be_hidden => {
            let is_open = |at: &&Point| setting.areas.iter().all(|other| !other.region.collider().contains(**at));
            beside[..2].iter().filter(is_open).map(|&at| (at, Point::X)).collect()
        }
        _ if width < half.x * 2.5 => within.map(|at| (at, Point::X)).collect(),
        lie => within.filter(|_| width < half.length() * 1.6).map(|at| (at, lie)).collect(),
    };
    Some(PlaceName::new(label, size, spots))
}

fn along(name: String, line: &Line, size: f64, offset: f64, tint: Tint) -> PlaceName {
    let (label, size) = (PlaceLabel { name, font: Font::Italic, tint, has_plate: false }, size * 0.9);
    let half = Inches(label.size().x * size / 2.0);
    let spots = [0.62, 0.3, 0.85, 0.15, 0.45, 0.75, 0.53, 0.22, 0.68, 0.37, 0.92, 0.08].into_iter().flat_map(|share| {
        let [from, to] = [-half, half].map(|end| line.point_at(line.length() * share + end));
        let heading = (to - from).normalize_or(Point::X);
        let up = heading.perp() * heading.x.signum();
        let bend = (line.point_at(line.length() * share) - from.midpoint(to)).dot(up);
        // A name beside a line keeps clear of its bend, and a name upon it splits the difference.
        let sides = if offset > 0.0 { [offset + bend.max(0.0), bend.min(0.0) - offset] } else { [bend / 2.0; 2] };
        sides.map(|side| (from.midpoint(to) + up * side, heading))
    });
    PlaceName::new(label, size, spots)
}
