//! Just enough of RON's grammar to respell its words and to find a value's line.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Open,
    Close,
    Comma,
    /// A word, or a number that is a map's key, with a colon after it. The colon is part of no token.
    Field,
    Word,
    Number,
    /// A string or a stray character.
    Other,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub range: Range<usize>,
}

/// Everything but white space and comments.
pub fn tokens(text: &str) -> impl Iterator<Item = Token> {
    Tokens { text, at: 0 }
}

struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    /// It goes by bytes, and is inlined, since a file at the limit has tens of millions of tokens.
    #[inline(always)]
    fn next(&mut self) -> Option<Token> {
        let (text, bytes, start) = (self.text, self.text.as_bytes(), past_blanks(self.text, self.at));
        let (mut kind, end) = match *bytes.get(start)? {
            b'(' | b'[' | b'{' => (TokenKind::Open, start + 1),
            b')' | b']' | b'}' => (TokenKind::Close, start + 1),
            b',' => (TokenKind::Comma, start + 1),
            b'"' => (TokenKind::Other, start + string(&text[start..])),
            b'r' if matches!(bytes.get(start + 1), Some(b'#' | b'"'))
                && text[start + 1..].trim_start_matches('#').starts_with('"') =>
            {
                (TokenKind::Other, start + raw_string(&text[start..]))
            }
            b'0'..=b'9' => (TokenKind::Number, past_word(bytes, start)),
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => (TokenKind::Word, past_word(bytes, start)),
            _ => (TokenKind::Other, text.ceil_char_boundary(start + 1)),
        };
        self.at = end;
        if matches!(kind, TokenKind::Word | TokenKind::Number) {
            self.at = past_blanks(text, end);
            if let Some(b':') = bytes.get(self.at) {
                (kind, self.at) = (TokenKind::Field, self.at + 1);
            }
        }
        Some(Token { kind, range: start..end })
    }
}

fn past_word(bytes: &[u8], mut at: usize) -> usize {
    while let Some(b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'.') = bytes.get(at) {
        at += 1;
    }
    at
}

/// Where the white space and comments that start there end.
#[inline(always)]
fn past_blanks(text: &str, mut at: usize) -> usize {
    loop {
        at += match text.as_bytes()[at..] {
            [b' ' | b'\t'..=b'\r', ..] => 1,
            [b'/', b'/', ..] => text[at..].find('\n').unwrap_or(text.len() - at),
            [b'/', b'*', ..] => block_comment(&text.as_bytes()[at..]),
            // The rest of what RON takes for white space.
            [0xC2, 0x85, ..] => 2,
            [0xE2, 0x80, 0x8E | 0x8F | 0xA8 | 0xA9, ..] => 3,
            _ => return at,
        }
    }
}

fn block_comment(bytes: &[u8]) -> usize {
    let (mut depth, mut rest) = (1, &bytes[2..]);
    while depth > 0 {
        (depth, rest) = match rest {
            [b'/', b'*', rest @ ..] => (depth + 1, rest),
            [b'*', b'/', rest @ ..] => (depth - 1, rest),
            [_, rest @ ..] => (depth, rest),
            [] => break,
        };
    }
    bytes.len() - rest.len()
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
