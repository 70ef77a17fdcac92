//! Where each value of a file is.

use std::{cell::OnceCell, ops::Range};

use super::{
    Place,
    tokens::{Token, TokenKind, tokens},
};

/// A value of a text that parses. What is inside it is found only when asked for, which keeps a large file cheap.
pub struct Outline<'a> {
    text: &'a str,
    /// The value's text, with its field's name and its comma.
    span: Range<usize>,
    field: Option<&'a str>,
    /// Just past its opening bracket.
    inside: Option<usize>,
    inner: OnceCell<Vec<Self>>,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        Self::values(text, 0).pop().unwrap_or_else(|| Self::at(text, 0))
    }

    /// The text of a value or, if the file leaves it out, of the nearest one around it.
    pub fn span_of(&self, place: &Place) -> Range<usize> {
        let mut value = self;
        for key in place.keys() {
            let Some(inner) = value.member(key) else { break };
            value = inner;
        }
        value.span.clone()
    }

    fn member(&self, key: &str) -> Option<&Self> {
        let inner = self.inner.get_or_init(|| self.inside.map(|at| Self::values(self.text, at)).unwrap_or_default());
        match inner.first()?.field {
            Some(_) => inner.iter().find(|value| value.field.is_some_and(|field| field.eq_ignore_ascii_case(key))),
            None => inner.get(key.parse::<usize>().ok()?),
        }
    }

    fn at(text: &'a str, start: usize) -> Self {
        Self { text, span: start..start, field: None, inside: None, inner: OnceCell::new() }
    }

    /// The values from that offset to the bracket that closes them.
    fn values(text: &'a str, from: usize) -> Vec<Self> {
        let (mut values, mut open, mut depth) = (Vec::new(), None, 0);
        for Token { kind, range } in tokens(&text[from..]) {
            if (kind, depth) == (TokenKind::Close, 0) {
                break;
            }
            let value = open.get_or_insert_with(|| Self::at(text, from + range.start));
            value.span.end = from + range.end;
            match (kind, depth) {
                (TokenKind::Field, 0) => value.field = Some(&text[from..][range]),
                (TokenKind::Open, 0) => value.inside = Some(value.span.end),
                (TokenKind::Comma, 0) => values.extend(open.take()),
                _ => {}
            }
            depth += i32::from(kind == TokenKind::Open) - i32::from(kind == TokenKind::Close);
        }
        values.extend(open);
        values
    }
}
