//! Hedges and rail fences.

use super::{chance::HandDrawnRng, plot::paces};
use crate::{engine::geometry::Line, render::paint::Shape};

/// Bushes of uneven size, with gaps.
pub fn hedge(line: &Line, size: f64, chance: &mut HandDrawnRng) -> Shape {
    let mut bushes = Shape::default();
    for (at, heading) in paces(line, size * 1.25) {
        let (off, radius) = (chance.between(-0.35, 0.35), chance.between(0.4, 1.15));
        (radius > 0.48).then(|| bushes.add_circle(at + heading.perp() * off * size, radius * size));
    }
    bushes
}

/// Rails laid in a zigzag, each a little past the last.
pub fn rails(line: &Line, size: f64) -> Shape {
    let mut rails = Shape::default();
    for (nth, (at, heading)) in paces(line, size * 2.0).into_iter().enumerate() {
        let half = (heading + heading.perp() * if nth % 2 == 0 { 0.26 } else { -0.26 }) * size * 1.25;
        rails.add_line([at - half, at + half]);
    }
    rails
}

/// The posts of a fence, each a small cross.
pub fn crosses(line: &Line, size: f64) -> Shape {
    let mut posts = Shape::default();
    for (at, heading) in paces(line, size * 2.0) {
        [heading + heading.perp(), heading - heading.perp()]
            .map(|arm| arm * size * 0.4)
            .into_iter()
            .for_each(|arm| posts.add_line([at - arm, at + arm]));
    }
    posts
}
