//! Changing a house rule one figure at a time, as a form does. A figure is found by its path, and seen as JSON.

use std::sync::LazyLock;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{
    Cover, Exit, Feature, Figures, FiguresPatch, Find, Going, HIGHEST_NUMBER, HouseRule, Period, RuleSet, Rules,
    Switch, WorksKind,
    brigades::{Allowance, Withdrawal},
    clause::Clause,
    house_rule::STANDARD,
    patch::{Figure, Path, RuleError, key_of, then},
};

/// A column of the terrain table leaves out the numbers that find nothing.
const TABLE: [&str; 2] = ["variable_terrain", "table"];

/// The path of each figure that a rule can set.
static FIGURES: LazyLock<Vec<Path>> = LazyLock::new(|| {
    let (every, mut paths) = (serde_json::from_value(FigureValues::of(&STANDARD).0).unwrap_or_default(), Vec::new());
    Figures::touched(&every, Vec::new(), &mut paths);
    paths
});

/// Every figure of some rules.
#[derive(Clone, Debug, PartialEq)]
pub struct FigureValues(Value);

impl FigureValues {
    pub fn of(figures: &Figures) -> Self {
        let mut all = json!(figures);
        for column in all[TABLE[0]][TABLE[1]].as_object_mut().into_iter().flat_map(Map::values_mut) {
            let cell = |number: u8| column.get(number.to_string()).cloned().unwrap_or(json!(Find::default()));
            *column = (1..=HIGHEST_NUMBER).map(|number| (number.to_string(), cell(number))).collect();
        }
        Self(all)
    }

    pub fn at(&self, path: &[String]) -> &Value {
        path.iter().fold(&self.0, |value, key| &value[key])
    }

    /// The path of each thing in a group of figures. A figure has none, even if it has parts.
    pub fn members(&self, group: &Path) -> Vec<Path> {
        let fields = self.at(group).as_object().filter(|_| !FIGURES.contains(group));
        fields.into_iter().flat_map(Map::keys).map(|key| then(group, key)).collect()
    }

    pub fn every_figure() -> &'static [Path] {
        &FIGURES
    }

    pub fn about(figure: &[String]) -> Option<&'static str> {
        Figures::about(figure)
    }

    /// What could follow that as the last entry of a list.
    pub fn next_after(last: &Value) -> Value {
        let mut next = last.clone();
        if let Some(key) = key_of(last) {
            next[key] =
                last[key].as_i64().map_or_else(|| json!(last[key].as_f64().map(|it| it + 1.0)), |it| json!(it + 1));
        }
        next
    }

    /// For a part of a row that may have no number: what that means, and a number to start from.
    pub fn absence(part: &str) -> Option<(&'static str, Value)> {
        (part == "retreat").then(|| ("A full move", json!(12.0)))
    }

    /// All that a field of that name may be, if it is a word.
    pub fn choices(field: &str) -> Vec<Value> {
        fn all<T: Serialize, const N: usize>(words: [T; N]) -> Vec<Value> {
            words.iter().map(|word| json!(word)).collect()
        }
        let features = [Feature::Ditches, Feature::SunkenRoad, Feature::StoneWall, Feature::Walled, Feature::Trail];
        match field {
            "going" => all([Going::Clear, Going::Ford, Going::Rough, Going::Steep, Going::Impassable]),
            "cover" => all([Cover::Bare, Cover::Light, Cover::Heavy]),
            "each" => all([Period::Combat, Period::Round]),
            "roll_again" => all([Exit::First, Exit::Second]),
            "allowance" => all([Allowance::Nothing, Allowance::Half, Allowance::Full]),
            "withdraws" => all([None, Some(Withdrawal::OutOfRange), Some(Withdrawal::FullMove)]),
            "works" => all([None, Some(WorksKind::Breastworks), Some(WorksKind::Trenches)]),
            "feature" => [vec![Value::Null], all(features)].concat(),
            _ => Vec::new(),
        }
    }
}

impl HouseRule {
    pub fn blank(name: &str) -> Self {
        let (format, changes) = (Some(Self::FORMAT), FiguresPatch::default());
        Self {
            format,
            name: name.to_owned(),
            about: String::new(),
            credit: String::new(),
            rules: None,
            changes,
            clauses: Vec::new(),
            path: None,
            text_as_read: Default::default(),
        }
    }

    /// The rule that turns those rules into these. It can add clauses, but can take none away.
    pub fn between(name: &str, from: &Rules, to: &Rules) -> Self {
        let added = to.switches.iter().filter(|switch| !from.has(switch)).filter_map(Switch::rule);
        let clauses = added
            .flat_map(|rule| {
                rule.clauses.iter().map(|it| Clause { name: it.name.clone().or(Some(rule.name.clone())), ..it.clone() })
            })
            .collect();
        let (mut rule, [from, to]) =
            (Self { clauses, ..Self::blank(name) }, [from, to].map(|rules| FigureValues::of(rules)));
        for path in FIGURES.iter().filter(|path| from.at(path) != to.at(path)) {
            // It is a figure of rules that are sound already.
            _ = rule.changes.set(path, Some(to.at(path).clone()));
        }
        rule
    }
}

/// A group that is left empty goes too.
fn put(group: &mut Value, path: &[String], value: Option<Value>) {
    let (Some(fields), Some((key, rest))) = (group.as_object_mut(), path.split_first()) else { return };
    let value = if rest.is_empty() {
        value
    } else {
        let mut inner = fields.get(key).cloned().unwrap_or(json!({}));
        put(&mut inner, rest, value);
        Some(inner).filter(|inner| *inner != json!({}))
    };
    match value {
        Some(value) => fields.insert(key.clone(), value),
        None => fields.remove(key),
    };
}

impl FiguresPatch {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The path of each figure that it changes.
    pub fn figures(&self) -> Vec<Path> {
        let mut paths = Vec::new();
        Figures::touched(self, Vec::new(), &mut paths);
        paths
    }

    /// Those figures with its changes made.
    pub fn laid_over(&self, figures: &Figures) -> Figures {
        let mut figures = figures.clone();
        figures.apply(self.clone());
        figures
    }

    pub fn errors(&self) -> Vec<RuleError> {
        if self.is_empty() { Vec::new() } else { self.laid_over(&STANDARD).figure_errors() }
    }

    /// The figures that both change, and to different values.
    pub fn disagreements(&self, other: &Self) -> Vec<Path> {
        let others = other.figures();
        let shared: Vec<_> = self.figures().into_iter().filter(|path| others.contains(path)).collect();
        let value = |patch: &Self, path: &Path| FigureValues(json!(patch)).at(path).clone();
        shared.into_iter().filter(|path| value(self, path) != value(other, path)).collect()
    }

    /// The rule set to which every figure that it changes belongs, if there is one.
    pub fn only_in(&self) -> Option<RuleSet> {
        let (paths, groups) = (self.figures(), [("blocks", RuleSet::Blocks), ("brigades", RuleSet::Brigades)]);
        groups
            .into_iter()
            .find(|(group, _)| !paths.is_empty() && paths.iter().all(|path| path[0] == *group))
            .map(|(_, set)| set)
    }

    /// With None, it no longer changes that figure. A value that the umpire could not work with changes nothing.
    pub fn set(&mut self, path: &[String], value: Option<Value>) -> Result<(), String> {
        let mut changes = json!(self);
        put(&mut changes, path, value);
        let changed: Self = serde_json::from_value(changes).map_err(|why| why.to_string())?;
        changed.errors().into_iter().next().map_or(Ok(()), |error| Err(error.cause))?;
        *self = changed;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_figure_says_what_it_is() {
        assert!(FIGURES.len() > 200);
        assert_eq!(FIGURES.iter().find(|path| FigureValues::about(path).is_none()), None);
    }
}
