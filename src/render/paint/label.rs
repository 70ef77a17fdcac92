//! The labels of pieces and places. Each is drawn about the origin, with its main text one unit in size.

use super::{
    Art, Drawing, Font, Lettering, Shape,
    palette::{AMBER, CREAM, INK, Livery, PAPER, Tint},
};
use crate::engine::{
    geometry::{Bounds, Point},
    scenario::{Army, Colour},
};

const ROW: f64 = 1.3;
const END: f64 = 0.42;
const SIGN: f64 = 1.25;
const STATE_SIZE: f64 = 0.92;
const STATE_ROW: f64 = 1.1;
/// A longer name is shrunk to this.
const LONGEST_NAME: f64 = 13.0;

/// All that a piece's own face does not tell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PieceLabel {
    pub army: Army,
    pub colour: Colour,
    pub name: Option<String>,
    /// Its command's initials, and their ground.
    pub coin: Option<(String, Tint)>,
    pub signs: Vec<Art>,
    /// Such as "worn, disordered".
    pub state: String,
    pub is_shaken: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlaceLabel {
    pub name: String,
    pub font: Font,
    pub tint: Tint,
    /// It is on a slip of paper, for ground as busy as a wood.
    pub has_plate: bool,
}

impl PieceLabel {
    pub fn is_empty(&self) -> bool {
        self.first_row() == 0.0 && self.state.is_empty()
    }

    pub fn size(&self) -> Point {
        let ends = if self.name.is_some() || !self.state.is_empty() { 2.0 * END } else { 0.0 };
        let height = f64::from(self.first_row() > 0.0) * ROW + f64::from(!self.state.is_empty()) * STATE_ROW;
        Point::new(self.first_row().max(Lettering::width_of(&self.state, Font::Plain) * STATE_SIZE) + ends, height)
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        let (half, livery) = (self.size() / 2.0, Livery::of(self.colour));
        if self.name.is_some() || !self.state.is_empty() {
            // The first army's has square ends, and the second's pointed ones.
            let notch = [0.0, END * 0.9][self.army];
            let right = [Point::new(half.x - notch, half.y), half.with_y(0.0), Point::new(half.x - notch, -half.y)];
            let slip = Shape::polygon(right.into_iter().chain(right.map(|corner| -corner)));
            drawing.fill(&slip, CREAM);
            self.state_row(drawing, half - Point::X * notch);
            drawing.stroke(&slip, livery.main, 0.11);
        }
        let mut at = Point::new(-self.first_row() / 2.0, half.y - ROW / 2.0);
        let mut next = |width: f64| {
            at.x += width;
            at - Point::X * width / 2.0
        };
        if let Some((initials, tint)) = &self.coin {
            let centre = next(SIGN) - Point::X * f64::from(self.name.is_some()) * 0.14;
            let coin = Shape::circle(centre, 0.6);
            drawing.fill(&coin, *tint).stroke(&coin, INK, 0.07).fitted_text(initials, centre, [0.9, 1.0], INK);
        }
        if let Some(name) = &self.name {
            drawing.fitted_text(name, next(self.name_width()), [1.0, LONGEST_NAME], livery.dark);
        }
        for &sign in &self.signs {
            drawing.art(
                sign,
                next(SIGN) + Point::X * f64::from(self.name.is_some()) * 0.14,
                Point::X * 1.2 / sign.size().max_element(),
            );
        }
    }

    fn state_row(&self, drawing: &mut Drawing, half: Point) {
        let Some(words) = Lettering::new(&self.state, Font::Plain) else { return };
        let row = Bounds { min: -half, max: Point::new(half.x, STATE_ROW - half.y) };
        drawing.fill(&Shape::rectangle(row), if self.is_shaken { AMBER } else { Tint::hex(0xDCCBA0) });
        drawing.text(&words, row.centre() + Point::Y * 0.06, Point::X * STATE_SIZE, Tint::hex(0x14100A), None);
    }

    fn name_width(&self) -> f64 {
        self.name.as_ref().map_or(0.0, |name| Lettering::width_of(name, Font::Bold).min(LONGEST_NAME))
    }

    fn first_row(&self) -> f64 {
        self.name_width() + SIGN * (self.signs.len() + usize::from(self.coin.is_some())) as f64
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
        }
        drawing.text(&text, Point::ZERO, Point::X, self.tint, (!self.has_plate).then_some(PAPER.at(0.75)));
    }
}
