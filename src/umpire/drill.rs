//! The one seam between the shared systems and a rule set.

use super::{Event, Order, Piece, Refusal, View, agenda::Task, bill::Tariff, blocks::Blocks, progress::Outcome};
use crate::{
    geometry::Base,
    rules::{Inches, RuleSet},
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
    fn wreck_charge(&self, piece: Piece) -> Vec<Event>;

    /// Checks an order that the shared systems know nothing of.
    fn check(&self, table: View, order: &Order) -> Result<Vec<Task>, Refusal>;

    /// The first task of a turn, once reinforcements are in.
    fn open_turn(&self) -> Task;

    /// The result, if the turn that has just ended settles one. `points` are for objectives.
    fn verdict(&self, table: View, points: [u32; 2]) -> Option<Outcome>;
}

impl View<'_> {
    pub(super) fn drill(self) -> &'static dyn Drill {
        match self.setting().rule_set {
            RuleSet::Blocks => &Blocks,
        }
    }
}
