//! Who holds each objective, and what that and the enemy's losses are worth.

use super::{Piece, View};
use crate::engine::{
    geometry::{Bounds, Point, Solid},
    rules::Inches,
    scenario::Army,
};

impl View<'_> {
    /// Each army's points as things stand.
    pub fn score(self) -> [u32; 2] {
        self.progress().outcome.map_or_else(|| self.score_with(&self.progress().holders), |outcome| outcome.points)
    }

    /// What the enemy scores for the harm that a unit has come to.
    pub fn points_for_harm(self, unit: Piece) -> u32 {
        self.rule_system().points_for_harm(self, unit)
    }

    pub fn score_with(self, holders: &[Option<Army>]) -> [u32; 2] {
        Army::BOTH.map(|army| {
            let held = self.setting().objectives.iter().zip(holders).filter(|(_, holder)| **holder == Some(army));
            let harm = self.roll().filter(|unit| unit.army != army).map(|unit| self.points_for_harm(unit));
            held.map(|(objective, _)| objective.points).chain(harm).sum()
        })
    }

    /// Who would hold each objective if the turn ended now.
    pub fn holders_now(self) -> Vec<Option<Army>> {
        let sites = self.setting().objectives.iter().zip(&self.progress().holders);
        sites.map(|(site, &holder)| occupier(self, site.at).or(holder)).collect()
    }
}

/// The army that has a unit near a point, with no enemy unit as near.
fn occupier(view: View, point: Point) -> Option<Army> {
    let range = view.rules().movement.objective_range;
    let gaps = Army::BOTH.map(|army| {
        let near = view.units_near(Bounds::of([point]).grown(range.0)).filter(|unit| unit.army == army);
        near.map(|unit| unit.base.distance_to(point)).fold(Inches(f64::INFINITY), Inches::min)
    });
    let holds = |&army: &Army| gaps[army].within(range) && !gaps[army.enemy()].within(gaps[army]);
    Army::BOTH.into_iter().find(holds)
}
