//! One quick pass before a file is parsed. It refuses what is over a limit, and what the parser would explain badly.

use std::ops::Range;

use super::{
    Faults, Source,
    tokens::{Kind, Token, tokens},
};

const DEEPEST: usize = 64;
const PLAIN_WORDS: [&str; 6] = ["true", "false", "inf", "Some", "None", "NaN"];

/// How long a list may be.
#[derive(Clone, Copy)]
pub struct Quota {
    pub most: usize,
    /// What a longer one is told.
    pub cause: &'static str,
}

/// The quota of a list, from the fields that lead to it, outermost first and in lower case.
pub type Quotas = fn(&[&str]) -> Option<Quota>;

struct Bracket {
    /// Where the value that it opens starts.
    offset: usize,
    /// How many fields lead to it.
    fields: usize,
    quota: Option<Quota>,
    commas: usize,
}

impl Source {
    /// The text, with its fields in lower case. Every offset stays as it was.
    pub(super) fn surveyed(&self, newest: u32, quotas: Quotas) -> Result<String, Faults> {
        if tokens(&self.text)
            .next()
            .is_some_and(|first| first.kind != Kind::Word && !self.text[first.range].starts_with(['(', '#', '\u{a0}']))
        {
            let fix = "Vedette's files are plain text, and start with `(`".to_owned();
            return Err(self.fault_at(0, "this is some other kind of file".to_owned(), Some(fix)));
        }
        let lowered = self.text.to_ascii_lowercase();
        let (mut text, mut fields, mut open) = (self.text.clone(), Vec::new(), Vec::<Bracket>::new());
        let mut start = 0;
        for Token { kind, range } in tokens(&self.text) {
            if let Some(&Bracket { quota: Some(quota), commas, offset, .. }) = open.last()
                && commas >= quota.most
                && kind != Kind::Close
            {
                return Err(self.fault_at(offset, quota.cause.to_owned(), None));
            }
            match kind {
                Kind::Open if open.len() == DEEPEST => {
                    let cause = format!("brackets nest past the limit of {DEEPEST} deep");
                    return Err(self.fault_at(range.start, cause, None));
                }
                Kind::Open => {
                    let quota = if self.text.as_bytes()[range.start] == b'[' { quotas(&fields) } else { None };
                    open.push(Bracket { offset: start, fields: fields.len(), quota, commas: 0 });
                }
                Kind::Close => _ = open.pop(),
                Kind::Comma => {
                    if let Some(bracket) = open.last_mut() {
                        bracket.commas += 1;
                        fields.truncate(bracket.fields);
                    }
                }
                Kind::Field => {
                    fields.truncate(open.last().map_or(0, |bracket| bracket.fields));
                    fields.push(&lowered[range.clone()]);
                    start = range.start;
                    text[range].make_ascii_lowercase();
                }
                Kind::Word => {
                    if let Some(plain) =
                        PLAIN_WORDS.iter().find(|it| it.eq_ignore_ascii_case(&self.text[range.clone()]))
                    {
                        text.replace_range(range, plain);
                    }
                }
                Kind::Number if matches!(fields[..], ["format"]) => self.require_format(range, newest)?,
                Kind::Number => {}
                Kind::Other => self.require_plain_sign(range)?,
            }
        }
        Ok(text)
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

    /// A word processor swaps these in.
    fn require_plain_sign(&self, sign: Range<usize>) -> Result<(), Faults> {
        let (cause, fix) = match &self.text[sign.clone()] {
            "“" | "”" | "„" | "‘" | "’" | "«" | "»" => {
                ("a curly quote cannot open or close text".to_owned(), "use straight quotes: \"…\"")
            }
            dash @ ("−" | "–") => (format!("`{dash}` is not a minus sign that files can use"), "type a hyphen: -"),
            space if space.starts_with(char::is_whitespace) => {
                ("this is not a plain space, and may have come with pasted text".to_owned(), "type the spaces afresh")
            }
            _ => return Ok(()),
        };
        Err(self.fault_at(sign.start, cause, Some(fix.to_owned())))
    }
}
