//! A list of fills, strokes and sprites that can be rasterised at any scale, in whole or in part.

use std::{
    collections::HashMap,
    hash::{Hash, Hasher},
    sync::Arc,
};

use tiny_skia::{
    FillRule, FilterQuality, LineCap, LineJoin, Mask, Paint, Path, Pixmap, PixmapPaint, Rect, Stroke, StrokeDash,
    Transform,
};

use super::{Art, Shape, lettering::Lettering, palette::Tint, scan};
use crate::{
    engine::{
        geometry::{Bounds, Point, Region},
        scenario::{MapPicture, Scan},
    },
    render::paint::Font,
};

enum DrawCommand {
    Fill(Path, Tint),
    Stroke(Path, Tint, Stroke),
    /// A sprite under any transform.
    Art(Art, Transform),
    /// An upright sprite of which there are many: rasterised once, and copied.
    Stamp {
        art: Art,
        at: Point,
        height: f64,
        opacity: f32,
    },
    /// A small picture, stretched smoothly over the mark's bounds.
    Haze(Pixmap),
    /// A large one, the place of its unit square, and its opacity.
    Scan(Arc<Scan>, Transform, f32),
}

/// In inches, with y running up.
#[derive(Default)]
pub struct Drawing {
    marks: Vec<(Bounds, DrawCommand)>,
    /// Bears on fills and strokes.
    clip: Option<Path>,
}

/// Stamps that are already rasterised, by their height in pixels.
pub type Stamps = HashMap<(Art, u32), Option<Pixmap>>;

impl Drawing {
    pub fn clipped_to(region: &Region) -> Self {
        Self { marks: Vec::new(), clip: Shape::region(region).path() }
    }

    pub fn bounds(&self) -> Bounds {
        self.clip
            .as_ref()
            .map(|clip| bounds_of(clip.bounds()))
            .unwrap_or_else(|| Bounds::of(self.marks.iter().flat_map(|(bounds, _)| [bounds.min, bounds.max])))
    }

    pub fn fill(&mut self, shape: &Shape, tint: Tint) -> &mut Self {
        self.marks.extend(shape.path().map(|path| (bounds_of(path.bounds()), DrawCommand::Fill(path, tint))));
        self
    }

    pub fn stroke(&mut self, shape: &Shape, tint: Tint, width: f64) -> &mut Self {
        self.push_stroke(shape.path(), tint, pen(width))
    }

    /// Draws a thick line with square ends.
    pub fn band(&mut self, shape: &Shape, tint: Tint, width: f64) -> &mut Self {
        self.push_stroke(shape.path(), tint, Stroke { line_cap: LineCap::Butt, ..pen(width) })
    }

    /// `pattern` is a dash and a gap, or several of each.
    pub fn dashed(&mut self, shape: &Shape, tint: Tint, width: f64, pattern: &[f64]) -> &mut Self {
        let dash = StrokeDash::new(pattern.iter().map(|&length| length as f32).collect(), 0.0);
        self.push_stroke(shape.path(), tint, Stroke { dash, line_cap: LineCap::Butt, ..pen(width) })
    }

    /// `heading` turns and scales it.
    pub fn art(&mut self, art: Art, at: Point, heading: Point) -> &mut Self {
        let half = art.size() / 2.0;
        let corners =
            [half, -half, half.with_x(-half.x), half.with_y(-half.y)].map(|corner| at + heading.rotate(corner));
        self.marks.push((Bounds::of(corners), DrawCommand::Art(art, placement(at, heading))));
        self
    }

    /// Centred on the origin, and pulled to this size.
    pub fn stretched(&mut self, art: Art, size: Point) {
        let scale = (size / art.size()).as_vec2();
        self.marks.push((
            Bounds::of([size / -2.0, size / 2.0]),
            DrawCommand::Art(art, Transform::from_scale(scale.x, scale.y)),
        ));
    }

    pub fn stamp(&mut self, art: Art, at: Point, scale: f64, opacity: f32) {
        let size = art.size() * scale;
        self.marks.push((
            Bounds::of([at - size / 2.0, at + size / 2.0]),
            DrawCommand::Stamp { art, at, height: size.y, opacity },
        ));
    }

    pub fn haze(&mut self, picture: Pixmap, over: Bounds) {
        self.marks.push((over, DrawCommand::Haze(picture)));
    }

    pub fn scan(&mut self, picture: &MapPicture, opacity: f32) {
        let (corner, size, heading) =
            (picture.bounds.min, picture.bounds.size(), Point::from_angle(-picture.turn.0.to_radians()));
        let corners =
            [Point::ZERO, size, size.with_x(0.0), size.with_y(0.0)].map(|offset| corner + heading.rotate(offset));
        let placed = placement(corner, heading).pre_scale(size.x as f32, size.y as f32);
        self.marks.push((Bounds::of(corners), DrawCommand::Scan(picture.scan.clone(), placed, opacity)));
    }

    /// `heading` turns the text, and its length is the text's size. A halo keeps it legible on busy ground.
    pub fn text(&mut self, text: &Lettering, at: Point, heading: Point, tint: Tint, halo: Option<Tint>) -> &mut Self {
        let path = text.path.clone().transform(placement(at, heading));
        if let Some(halo) = halo {
            self.push_stroke(path.clone(), halo, pen(heading.length() * 0.3));
        }
        self.marks.extend(path.map(|path| (bounds_of(path.bounds()), DrawCommand::Fill(path, tint))));
        self
    }

    /// Bold text of this size, shrunk if need be to that width.
    pub fn fitted_text(&mut self, text: &str, at: Point, [size, width]: [f64; 2], tint: Tint) {
        if let Some(text) = Lettering::new(text, Font::Bold) {
            self.text(&text, at, Point::X * size.min(width / text.width), tint, None);
        }
    }

    /// Rasterises the whole drawing, with a clear pixel all round. Returns the part of the drawing's plane covered.
    pub fn rasterise(&self, pixels_per_inch: f64) -> Option<(Pixmap, Bounds)> {
        self.rasterise_within(self.bounds().grown(1.5 / pixels_per_inch), pixels_per_inch)
    }

    pub fn rasterise_within(&self, bounds: Bounds, pixels_per_inch: f64) -> Option<(Pixmap, Bounds)> {
        let pixels = (bounds.size() * pixels_per_inch).ceil();
        let mut pixmap = Pixmap::new(pixels.x as u32, pixels.y as u32)?;
        let covered = Bounds { min: bounds.min, max: bounds.min + pixels / pixels_per_inch };
        self.render(&mut pixmap, onto(covered, pixels_per_inch), &mut Stamps::new());
        Some((pixmap, covered))
    }

    pub fn render(&self, pixmap: &mut Pixmap, to_pixels: Transform, stamps: &mut Stamps) {
        let canvas = Rect::from_xywh(-2.0, -2.0, pixmap.width() as f32 + 4.0, pixmap.height() as f32 + 4.0);
        let Some(seen) = canvas.zip(to_pixels.invert()).and_then(|(canvas, back)| canvas.transform(back)) else {
            return;
        };
        let mask = self.clip.as_ref().zip(Mask::new(pixmap.width(), pixmap.height())).map(|(clip, mut mask)| {
            mask.fill_path(clip, FillRule::EvenOdd, true, to_pixels);
            mask
        });
        for (bounds, mark) in self.marks.iter().filter(|(bounds, _)| bounds.meets(bounds_of(seen))) {
            match *mark {
                DrawCommand::Fill(ref path, tint) => {
                    pixmap.fill_path(path, &ink(tint), FillRule::Winding, to_pixels, mask.as_ref())
                }
                DrawCommand::Stroke(ref path, tint, ref pen) => {
                    pixmap.stroke_path(path, &ink(tint), pen, to_pixels, mask.as_ref())
                }
                DrawCommand::Art(art, placed) => art.render(to_pixels.pre_concat(placed), pixmap),
                DrawCommand::Stamp { art, at, height, opacity } => {
                    let pixels = (height as f32 * to_pixels.get_scale().1).round() as u32;
                    let Some(stamp) = stamps.entry((art, pixels)).or_insert_with(|| art.pixmap(pixels)) else {
                        continue;
                    };
                    let mut centre = tiny_skia::Point::from_xy(at.x as f32, at.y as f32);
                    to_pixels.map_point(&mut centre);
                    let corner = |centre: f32, size: u32| (centre - size as f32 / 2.0 + 0.5).floor() as i32;
                    let (x, y) = (corner(centre.x, stamp.width()), corner(centre.y, stamp.height()));
                    let paint = PixmapPaint { opacity, ..PixmapPaint::default() };
                    pixmap.draw_pixmap(x, y, stamp.as_ref(), &paint, Transform::identity(), None);
                }
                DrawCommand::Scan(ref scan, placed, opacity) => {
                    _ = scan::lay(scan, opacity, to_pixels.pre_concat(placed), pixmap)
                }
                DrawCommand::Haze(ref picture) => {
                    let texel = (bounds.size() / Point::new(picture.width().into(), picture.height().into())).as_vec2();
                    let placed =
                        to_pixels.pre_translate(bounds.min.x as f32, bounds.min.y as f32).pre_scale(texel.x, texel.y);
                    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
                    pixmap.draw_pixmap(0, 0, picture.as_ref(), &paint, placed, mask.as_ref());
                }
            }
        }
    }

    fn push_stroke(&mut self, path: Option<Path>, tint: Tint, pen: Stroke) -> &mut Self {
        let reach = f64::from(pen.width) / 2.0;
        self.marks
            .extend(path.map(|path| (bounds_of(path.bounds()).grown(reach), DrawCommand::Stroke(path, tint, pen))));
        self
    }
}

/// Drawings that look the same hash the same.
impl Hash for Drawing {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let trace = |path: &Path, state: &mut H| {
            path.points().iter().for_each(|at| (at.x.to_bits(), at.y.to_bits()).hash(state))
        };
        self.clip.iter().for_each(|clip| trace(clip, state));
        for (bounds, mark) in &self.marks {
            [bounds.min, bounds.max].map(|corner| corner.to_array().map(f64::to_bits)).hash(state);
            match mark {
                DrawCommand::Fill(path, tint) | DrawCommand::Stroke(path, tint, _) => {
                    trace(path, state);
                    tint.hash(state);
                }
                DrawCommand::Art(art, _) | DrawCommand::Stamp { art, .. } => art.hash(state),
                DrawCommand::Haze(picture) => picture.data().hash(state),
                DrawCommand::Scan(scan, placed, opacity) => {
                    (scan.fingerprint, [placed.kx, *opacity].map(f32::to_bits)).hash(state)
                }
            }
        }
    }
}

/// From inches to the pixels of a picture whose top left corner is that of `bounds`.
pub fn onto(bounds: Bounds, pixels_per_inch: f64) -> Transform {
    let (scale, corner) = (pixels_per_inch as f32, Point::new(-bounds.min.x, bounds.max.y) * pixels_per_inch);
    Transform::from_row(scale, 0.0, 0.0, -scale, corner.x as f32, corner.y as f32)
}

/// Moves the origin to `at`, and the unit x axis to `heading`.
pub fn placement(at: Point, heading: Point) -> Transform {
    let (at, heading) = (at.as_vec2(), heading.as_vec2());
    Transform::from_row(heading.x, heading.y, -heading.y, heading.x, at.x, at.y)
}

fn bounds_of(rect: Rect) -> Bounds {
    Bounds {
        min: Point::new(rect.left().into(), rect.top().into()),
        max: Point::new(rect.right().into(), rect.bottom().into()),
    }
}

fn pen(width: f64) -> Stroke {
    Stroke { width: width as f32, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() }
}

fn ink(tint: Tint) -> Paint<'static> {
    let (mut paint, [red, green, blue]) = (Paint::default(), tint.rgb);
    paint.set_color_rgba8(red, green, blue, tint.alpha);
    paint
}
