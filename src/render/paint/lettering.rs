//! Text as outlines.

use std::{
    collections::HashMap,
    sync::{LazyLock, Mutex, PoisonError},
};

use cosmic_text::{
    LayoutLine,
    skrifa::{
        GlyphId, MetadataProvider,
        instance::{LocationRef, Size},
        outline::OutlinePen,
    },
};
use tiny_skia::{Path, PathBuilder, Transform};

use super::fonts::{Font, Fonts};

/// The size at which outlines are read. A font's own units are about as fine.
const EM: f32 = 1000.0;
const LONGEST: usize = 240;

/// A line of text one unit in size, centred on the origin.
pub struct Lettering {
    pub path: Path,
    pub width: f64,
}

impl Lettering {
    pub fn new(text: &str, font: Font) -> Option<Self> {
        Self::lines(&String::from_iter(text.chars().take(LONGEST)), font, None).into_iter().next()
    }

    /// A paragraph, broken into lines no wider than so many times its size.
    pub fn lines(text: &str, font: Font, width: Option<f64>) -> Vec<Self> {
        let mut fonts = Fonts::shared();
        let lines = fonts.lines(text, font, EM, width.map(|width| width as f32 * EM));
        lines.iter().filter_map(|line| Self::of(line, &mut fonts)).collect()
    }

    /// With its letters made narrower, if it is wider than that.
    pub fn narrowed_to(self, width: f64) -> Option<Self> {
        let share = (width / self.width).min(1.0);
        Some(Self {
            path: self.path.transform(tiny_skia::Transform::from_scale(share as f32, 1.0))?,
            width: self.width * share,
        })
    }

    /// Labels are measured in every frame of a drag, so widths are remembered.
    pub fn width_of(text: &str, font: Font) -> f64 {
        static KNOWN: LazyLock<Mutex<HashMap<(String, Font), f64>>> = LazyLock::new(Mutex::default);
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        *known.entry((text.to_owned(), font)).or_insert_with(|| Self::new(text, font).map_or(0.0, |it| it.width))
    }

    fn of(line: &LayoutLine, fonts: &mut Fonts) -> Option<Self> {
        let left = line.glyphs.iter().map(|glyph| glyph.x).fold(f32::MAX, f32::min);
        let mut pen = Pen { path: PathBuilder::new(), x: 0.0, y: 0.0 };
        for glyph in &line.glyphs {
            (pen.x, pen.y) = (glyph.x - left + glyph.x_offset * EM, glyph.y_offset * EM - glyph.y);
            fonts.with_face(glyph.font_id, |face| {
                let outline = face.outline_glyphs().get(GlyphId::from(glyph.glyph_id))?;
                outline.draw((Size::new(EM), LocationRef::default()), &mut pen).ok()
            });
        }
        let centred = Transform::from_scale(1.0 / EM, 1.0 / EM).pre_translate(-line.w / 2.0, -0.36 * EM);
        Some(Self { path: pen.path.finish()?.transform(centred)?, width: (line.w / EM).into() })
    }
}

struct Pen {
    path: PathBuilder,
    x: f32,
    y: f32,
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, self.y + y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, self.y + y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + x1, self.y + y1, self.x + x, self.y + y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.x + x1, self.y + y1, self.x + x2, self.y + y2, self.x + x, self.y + y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
