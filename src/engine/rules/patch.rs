//! A house rule names only the figures that it changes.

use std::{collections::BTreeMap, fmt::Debug, ops::RangeInclusive};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::HIGHEST_NUMBER;

const LONGEST_LIST: usize = 64;
/// A table is looked up by the first of these that its rows have.
const KEYS: [&str; 3] = ["from", "range", "points"];

/// The way to a figure, such as `blocks.combat.dice`.
pub type Path = Vec<String>;
pub type Limits = RangeInclusive<f64>;

/// A figure or a clause that the umpire could not work with, and the way to it.
#[derive(Clone, Debug, PartialEq)]
pub struct RuleError {
    pub path: Path,
    pub cause: String,
}

/// Something that a house rule can change.
pub trait Figure {
    type Patch: Serialize + DeserializeOwned + Clone + Debug + PartialEq;

    fn apply(&mut self, patch: Self::Patch);

    /// Adds the path of each figure that a patch sets.
    fn touched(patch: &Self::Patch, at: Path, paths: &mut Vec<Path>);

    /// `limits` take the place of those that its type has.
    fn check(&self, at: Path, limits: Option<Limits>, figure_errors: &mut Vec<RuleError>);

    /// The doc comment of the figure at that path or, if it has none, of the nearest group around it.
    fn about(_path: &[String]) -> Option<&'static str> {
        None
    }
}

pub fn then(path: &Path, key: impl ToString) -> Path {
    [&path[..], &[key.to_string()]].concat()
}

/// Declares a group of figures, and its twin in which every field is optional. A field may have limits of its own.
/// Its doc comment is what the lab says of it.
macro_rules! figures {
    ($(#[$meta:meta])* $name:ident / $patch:ident {
        $($(#[doc = $doc:literal])* $(#[serde $serde:tt])? $field:ident: $type:ty $(as $limits:expr)?,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($(#[doc = $doc])* $(#[serde $serde])? pub $field: $type,)*
        }

        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $patch {
            $(
                #[serde(skip_serializing_if = "Option::is_none")]
                $field: Option<<$type as $crate::engine::rules::patch::Figure>::Patch>,
            )*
        }

        const _: () = {
            use $crate::engine::rules::patch::{Figure, Limits, RuleError, Path, then};

            impl Figure for $name {
                type Patch = $patch;

                fn apply(&mut self, patch: $patch) {
                    $(patch.$field.into_iter().for_each(|change| self.$field.apply(change));)*
                }

                fn touched(patch: &$patch, at: Path, paths: &mut Vec<Path>) {
                    $(patch.$field.iter().for_each(|it| <$type>::touched(it, then(&at, stringify!($field)), paths));)*
                }

                fn check(&self, at: Path, _: Option<Limits>, figure_errors: &mut Vec<RuleError>) {
                    $(self.$field.check(then(&at, stringify!($field)), None $(.or(Some($limits)))?, figure_errors);)*
                }

                fn about(path: &[String]) -> Option<&'static str> {
                    let (field, rest) = path.split_first()?;
                    let about = match field.as_str() {
                        $(stringify!($field) => <$type>::about(rest).unwrap_or(concat!($($doc),*)),)*
                        _ => "",
                    };
                    Some(about.trim()).filter(|about| !about.is_empty())
                }
            }
        };
    };
}

/// Declares figures that a patch replaces whole, each with the limits of any numbers in it.
macro_rules! plain_figures {
    ($($type:ty $(as $limits:expr)?),* $(,)?) => {
        const _: () = {
            use $crate::engine::rules::patch::{Figure, Limits, RuleError, Path, check_numbers};

            $(impl Figure for $type {
                type Patch = Self;

                fn apply(&mut self, patch: Self) {
                    *self = patch;
                }

                fn touched(_: &Self, at: Path, paths: &mut Vec<Path>) {
                    paths.push(at);
                }

                fn check(&self, at: Path, limits: Option<Limits>, figure_errors: &mut Vec<RuleError>) {
                    check_numbers(self, at, limits $(.or(Some($limits)))?, figure_errors);
                }
            })*
        };
    };
}

pub(super) use figures;
pub(super) use plain_figures;

plain_figures!(bool, u8 as 0.0..=20.0, i8 as -20.0..=20.0, u16 as 1.0..=1440.0, f64 as 0.0..=100.0);

/// A share of something.
pub const SHARE: Limits = 0.0..=1.0;
/// Something that other figures are divided by.
pub const POSITIVE: Limits = 0.1..=100.0;

pub fn check_numbers(figure: &impl Serialize, path: Path, limits: Option<Limits>, figure_errors: &mut Vec<RuleError>) {
    fn objection(value: &Value, limits: &Limits) -> Option<String> {
        match value {
            Value::Number(number) if !number.as_f64().is_some_and(|it| limits.contains(&it)) => {
                Some(format!("must be from {} to {}, not {number}", limits.start(), limits.end()))
            }
            Value::Array(rows) if rows.len() > LONGEST_LIST => Some(format!("may have at most {LONGEST_LIST} rows")),
            Value::Array(rows) => rows.iter().find_map(|row| objection(row, limits)).or_else(|| disorder(rows)),
            Value::Object(fields) => fields.values().find_map(|field| objection(field, limits)),
            _ => None,
        }
    }
    let cause = limits.and_then(|limits| objection(&serde_json::to_value(figure).ok()?, &limits));
    figure_errors.extend(cause.map(|cause| RuleError { cause: format!("`{}` {cause}", path.join(".")), path }));
}

pub fn key_of(row: &Value) -> Option<&'static str> {
    KEYS.into_iter().find(|key| row.get(key).is_some())
}

/// A row that is out of order would hide another.
fn disorder(rows: &[Value]) -> Option<String> {
    let key = key_of(rows.first()?)?;
    let [before, after] = rows.array_windows().find(|[before, after]| after[key].as_f64() <= before[key].as_f64())?;
    Some(format!("must rise by `{key}` from row to row, but {} follows {}", after[key], before[key]))
}

/// A column of the terrain table is patched cell by cell.
impl<Cell: Serialize + DeserializeOwned + Clone + Debug + PartialEq> Figure for BTreeMap<u8, Cell> {
    type Patch = Self;

    fn apply(&mut self, patch: Self) {
        self.extend(patch);
    }

    fn touched(patch: &Self, at: Path, paths: &mut Vec<Path>) {
        paths.extend(patch.keys().map(|number| then(&at, number)));
    }

    fn check(&self, at: Path, _: Option<Limits>, figure_errors: &mut Vec<RuleError>) {
        if let Some(number) = self.keys().find(|number| !(1..=HIGHEST_NUMBER).contains(number)) {
            let cause = format!("a marker's number is from 1 to {HIGHEST_NUMBER}, not {number}");
            figure_errors.push(RuleError { path: then(&at, number), cause });
        }
        self.iter()
            .for_each(|(number, cell)| check_numbers(cell, then(&at, number), Some(-20.0..=20.0), figure_errors));
    }
}
