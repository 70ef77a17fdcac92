//! What is wrong with a file, and where.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// A line and a column, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub position: Option<Position>,
    pub excerpt: Option<Excerpt>,
    pub cause: String,
    pub fix: Option<String>,
}

/// The line that a fault is on, or as much of it as is worth showing.
#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    text: String,
    /// Where the fault is in it.
    offset: usize,
}

impl Excerpt {
    pub fn at(text: &str, offset: usize) -> Self {
        const MOST_EACH_WAY: usize = 80;
        let length = |letters: &mut dyn Iterator<Item = char>| -> usize {
            letters.take(MOST_EACH_WAY).take_while(|&letter| letter != '\n').map(char::len_utf8).sum()
        };
        let (before, after) = (length(&mut text[..offset].chars().rev()), length(&mut text[offset..].chars()));
        Self { text: text[offset - before..offset + after].to_owned(), offset: before }
    }

    /// The line of source, with its number and a mark under the fault.
    fn render(&self, line: usize) -> String {
        let mark = AnnotationKind::Primary.span(self.offset..self.offset);
        let group =
            Group::with_level(Level::ERROR).element(Snippet::source(&self.text).line_start(line).annotation(mark));
        Renderer::plain().render(&[group])
    }
}

impl Fault {
    pub fn unplaced(cause: impl fmt::Display) -> Self {
        Self { position: None, excerpt: None, cause: cause.to_string(), fix: None }
    }
}

/// Everything that was found wrong with one file.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct Faults {
    pub file: String,
    pub list: Vec<Fault>,
}

impl Faults {
    /// A fault of the file as a whole.
    pub fn whole(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self { file: file.to_string(), list: vec![Fault::unplaced(cause)] }
    }
}

/// One fault a line, as `file:line:column: cause`, which editors can jump to. `{:#}` shows the source under each.
impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, fault) in self.list.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { "\n" }, self.file)?;
            if let Some(Position { line, column }) = fault.position {
                write!(f, ":{line}:{column}")?;
            }
            write!(f, ": {}", fault.cause)?;
            if let Some(fix) = &fault.fix {
                write!(f, " ({fix})")?;
            }
            if let Some((excerpt, position)) = fault.excerpt.as_ref().zip(fault.position).filter(|_| f.alternate()) {
                write!(f, "\n{}", excerpt.render(position.line))?;
            }
        }
        Ok(())
    }
}

/// The way to a value through fields and list indices, such as `armies.0.units.3.at`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place(Vec<String>);

impl Place {
    pub fn of(field: &str) -> Self {
        Self::default().then(field)
    }

    pub fn then(&self, key: impl ToString) -> Self {
        Self(self.0.iter().cloned().chain([key.to_string()]).collect())
    }

    /// This place, as seen from a file that holds it within the given field.
    pub fn inside(&self, field: &str) -> Self {
        Self([field.to_owned()].into_iter().chain(self.0.iter().cloned()).collect())
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }
}

/// A fault in a value, not yet traced to a line of its file.
#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    pub place: Place,
    pub cause: String,
    pub fix: Option<String>,
}

impl Flaw {
    pub fn fix(&mut self, fix: impl Into<String>) {
        self.fix = Some(fix.into());
    }

    /// Suggests the one of `known` that `word` most resembles.
    pub fn suggest<'a>(&mut self, word: &str, known: impl IntoIterator<Item = &'a str>) {
        self.fix = closest(word, known).map(|name| format!("did you mean \"{name}\"?"));
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flaws(pub Vec<Flaw>);

/// Writes each flaw as a sentence, on a line of its own.
impl fmt::Display for Flaws {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0.iter().map(Flaw::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut letters = self.cause.trim_end_matches('.').chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).try_for_each(|it| write!(f, "{it}"))?;
        self.fix.as_ref().map_or(Ok(()), |fix| write!(f, " ({fix})")).and(write!(f, "."))
    }
}

impl Flaws {
    /// Nobody would read more, and millions would fill the memory.
    pub fn is_full(&self) -> bool {
        self.0.len() >= 1000
    }

    /// Once it is full, each takes the place of the last.
    pub fn add(&mut self, place: Place, cause: impl Into<String>) -> &mut Flaw {
        if self.is_full() {
            self.0.pop();
        }
        self.0.push_mut(Flaw { place, cause: cause.into(), fix: None })
    }

    /// Adds a flaw unless `sound`, and returns `sound`.
    pub fn require(&mut self, sound: bool, place: &Place, cause: impl FnOnce() -> String) -> bool {
        if !sound {
            self.add(place.clone(), cause());
        }
        sound
    }

    /// `value`, if nothing is wrong.
    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }
}

/// The likeliest intended spelling of `word`.
pub fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let start = |text: &str| text.chars().take(64).collect::<String>().to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&start(word), &start(name));
    let likely = known.into_iter().map(|name| (likeness(name), name)).filter(|&(likeness, _)| likeness > 0.75);
    likely.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}
