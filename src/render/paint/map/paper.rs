//! The sheet itself:  its paper and its ruled frame.

use tiny_skia::{ColorU8, Pixmap};

use super::{Layer, Layers, chance::HandDrawnRng};
use crate::{
    engine::{
        geometry::{Bounds, Point, Region},
        scenario::Setting,
    },
    render::paint::{
        Drawing, Shape,
        palette::{DESK, INK, PAPER, SOFT_INK, Tint},
    },
};

/// A picture that is being traced is faded, so that what is drawn over it stands out.
const TRACING: f32 = 0.7;

pub fn table(setting: &Setting) -> Bounds {
    Bounds { min: Point::ZERO, max: setting.table }
}

/// A big table is seen from further off, so its signs are drawn larger.
pub fn grain(setting: &Setting) -> f64 {
    (setting.table.x / 26.0).max(setting.table.y / 19.0).max(1.0)
}

pub fn margin(setting: &Setting) -> f64 {
    setting.table.max_element() * 0.014
}

pub fn sheet(setting: &Setting) -> Layers {
    let (mut paper, mut chance) = (Drawing::default(), HandDrawnRng::of(&setting.title));
    if let Some(mottle) = mottle(setting, &mut chance) {
        paper.haze(mottle, table(setting).grown(margin(setting)));
    }
    if let Some(picture) = &setting.picture {
        paper.scan(picture, if picture.tracing { TRACING } else { 1.0 });
    }
    vec![(Layer::Paper, paper), (Layer::Frame, frame(setting))]
}

/// Soft noise, darker at the edges.
fn mottle(setting: &Setting, chance: &mut HandDrawnRng) -> Option<Pixmap> {
    let size = (setting.table / setting.table.max_element() * 36.0).ceil().max(Point::splat(2.0));
    let mut pixmap = Pixmap::new(size.x as u32, size.y as u32)?;
    for (index, pixel) in pixmap.pixels_mut().iter_mut().enumerate() {
        let at = Point::new(index as f64 % size.x, (index as f64 / size.x).floor());
        let from_edge = at.min(size - 1.0 - at).min_element();
        let shade = chance.between(-0.009, 0.009) - 0.035 * (-from_edge / 1.6).exp();
        let [red, green, blue] = [0, 1, 2]
            .map(|channel| (f64::from(PAPER.rgb[channel]) * (1.0 + shade * (1.0 + 0.6 * channel as f64))) as u8);
        *pixel = ColorU8::from_rgba(red, green, blue, 255).premultiply();
    }
    Some(pixmap)
}

/// It also covers whatever terrain runs off the table.
fn frame(setting: &Setting) -> Drawing {
    let (mut frame, table, margin) = (Drawing::default(), table(setting), margin(setting));
    let ring = |inner: f64, outer: f64| {
        Shape::region(&Region::rectangle(table.grown(outer)).minus(&Region::rectangle(table.grown(inner))))
    };
    let rule = |out: f64| Shape::rectangle(table.grown(margin * out));
    frame
        .fill(&ring(margin * 0.5, setting.table.max_element() * 4.0), DESK)
        .fill(&ring(0.0, margin), Tint::hex(0xEBDDBB));
    frame.stroke(&rule(0.0), INK, margin * 0.05).stroke(&rule(0.26), SOFT_INK, margin * 0.04).stroke(
        &rule(0.64),
        INK,
        margin * 0.1,
    );
    // Alternate inches are inked, so that the frame is a ruler.
    for (axis, across) in [(Point::X, Point::Y), (Point::Y, Point::X)] {
        for side in [-margin * 0.13, setting.table.dot(across) + margin * 0.13] {
            frame.dashed(
                &Shape::line([across * side, across * side + axis * setting.table]),
                INK,
                margin * 0.26,
                &[1.0, 1.0],
            );
        }
    }
    frame
}
