//! How each thing that stands on the map is drawn.

use super::{
    Art, Drawing, Font, Shape,
    label::{Coin, PieceLabel, PlaceLabel},
    lettering::Lettering,
    map::{Cartouche, works},
    nameplate::Nameplate,
    outline::PieceOutline,
    palette::{CREAM, GOLD, INK, Livery, SHADOW, Tint},
    stand::{BrigadeBlock, Stand},
};
use crate::engine::{
    geometry::{Line, Point},
    rules::{Arm, Inches, Quality, WorksKind},
    scenario::{Army, Colour},
};

/// All that decides a picture, so that equal looks share one texture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Look {
    Sprite(Art),
    Shadow(Thousandths),
    /// Round a piece, and so many hundredths of an inch wide.
    Halo(PieceOutline, u16),
    /// The bare wood that shows beneath a face.
    Side(Thousandths),
    Face(Face),
    Stand(Stand),
    BrigadeBlock(BrigadeBlock),
    Nameplate(Nameplate),
    /// On an HQ, or beside a nameplate.
    Coin(Coin),
    PieceLabel(PieceLabel),
    PlaceLabel(PlaceLabel),
    Cartouche(Cartouche),
    /// The line from a label to its piece, so many units long, from the origin to the right.
    Pointer(u16),
    /// Face down if it has no number.
    Marker(Option<u8>),
    Flag {
        flag: Art,
        points: u32,
    },
    /// In table coordinates, and raised from the middle outwards by so many eighths.
    Works {
        kind: WorksKind,
        line: Vec<Thousandths>,
        eighths: u8,
    },
}

/// A size or a point, in thousandths of an inch so that it can be hashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Thousandths([i32; 2]);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    pub army: Army,
    pub colour: Colour,
    pub spent: bool,
    /// None on a blank block, and under a nameplate.
    pub troops: Option<(Arm, Quality)>,
    /// None from far off, where the arm's sign takes its place.
    pub name: Option<String>,
}

impl From<Point> for Thousandths {
    fn from(point: Point) -> Self {
        Self((point * 1000.0).round().as_ivec2().to_array())
    }
}

impl From<Thousandths> for Point {
    fn from(Thousandths([x, y]): Thousandths) -> Self {
        Self::new(x.into(), y.into()) / 1000.0
    }
}

impl Look {
    pub fn drawing(&self) -> Drawing {
        let mut drawing = Drawing::default();
        let slab = |size: Point, radius| Shape::lozenge(Point::ZERO, size, Point::X, radius);
        match *self {
            Self::Sprite(art) => _ = drawing.art(art, Point::ZERO, Point::X),
            Self::Shadow(size) => {
                for spread in [0.1, 0.075, 0.05, 0.025, 0.0, -0.025] {
                    drawing.fill(&slab(Point::from(size) + spread * 2.0, 0.05 + spread), SHADOW.at(0.085));
                }
            }
            Self::Halo(ref outline, hundredths) => {
                let width = f64::from(hundredths) / 100.0;
                let halo = Shape::region(&outline.region().grown(Inches(width)));
                drawing.fill(&halo, CREAM).stroke(&halo, INK, width * 0.32);
            }
            Self::Side(size) => {
                let side = slab(Point::from(size) - 0.012, 0.025);
                drawing.fill(&side, Tint::hex(0xA87A45)).stroke(&side, Tint::hex(0x4A3218), 0.012);
            }
            Self::Face(ref face) => face.draw(&mut drawing),
            Self::Stand(ref stand) => stand.draw(&mut drawing),
            Self::BrigadeBlock(ref block) => block.draw(&mut drawing),
            Self::Nameplate(ref plate) => plate.draw(&mut drawing),
            Self::Coin(ref coin) => coin.draw(&mut drawing, Point::ZERO),
            Self::PieceLabel(ref label) => label.draw(&mut drawing),
            Self::PlaceLabel(ref label) => label.draw(&mut drawing),
            Self::Cartouche(ref cartouche) => cartouche.draw(&mut drawing),
            Self::Pointer(length) => {
                let tip = Point::X * f64::from(length);
                let line = Shape::line([Point::ZERO, tip]);
                drawing
                    .stroke(&line, CREAM, 0.36)
                    .fill(&Shape::circle(tip, 0.34), CREAM)
                    .stroke(&line, INK, 0.16)
                    .fill(&Shape::circle(tip, 0.24), INK);
            }
            Self::Marker(number) => {
                drawing.fill(&Shape::circle(Point::new(0.04, -0.06), 0.5), SHADOW.at(0.25));
                drawing.art(
                    Art::named(if number.is_some() { "marker-face" } else { "marker-back" }),
                    Point::ZERO,
                    Point::X,
                );
                number.inspect(|number| drawing.fitted_text(&number.to_string(), Point::ZERO, [0.54, 0.62], INK));
            }
            Self::Flag { flag, points } => {
                let (foot, tag) = (Shape::circle(Point::ZERO, 0.05), Point::new(-0.17, 0.47));
                let label = Shape::lozenge(tag, Point::splat(0.28), Point::X, 0.02);
                drawing
                    .fill(&foot, INK)
                    .art(flag, Point::new(0.2, 0.31), Point::X)
                    .fill(&label, CREAM)
                    .stroke(&label, INK, 0.018);
                drawing.fitted_text(&points.to_string(), tag, [0.23, 0.25], INK);
            }
            Self::Works { kind, ref line, eighths } => {
                let line = Line::new(line.iter().copied().map(Point::from).collect());
                works(&mut drawing, kind, &line.middle_part(f64::from(eighths) / 8.0), 1.0);
            }
        }
        drawing
    }
}

impl Face {
    /// The size in inches at which a name would be written on it.
    pub fn size_of(name: &str, quality: Quality) -> f64 {
        let room = if quality == Quality::Regular { 1.24 } else { 1.03 };
        (room / Lettering::width_of(name, Font::Bold)).min(0.215)
    }

    /// The sign of troops that are better or worse than most.
    pub fn mark_of(quality: Quality, livery: Livery, is_spent: bool) -> Option<Art> {
        match quality {
            Quality::Elite => Some(Art::tinted("mark-elite", if is_spent { livery.main } else { GOLD })),
            Quality::Militia => Some(Art::tinted("mark-militia", if is_spent { livery.main } else { CREAM })),
            Quality::Regular => None,
        }
    }

    fn draw(&self, drawing: &mut Drawing) {
        let livery = Livery::of(self.colour);
        let (sprite, sign, words) =
            if self.spent { ("block-*-spent", livery.main, INK) } else { ("block-*", CREAM, CREAM) };
        let block = Art::uniformed(sprite, self.army, self.colour);
        drawing.art(block, Point::ZERO, Point::X);
        // A pale face would sink into the paper, and from far off, blocks that touch would run together.
        if self.spent || self.name.is_none() {
            let edge = if self.name.is_none() { INK } else { livery.dark };
            drawing.stroke(&Shape::lozenge(Point::ZERO, block.size() - 0.02, Point::X, 0.03), edge, 0.03);
        }
        let Some((arm, quality)) = self.troops else { return };
        let mark = Self::mark_of(quality, livery, self.spent);
        let (sign_at, mark_at, scale) = if self.name.is_some() { (-0.63, 0.7, 1.0) } else { (0.0, 0.56, 1.62) };
        drawing.art(Art::of_arm(arm, sign), Point::X * sign_at, Point::X * scale);
        if let Some(mark) = mark {
            drawing.art(mark, Point::X * mark_at, Point::X * scale);
        }
        if let Some(name) = &self.name {
            let (left, right) = (-0.45, if mark.is_some() { 0.58 } else { 0.79 });
            drawing.fitted_text(name, Point::X * f64::midpoint(left, right), [0.215, right - left], words);
        }
    }
}
