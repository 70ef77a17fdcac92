//! Painting a part of the author's own map.

use tiny_skia::{FilterQuality, Pixmap, PixmapPaint, PixmapRef, Transform};

use crate::engine::scenario::Scan;

/// From the smallest level that is still as fine as the screen. A damaged picture leaves bare paper.
/// `to_pixels` places a unit square, whose y runs up.
pub fn lay(scan: &Scan, opacity: f32, to_pixels: Transform, pixmap: &mut Pixmap) -> Option<()> {
    let (levels, needed) = (scan.levels().ok()?, to_pixels.sx.hypot(to_pixels.ky));
    let level = levels.iter().rfind(|level| level.width() as f32 >= needed).or(levels.first())?;
    let placed = to_pixels.pre_translate(0.0, 1.0).pre_scale(1.0 / level.width() as f32, -1.0 / level.height() as f32);
    let paint = PixmapPaint { opacity, quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    pixmap.draw_pixmap(0, 0, PixmapRef::from_bytes(level, level.width(), level.height())?, &paint, placed, None);
    Some(())
}
