//! What is written on a piece that is seen from far off: its command's coin, its arm's sign, its name and its state.

use super::{
    Art, Drawing, Font, Lettering, Look, Shape,
    label::{Coin, StateChip},
    looks::Thousandths,
    palette::Tint,
};
use crate::engine::{geometry::Point, rules::Arm};

/// In sizes of its text.
const ROW: f64 = 1.16;
const SIGN: f64 = 1.28;
const GAP: f64 = 0.14;
/// A coin and a block's mark each lie partly on their end of the piece, and so take only this much room.
const COIN: f64 = 0.8;
const MARK: f64 = 0.5;
/// Without this, a name would cut into the pattern on its block's end.
const END: f64 = 0.3;
/// Letters that are any narrower than this share of their width are hard to read, and are made smaller instead.
pub const NARROWEST: f64 = 0.74;
/// A chip is drawn at this share of its size on a label.
const CHIP: f64 = 0.95;

/// It is drawn about the origin, with its text one unit in size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Nameplate {
    pub name: String,
    arm: Arm,
    style: PlateStyle,
    size: Thousandths,
    rows: PlateRows,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlateStyle {
    pub face: Tint,
    pub letters: Tint,
    pub coin: Option<Coin>,
    pub end: PlateEnd,
}

/// What follows the name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PlateEnd {
    /// Any mark of its quality. A block's plate is as long as its face, so that the signs keep to the ends.
    Block(Option<Art>),
    Brigade(StateChip),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum PlateRows {
    One,
    NameAboveSigns,
    /// The name goes on to a second row at that space.
    BrokenAt(usize),
}

impl PlateStyle {
    /// Before the name, and after it.
    fn signs_widths(&self) -> [f64; 2] {
        let after = match &self.end {
            PlateEnd::Block(mark) => mark.map_or(END, |_| MARK),
            PlateEnd::Brigade(chip) => chip.width() * CHIP + if chip.marks.is_empty() { 0.0 } else { GAP },
        };
        [SIGN + GAP + if self.coin.is_some() { COIN } else { 0.0 }, after]
    }
}

impl Nameplate {
    /// None if it does not fit, with its name in that share of its width. It takes two rows only if one is too short.
    pub fn fitted(name: String, arm: Arm, style: PlateStyle, room: Point, narrowest: f64) -> Option<Self> {
        let (width, signs) =
            (|part: &str| Lettering::width_of(part, Font::Bold), style.signs_widths().iter().sum::<f64>());
        let halves = name.match_indices(' ').map(|(at, _)| (at, width(&name[..at]).max(width(&name[at + 1..]))));
        let broken = halves.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, width)| (PlateRows::BrokenAt(at), width));
        let size = |(rows, words): (PlateRows, f64), share: f64| match rows {
            PlateRows::One => Point::new(signs + words * share, ROW),
            PlateRows::NameAboveSigns => Point::new((words * share).max(signs + 0.4), ROW * 2.0),
            PlateRows::BrokenAt(_) => Point::new(signs + words * share, ROW * 2.0),
        };
        let mut ways =
            [PlateRows::One, PlateRows::NameAboveSigns].map(|rows| (rows, width(&name))).into_iter().chain(broken);
        let way = ways.find(|&way| size(way, narrowest).cmple(room).all())?;
        let size = size(way, 1.0).min(room);
        let size = if matches!(style.end, PlateEnd::Block(_)) { size.with_x(room.x) } else { size };
        Some(Self { name, arm, style, size: size.into(), rows: way.0 })
    }

    pub fn size(&self) -> Point {
        self.size.into()
    }

    /// Its coin and the marks of its state, each with its place and scale. They are drawn apart, so as to stay upright.
    pub fn upright_parts(&self) -> Vec<(Look, Point, f64)> {
        let [sign_at, _, end_at] = self.places();
        let coin =
            self.style.coin.clone().map(|coin| (Look::Coin(coin), sign_at - Point::X * (SIGN / 2.0 + 0.62), 1.0));
        let chip = if let PlateEnd::Brigade(chip) = &self.style.end { Some(chip) } else { None };
        let marks = chip.into_iter().flat_map(StateChip::pictures);
        coin.into_iter()
            .chain(marks.map(|(art, at, scale)| (Look::Sprite(art), end_at + at * CHIP, scale * CHIP)))
            .collect()
    }

    /// Of the arm's sign, the name, and what follows it.
    fn places(&self) -> [Point; 3] {
        let ([before, after], is_stacked) = (self.style.signs_widths(), self.rows == PlateRows::NameAboveSigns);
        let overhang = if is_stacked && self.style.coin.is_some() { 0.2 } else { 0.0 };
        let half = if is_stacked { before + after } else { self.size().x } / 2.0;
        let signs = if is_stacked { Point::new(overhang, -ROW / 2.0) } else { Point::ZERO };
        let name = if is_stacked { Point::Y * ROW / 2.0 } else { Point::X * (before - after) / 2.0 };
        [signs + Point::X * (before - GAP - SIGN / 2.0 - half), name, signs + Point::X * (half - after / 2.0)]
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        let (PlateStyle { face, letters, .. }, [sign_at, name_at, end_at]) = (&self.style, self.places());
        let beside_signs = self.size().x - self.style.signs_widths().iter().sum::<f64>();
        let (room, rows) = match self.rows {
            PlateRows::One => (beside_signs, vec![(&self.name[..], 0.0)]),
            PlateRows::NameAboveSigns => (self.size().x, vec![(&self.name[..], 0.0)]),
            PlateRows::BrokenAt(at) => {
                (beside_signs, vec![(&self.name[..at], ROW * 0.45), (&self.name[at + 1..], -ROW * 0.45)])
            }
        };
        let sign = Art::of_arm(self.arm, *letters);
        let slab =
            |at, width, rows: usize| Shape::lozenge(at, Point::new(width, ROW * 0.9 * rows as f64), Point::X, 0.08);
        drawing.fill(&slab(name_at, room + GAP, rows.len()), *face).fill(&slab(sign_at, SIGN, 1), *face);
        drawing.art(
            sign,
            sign_at + Point::X * 0.04,
            Point::X * (Point::new(SIGN, ROW) * 0.96 / sign.size()).min_element(),
        );
        match &self.style.end {
            PlateEnd::Block(None) => {}
            PlateEnd::Block(Some(mark)) => {
                let at = end_at + Point::X * 0.17;
                drawing.fill(&slab(at, 0.8, 1), *face).art(*mark, at, Point::X * 0.85 / mark.size().max_element());
            }
            PlateEnd::Brigade(chip) => chip.draw_ground(drawing, end_at, CHIP),
        }
        for (words, up) in rows {
            let size = (room / Lettering::width_of(words, Font::Bold) / NARROWEST).min(1.0);
            if let Some(words) = Lettering::new(words, Font::Bold).and_then(|it| it.narrowed_to(room / size)) {
                drawing.text(&words, name_at + Point::Y * up, Point::X * size, *letters, None);
            }
        }
    }
}
