//! The labels of pieces and places. Each is drawn about the origin, with its main text one unit in size.

use super::{
    Art, Drawing, Font, Lettering, Shape, StateMark,
    palette::{AMBER, CREAM, INK, Livery, PAPER, Tint},
};
use crate::engine::{
    geometry::Point,
    scenario::{Army, Colour},
};

const ROW: f64 = 1.3;
const END: f64 = 0.42;
const SIGN: f64 = 1.25;
const MARK: f64 = 1.05;
/// A longer name is shrunk to this.
const LONGEST_NAME: f64 = 13.0;

/// All that a piece's own face does not tell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PieceLabel {
    pub army: Army,
    pub colour: Colour,
    pub name: Option<String>,
    pub coin: Option<Coin>,
    pub signs: Vec<Art>,
    pub chip: StateChip,
}

/// All the marks of a unit's state, as one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StateChip {
    pub colour: Colour,
    pub marks: Vec<StateMark>,
}

/// It stands for a command.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Coin {
    pub initials: String,
    pub ground: Tint,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlaceLabel {
    pub name: String,
    pub font: Font,
    pub tint: Tint,
    /// It is on a slip of paper, for ground as busy as a wood.
    pub has_plate: bool,
}

impl Coin {
    pub fn draw(&self, drawing: &mut Drawing, centre: Point) {
        let coin = Shape::circle(centre, 0.6);
        drawing.fill(&coin, self.ground).stroke(&coin, INK, 0.07).fitted_text(&self.initials, centre, [0.9, 1.0], INK);
    }
}

impl StateChip {
    pub fn width(&self) -> f64 {
        if self.marks.is_empty() { 0.0 } else { MARK * self.marks.len() as f64 + 0.25 }
    }

    /// Without its marks.
    pub fn draw_ground(&self, drawing: &mut Drawing, centre: Point, scale: f64) {
        if self.marks.is_empty() {
            return;
        }
        let chip = Shape::lozenge(centre, (Point::new(self.width(), ROW) - 0.06) * scale, Point::X, 0.45 * scale);
        let is_a_warning = self.marks.iter().any(|mark| mark.is_a_warning());
        drawing.fill(&chip, if is_a_warning { AMBER } else { CREAM }).stroke(&chip, Livery::of(self.colour).trim, 0.12);
    }

    /// Each with its place from the centre, and its scale.
    pub fn pictures(&self) -> impl Iterator<Item = (Art, Point, f64)> {
        (0_u8..).zip(&self.marks).map(|(nth, mark)| {
            let along = (f64::from(nth) - (self.marks.len() - 1) as f64 / 2.0) * MARK;
            (mark.art(), Point::X * along, 0.98 / mark.art().size().x)
        })
    }
}

impl PieceLabel {
    pub fn is_empty(&self) -> bool {
        self.row() == 0.0
    }

    pub fn size(&self) -> Point {
        Point::new(self.row() + if self.name.is_some() { 2.0 * END } else { 0.0 }, ROW)
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        let (half, livery) = (self.size() / 2.0, Livery::of(self.colour));
        if self.name.is_some() {
            // The first army's has square ends, and the second's pointed ones.
            let notch = [0.0, END * 0.9][self.army];
            let right = [Point::new(half.x - notch, half.y), half.with_y(0.0), Point::new(half.x - notch, -half.y)];
            let slip = Shape::polygon(right.into_iter().chain(right.map(|corner| -corner)));
            drawing.fill(&slip, CREAM.at(0.93)).stroke(&slip, livery.trim, 0.08);
        }
        let mut at = Point::X * -self.row() / 2.0;
        let mut next = |width: f64| {
            at.x += width;
            at - Point::X * width / 2.0
        };
        if let Some(coin) = &self.coin {
            coin.draw(drawing, next(SIGN) - Point::X * f64::from(self.name.is_some()) * 0.14);
        }
        if let Some(name) = &self.name {
            drawing.fitted_text(name, next(self.name_width()), [1.0, LONGEST_NAME], livery.dark);
        }
        let centre = next(self.chip.width()) + Point::X * f64::from(self.name.is_some()) * 0.14;
        self.chip.draw_ground(drawing, centre, 1.0);
        self.chip.pictures().for_each(|(art, at, scale)| _ = drawing.art(art, centre + at, Point::X * scale));
        for &sign in &self.signs {
            drawing.art(
                sign,
                next(SIGN) + Point::X * f64::from(self.name.is_some()) * 0.14,
                Point::X * 1.2 / sign.size().max_element(),
            );
        }
    }

    fn name_width(&self) -> f64 {
        self.name.as_ref().map_or(0.0, |name| Lettering::width_of(name, Font::Bold).min(LONGEST_NAME))
    }

    fn row(&self) -> f64 {
        self.name_width() + self.chip.width() + SIGN * (self.signs.len() + usize::from(self.coin.is_some())) as f64
    }
}

impl PlaceLabel {
    pub fn size(&self) -> Point {
        Point::new(Lettering::width_of(&self.name, self.font), 0.0)
            + if self.has_plate { Point::new(0.8, 1.35) } else { Point::new(0.3, 1.1) }
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        let Some(text) = Lettering::new(&self.name, self.font) else { return };
        if self.has_plate {
            let plate = Shape::lozenge(Point::ZERO, self.size(), Point::X, 0.1);
            drawing.fill(&plate, CREAM.at(0.92)).stroke(&plate, INK, 0.04);
        } else if self.tint == INK {
            // Lines fade beneath the name of an area, as an engraver would break them.
            for inset in [0.0, 0.15, 0.3] {
                drawing.fill(&Shape::lozenge(Point::ZERO, self.size() - inset, Point::X, 0.35), PAPER.at(0.36));
            }
        }
        drawing.text(&text, Point::ZERO, Point::X, self.tint, (!self.has_plate).then_some(PAPER.at(0.88)));
    }
}
