//! How a battle and its armies look. None of it bears on the rules.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::engine::rules::RuleSet;

/// What is painted between the areas that matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
pub enum Scenery {
    /// Open fields, with trees along their edges.
    Europe,
    /// Rail fences.
    America,
    Bare,
}

/// How a road is drawn. A column gains the same from each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
pub enum RoadStyle {
    #[default]
    Highway,
    Lane,
    /// It gives no cover of itself, so it is for a lane that has works along it.
    Sunken,
    Railway,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Colour {
    Blue,
    Red,
    Grey,
    Green,
}

/// The figures on a brigade's stands, which go by their hats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
pub enum Uniform {
    Tricorne,
    Bicorne,
    Shako,
    Kepi,
    SlouchHat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
pub enum Flag {
    /// The army's colour, with its ring or its diamond.
    #[default]
    Plain,
    French,
    British,
    Prussian,
    Union,
    Confederate,
}

impl Scenery {
    pub fn usual(rule_set: RuleSet) -> Self {
        match rule_set {
            RuleSet::Blocks => Self::Europe,
            RuleSet::Brigades => Self::America,
        }
    }
}
