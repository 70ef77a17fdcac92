//! The one seam between the shared systems and a rule set.

use super::{
    Event, Order, Piece, Refusal, View, agenda::Task, bill::Tariff, blocks::Blocks, brigades::Brigades,
    progress::Outcome,
};
use crate::{
    geometry::Base,
    rules::{Inches, RuleSet},
    scenario::{Army, PieceId},
};

/// What movement, discovery, recoil, hits and sequence need to ask of a rule set.
pub trait Drill {
    fn tariff(&self, table: View, piece: Piece) -> Tariff;

    /// Whether this is a moment at which the piece may be given an order.
    fn may_act(&self, table: View, piece: Piece) -> Result<(), Refusal>;

    fn may_attack(&self, table: View, piece: Piece) -> Result<(), Refusal>;

    /// Whether a move that is no attack may end there.
    fn may_halt(&self, table: View, piece: Piece, end: Base) -> Result<(), Refusal>;

    /// How far from this enemy a charge must recoil, if from it at all.
    fn musketry_range(&self, table: View, enemy: Piece) -> Option<Inches>;

    /// What a charge suffers when it blunders.
    fn wreck_charge(&self, table: View, piece: Piece) -> Vec<Event>;

    /// What a charge suffers for going on through a ditch.
    fn press_on(&self, piece: Piece) -> Vec<Event>;

    /// The pieces that go wherever this one goes.
    fn riders(&self, table: View, piece: Piece) -> Vec<PieceId>;

    /// Whether the enemy sees units blank.
    fn hides_units(&self) -> bool;

    /// What an army scores for the harm that it has done.
    fn points_for_losses(&self, table: View, army: Army) -> u32;

    /// Checks an order that the shared systems know nothing of.
    fn check(&self, table: View, order: &Order) -> Result<Vec<Task>, Refusal>;

    /// The first task of a turn, once reinforcements are in.
    fn open_turn(&self) -> Task;

    /// The result, if the turn that has just ended settles one.
    fn verdict(&self, table: View, points: [u32; 2]) -> Option<Outcome>;
}

impl View<'_> {
    /// Each army's points as things stand.
    pub fn score(self) -> [u32; 2] {
        self.score_with(&self.progress().holders)
    }

    pub(super) fn score_with(self, holders: &[Option<Army>]) -> [u32; 2] {
        Army::BOTH.map(|army| {
            let held = self.setting().objectives.iter().zip(holders).filter(|(_, holder)| **holder == Some(army));
            held.map(|(objective, _)| objective.points).sum::<u32>() + self.drill().points_for_losses(self, army)
        })
    }

    pub(super) fn drill(self) -> &'static dyn Drill {
        match self.setting().rule_set {
            RuleSet::Blocks => &Blocks,
            RuleSet::Brigades => &Brigades,
        }
    }
}
