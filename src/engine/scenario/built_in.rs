//! The battles and lessons that ship inside the program.

use include_dir::{Dir, include_dir};

use crate::engine::ron::Source;

static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

/// These come first on their shelves, in this order, and any others follow by name.
const ORDER: [&str; 14] = [
    "first-battle",
    "first-brigades",
    "tour",
    "scouting",
    "blundering-guns",
    "impassable-charge",
    "ditches",
    "hidden-works",
    "works-on-a-slope",
    "trails",
    "forts",
    "improved-positions",
    "elite-and-militia",
    "both-house-rules",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BuiltInKind {
    Battles,
    Lessons,
}

#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    pub shelf: BuiltInKind,
    pub text: &'static str,
}

impl BuiltIn {
    /// The battles and then the lessons.
    pub fn all() -> Vec<Self> {
        let shelves = [(BuiltInKind::Battles, "battles"), (BuiltInKind::Lessons, "lessons")];
        let files = shelves.into_iter().flat_map(|(shelf, folder)| {
            SCENARIOS.get_dir(folder).into_iter().flat_map(Dir::files).filter_map(move |file| {
                let name = file.path().file_name()?.to_str()?.strip_suffix(".ron")?;
                Some(Self { name, shelf, text: file.contents_utf8()? })
            })
        });
        let mut all: Vec<_> = files.collect();
        let place = |name| ORDER.iter().position(|&listed| listed == name).unwrap_or(ORDER.len());
        all.sort_by_key(|built_in| (built_in.shelf, place(built_in.name), built_in.name));
        all
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().into_iter().find(|built_in| built_in.name.eq_ignore_ascii_case(name))
    }

    pub fn source(self) -> Source {
        Source::new(self.name, self.text)
    }
}
