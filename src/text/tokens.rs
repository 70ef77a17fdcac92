//! Just enough of RON's grammar to respell its words and to find a value's line.

use std::ops::Range;

use super::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Open,
    Close,
    Comma,
    /// A word with a colon after it. The colon is part of no token.
    Field,
    Word,
    /// A string, a number or a stray character.
    Other,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub range: Range<usize>,
}

/// Everything but white space and comments.
pub fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let mut at = 0;
    std::iter::from_fn(move || {
        at += blank(&text[at..]);
        let (start, rest) = (at, &text[at..]);
        let run = |also: &[char]| rest.find(|c: char| !(c.is_ascii_alphanumeric() || also.contains(&c)));
        let (kind, length) = match rest.chars().next()? {
            '(' | '[' | '{' => (Kind::Open, 1),
            ')' | ']' | '}' => (Kind::Close, 1),
            ',' => (Kind::Comma, 1),
            '"' => (Kind::Other, string(rest)),
            'r' if rest[1..].trim_start_matches('#').starts_with('"') => (Kind::Other, raw_string(rest)),
            '0'..='9' => (Kind::Other, run(&['.', '_']).unwrap_or(rest.len())),
            'a'..='z' | 'A'..='Z' | '_' => (Kind::Word, run(&['_']).unwrap_or(rest.len())),
            other => (Kind::Other, other.len_utf8()),
        };
        at += length;
        let range = start..at;
        let next = at + blank(&text[at..]);
        if kind == Kind::Word && text[next..].starts_with(':') {
            at = next + 1;
            return Some(Token { kind: Kind::Field, range });
        }
        Some(Token { kind, range })
    })
}

/// The length of the white space and comments that open `text`.
fn blank(text: &str) -> usize {
    let mut rest = text.trim_start();
    loop {
        rest = if rest.starts_with("//") {
            rest.split_once('\n').map_or("", |(_, after)| after)
        } else if rest.starts_with("/*") {
            &rest[block_comment(rest)..]
        } else {
            return text.len() - rest.len();
        }
        .trim_start();
    }
}

fn block_comment(text: &str) -> usize {
    let (bytes, mut depth, mut at) = (text.as_bytes(), 0, 0);
    while at + 1 < bytes.len() {
        let change = i32::from(bytes[at..].starts_with(b"/*")) - i32::from(bytes[at..].starts_with(b"*/"));
        depth += change;
        at += if change == 0 { 1 } else { 2 };
        if depth == 0 {
            return at;
        }
    }
    text.len()
}

fn string(text: &str) -> usize {
    let mut escaped = false;
    let ends = |byte: u8| {
        let ends = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        ends
    };
    text.bytes().skip(1).position(ends).map_or(text.len(), |inner| inner + 2)
}

fn raw_string(text: &str) -> usize {
    let hashes = text[1..].len() - text[1..].trim_start_matches('#').len();
    let (start, close) = (hashes + 2, format!("\"{}", "#".repeat(hashes)));
    text[start..].find(&close).map_or(text.len(), |inner| start + inner + close.len())
}

/// Where each value of a file is.
#[derive(Default)]
pub struct Outline<'a> {
    offset: usize,
    /// After its comma, if it has one.
    end: usize,
    field: Option<&'a str>,
    inner: Vec<Self>,
}

impl<'a> Outline<'a> {
    /// Of a text that parses.
    pub fn of(text: &'a str) -> Self {
        let (mut file, _) = Self::items(text, &mut tokens(text));
        file.pop().unwrap_or_default()
    }

    /// Up to the bracket that closes them, whose end is returned too.
    fn items(text: &'a str, tokens: &mut impl Iterator<Item = Token>) -> (Vec<Self>, usize) {
        let (mut items, mut item) = (Vec::new(), None::<Self>);
        while let Some(Token { kind, range }) = tokens.next() {
            if kind == Kind::Close {
                items.extend(item);
                return (items, range.end);
            }
            if kind == Kind::Comma {
                items.extend(item.take().map(|item| Self { end: range.end, ..item }));
                continue;
            }
            let item = item.get_or_insert_with(|| Self { offset: range.start, ..Self::default() });
            item.end = range.end;
            match kind {
                Kind::Field => item.field = Some(&text[range]),
                Kind::Open => (item.inner, item.end) = Self::items(text, tokens),
                _ => {}
            }
        }
        items.extend(item);
        (items, text.len())
    }

    /// The text of a value or, if the file leaves it out, of the nearest one around it.
    pub fn span_of(&self, place: &Place) -> Range<usize> {
        let mut value = self;
        for key in place.keys() {
            let by_field = || value.inner.iter().find(|item| item.field.is_some_and(|f| f.eq_ignore_ascii_case(key)));
            let inner = key.parse().map_or_else(|_| by_field(), |index: usize| value.inner.get(index));
            let Some(inner) = inner else { break };
            value = inner;
        }
        value.offset..value.end
    }
}
