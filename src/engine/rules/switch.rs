//! A house rule that can be turned on or off: one of ours, or one of the user's own.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::{HouseRule, house_rule::built_in};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Switch {
    VariableTerrain,
    Fortifications,
    OpenScouting,
    TrailByTwoDice,
    FlankedWorksFail,
    /// Written out in full, so that a save needs no other file.
    Own(Arc<HouseRule>),
    /// A rule file that has not been read. It changes nothing until it has, and has become `Own`.
    File(String),
}

/// In the order of [`Switch::BUILT_IN`].
static HOUSE_RULES: LazyLock<[HouseRule; 5]> = LazyLock::new(|| {
    [
        include_str!("../../../assets/rules/variable-terrain.ron"),
        include_str!("../../../assets/rules/fortifications.ron"),
        include_str!("../../../assets/rules/open-scouting.ron"),
        include_str!("../../../assets/rules/trail-by-two-dice.ron"),
        include_str!("../../../assets/rules/flanked-works-fail.ron"),
    ]
    .map(built_in)
});

impl Switch {
    pub const BUILT_IN: [Self; 5] =
        [Self::VariableTerrain, Self::Fortifications, Self::OpenScouting, Self::TrailByTwoDice, Self::FlankedWorksFail];

    /// A built-in one as scenario files spell it, in any letter case.
    pub fn of_keyword(word: &str) -> Option<Self> {
        Self::BUILT_IN.into_iter().find(|switch| format!("{switch:?}").eq_ignore_ascii_case(word))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::File(name) => name,
            _ => self.rule().map_or("", |rule| &rule.name),
        }
    }

    pub fn about(&self) -> &str {
        self.rule().map_or("", |rule| &rule.about)
    }

    /// The house rule without which this switch does nothing.
    pub fn refines(&self) -> Option<Self> {
        match self {
            Self::OpenScouting | Self::TrailByTwoDice => Some(Self::VariableTerrain),
            Self::FlankedWorksFail => Some(Self::Fortifications),
            _ => None,
        }
    }

    pub fn rule(&self) -> Option<&HouseRule> {
        match self {
            Self::Own(rule) => Some(rule),
            _ => HOUSE_RULES.get(self.rank()),
        }
    }

    /// The user's own rules come after all of ours, and so have the last word.
    pub(super) fn rank(&self) -> usize {
        Self::BUILT_IN.iter().position(|switch| switch == self).unwrap_or(Self::BUILT_IN.len())
    }
}
