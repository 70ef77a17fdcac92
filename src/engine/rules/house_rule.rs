//! A house rule: a name, a description, and only the figures that it changes.

use std::{
    path::PathBuf,
    sync::{Arc, LazyLock},
};

use ron::{Options, extensions::Extensions};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Figures, FiguresPatch,
    patch::{Figure, FigureError},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HouseRule {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<u32>,
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub about: String,
    pub(super) changes: FiguresPatch,
    /// The file that it was read from.
    #[serde(skip)]
    pub path: Option<PathBuf>,
    /// What that file then held.
    #[serde(skip)]
    pub text_as_read: Arc<str>,
}

pub(super) static STANDARD: LazyLock<Figures> =
    LazyLock::new(|| built_in(include_str!("../../../assets/rules/standard.ron")));

/// Each by the name that stands for its file.
static EXAMPLES: LazyLock<[(&str, Arc<HouseRule>); 3]> = LazyLock::new(|| {
    [
        ("kinder-river", include_str!("../../../assets/rules/examples/kinder-river.ron")),
        ("stout-forts", include_str!("../../../assets/rules/examples/stout-forts.ron")),
        ("one-die-combat", include_str!("../../../assets/rules/examples/one-die-combat.ron")),
    ]
    .map(|(name, text)| (name, built_in(text)))
});

pub(super) fn built_in<T: DeserializeOwned>(text: &str) -> T {
    let options = Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(text).expect("the built-in rules parse")
}

/// A rule is the same rule wherever it was read from.
impl PartialEq for HouseRule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.changes == other.changes
    }
}

impl HouseRule {
    pub const FORMAT: u32 = 1;
    pub const UNNAMED: &str = "My house rule";

    pub fn examples() -> &'static [(&'static str, Arc<Self>)] {
        &*EXAMPLES
    }

    pub fn example(name: &str) -> Option<Arc<Self>> {
        EXAMPLES.iter().find(|(example, _)| example.eq_ignore_ascii_case(name)).map(|(_, rule)| rule.clone())
    }

    pub(super) fn apply(&self, figures: &mut Figures) {
        figures.apply(self.changes.clone());
    }

    /// No figure's limits hang on another, so rules that are sound apart are sound together.
    pub fn figure_errors(&self) -> Vec<FigureError> {
        let mut figures = STANDARD.clone();
        self.apply(&mut figures);
        figures.figure_errors()
    }

    /// The figures that both change, each as `blocks.combat.dice`.
    pub fn shared_with(&self, other: &Self) -> Vec<String> {
        let [own, others] = [self, other].map(Self::figures);
        own.into_iter().filter(|path| others.contains(path)).map(|path| path.join(".")).collect()
    }
}

impl Figures {
    pub fn figure_errors(&self) -> Vec<FigureError> {
        let mut figure_errors = Vec::new();
        self.check(Vec::new(), None, &mut figure_errors);
        figure_errors
    }
}
