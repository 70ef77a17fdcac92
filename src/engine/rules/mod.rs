//! The figures of the rules and their arithmetic. Nothing here knows of a table or a game.

pub mod blocks;
pub mod brigades;
pub mod clause;
mod dice;
mod fortification;
mod ground;
mod house_rule;
mod library;
mod modifier;
mod odds;
mod patch;
mod quantities;
mod switch;
#[cfg(test)]
mod tests;
mod troops;
mod tuning;
mod variable_terrain;

pub use dice::{Die, Roll, draw};
pub use fortification::{CoverFrom, Fortification, KnownTo, Period, Shelter};
pub use ground::{AreaKind, Cover, Going, WorksKind, WorksStrength};
pub use house_rule::HouseRule;
pub use modifier::{Modifier, ModifierRule, ModifierSource};
pub use odds::{Next, Odds, UnitEnd};
pub use patch::Path as FigurePath;
use patch::{POSITIVE, RuleError, figures};
pub use quantities::{Bearing, Degrees, Inches, Size};
use serde::{Deserialize, Serialize};
pub use switch::Switch;
pub use troops::{Arm, Formation, Quality, RuleSet, Side, State};
pub use tuning::FigureValues;
pub use variable_terrain::{Exit, Feature, Find, HIGHEST_NUMBER, MarkerGround};

use crate::engine::machine::memo::Memo;

/// The rules of one game: the standard figures, patched by each switch that is on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub switches: Vec<Switch>,
    figures: Figures,
    #[serde(skip)]
    cache: clause::ClauseCache,
    /// The odds of fights that no clause touches, by their matchup and who is cornered.
    #[serde(skip)]
    pub plain_odds: Memo<(blocks::Matchup, [bool; 2]), Odds, 4096>,
}

figures! {
    /// Every figure that the umpire reads.
    Figures / FiguresPatch {
        movement: Movement,
        ground: ground::GroundFigures,
        variable_terrain: variable_terrain::VariableTerrain,
        fortifications: fortification::Fortifications,
        blocks: blocks::Blocks,
        brigades: brigades::Brigades,
    }
}

figures! {
    /// What moving has in common under either rule set.
    Movement / MovementPatch {
        /// How far off its facing a piece may slide without turning.
        oblique: Degrees,
        /// What an inch costs when stepping back or sideways.
        sidestep_cost: f64 as POSITIVE,
        /// A forced retreat that is stopped short of this eliminates.
        least_retreat: Inches,
        /// The base of an HQ or a leader, in inches.
        headquarters_base: Size,
        /// How near an objective a unit must be to take it, in inches.
        objective_range: Inches,
    }
}

impl Rules {
    /// The standard rules with these switches on. The user's own apply last, in the order given.
    pub fn with(all: impl IntoIterator<Item = Switch>) -> Self {
        let (mut switches, mut figures) = (Vec::new(), house_rule::STANDARD.clone());
        for switch in all {
            if !switches.contains(&switch) {
                switches.push(switch);
            }
        }
        switches.sort_by_key(Switch::rank);
        switches.iter().filter_map(Switch::rule).for_each(|rule| rule.apply(&mut figures));
        Self { switches, figures, cache: Default::default(), plain_odds: Memo::default() }
    }

    /// A copy of these rules with one switch turned on or off.
    pub fn flipped(&self, switch: &Switch, on: bool) -> Self {
        let others = self.switches.iter().filter(|&other| other != switch);
        Self::with(others.chain(on.then_some(switch)).cloned())
    }

    /// The switches that are on in only one of the two sets of rules.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Switch> {
        self.switches.iter().chain(&other.switches).filter(|switch| self.has(switch) != other.has(switch))
    }

    /// The length of one stand of works.
    pub fn works_stand(&self, rule_set: RuleSet) -> Inches {
        match rule_set {
            RuleSet::Blocks => self.blocks.base.frontage * self.blocks.works_stand_share,
            RuleSet::Brigades => self.brigades.infantry.stand.frontage,
        }
    }

    /// How many turns a battle has unless it says otherwise, and the minutes in each.
    pub fn turns(&self, rule_set: RuleSet) -> (u16, u16) {
        match rule_set {
            RuleSet::Blocks => (self.blocks.turns, self.blocks.turn_minutes),
            RuleSet::Brigades => (self.brigades.turns, self.brigades.turn_minutes),
        }
    }

    /// All that the umpire could not work with, in the figures or in any rule.
    pub fn errors(&self) -> Vec<RuleError> {
        let of_rules = self
            .switches
            .iter()
            .filter_map(Switch::rule)
            .filter(|rule| !rule.clauses.is_empty())
            .flat_map(HouseRule::errors);
        self.figure_errors().into_iter().chain(of_rules).collect()
    }

    pub fn has(&self, switch: &Switch) -> bool {
        self.switches.contains(switch)
    }
}

impl std::ops::Deref for Rules {
    type Target = Figures;

    fn deref(&self) -> &Figures {
        &self.figures
    }
}

/// A file is written without the fields that it may leave out.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
