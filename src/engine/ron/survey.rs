//! One quick pass before a file is parsed. It refuses what is over a limit, and what the parser would explain badly.

use std::{char::REPLACEMENT_CHARACTER, collections::HashMap, ops::Range};

use serde::Deserialize;

use super::{
    Faults, Quota, QuotaKind, Source,
    lists::Bracketed,
    quota::Quotas,
    tokens::{Token, TokenKind, tokens},
};

const DEEPEST: usize = 64;
const PLAIN_WORDS: [&str; 6] = ["true", "false", "inf", "Some", "None", "NaN"];

struct Survey<'a> {
    source: &'a Source,
    newest: u32,
    quotas: Quotas,
    /// All of the source, in lower case.
    lowered: &'a str,
    /// The source, respelt as far as the present token.
    text: String,
    /// The field names that lead to the present token.
    fields: Vec<&'a str>,
    /// Where the last of them starts.
    start: usize,
    open: Vec<Bracket>,
    /// How many entries the lists that share a quota have had.
    tallies: HashMap<&'static str, usize>,
    /// It has met a field in which a single item may stand for a list.
    may_lack_brackets: bool,
}

struct Bracket {
    /// Where the value that it opens starts.
    offset: usize,
    /// How many fields lead to it.
    fields: usize,
    quota: Option<Quota>,
    entries: usize,
    /// Where the first of them starts.
    first_entry: usize,
}

impl Survey<'_> {
    fn take(&mut self, Token { kind, range }: Token, last: TokenKind) -> Result<(), Faults> {
        let source = self.source;
        if matches!(last, TokenKind::Open | TokenKind::Comma) && kind != TokenKind::Close {
            self.count_entry(range.clone())?;
        }
        match kind {
            TokenKind::Open if self.open.len() == DEEPEST => {
                let cause = format!("brackets nest past the limit of {DEEPEST} deep");
                return Err(source.fault_at(range.start, cause, None));
            }
            TokenKind::Open => self.enter(source.text.as_bytes()[range.start] == b'[', last),
            TokenKind::Close => self.leave(),
            TokenKind::Comma => self.drop_field(),
            TokenKind::Field => {
                self.drop_field();
                let field = &self.lowered[range.clone()];
                self.may_lack_brackets |=
                    field == "clauses" || field == "tags" && !self.lowered[range.end..].starts_with(": [");
                self.fields.push(field);
                self.start = range.start;
                self.text[range].make_ascii_lowercase();
            }
            TokenKind::Word => {
                let word = &source.text[range.clone()];
                if let Some(plain) = PLAIN_WORDS.iter().find(|plain| plain.eq_ignore_ascii_case(word)) {
                    self.text.replace_range(range, plain);
                }
            }
            TokenKind::Number if self.fields == ["format"] => source.require_format(range, self.newest)?,
            TokenKind::Number => {}
            TokenKind::Other => source.require_plain_sign(range)?,
        }
        Ok(())
    }

    /// Counts an entry of the innermost bracket, given the entry's first token.
    fn count_entry(&mut self, token: Range<usize>) -> Result<(), Faults> {
        let Some(Bracket { quota: Some(quota), entries, offset, first_entry, .. }) = self.open.last_mut() else {
            return Ok(());
        };
        let text = &self.source.text;
        *entries += 1;
        if *entries == 1 {
            *first_entry = token.start;
        }
        let is_over = match quota.of {
            QuotaKind::Points if *entries == quota.most + 1 => {
                let ends = leading_point(&text[*first_entry..]).zip(leading_point(&text[token.start..]));
                ends.is_some_and(|(first, last)| first != last)
            }
            QuotaKind::Entries | QuotaKind::AllEntries | QuotaKind::Points => *entries > quota.most,
            QuotaKind::Size => text[token].parse().is_ok_and(|size: f64| size.is_finite() && size > quota.most as f64),
        };
        if is_over { Err(self.source.fault_at(*offset, quota.cause.to_owned(), None)) } else { Ok(()) }
    }

    fn enter(&mut self, is_list: bool, last: TokenKind) {
        let quota = if is_list || last == TokenKind::Field { (self.quotas)(&self.fields) } else { None };
        let quota = quota.filter(|quota| is_list != (quota.of == QuotaKind::Size));
        let shared = quota.filter(|quota| quota.of == QuotaKind::AllEntries);
        let entries = shared.and_then(|quota| self.tallies.get(quota.cause).copied()).unwrap_or(0);
        self.open.push(Bracket { offset: self.start, fields: self.fields.len(), quota, entries, first_entry: 0 });
    }

    fn leave(&mut self) {
        if let Some(Bracket { quota: Some(Quota { of: QuotaKind::AllEntries, cause, .. }), entries, .. }) =
            self.open.pop()
        {
            self.tallies.insert(cause, entries);
        }
    }

    fn drop_field(&mut self) {
        self.fields.truncate(self.open.last().map_or(0, |bracket| bracket.fields));
    }
}

/// One that cannot be read is left for the parser to explain.
fn leading_point(text: &str) -> Option<(f64, f64)> {
    Deserialize::deserialize(&mut ron::Deserializer::from_str(text).ok()?).ok()
}

impl Source {
    /// The text for the parser, with its fields in lower case.
    pub(super) fn surveyed(&self, newest: u32, quotas: Quotas) -> Result<Bracketed, Faults> {
        self.require_text()?;
        let mut survey = Survey {
            source: self,
            newest,
            quotas,
            lowered: &self.text.to_ascii_lowercase(),
            text: self.text.clone(),
            fields: Vec::new(),
            start: 0,
            open: Vec::new(),
            tallies: HashMap::new(),
            may_lack_brackets: false,
        };
        let mut last = TokenKind::Other;
        for token in tokens(&self.text) {
            let before = std::mem::replace(&mut last, token.kind);
            survey.take(token, before)?;
        }
        Ok(if survey.may_lack_brackets { Bracketed::new(survey.text) } else { Bracketed::unchanged(survey.text) })
    }

    fn require_text(&self) -> Result<(), Faults> {
        let text = self.text.trim_start_matches('\0');
        if tokens(text)
            .next()
            .is_some_and(|first| first.kind != TokenKind::Word && !text[first.range].starts_with(['(', '#', '/']))
        {
            let fix = "Vedette's files are plain text, and start with `(`".to_owned();
            return Err(self.fault_at(0, "this is some other kind of file".to_owned(), Some(fix)));
        }
        // A file that is cut off in the middle of its last letter is left for the parser to explain.
        let malformed =
            self.is_malformed.then(|| self.text.trim_end_matches(REPLACEMENT_CHARACTER).find(REPLACEMENT_CHARACTER));
        let wide = self.text.bytes().take(2).position(|byte| byte == 0);
        let refused = |offset| {
            Err(self.fault_at(offset, "this is not UTF-8 text".to_owned(), Some("save the file as UTF-8".to_owned())))
        };
        wide.or(malformed.flatten()).map_or(Ok(()), refused)
    }

    /// A newer file may hold anything, so this cannot wait for the parser.
    fn require_format(&self, number: Range<usize>, newest: u32) -> Result<(), Faults> {
        let word = &self.text[number.clone()];
        let (cause, fix) = match word.parse::<f64>() {
            Ok(format) if format > newest.into() => {
                (format!("format {word} is newer than this program, which reads up to {newest}"), "update Vedette")
            }
            Ok(0.0) => ("there is no format 0".to_owned(), "write `format: 1`"),
            _ => return Ok(()),
        };
        Err(self.fault_at(number.start, cause, Some(fix.to_owned())))
    }

    /// A word processor swaps in curly quotes and dashes.
    fn require_plain_sign(&self, sign: Range<usize>) -> Result<(), Faults> {
        let (cause, fix) = match &self.text[sign.clone()] {
            "“" | "”" | "„" | "‘" | "’" | "«" | "»" => {
                ("a curly quote cannot open or close text".to_owned(), "use straight quotes: \"…\"")
            }
            dash @ ("−" | "–") => (format!("`{dash}` is not a minus sign that files can use"), "type a hyphen: -"),
            _ => return Ok(()),
        };
        Err(self.fault_at(sign.start, cause, Some(fix.to_owned())))
    }
}
