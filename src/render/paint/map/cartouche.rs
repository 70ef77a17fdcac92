//! The sheet's title, scale and compass, on whatever edge of the table has room for them.

use super::paper;
use crate::{
    engine::{
        geometry::{Base, Bounds, Point, Solid},
        rules::Inches,
        scenario::Setting,
    },
    render::paint::{
        Art, Drawing, Font, Lettering, Shape,
        looks::Thousandths,
        palette::{CREAM, INK, SHADOW, SOFT_INK},
    },
};

/// In grains.
const SIZE: Point = Point::new(5.3, 1.55);

/// Along each edge, from a corner.
const STEPS_TO_THE_MIDDLE: u8 = 16;

/// Where it would hide no terrain, marker or flag, the best first. The scene's layout chooses, since it gives way to pieces.
pub fn places(setting: &Setting) -> Vec<Base> {
    let grain = paper::grain(setting);
    let signs: Vec<_> = setting
        .objectives
        .iter()
        .map(|it| Bounds::of([it.at]).grown(0.8 * grain))
        .chain(setting.markers.iter().filter(|it| it.area.is_none()).map(|it| it.region.bounds()))
        .collect();
    let places = [1.0, 0.8, 0.64].into_iter().flat_map(|scale| {
        let size = SIZE * grain * scale;
        let (least, most) = (size / 2.0 + 0.25 * grain, setting.table - size / 2.0 - 0.25 * grain);
        let shares = (0..=STEPS_TO_THE_MIDDLE)
            .map(|step| f64::from(step) / f64::from(STEPS_TO_THE_MIDDLE) / 2.0)
            .flat_map(|share| [share, 1.0 - share])
            .flat_map(|share| [(share, 0.0), (share, 1.0), (0.0, share), (1.0, share)]);
        shares.map(move |share| Base::level(least + (most - least) * Point::from(share), size))
    });
    let is_clear = |place: &Base| {
        let bounds = Bounds::of(place.corners());
        let regions = setting
            .areas
            .iter()
            .map(|it| &it.region)
            .chain(setting.roads.iter().map(|it| &it.region))
            .chain(setting.works.iter().map(|it| &it.region));
        signs.iter().all(|sign| !sign.meets(bounds))
            && regions.filter(|it| it.bounds().meets(bounds)).all(|it| !place.overlaps(it.collider()))
    };
    let covered = |place: &Base| {
        let is_under = |piece: &&Base| place.distance_to(piece.pose.at) < piece.radius() + Inches(0.3 * grain);
        setting.set_up.iter().filter(is_under).count()
    };
    // The fighting gathers round the flags, or without any, round the pieces.
    let pieces = setting.set_up.iter().filter(|_| setting.objectives.is_empty()).map(|it| it.pose.at);
    let scenes: Vec<_> = setting.objectives.iter().map(|it| it.at).chain(pieces).collect();
    let is_in_the_way = |place: &Base| scenes.iter().any(|&at| place.distance_to(at).0 < 5.0 * grain);
    let mut places: Vec<_> = places.filter(is_clear).collect();
    places.sort_by_cached_key(|place| (covered(place), is_in_the_way(place)));
    places
}

/// It is drawn about the origin, in inches.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cartouche {
    title: String,
    /// In inches.
    size: Thousandths,
}

impl Cartouche {
    pub fn of(setting: &Setting, place: Base) -> Self {
        // What follows a colon would make it too small to read.
        let title = setting.title.split(": ").next().unwrap_or_default().to_owned();
        Self { title, size: Point::new(place.size.frontage.0, place.size.depth.0).into() }
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        let unit = Point::from(self.size).x / SIZE.x;
        let at = |x: f64, y: f64| Point::new(x, y) * unit;
        let panel = |offset: Point, inset: f64| {
            Shape::lozenge(at(offset.x, offset.y), (SIZE - inset) * unit, Point::X, 0.1 * unit)
        };
        drawing.fill(&panel(Point::new(0.04, -0.05), 0.0), SHADOW.at(0.15)).fill(&panel(Point::ZERO, 0.0), CREAM);
        drawing.stroke(&panel(Point::ZERO, 0.0), INK, 0.03 * unit).stroke(
            &panel(Point::ZERO, 0.16),
            SOFT_INK,
            0.014 * unit,
        );
        drawing.art(
            Art::named("compass"),
            at(-1.95, -0.02),
            Point::X * unit * 1.2 / Art::named("compass").size().max_element(),
        );
        let mut write = |words: &str, font, centre, size: f64| {
            Lettering::new(words, font)
                .map(|text| _ = drawing.text(&text, centre, Point::X * unit * size.min(3.7 / text.width), INK, None))
        };
        write(&self.title, Font::Title, at(0.55, 0.33), 0.5);
        let step = [20.0, 10.0, 5.0, 3.0, 2.0, 1.0].into_iter().find(|step| step * 2.0 <= 2.7 * unit).unwrap_or(0.5);
        let along = |nth: u8| at(0.1, -0.45) + Point::X * step * (f64::from(nth) - 1.0);
        (0..=2).for_each(|nth| {
            _ = write(&(step * f64::from(nth)).to_string(), Font::Plain, along(nth) + Point::Y * 0.25 * unit, 0.26)
        });
        write("inches", Font::Italic, along(2) + Point::new(0.56, 0.03) * unit, 0.28);
        let bar = |from: Point, to: Point| Shape::rectangle(Bounds::of([from, to]).grown(0.045 * unit));
        drawing.fill(&bar(along(0), along(1) - Point::X * 0.045 * unit), INK).stroke(
            &bar(along(0), along(2)),
            INK,
            0.016 * unit,
        );
    }
}
