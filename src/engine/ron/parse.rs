//! RON in any letter case, with syntax errors put in plain words.

use ron::{Error, Options, error::SpannedError, extensions::Extensions};
use serde::de::DeserializeOwned;

use super::{
    Faults, Source, closest,
    quota::Quotas,
    tokens::{Token, TokenKind, tokens},
};

impl Source {
    /// Parses a file whose `format` field must not be past `newest`.
    pub fn parse<T: DeserializeOwned>(&self, newest: u32) -> Result<T, Faults> {
        self.parse_within(newest, |_| None)
    }

    /// Whatever is over its quota is refused before anything is parsed.
    pub fn parse_within<T: DeserializeOwned>(&self, newest: u32, quotas: Quotas) -> Result<T, Faults> {
        let mut bracketed = self.surveyed(newest, quotas)?;
        let options = Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        // Only the parser knows a keyword's proper spelling, so each one in the wrong case costs a retry.
        loop {
            let error = match options.from_str(&bracketed.text) {
                Ok(value) => return Ok(value),
                Err(error) => error,
            };
            match miscased_keyword(&error.code).map(|keyword| respelt(&bracketed.text, keyword)) {
                Some(mended) if mended != bracketed.text => bracketed.text = mended,
                _ => return Err(self.explain(&error, bracketed.original_offset(offset_of(&error, &bracketed.text)))),
            }
        }
    }

    fn explain(&self, error: &SpannedError, offset: usize) -> Faults {
        let unknown = |kind: &str, found: &str, expected: &[&str]| {
            let fix = match closest(found, expected.iter().copied()) {
                Some(likely) => format!("did you mean `{likely}`?"),
                None => format!("expected one of: {}", expected.join(", ")),
            };
            (format!("unknown {kind} `{found}`"), Some(fix))
        };
        let advice = |cause: &str, fix: &str| (cause.to_owned(), Some(fix.to_owned()));
        let ends_too_soon = advice("the file ends too soon", "a closing bracket is missing, or the file was cut off");
        let (cause, fix) = match &error.code {
            Error::ExpectedStringEnd => advice("this text never ends", "a quote is missing, or the file was cut off"),
            _ if self.is_cut_off_at(offset) => ends_too_soon,
            Error::InvalidEscape(_) => advice(
                "a backslash in text starts an escape, and this is not one",
                "in a path, write / in place of \\. For a backslash itself, write \\\\",
            ),
            Error::NoSuchEnumVariant { expected, found, .. } => unknown("keyword", found, expected),
            Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
            Error::MissingStructField { field, .. } => (format!("the field `{field}` is missing"), None),
            Error::DuplicateStructField { field, .. } => (format!("the field `{field}` is given twice"), None),
            _ if tokens(&self.text).next().is_none() => ("the file is empty".to_owned(), None),
            Error::ExpectedComma => advice("a comma or a closing bracket is missing", "look just before here"),
            Error::ExpectedStructLikeEnd => {
                advice("a comma or a closing bracket `)` is missing", "look just before here")
            }
            Error::ExpectedArrayEnd => advice("a comma or a closing bracket `]` is missing", "look just before here"),
            Error::Eof => ends_too_soon,
            Error::ExpectedString => advice("expected text", "put it in straight quotes"),
            Error::ExpectedFloat => ("expected a number".to_owned(), None),
            Error::ExpectedInteger => ("expected a whole number".to_owned(), None),
            Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => {
                advice("expected a field or a keyword", "a bracket may be missing before here")
            }
            Error::TrailingCharacters => advice("there is more after the end", "a bracket was closed too soon"),
            other => (other.to_string(), None),
        };
        self.fault_at(offset, cause, fix)
    }

    /// Whether that is at its very end, where brackets are still open.
    fn is_cut_off_at(&self, offset: usize) -> bool {
        let count = |kind| tokens(&self.text).filter(|token| token.kind == kind).count();
        tokens(&self.text[offset..]).nth(1).is_none() && count(TokenKind::Open) > count(TokenKind::Close)
    }
}

fn miscased_keyword(error: &Error) -> Option<&'static str> {
    let Error::NoSuchEnumVariant { expected, found, .. } = error else { return None };
    expected.iter().copied().find(|keyword| keyword.eq_ignore_ascii_case(found))
}

fn respelt(text: &str, keyword: &str) -> String {
    let mut mended = text.to_owned();
    for Token { kind, range } in tokens(text) {
        if kind == TokenKind::Word && text[range.clone()].eq_ignore_ascii_case(keyword) {
            mended.replace_range(range, keyword);
        }
    }
    mended
}

/// The parser's span may start at the white space before the token at fault.
fn offset_of(error: &SpannedError, text: &str) -> usize {
    let names_a_word = matches!(error.code, Error::NoSuchEnumVariant { .. } | Error::NoSuchStructField { .. });
    let place = if names_a_word { error.span.start } else { error.span.end };
    let line: usize = text.split_inclusive('\n').take(place.line.saturating_sub(1)).map(str::len).sum();
    let column: usize = text[line..].chars().take(place.col.saturating_sub(1)).map(char::len_utf8).sum();
    line + column
}
