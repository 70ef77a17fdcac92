//! The SVG sprites, in which 100 units are an inch.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use include_dir::{Dir, include_dir};
use resvg::usvg::{Options, Resolvers, Tree};
use tiny_skia::{Pixmap, Transform};

use super::palette::{Livery, Tint};
use crate::engine::{
    geometry::Point,
    rules::Arm,
    scenario::{Army, Colour, Flag, Setting},
};

static SPRITES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/sprites");

const UNITS_PER_INCH: f64 = 100.0;

/// A sprite by its file's name, and how it is recoloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Art {
    name: &'static str,
    dye: Recolouring,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Recolouring {
    Undyed,
    /// Tints a sprite that is drawn in white.
    White(Tint),
    /// The first army wears the blue sprites' bars and rings, and the second the red ones' teeth and diamonds.
    Uniform(Army, Colour),
}

impl Art {
    pub const fn named(name: &'static str) -> Self {
        Self { name, dye: Recolouring::Undyed }
    }

    pub const fn tinted(name: &'static str, tint: Tint) -> Self {
        Self { name, dye: Recolouring::White(tint) }
    }

    /// `name` has a `*` where the file's name has "blue" or "red".
    pub const fn uniformed(name: &'static str, army: Army, colour: Colour) -> Self {
        Self { name, dye: Recolouring::Uniform(army, colour) }
    }

    /// A sprite that is drawn in blue, and is the same for either army but for its colour.
    pub const fn dyed(name: &'static str, colour: Colour) -> Self {
        Self::uniformed(name, Army::First, colour)
    }

    pub fn of_flag(setting: &Setting, army: Army) -> Self {
        Self::named(match setting.armies[army].flag {
            Flag::Plain => return Self::uniformed("flag-*", army, setting.armies[army].colour),
            Flag::French => "flag-french",
            Flag::British => "flag-british",
            Flag::Prussian => "flag-prussian",
            Flag::Union => "flag-union",
            Flag::Confederate => "flag-confederate",
        })
    }

    pub fn of_arm(arm: Arm, tint: Tint) -> Self {
        let name = match arm {
            Arm::Infantry => "arm-infantry",
            Arm::Cavalry => "arm-cavalry",
            Arm::Artillery | Arm::HorseArtillery => "arm-artillery",
            Arm::Baggage => "arm-baggage",
        };
        Self::tinted(name, tint)
    }

    /// In inches.
    pub fn size(self) -> Point {
        let size = self.tree().size();
        Point::new(size.width().into(), size.height().into()) / UNITS_PER_INCH
    }

    /// Draws it centred on the origin of `inches`, whose y runs up.
    pub fn render(self, inches: Transform, pixmap: &mut Pixmap) {
        let (half, unit) = (self.size().as_vec2() / 2.0, 1.0 / UNITS_PER_INCH as f32);
        resvg::render(&self.tree(), inches.pre_translate(-half.x, half.y).pre_scale(unit, -unit), &mut pixmap.as_mut());
    }

    /// Upright and so many pixels high.
    pub fn pixmap(self, height: u32) -> Option<Pixmap> {
        let (size, height) = (self.size().as_vec2(), height.max(1));
        let scale = height as f32 / size.y;
        let mut pixmap = Pixmap::new((size.x * scale).ceil() as u32, height)?;
        let centre = Transform::from_translate(pixmap.width() as f32 / 2.0, height as f32 / 2.0);
        self.render(centre.pre_scale(scale, -scale), &mut pixmap);
        Some(pixmap)
    }

    fn tree(self) -> Arc<Tree> {
        static PARSED: LazyLock<Mutex<HashMap<Art, Arc<Tree>>>> = LazyLock::new(Mutex::default);
        let parse = || {
            Arc::new(
                Tree::from_str(&self.svg(), &Options::default(), &Resolvers::default())
                    .expect("the built-in sprites parse"),
            )
        };
        PARSED.lock().unwrap_or_else(PoisonError::into_inner).entry(self).or_insert_with(parse).clone()
    }

    fn svg(self) -> String {
        let read = |name: &str| {
            let file = SPRITES.get_file(format!("{name}.svg")).and_then(|file| file.contents_utf8());
            file.expect("every sprite that is named is built in")
        };
        match self.dye {
            Recolouring::Undyed => read(self.name).to_owned(),
            Recolouring::White(tint) => read(self.name).replace("\"#FFF\"", &format!("\"{}\"", tint.code())),
            Recolouring::Uniform(army, colour) => {
                let (word, drawn_in) = [("blue", Colour::Blue), ("red", Colour::Red)][army];
                let [from, to] = [drawn_in, colour].map(Livery::of).map(|it| [it.main, it.dark, it.pale]);
                let svg = read(&self.name.replace('*', word)).to_owned();
                from.into_iter().zip(to).fold(svg, |svg, (from, to)| svg.replace(&from.code(), &to.code()))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn even_in_one_colour_the_two_armies_look_different() {
        for name in ["block-*", "block-*-spent", "stand-*", "hq-*", "flag-*"] {
            let [first, second] = Army::BOTH.map(|army| Art::uniformed(name, army, Colour::Grey).pixmap(40).unwrap());
            let differs = |(a, b): &(&u8, &u8)| a.abs_diff(**b) > 60;
            assert!(first.data().iter().zip(second.data()).filter(differs).count() > 30, "{name}");
        }
    }
}
