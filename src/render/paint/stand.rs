//! One stand of a brigade or battery.

use super::{
    Art, Drawing, Shape,
    looks::Thousandths,
    palette::{CREAM, Livery},
};
use crate::engine::{
    geometry::Point,
    rules::Arm,
    scenario::{Army, Colour},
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
    pub miniatures: Miniatures,
    pub size: Thousandths,
    pub spent: bool,
    /// From far off the miniatures are specks, so the arm's sign takes their place.
    pub sign: Option<Arm>,
}

impl Stand {
    pub fn draw(&self, drawing: &mut Drawing) {
        let (size, livery) = (Point::from(self.size), Livery::of(self.colour));
        let uniformed = |name| Art::uniformed(name, self.army, self.colour);
        if let Some(arm) = self.sign {
            let (face, sign) = if self.spent { (livery.pale, livery.main) } else { (livery.main, CREAM) };
            let tile = Shape::lozenge(Point::ZERO, size - 0.04, Point::X, 0.04);
            drawing.fill(&tile, face).stroke(&tile, livery.dark, 0.05);
            match self.miniatures {
                Miniatures::Limber => drawing.art(Art::of_arm(Arm::Baggage, sign), Point::ZERO, Point::X * 2.4),
                _ => drawing.art(Art::of_arm(arm, sign), Point::ZERO, Point::X * 2.3),
            };
            return;
        }
        drawing.stretched(uniformed("stand-*"), size);
        let foot = uniformed("figure-foot-*");
        let places: &[(Art, f64, f64)] = match self.miniatures {
            Miniatures::Foot => &[(foot, -0.35, 0.06), (foot, -0.115, 0.06), (foot, 0.115, 0.06), (foot, 0.35, 0.06)],
            Miniatures::Rider => &[(uniformed("figure-horse-*"), 0.0, 0.08)],
            Miniatures::Gun => &[(Art::named("gun"), 0.0, 0.2), (foot, -0.36, -0.08), (foot, 0.36, -0.08)],
            Miniatures::Limber => &[(Art::named("limber"), 0.0, 0.38), (Art::named("gun"), 0.0, -0.2)],
        };
        let scale = if self.miniatures == Miniatures::Rider { 1.15 } else { 1.0 };
        places.iter().for_each(|&(art, x, y)| _ = drawing.art(art, Point::new(x, y), Point::X * scale));
        if self.spent {
            drawing.fill(&Shape::lozenge(Point::ZERO, size, Point::X, 0.03), CREAM.at(0.45));
        }
    }
}
