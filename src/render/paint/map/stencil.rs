//! A quick answer to whether a point is inside something, however many corners that has.

use tiny_skia::Pixmap;

use crate::{
    engine::geometry::{Bounds, Point, Region},
    render::paint::{Drawing, Shape, palette::Tint},
};

/// To a grain. A table is at most 26 grains across, which bounds a stencil's size.
const PIXELS: f64 = 40.0;
pub const OPEN: Tint = Tint::hex(0xFFFFFF);
pub const SHUT: Tint = Tint::hex(0x000000);

pub struct Stencil {
    picture: Option<(Pixmap, Bounds)>,
    pixels_per_inch: f64,
}

impl Stencil {
    /// Whatever the drawing leaves [`OPEN`] within those bounds.
    pub fn new(drawing: &Drawing, bounds: Bounds, grain: f64) -> Self {
        let pixels_per_inch = PIXELS / grain;
        Self { picture: drawing.rasterise_within(bounds, pixels_per_inch), pixels_per_inch }
    }

    pub fn of(region: &Region, bounds: Bounds, grain: f64) -> Self {
        Self::new(Drawing::default().fill(&Shape::region(region), OPEN), bounds, grain)
    }

    pub fn contains(&self, point: Point) -> bool {
        let Some((pixmap, bounds)) = &self.picture else { return false };
        let at = Point::new(point.x - bounds.min.x, bounds.max.y - point.y) * self.pixels_per_inch;
        let is_on_it = at.min_element() >= 0.0 && at.x < pixmap.width().into() && at.y < pixmap.height().into();
        is_on_it && pixmap.pixel(at.x as u32, at.y as u32).is_some_and(|pixel| pixel.red() > 127)
    }
}
