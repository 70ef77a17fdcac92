//! The stands of a brigade or battery.

use super::{
    Art, Drawing, Shape,
    looks::Thousandths,
    palette::{CREAM, INK, Livery, Tint},
};
use crate::engine::{
    geometry::Point,
    scenario::{Army, Colour, Uniform},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Miniatures {
    Foot,
    Rider,
    Gun,
    Limber,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stand {
    pub army: Army,
    pub colour: Colour,
    pub uniform: Uniform,
    pub miniatures: Miniatures,
    pub size: Thousandths,
    pub spent: bool,
    /// From far off the miniatures are specks, so it is a plain tile.
    pub is_far_off: bool,
}

/// A whole brigade from far off, as one block. Its ends are those of its army's blocks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BrigadeBlock {
    pub army: Army,
    pub colour: Colour,
    pub size: Thousandths,
    pub spent: bool,
}

impl BrigadeBlock {
    pub fn draw(&self, drawing: &mut Drawing) {
        /// In inches. A narrower piece needs its whole face for its sign.
        const LEAST_WITH_ENDS: f64 = 1.9;
        let (size, livery) = (Point::from(self.size), Livery::of(self.colour));
        let (face, letters) = tile_colours(livery, self.army, self.spent);
        let whole = Shape::lozenge(Point::ZERO, size, Point::X, 0.05);
        drawing.fill(&whole, face);
        for side in [-1.0, 1.0].into_iter().filter(|_| size.x > LEAST_WITH_ENDS) {
            let end = side * size.x / 2.0;
            match self.army {
                Army::First => {
                    let bar = Point::new(0.1, size.y);
                    drawing.fill(&Shape::lozenge(Point::X * (end - side * 0.19), bar, Point::X, 0.01), letters)
                }
                Army::Second => {
                    let corners = (size.y / 0.36).round().max(2.0) as u8 * 2;
                    let teeth = (0..=corners).map(|nth| {
                        let along = (f64::from(nth) / f64::from(corners) - 0.5) * size.y;
                        Point::new(end - side * 0.3 * f64::from(nth % 2), along)
                    });
                    drawing.fill(&Shape::polygon(teeth), livery.trim)
                }
            };
        }
        drawing.stroke(&whole, livery.dark, 0.07);
    }
}

/// A tile's face, and what is written on it. The first army's is dark and the second's light, so that they differ in grey too.
pub fn tile_colours(livery: Livery, army: Army, is_spent: bool) -> (Tint, Tint) {
    if is_spent { (livery.pale, INK) } else { [(livery.main, CREAM), (livery.light, INK)][army] }
}

impl Stand {
    pub fn draw(&self, drawing: &mut Drawing) {
        if self.is_far_off {
            return self.tile(drawing);
        }
        self.figures(drawing);
        if self.spent {
            drawing.fill(&Shape::lozenge(Point::ZERO, self.size.into(), Point::X, 0.03), CREAM.at(0.4));
        }
    }

    fn tile(&self, drawing: &mut Drawing) {
        let livery = Livery::of(self.colour);
        let (face, _) = tile_colours(livery, self.army, self.spent);
        let tile = Shape::lozenge(Point::ZERO, self.size.into(), Point::X, 0.03);
        drawing.fill(&tile, face).stroke(&tile, livery.dark, 0.06);
    }

    fn figures(&self, drawing: &mut Drawing) {
        drawing.stretched(Art::uniformed("stand-*", self.army, self.colour), self.size.into());
        let (body, hat) = match self.uniform {
            Uniform::Tricorne => ("figure-foot", "hat-tricorne"),
            Uniform::Bicorne => ("figure-foot", "hat-bicorne"),
            Uniform::Shako => ("figure-foot", "hat-shako"),
            Uniform::Kepi => ("figure-foot-blouse", "hat-kepi"),
            Uniform::SlouchHat => ("figure-foot-blouse", "hat-slouch"),
        };
        let man = |drawing: &mut Drawing, body, at: Point, to_hat: Point, scale: f64| {
            drawing.art(Art::dyed(body, self.colour), at, Point::X * scale);
            drawing.art(Art::dyed(hat, self.colour), at + to_hat * scale, Point::X * scale);
        };
        let foot = |drawing: &mut Drawing, x, y| man(drawing, body, Point::new(x, y), Point::Y * 0.18, 1.0);
        match self.miniatures {
            Miniatures::Foot => [-0.35, -0.115, 0.115, 0.35].into_iter().for_each(|x| foot(drawing, x, 0.06)),
            Miniatures::Rider => man(drawing, "figure-horse", Point::Y * 0.08, Point::new(-0.025, 0.26), 1.15),
            Miniatures::Gun => {
                drawing.art(Art::named("gun"), Point::Y * 0.2, Point::X);
                [-0.36, 0.36].into_iter().for_each(|x| foot(drawing, x, -0.08));
            }
            Miniatures::Limber => {
                drawing.art(Art::named("limber"), Point::Y * 0.38, Point::X).art(
                    Art::named("gun"),
                    Point::Y * -0.2,
                    Point::X,
                );
            }
        }
    }
}
