//! Text as outlines.

use std::sync::LazyLock;

use rustybuzz::{
    Face, UnicodeBuffer,
    ttf_parser::{GlyphId, OutlineBuilder},
};
use tiny_skia::{Path, PathBuilder, Transform};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    Title,
    Plain,
    Bold,
    Italic,
}

impl Font {
    pub const ALL: [Self; 4] = [Self::Title, Self::Plain, Self::Bold, Self::Italic];

    pub fn bytes(self) -> &'static [u8] {
        match self {
            Self::Title => include_bytes!("../../../assets/fonts/IMFellEnglishSC_400Regular.ttf"),
            Self::Plain => include_bytes!("../../../assets/fonts/LibreCaslonText_400Regular.ttf"),
            Self::Bold => include_bytes!("../../../assets/fonts/LibreCaslonText_700Bold.ttf"),
            Self::Italic => include_bytes!("../../../assets/fonts/LibreCaslonText_400Regular_Italic.ttf"),
        }
    }
}

/// Each [`Font`], and then egui's own, which has the Greek and Cyrillic that ours lack.
static FACES: LazyLock<Vec<Face>> = LazyLock::new(|| {
    static SPARE: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let fonts = bevy_egui::egui::FontDefinitions::default().font_data;
        fonts.get("Ubuntu-Light").map(|data| data.font.to_vec()).unwrap_or_default()
    });
    Font::ALL.map(Font::bytes).into_iter().chain([&SPARE[..]]).filter_map(|bytes| Face::from_slice(bytes, 0)).collect()
});

/// A line of text one unit in size, centred on the origin.
pub struct Lettering {
    pub path: Path,
    pub width: f64,
}

impl Lettering {
    pub fn new(text: &str, font: Font) -> Option<Self> {
        const LONGEST: usize = 240;
        let text: String =
            text.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).take(LONGEST).collect();
        let own = FACES.get(font as usize)?;
        let has_all = |face: &&Face| text.chars().all(|letter| face.glyph_index(letter).is_some());
        let face = [own].into_iter().chain(FACES.last()).find(has_all).unwrap_or(own);
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&text);
        let shaped = rustybuzz::shape(face, &[], buffer);
        let mut pen = Pen { path: PathBuilder::new(), x: 0.0 };
        for (glyph, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            face.outline_glyph(GlyphId(glyph.glyph_id as u16), &mut pen);
            pen.x += position.x_advance as f32;
        }
        let em = face.units_per_em() as f32;
        let centred = Transform::from_scale(1.0 / em, 1.0 / em).pre_translate(-pen.x / 2.0, -0.36 * em);
        Some(Self { path: pen.path.finish()?.transform(centred)?, width: (pen.x / em).into() })
    }
}

struct Pen {
    path: PathBuilder,
    x: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + x1, y1, self.x + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.x + x1, y1, self.x + x2, y2, self.x + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
