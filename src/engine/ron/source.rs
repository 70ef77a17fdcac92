//! A file's text.

use std::{
    io,
    ops::Range,
    path::{Path, PathBuf},
};

use encoding_rs::UTF_8;

use super::{
    Fault, Faults, Flaw, Flaws, Place,
    fault::{Excerpt, Position},
    outline::Outline,
    tokens::{Token, TokenKind, tokens},
};
use crate::engine::machine::{storage, storage::folder_of};

/// A file shows what kind it is within so many tokens, and so a huge one need not be read through to be refused.
const TELLING_TOKENS: usize = 500_000;

/// A number in a file, without its sign.
pub struct Number<'a> {
    pub value: f64,
    /// The field of the outermost value that it is in.
    pub section: &'a str,
    /// The keyword round it, as in `Piece(3)`.
    pub wrapper: Option<&'a str>,
}

#[derive(Clone, Copy, Debug)]
pub struct Megabytes(pub u64);

impl Megabytes {
    pub fn bytes(self) -> u64 {
        self.0 << 20
    }

    /// Whatever Vedette writes must open again, so what would be refused as too large is not written.
    pub fn admit(self, text: String) -> io::Result<String> {
        if text.len() as u64 > self.bytes() {
            return Err(io::Error::other(format!("it would be over the limit of {} MB", self.0)));
        }
        Ok(text)
    }
}

#[derive(Clone, Debug)]
pub struct Source {
    /// What messages call the file.
    pub name: String,
    /// None for a text that is built in.
    pub path: Option<PathBuf>,
    pub(super) text: String,
    stored_bytes: u64,
    /// Some of its bytes were not UTF-8, and each such run is now U+FFFD.
    pub(super) is_malformed: bool,
}

impl Source {
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let lines = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() };
        Self {
            name: name.into(),
            path: None,
            text: with_plain_spaces(lines),
            stored_bytes: text.len() as u64,
            is_malformed: false,
        }
    }

    /// A text that is, or is to be, the file at that path.
    pub fn at(path: &Path, text: &str) -> Self {
        Self { path: Some(path.to_owned()), ..Self::new(path.display().to_string(), text) }
    }

    /// Reads no more than one byte past `limit`, which [`Self::require_at_most`] then refuses.
    pub fn read(path: &Path, limit: Megabytes) -> Result<Self, Faults> {
        let bytes = storage::read(path, limit.bytes() + 1)
            .map_err(|error| Faults::whole(path.display(), format!("cannot be read: {error}")))?;
        // A byte-order mark overrules the encoding that is named.
        let (text, _, is_malformed) = UTF_8.decode(&bytes);
        Ok(Self { stored_bytes: bytes.len() as u64, is_malformed, ..Self::at(path, &text) })
    }

    pub fn require_at_most(&self, limit: Megabytes, kind: &str) -> Result<(), Faults> {
        if self.stored_bytes > limit.bytes() {
            return Err(Faults::whole(&self.name, format!("is over the limit of {} MB for {kind}", limit.0)));
        }
        Ok(())
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where each of these values is in the text, with its field's name and its comma.
    pub fn spans(&self, places: impl IntoIterator<Item = Place>) -> Vec<Range<usize>> {
        let outline = Outline::of(&self.text);
        places.into_iter().map(|place| outline.span_of(&place)).collect()
    }

    /// Where the files that it names are.
    pub fn folder(&self) -> Option<&Path> {
        self.path.as_deref().map(folder_of)
    }

    pub fn has_comments(&self) -> bool {
        let mut passed = 0;
        let starts =
            tokens(&self.text).map(|token| token.range).chain(std::iter::once(self.text.len()..self.text.len()));
        starts.into_iter().any(|token| self.text[std::mem::replace(&mut passed, token.end)..token.start].contains('/'))
    }

    /// Whether the outermost value has that field near its start. This is for telling one kind of file from another.
    pub fn has_field(&self, name: &str) -> bool {
        let mut depth = 0;
        tokens(&self.text).take(TELLING_TOKENS).any(|token| {
            depth += i64::from(token.kind == TokenKind::Open) - i64::from(token.kind == TokenKind::Close);
            depth == 1 && token.kind == TokenKind::Field && self.text[token.range].eq_ignore_ascii_case(name)
        })
    }

    /// Refuses the first number that `is_sound` does not pass.
    pub fn require_numbers(&self, is_sound: impl Fn(Number) -> bool, cause: &str) -> Result<(), Faults> {
        let (mut before, mut section, mut depth) = (["", ""], "", 0_i64);
        for Token { kind, range } in tokens(&self.text) {
            let word = &self.text[range.clone()];
            let number = |value| Number { value, section, wrapper: (before[1] == "(").then_some(before[0]) };
            match kind {
                TokenKind::Open => depth += 1,
                TokenKind::Close => depth -= 1,
                TokenKind::Field if depth == 1 => section = word,
                TokenKind::Number | TokenKind::Word if value_of(word).is_some_and(|value| !is_sound(number(value))) => {
                    return Err(self.fault_at(range.start, format!("{cause}: {word}"), None));
                }
                _ => {}
            }
            before = [before[1], word];
        }
        Ok(())
    }

    /// Gives each flaw its line and column.
    pub fn trace(&self, flaws: Flaws) -> Faults {
        let (outline, is_full) = (Outline::of(&self.text), flaws.is_full());
        let mut flaws: Vec<_> = flaws.0.into_iter().map(|flaw| (outline.span_of(&flaw.place).start, flaw)).collect();
        flaws.sort_by_key(|&(offset, _)| offset);
        let (mut position, mut counted) = (Position { line: 1, column: 1 }, 0);
        let placed = |(offset, Flaw { cause, fix, .. })| {
            position = advance(position, &self.text[counted..offset]);
            counted = offset;
            Fault { position: Some(position), excerpt: Some(Excerpt::at(&self.text, offset)), cause, fix }
        };
        let more = is_full.then(|| Fault::unplaced("there may be more faults than these"));
        Faults { file: self.name.clone(), list: flaws.into_iter().map(placed).chain(more).collect() }
    }

    pub(super) fn fault_at(&self, offset: usize, cause: String, fix: Option<String>) -> Faults {
        let position = advance(Position { line: 1, column: 1 }, &self.text[..offset]);
        let fault = Fault { position: Some(position), excerpt: Some(Excerpt::at(&self.text, offset)), cause, fix };
        Faults { file: self.name.clone(), list: vec![fault] }
    }
}

/// No-break spaces between values show that the text was pasted from a page, where they stood for every space.
/// If they are only within quotes, their author meant them.
fn with_plain_spaces(text: String) -> String {
    let is_fancy = |letter: char| letter.is_whitespace() && !letter.is_ascii();
    let was_pasted = !text.is_ascii()
        && text.contains(is_fancy)
        && tokens(&text).any(|token| text[token.range].starts_with(is_fancy));
    if was_pasted { text.replace(is_fancy, " ") } else { text }
}

/// A number, in any of the ways that RON has of writing one.
fn value_of(word: &str) -> Option<f64> {
    let unusual = || ron::from_str::<u64>(word).map(|whole| whole as f64).or_else(|_| ron::from_str(word)).ok();
    word.parse().ok().or_else(|| word.starts_with(|it: char| it.is_ascii_digit()).then(unusual)?)
}

fn advance(from: Position, over: &str) -> Position {
    match over.rsplit_once('\n') {
        Some((before, last)) => {
            let breaks = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
            Position { line: from.line + breaks, column: last.chars().count() + 1 }
        }
        None => Position { column: from.column + over.chars().count(), ..from },
    }
}
