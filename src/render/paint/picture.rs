//! A whole table as one picture, with no window and no graphics adapter.

use tiny_skia::Pixmap;

use super::{
    Ghosts, MapPainter, PlaceNames, Scene,
    drawing::{Stamps, onto, placement},
};
use crate::engine::{
    geometry::{Bounds, Point},
    umpire::View,
};

/// A table of fewer pixels than this across is a thumbnail.
const LEGIBLE_FROM: f64 = 900.0;

/// The table fitted into so many pixels, on the desk.
pub fn picture(view: View, [width, height]: [u32; 2]) -> Option<Pixmap> {
    let (map, pixels) = (MapPainter::default().map(view), Point::new(width.into(), height.into()));
    let pixels_per_inch = (pixels / map.sheet.size()).min_element();
    let half = pixels / pixels_per_inch / 2.0;
    let seen = Bounds { min: map.sheet.centre() - half, max: map.sheet.centre() + half };
    let mut pixmap = map.paint(seen, pixels_per_inch, [width, height])?;
    // A thumbnail is the whole table in small, so nothing on it is enlarged to be read.
    let reduced = (LEGIBLE_FROM / (map.sheet.size() * pixels_per_inch).max_element()).max(1.0);
    let scene = Scene::new(view, Vec::new(), pixels_per_inch * reduced, 1.0);
    for figure in scene.figures(&Ghosts::default(), &PlaceNames::of(view.setting())) {
        let placed = onto(seen, pixels_per_inch).pre_concat(placement(figure.at, Point::from_angle(figure.angle)));
        let placed = placed.pre_scale(figure.scale.x as f32, figure.scale.y as f32);
        figure.look.drawing().render(&mut pixmap, placed, &mut Stamps::new());
    }
    Some(pixmap)
}
