//! Painting a part of the author's own map.

use tiny_skia::{FilterQuality, Pixmap, PixmapPaint, PixmapRef, Transform};

use crate::engine::{
    geometry::{Bounds, Point},
    scenario::Scan,
};

/// From the smallest level that is still as fine as the screen. A damaged picture leaves bare paper.
pub fn lay(scan: &Scan, over: Bounds, opacity: f32, to_pixels: Transform, pixmap: &mut Pixmap) -> Option<()> {
    let (levels, needed) = (scan.levels().ok()?, over.size().x as f32 * to_pixels.get_scale().0);
    let level = levels.iter().rfind(|level| level.width() as f32 >= needed).or(levels.first())?;
    let texel = (over.size() / Point::new(level.width().into(), level.height().into())).as_vec2();
    let placed = to_pixels.pre_translate(over.min.x as f32, over.max.y as f32).pre_scale(texel.x, -texel.y);
    let paint = PixmapPaint { opacity, quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    pixmap.draw_pixmap(0, 0, PixmapRef::from_bytes(level, level.width(), level.height())?, &paint, placed, None);
    Some(())
}
