//! Our own fonts, and the system's for any letter that ours lack.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use bevy_egui::egui::{FontDefinitions, FontFamily};
use cosmic_text::{
    Attrs, AttrsList, Family, FontSystem, Hinting, LayoutLine, ShapeLine, Shaping, Wrap,
    fontdb::{Database, FaceInfo, ID, Language, Source, Stretch, Style, Weight},
    skrifa::{FontRef, MetadataProvider},
};
use unicode_bidi::{BidiClass, bidi_class};

use crate::engine::prose::listed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// One that no font of the system's has.
    fn family(self) -> String {
        format!("Vedette {self:?}")
    }
}

pub struct Fonts {
    system: FontSystem,
    /// Ours, and those that come with egui.
    built_in: Vec<ID>,
    /// Listing the system's fonts is slow, so it waits for a letter that needs them.
    has_listed: bool,
}

/// One face in a font file of the system's.
pub struct SystemFont {
    pub name: String,
    pub bytes: Vec<u8>,
    pub index: u32,
}

const LEFT_TO_RIGHT_MARK: char = '\u{200E}';

impl Fonts {
    pub fn shared() -> MutexGuard<'static, Self> {
        static FONTS: LazyLock<Mutex<Fonts>> = LazyLock::new(|| Mutex::new(Fonts::new()));
        FONTS.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn new() -> Self {
        let (mut faces, egui) = (Database::new(), FontDefinitions::default());
        let own = Font::ALL.map(|font| (font.family(), Source::Binary(Arc::new(font.bytes()))));
        let spare = egui.families[&FontFamily::Proportional]
            .iter()
            .map(|name| (name.clone(), Source::Binary(Arc::new(egui.font_data[name].font.clone()))));
        let face = |(name, source): (String, Source)| FaceInfo {
            id: ID::dummy(),
            source,
            index: 0,
            families: vec![(name.clone(), Language::English_UnitedStates)],
            post_script_name: name,
            style: Style::Normal,
            weight: Weight::NORMAL,
            stretch: Stretch::Normal,
            monospaced: false,
        };
        let built_in = own.into_iter().chain(spare).map(|it| faces.push_face_info(face(it))).collect();
        Self { system: FontSystem::new_with_locale_and_db("en-US".to_owned(), faces), built_in, has_listed: false }
    }

    /// One paragraph, shaped and put in the order in which it is seen.
    pub fn lines(&mut self, text: &str, font: Font, size: f32, width: Option<f32>) -> Vec<LayoutLine> {
        if !self.has_listed && !text.chars().all(|letter| self.has(self.built_in[font as usize], letter)) {
            self.system.db_mut().load_system_fonts();
            self.has_listed = true;
        }
        let text = text.replace(|letter: char| letter.is_control() || letter == '\u{2029}', " ");
        let text = if text.is_ascii() { text } else { with_english_from_the_left(text) };
        let (family, hinting) = (font.family(), Hinting::Disabled);
        let attrs = AttrsList::new(&Attrs::new().family(Family::Name(&family)));
        ShapeLine::new(&mut self.system, &text, &attrs, Shaping::Advanced, 4).layout(
            size,
            width,
            Wrap::WordOrGlyph,
            None,
            None,
            hinting,
        )
    }

    pub fn with_face<T>(&mut self, id: ID, read: impl FnOnce(FontRef) -> T) -> Option<T> {
        let (font, index) = (self.system.get_font(id, Weight::NORMAL)?, self.system.db().face(id)?.index);
        FontRef::from_index(font.data(), index).ok().map(read)
    }

    /// Whether a panel can show that letter without a font of the system's.
    pub fn is_built_in(&mut self, letter: char) -> bool {
        let spare = self.built_in[Font::ALL.len()..].to_vec();
        [self.built_in[Font::Plain as usize]].into_iter().chain(spare).any(|id| self.has(id, letter))
    }

    /// None unless its name is wanted, since a font file can be large.
    pub fn system_font_for(&mut self, letter: char, is_wanted: impl FnOnce(&str) -> bool) -> Option<SystemFont> {
        let id = self.face_for(letter).filter(|id| !self.built_in.contains(id))?;
        let name = Some(self.system.db().face(id)?.post_script_name.clone()).filter(|name| is_wanted(name))?;
        self.system.db().with_face_data(id, |bytes, index| SystemFont { name, bytes: bytes.to_vec(), index })
    }

    /// Names the letters of a text that no font has, and says what to install.
    pub fn missing_letters(&mut self, text: &str) -> Option<String> {
        const MOST_NAMED: usize = 5;
        let letters: std::collections::BTreeSet<_> =
            text.chars().filter(|it| !it.is_ascii() && !it.is_control() && !it.is_whitespace()).collect();
        let missing =
            letters.into_iter().filter(|&letter| !self.is_built_in(letter) && self.face_for(letter).is_none());
        let mut named: Vec<_> = missing.map(|letter| format!("{letter} (U+{:04X})", u32::from(letter))).collect();
        let more = named.split_off(named.len().min(MOST_NAMED)).len();
        named.extend((more > 0).then(|| format!("{more} more")));
        (!named.is_empty()).then(|| format!(
            "No font on this machine has {}, so a box is shown instead. Install a font for that alphabet, such as Noto: on Debian, `fonts-noto-core` or, for Chinese, Japanese and Korean, `fonts-noto-cjk`.", listed(&named)))
    }

    fn face_for(&mut self, letter: char) -> Option<ID> {
        let lines = self.lines(&letter.to_string(), Font::Plain, 1.0, None);
        lines.first()?.glyphs.first().filter(|glyph| glyph.glyph_id != 0).map(|glyph| glyph.font_id)
    }

    fn has(&mut self, id: ID, letter: char) -> bool {
        self.with_face(id, |face| face.charmap().map(letter).is_some()) == Some(true)
    }
}

/// In an English sentence, an Arabic name must not turn round the whole, nor take the figures that follow it along.
fn with_english_from_the_left(text: String) -> String {
    let is_from_the_right = |letter: char| matches!(bidi_class(letter), BidiClass::R | BidiClass::AL);
    let is_english = text.split_whitespace().any(|word| word.starts_with(|it: char| it.is_ascii_lowercase()));
    if !is_english || !text.contains(is_from_the_right) {
        return text;
    }
    let mut marked = String::from(LEFT_TO_RIGHT_MARK);
    for (at, letter) in text.char_indices() {
        marked.push(letter);
        let ends_the_name = || text[at + letter.len_utf8()..].trim_start().starts_with(|it: char| it.is_ascii());
        marked.extend((is_from_the_right(letter) && ends_the_name()).then_some(LEFT_TO_RIGHT_MARK));
    }
    marked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arabic_is_joined_and_runs_from_the_right() {
        let glyphs = |text| Fonts::shared().lines(text, Font::Plain, 10.0, None).remove(0).glyphs;
        let (word, alone) = (glyphs("بب 7"), glyphs("ب"));
        let x_of = |byte: usize| word.iter().find(|glyph| glyph.start == byte).unwrap().x;
        assert!(x_of(0) > x_of(2) && x_of(2) > x_of(5));
        assert!(word.iter().all(|glyph| glyph.glyph_id != 0 && glyph.glyph_id != alone[0].glyph_id));
    }

    #[test]
    fn english_that_begins_with_an_arabic_name_runs_from_the_left() {
        let leftmost = |text| {
            let glyphs = Fonts::shared().lines(text, Font::Plain, 10.0, None).remove(0).glyphs;
            assert!(glyphs.iter().all(|glyph| glyph.glyph_id != 0));
            glyphs.into_iter().filter(|glyph| glyph.w > 0.0).min_by(|a, b| a.x.total_cmp(&b.x)).unwrap().level.is_rtl()
        };
        assert_eq!(["الأزرق to move", "الأزرق: 0 lost", "معركة Waterloo"].map(leftmost), [true, true, false]);
    }

    #[test]
    fn only_a_letter_that_no_font_has_is_named() {
        assert_eq!(Fonts::shared().missing_letters("Điện Biên Phủ → 6″, Бородино, معركة"), None);
        assert!(Fonts::shared().missing_letters("a\u{10FFFD}").unwrap().contains("(U+10FFFD)"));
    }
}
