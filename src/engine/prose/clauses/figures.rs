//! Changed figures in words.

use serde_json::{Value, json};

use super::figure_names::{FigureName, name_of};
use crate::engine::{
    prose::{
        terrain,
        words::{capitalised, listed},
    },
    rules::{FigurePath, FigureValues, FiguresPatch, MarkerGround, Rules},
};

/// A sentence for each figure that the patch makes different, from what to what.
pub fn figure_changes(patch: &FiguresPatch, over: &Rules) -> Vec<String> {
    let (before, after) = (FigureValues::of(over), FigureValues::of(&patch.laid_over(over)));
    let sentence = |path: FigurePath| {
        let (old, new) = (before.at(&path), after.at(&path));
        let said = match name_of(&path) {
            FigureName::Flag(words) if old == new => format!("{}, as usual", words[usize::from(new == false)]),
            FigureName::Flag(words) => {
                format!("{} (usually, {})", words[usize::from(new == false)], words[usize::from(old == false)])
            }
            _ if old == new => format!("{}, as usual", statement(&path, new)),
            _ => {
                let [new_rows, old_rows] = [(new, old), (old, new)].map(|(own, other)| rows_apart(own, other));
                let verb = if new_rows == *new {
                    statement(&path, new)
                } else {
                    statement(&path, &new_rows).replacen(" is ", " has ", 1)
                };
                format!("{verb}, in place of {}", value(&path, &old_rows))
            }
        };
        let rule_set = ["blocks", "brigades"]
            .into_iter()
            .find(|&group| path[0] == group)
            .map(|it| format!("in {}, ", capitalised(it)));
        capitalised(&format!("{}{said}.", rule_set.unwrap_or_default()))
    };
    patch.figures().into_iter().map(sentence).collect()
}

/// Such as "the rally range is 5"", for each figure of a patch.
pub(super) fn statements(patch: &FiguresPatch) -> Vec<String> {
    let values = FigureValues::of(&patch.laid_over(&Rules::with([])));
    patch.figures().iter().map(|path| statement(path, values.at(path))).collect()
}

fn statement(path: &FigurePath, now: &Value) -> String {
    match name_of(path) {
        FigureName::Flag(words) => words[usize::from(now == false)].clone(),
        FigureName::Cell(name) => format!("{name} finds {}", value(path, now)),
        FigureName::Value(name, _) => format!("{name} is {}", value(path, now)),
    }
}

/// Of a table that keeps most of its rows, only those that the other lacks.
fn rows_apart(own: &Value, other: &Value) -> Value {
    let Some((rows, others)) =
        own.as_array().zip(other.as_array()).filter(|(rows, _)| rows.len() > 3 && rows[0].is_object())
    else {
        return own.clone();
    };
    json!(rows.iter().filter(|row| !others.contains(row)).collect::<Vec<_>>())
}

fn value(path: &FigurePath, value: &Value) -> String {
    match name_of(path) {
        FigureName::Cell(_) => {
            let column = MarkerGround::ALL.into_iter().find(|it| format!("{it:?}").eq_ignore_ascii_case(&path[2]));
            let find = serde_json::from_value(value.clone()).unwrap_or_default();
            terrain::find(find, column.unwrap_or(MarkerGround::Open))
                .replace("impassable", "impassable ground")
                .replacen(", ", " with ", 1)
                .replace(", ", " and ")
        }
        FigureName::Value(_, unit) => plain(value, unit),
        FigureName::Flag(_) => plain(value, ""),
    }
}

/// `unit` is `"` for inches, `%` for a share, `+` for a modifier, and otherwise whatever follows the number.
fn plain(value: &Value, unit: &str) -> String {
    match value {
        Value::Number(number) => {
            let number = number.as_f64().unwrap_or_default() * if unit == "%" { 100.0 } else { 1.0 };
            let digits = ((number.abs() * 1000.0).round() / 1000.0).to_string();
            let sign = if number < 0.0 {
                "−"
            } else if unit == "+" && number > 0.0 {
                "+"
            } else {
                ""
            };
            format!("{sign}{digits}{}", if unit == "+" { "" } else { unit })
        }
        Value::String(word) => spaced(word),
        Value::Array(rows) if rows.is_empty() => "nothing".to_owned(),
        Value::Array(rows) if rows[0].is_object() => {
            rows.iter().map(|row| format!("({})", plain(row, ""))).collect::<Vec<_>>().join(", ")
        }
        Value::Array(items) => listed(&items.iter().map(|item| plain(item, "")).collect::<Vec<_>>()),
        Value::Object(parts) if parts.contains_key("dice") => {
            format!("{}D6 + {}", parts["dice"], parts["plus"]).trim_end_matches(" + 0").to_owned()
        }
        Value::Object(parts) if parts.contains_key("frontage") => {
            format!("{} by {}", plain(&parts["frontage"], "\""), plain(&parts["depth"], "\""))
        }
        Value::Object(parts) => {
            let told = parts
                .iter()
                .filter(|(name, part)| !part.is_null() && **part != false && (**part != 0 || *name == "from"));
            let part = |(name, part): (&String, &Value)| match (name.as_str(), part) {
                (_, Value::Bool(_)) => spaced(name),
                ("range" | "retreat", _) => format!("{name} {}", plain(part, "\"")),
                _ => format!("{} {}", spaced(name), plain(part, "")),
            };
            told.map(part).collect::<Vec<_>>().join(", ")
        }
        Value::Bool(_) | Value::Null => value.to_string(),
    }
}

/// `hits_ignored` and `SunkenRoad`, as plain words.
pub fn spaced(name: &str) -> String {
    let letters = name.chars().flat_map(|letter| match letter {
        '_' => vec![' '],
        'A'..='Z' => vec![' ', letter.to_ascii_lowercase()],
        _ => vec![letter],
    });
    letters.collect::<String>().trim_start().to_owned()
}
