//! The names of places, each set where it covers least.

use super::{Layer, Layers, paper};
use crate::{
    engine::{
        geometry::{Base, Line, Point, Pose, Solid},
        rules::{AreaKind, Bearing, Inches, Size},
        scenario::{Area, Setting},
    },
    render::paint::{
        Drawing, Font, Shape,
        lettering::Lettering,
        palette::{CREAM, INK, PAPER, SOFT_INK, Tint},
    },
};

/// Room for a fort's towers, and for the halo that a film draws round it.
const WALLS: f64 = 0.2;

struct LabelPlacer<'a> {
    setting: &'a Setting,
    drawing: Drawing,
    size: f64,
    taken: Vec<Base>,
}

pub fn all(setting: &Setting) -> Layers {
    // A big table is also played from near, so its names grow more slowly than it does.
    let size = (setting.table.x / 66.0).max(setting.table.y / 62.0).min(0.3 * paper::grain(setting));
    let mut letterer = LabelPlacer { setting, drawing: Drawing::default(), size, taken: setting.set_up.clone() };
    let mut areas: Vec<_> = setting.areas.iter().collect();
    // Buildings have the first pick of places.
    areas.sort_by_key(|area| !area.kind.is_solid());
    areas.into_iter().for_each(|area| _ = letterer.area(area));
    for road in &setting.roads {
        letterer.along(road.name.as_deref(), &road.line, size * 0.95, SOFT_INK);
    }
    vec![(Layer::Names, letterer.drawing)]
}

impl LabelPlacer<'_> {
    fn area(&mut self, area: &Area) -> Option<()> {
        if let Some(course) = &area.course {
            let offset = if course.width.0 > self.size * 1.5 { 0.0 } else { course.width.0 / 2.0 + self.size * 0.7 };
            return self.along(area.name.as_deref(), &course.line, offset, Tint::hex(0x27464E));
        }
        let font = if matches!(area.kind, AreaKind::Town | AreaKind::Slope) { Font::Title } else { Font::Italic };
        let (text, bounds, centre) =
            (Lettering::new(area.name.as_deref()?, font)?, area.region.bounds(), area.outline.centroid());
        let (half, gap) =
            (bounds.size() / 2.0, self.size * 0.95 + if area.kind == AreaKind::Fort { WALLS } else { 0.0 });
        let side = half.x + text.width * self.size / 2.0 + gap;
        let beside = [(0.0, half.y + gap), (0.0, -half.y - gap), (-side, 0.0), (side, 0.0)]
            .map(|by| bounds.centre() + Point::from(by));
        let shares = [
            (0.0, 0.0),
            (0.0, 0.4),
            (0.0, -0.4),
            (0.0, 0.68),
            (0.0, -0.68),
            (-0.45, -0.3),
            (0.45, 0.3),
            (0.45, -0.3),
            (-0.45, 0.3),
        ];
        let within = shares
            .map(|share| centre + half * Point::from(share))
            .into_iter()
            .filter(|&at| area.region.collider().contains(at));
        // A name that is too long for its wood or field is left to the tooltip.
        let fits = |_: &Point| text.width * self.size < bounds.size().x * 1.15;
        let places: Vec<_> = if area.kind.is_solid() { beside.into() } else { within.filter(fits).collect() };
        let at = self.lock(text.width * self.size, places.into_iter().map(|at| (at, Point::X)))?.0;
        if area.kind == AreaKind::Wood {
            let painted = Shape::lozenge(at, Point::new(text.width + 0.8, 1.35) * self.size, Point::X, self.size * 0.1);
            self.drawing.fill(&painted, CREAM.at(0.92)).stroke(&painted, INK, self.size * 0.04);
        }
        self.drawing.text(&text, at, Point::X * self.size, INK, (area.kind != AreaKind::Wood).then_some(PAPER.at(0.8)));
        Some(())
    }

    fn along(&mut self, name: Option<&str>, line: &Line, offset: f64, tint: Tint) -> Option<()> {
        let (text, size) = (Lettering::new(name?, Font::Italic)?, self.size * 0.9);
        let half = Inches(text.width * size / 2.0);
        let place = |share: f64| {
            let [from, to] = [-half, half].map(|end| line.point_at(line.length() * share + end));
            let heading = (to - from).normalize_or(Point::X) * if to.x < from.x { -1.0 } else { 1.0 };
            (from.midpoint(to) + heading.perp() * offset, heading)
        };
        let (at, heading) = self.lock(text.width * size, [0.62, 0.3, 0.85, 0.15, 0.45, 0.75].map(place).into_iter())?;
        self.drawing.text(&text, at, heading * size, tint, (offset > 0.0).then_some(PAPER.at(0.7)));
        Some(())
    }

    /// The first of these places that clashes with least. A name that would be hidden is left out.
    fn lock(&mut self, width: f64, places: impl Iterator<Item = (Point, Point)>) -> Option<(Point, Point)> {
        let (setting, size) =
            (self.setting, Size { frontage: Inches(width + self.size), depth: Inches(self.size * 1.4) });
        let painted =
            |(at, heading): (Point, Point)| Base { pose: Pose { at, facing: Bearing::of(heading.perp()) }, size };
        let clashes = |&place: &(Point, Point)| {
            let (painted, grain) = (painted(place), paper::grain(setting));
            let signs = setting
                .markers
                .iter()
                .map(|it| it.at)
                .chain(setting.objectives.iter().map(|it| it.at + Point::Y * 0.4));
            usize::from(painted.overlaps(setting.off_table.collider())) * 9
                + self.taken.iter().filter(|other| painted.overlaps(*other)).count() * 5
                + signs.filter(|&at| painted.distance_to(at).0 < 0.55 * grain).count() * 3
                + setting
                    .areas
                    .iter()
                    .filter(|area| {
                        area.kind.is_solid() && area.course.is_none() && painted.overlaps(area.region.collider())
                    })
                    .count()
                    * 2
                + setting
                    .roads
                    .iter()
                    .filter(|road| painted.distance_to(road.line.foot_of(place.0).at).0 < 0.05)
                    .count()
        };
        let best = places.min_by_key(clashes).filter(|best| clashes(best) < 3)?;
        self.taken.push(painted(best));
        Some(best)
    }
}
