//! A file's text, whatever encoding it was saved in.

use std::{
    fs::File,
    io::Read,
    ops::Range,
    path::{Path, PathBuf},
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{
    Fault, Faults, Flaw, Flaws, Place,
    fault::Position,
    folder_of,
    outline::Outline,
    tokens::{Kind, Token, tokens},
};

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
    fn bytes(self) -> u64 {
        self.0 << 20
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
}

impl Source {
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        Self {
            name: name.into(),
            path: None,
            text: if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() },
            stored_bytes: text.len() as u64,
        }
    }

    /// A text that is, or is to be, the file at that path.
    pub fn at(path: &Path, text: &str) -> Self {
        Self { path: Some(path.to_owned()), ..Self::new(path.display().to_string(), text) }
    }

    /// Reads no more than one byte past `limit`, which [`Self::require_at_most`] then refuses.
    pub fn read(path: &Path, limit: Megabytes) -> Result<Self, Faults> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(limit.bytes() + 1).read_to_end(&mut bytes))
            .map_err(|error| Faults::whole(path.display(), format!("cannot be read: {error}")))?;
        let (text, ..) = encoding_of(&bytes).decode(&bytes);
        Ok(Self { stored_bytes: bytes.len() as u64, ..Self::at(path, &text) })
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
            depth += i64::from(token.kind == Kind::Open) - i64::from(token.kind == Kind::Close);
            depth == 1 && token.kind == Kind::Field && self.text[token.range].eq_ignore_ascii_case(name)
        })
    }

    /// Refuses the first number that `is_sound` does not pass.
    pub fn require_numbers(&self, is_sound: impl Fn(Number) -> bool, cause: &str) -> Result<(), Faults> {
        let (mut before, mut section, mut depth) = (["", ""], "", 0_i64);
        for Token { kind, range } in tokens(&self.text) {
            let word = &self.text[range.clone()];
            let number = |value| Number { value, section, wrapper: (before[1] == "(").then_some(before[0]) };
            match kind {
                Kind::Open => depth += 1,
                Kind::Close => depth -= 1,
                Kind::Field if depth == 1 => section = word,
                Kind::Number | Kind::Word if value_of(word).is_some_and(|value| !is_sound(number(value))) => {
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
            Fault { position: Some(position), cause, fix }
        };
        let more =
            is_full.then(|| Fault { position: None, cause: "there may be more faults than these".into(), fix: None });
        Faults { file: self.name.clone(), list: flaws.into_iter().map(placed).chain(more).collect() }
    }

    pub(super) fn fault_at(&self, offset: usize, cause: String, fix: Option<String>) -> Faults {
        let position = advance(Position { line: 1, column: 1 }, &self.text[..offset]);
        Faults { file: self.name.clone(), list: vec![Fault { position: Some(position), cause, fix }] }
    }
}

/// In any of the ways that RON has of writing one.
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

/// A guess that a byte-order mark overrules.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
