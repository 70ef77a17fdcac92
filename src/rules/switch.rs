//! The built-in house rules, each a patch on the standard figures.

use std::{str::FromStr, sync::LazyLock};

use ron::{Options, extensions::Extensions};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Figures, FiguresPatch, patch::Figure};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Switch {
    VariableTerrain,
    Fortifications,
    OpenScouting,
    TrailByTwoDice,
    FlankedWorksFail,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HouseRule {
    name: String,
    about: String,
    changes: FiguresPatch,
}

static STANDARD: LazyLock<Figures> = LazyLock::new(|| built_in(include_str!("../../assets/rules/standard.ron")));

/// In the order of [`Switch::ALL`].
static HOUSE_RULES: LazyLock<[HouseRule; 5]> = LazyLock::new(|| {
    [
        include_str!("../../assets/rules/variable-terrain.ron"),
        include_str!("../../assets/rules/fortifications.ron"),
        include_str!("../../assets/rules/open-scouting.ron"),
        include_str!("../../assets/rules/trail-by-two-dice.ron"),
        include_str!("../../assets/rules/flanked-works-fail.ron"),
    ]
    .map(built_in)
});

fn built_in<T: DeserializeOwned>(text: &str) -> T {
    let options = Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(text).expect("the built-in rules parse")
}

pub(super) fn patched(switches: &[Switch]) -> Figures {
    let mut figures = STANDARD.clone();
    for switch in switches {
        figures.apply(switch.rule().changes.clone());
    }
    figures
}

impl Switch {
    pub const ALL: [Self; 5] =
        [Self::VariableTerrain, Self::Fortifications, Self::OpenScouting, Self::TrailByTwoDice, Self::FlankedWorksFail];

    pub fn name(self) -> &'static str {
        &self.rule().name
    }

    pub fn about(self) -> &'static str {
        &self.rule().about
    }

    /// The house rule without which this switch does nothing.
    pub fn refines(self) -> Option<Self> {
        match self {
            Self::VariableTerrain | Self::Fortifications => None,
            Self::OpenScouting | Self::TrailByTwoDice => Some(Self::VariableTerrain),
            Self::FlankedWorksFail => Some(Self::Fortifications),
        }
    }

    fn rule(self) -> &'static HouseRule {
        &HOUSE_RULES[self as usize]
    }
}

/// Takes a switch as scenario files spell it, in any letter case.
impl FromStr for Switch {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let keyword = |switch: Self| format!("{switch:?}");
        let named = Self::ALL.into_iter().find(|&switch| keyword(switch).eq_ignore_ascii_case(word));
        named.ok_or_else(|| format!("the rules are {}", Self::ALL.map(keyword).join(", ")))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use serde_json::Value;

    use super::*;
    use crate::rules::Rules;

    /// Every figure of these rules, as `path = value`.
    fn figures(switches: impl IntoIterator<Item = Switch>) -> BTreeSet<String> {
        fn flatten(value: &Value, path: String, into: &mut BTreeSet<String>) {
            match value.as_object() {
                Some(fields) => fields.iter().for_each(|(name, field)| flatten(field, format!("{path}.{name}"), into)),
                None => drop(into.insert(format!("{path} = {value}"))),
            }
        }
        let mut all = BTreeSet::new();
        flatten(&serde_json::to_value(&*Rules::with(switches)).unwrap(), String::new(), &mut all);
        all
    }

    #[test]
    fn a_switch_makes_the_same_changes_whatever_else_is_on() {
        for switch in Switch::ALL {
            let alone = &figures([switch]) - &figures([]);
            assert!(!alone.is_empty(), "{switch:?} changes nothing");
            for subset in 0..32 {
                let others = Switch::ALL.into_iter().filter(|&other| other != switch && subset >> other as u8 & 1 == 1);
                assert_eq!(&figures(others.clone().chain([switch])) - &figures(others), alone, "{switch:?}");
            }
        }
    }
}
