//! Writing RON that a person can go on editing: one thing to a line, and nothing that could be left out.

use ron::{Options, extensions::Extensions};
use serde::Serialize;

use super::tokens::{Token, TokenKind, tokens};

const WIDTH: usize = 120;
const INDENT: usize = 4;

/// `opening` has its field, its keyword and its bracket, or else all of a plain value.
#[derive(Default)]
struct Value {
    opening: String,
    inner: Vec<Value>,
    closing: String,
}

pub fn tidy(value: &impl Serialize) -> Result<String, ron::Error> {
    let text = Options::default().with_default_extension(Extensions::IMPLICIT_SOME).to_string(value)?;
    let mut lines = Vec::new();
    Value::list(&text, &mut tokens(&text)).0.iter().for_each(|file| file.spread(0, "", &mut lines));
    Ok(lines.join("\n") + "\n")
}

impl Value {
    /// Up to the bracket that closes them, which is returned too.
    fn list(text: &str, tokens: &mut impl Iterator<Item = Token>) -> (Vec<Self>, String) {
        let (mut values, mut value, mut closing) = (Vec::new(), Self::default(), String::new());
        while let Some(Token { kind, range }) = tokens.next() {
            let word = &text[range];
            match kind {
                TokenKind::Field => value.opening += &format!("{word}: "),
                TokenKind::Word | TokenKind::Number | TokenKind::Other => value.opening += &plain(word),
                TokenKind::Open => {
                    value.opening += word;
                    (value.inner, value.closing) = Self::list(text, tokens);
                }
                TokenKind::Comma => values.push(std::mem::take(&mut value)),
                TokenKind::Close => {
                    closing += word;
                    break;
                }
            }
        }
        values.push(value);
        values.retain(|value| !value.opening.is_empty() && !value.opening.ends_with(": None"));
        (values, closing)
    }

    /// Whether it has a keyword or fields, as a unit or a step has and a point has not.
    fn is_record(&self) -> bool {
        let has_keyword = self.opening.rsplit(' ').next().is_some_and(|word| word.starts_with(char::is_uppercase));
        !self.closing.is_empty() && (has_keyword || self.inner.iter().any(|it| it.opening.contains(": ")))
    }

    fn holds_a_list_of_records(&self) -> bool {
        self.inner.iter().any(|it| self.closing == "]" && it.is_record() || it.holds_a_list_of_records())
    }

    /// Lays the value out with a line for each of its parts.
    fn spread(&self, indent: usize, comma: &str, lines: &mut Vec<String>) {
        lines.push(format!("{:indent$}{}", "", self.opening));
        for value in &self.inner {
            match value.holds_a_list_of_records() {
                true => value.spread(indent + INDENT, ",", lines),
                false => value.fill(indent + INDENT, lines),
            }
        }
        lines.push(format!("{:indent$}{}{comma}", "", self.closing));
    }

    /// Lays the value out on one line, and on more only if it must.
    fn fill(&self, indent: usize, lines: &mut Vec<String>) {
        let mut margin = None;
        for word in self.words(",") {
            let has_room = |line: &&mut String| margin.is_some() && line.chars().count() + word.chars().count() < WIDTH;
            match lines.last_mut().filter(has_room) {
                Some(line) => *line += &format!(" {word}"),
                None => lines.push(format!("{:1$}{word}", "", margin.replace(indent + INDENT).unwrap_or(indent))),
            }
        }
    }

    /// The parts between which a line may break. It never does within a point.
    fn words(&self, comma: &str) -> Vec<String> {
        let commas = (1..=self.inner.len()).map(|nth| if nth < self.inner.len() { "," } else { "" });
        let mut words: Vec<_> = self.inner.iter().zip(commas).flat_map(|(value, comma)| value.words(comma)).collect();
        if words.is_empty() || self.closing == ")" && !self.is_record() {
            words = vec![words.join(" ")];
        }
        words.first_mut().into_iter().for_each(|first| first.insert_str(0, &self.opening));
        words.last_mut().into_iter().for_each(|last| last.extend([&self.closing, comma]));
        words
    }
}

/// `12` for `12.0`, and text with only the escapes that it needs.
fn plain(word: &str) -> String {
    let escaped = |letter: char| match letter.is_control() || ['"', '\\'].contains(&letter) {
        true => letter.escape_default().to_string(),
        false => letter.to_string(),
    };
    match word.starts_with('"').then(|| ron::from_str::<String>(word)) {
        Some(Ok(text)) => format!("\"{}\"", text.chars().map(escaped).collect::<String>()),
        _ => word.strip_suffix(".0").unwrap_or(word).to_owned(),
    }
}
