//! What is written on a piece that is seen from far off: its command's coin, its arm's sign and its name.

use super::{Art, Drawing, Font, Lettering, Shape, label::Coin, looks::Thousandths, palette::Tint};
use crate::engine::{geometry::Point, rules::Arm};

/// In sizes of its text.
const ROW: f64 = 1.16;
const SIGN: f64 = 1.25;
const GAP: f64 = 0.14;
/// A coin may stand proud of its piece's end, and so takes only this much room.
const COIN: f64 = 0.35;
/// Letters that are any narrower than this share of their width are hard to read.
const NARROWEST: f64 = 0.8;

/// It is drawn about the origin, with its text one unit in size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Nameplate {
    pub name: String,
    arm: Arm,
    style: PlateStyle,
    size: Thousandths,
    /// The space at which the name goes on to a second row, beside the sign.
    breaks_at: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlateStyle {
    pub face: Tint,
    pub letters: Tint,
    pub coin: Option<Coin>,
}

impl PlateStyle {
    fn signs_width(&self) -> f64 {
        SIGN + GAP + if self.coin.is_some() { COIN } else { 0.0 }
    }
}

impl Nameplate {
    /// None if it cannot be read in so much room. It takes two rows only if one is too short.
    pub fn fitted(name: String, arm: Arm, style: PlateStyle, room: Point) -> Option<Self> {
        let width = |part: &str| Lettering::width_of(part, Font::Bold);
        let halves = name.match_indices(' ').map(|(at, _)| (Some(at), width(&name[..at]).max(width(&name[at + 1..]))));
        let signs = style.signs_width();
        let broken = halves.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, width)| (at, width, signs, ROW * 2.0));
        let mut ways =
            [(None, width(&name), signs, ROW), (None, width(&name), 0.0, ROW * 2.0)].into_iter().chain(broken);
        let (breaks_at, width, sign, height) =
            ways.find(|&(_, width, sign, height)| sign + width * NARROWEST <= room.x && height <= room.y)?;
        Some(Self { name, arm, style, size: Point::new((sign + width).min(room.x), height).into(), breaks_at })
    }

    pub fn size(&self) -> Point {
        self.size.into()
    }

    pub fn has_room_to_spare(&self, room: Point) -> bool {
        self.size().y < ROW * 1.5 && (self.size() + GAP * 2.0).cmple(room).all()
    }

    /// With its place. It is drawn apart, so that its letter stays upright.
    pub fn coin(&self) -> Option<(Coin, Point)> {
        let (sign_at, ..) = self.places();
        Some((self.style.coin.clone()?, sign_at - Point::X * (SIGN / 2.0 + 0.52)))
    }

    /// Of the sign and the name, and the room for the name.
    fn places(&self) -> (Point, Point, f64) {
        let (size, signs) = (self.size(), self.style.signs_width());
        if size.y < ROW * 1.5 || self.breaks_at.is_some() {
            (Point::X * (signs - GAP - (SIGN + size.x) / 2.0), Point::X * signs / 2.0, size.x - signs)
        } else {
            (Point::new(f64::from(self.style.coin.is_some()) * 0.55, -ROW / 2.0), Point::Y * ROW / 2.0, size.x)
        }
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        let PlateStyle { face, letters, .. } = self.style;
        let (sign_at, name_at, room) = self.places();
        let rows = match self.breaks_at {
            Some(at) => vec![(&self.name[..at], ROW * 0.45), (&self.name[at + 1..], -ROW * 0.45)],
            None => vec![(&self.name[..], 0.0)],
        };
        let sign = Art::of_arm(self.arm, letters);
        let slab = |at, width, height| Shape::lozenge(at, Point::new(width, height), Point::X, 0.08);
        drawing
            .fill(&slab(name_at, room + GAP, ROW * 0.9 * rows.len() as f64), face)
            .fill(&slab(sign_at, SIGN, ROW * 0.9), face)
            .art(
                sign,
                sign_at + Point::X * 0.04,
                Point::X * (Point::new(SIGN, ROW) * 0.92 / sign.size()).min_element(),
            );
        for (words, up) in rows {
            if let Some(words) = Lettering::new(words, Font::Bold).and_then(|it| it.narrowed_to(room)) {
                drawing.text(&words, name_at + Point::Y * up, Point::X, letters, None);
            }
        }
    }
}
