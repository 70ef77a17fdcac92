//! A house rule: a name, a description, the figures that it changes, and its clauses.

use std::{
    path::PathBuf,
    sync::{Arc, LazyLock},
};

use ron::{Options, extensions::Extensions};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Figures, FiguresPatch, RuleSet,
    clause::{Clause, MOST_CLAUSES},
    patch::{Figure, RuleError},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HouseRule {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<u32>,
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub about: String,
    /// Where the idea was published.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub credit: String,
    /// The rule set that it was written for, which decides only where it is listed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules: Option<RuleSet>,
    #[serde(default, skip_serializing_if = "FiguresPatch::is_empty")]
    pub changes: FiguresPatch,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clauses: Vec<Clause>,
    /// The file that it was read from.
    #[serde(skip)]
    pub path: Option<PathBuf>,
    /// What that file then held.
    #[serde(skip)]
    pub text_as_read: Arc<str>,
}

pub(super) static STANDARD: LazyLock<Figures> =
    LazyLock::new(|| built_in(include_str!("../../../assets/rules/standard.ron")));

pub(super) fn built_in<T: DeserializeOwned>(text: &str) -> T {
    let options = Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(text).expect("the built-in rules parse")
}

/// A rule is the same rule wherever it was read from.
impl PartialEq for HouseRule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.changes == other.changes && self.clauses == other.clauses
    }
}

impl HouseRule {
    pub const FORMAT: u32 = 1;
    pub const UNNAMED: &str = "My house rule";

    pub(super) fn apply(&self, figures: &mut Figures) {
        figures.apply(self.changes.clone());
    }

    /// Each with its path from the rule. No figure's limits hang on another, so rules that are sound apart are sound together.
    pub fn errors(&self) -> Vec<RuleError> {
        let within = |outer: &[String], path: Vec<String>| [outer, &path].concat();
        if self.clauses.len() > MOST_CLAUSES {
            return vec![RuleError {
                path: vec!["clauses".into()],
                cause: format!("the clauses are over the limit of {MOST_CLAUSES}"),
            }];
        }
        let of_figures =
            self.changes.errors().into_iter().map(|it| RuleError { path: within(&["changes".into()], it.path), ..it });
        let of_clauses = self.clauses.iter().enumerate().flat_map(|(nth, clause)| {
            clause.errors().into_iter().map(move |it| RuleError {
                path: within(&["clauses".into(), nth.to_string()], it.path),
                cause: it.cause,
            })
        });
        of_figures.chain(of_clauses).collect()
    }

    /// The rule set that it was written for, or else the only one in which some part of it means anything.
    pub fn rule_set(&self) -> Option<RuleSet> {
        let is_foreign = |set: RuleSet| {
            self.changes.only_in().is_some_and(|only| only != set)
                || self.clauses.iter().any(|it| !it.words_foreign_to(set).is_empty())
        };
        self.rules.or(match RuleSet::BOTH.map(is_foreign) {
            [false, true] => Some(RuleSet::Blocks),
            [true, false] => Some(RuleSet::Brigades),
            _ => None,
        })
    }
}

impl Figures {
    pub fn figure_errors(&self) -> Vec<RuleError> {
        let mut figure_errors = Vec::new();
        self.check(Vec::new(), None, &mut figure_errors);
        figure_errors
    }
}
