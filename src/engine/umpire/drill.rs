//! The one seam between the shared systems and a rule set.

use super::{
    Event, Order, Piece, Refusal, View, agenda::Task, bill::Tariff, blocks::Blocks, brigades::Brigades, check::Checked,
    progress::Outcome,
};
use crate::engine::{
    geometry::{Base, distance},
    rules::{Formation, Inches, RuleSet},
    scenario::{Army, PieceId},
};

/// What movement, discovery, recoil, hits and sequence need to ask of a rule set.
pub trait Drill {
    fn tariff(&self, table: View, piece: Piece) -> Tariff;

    /// Whether this is a moment at which the piece may be given an order.
    fn may_act(&self, table: View, piece: Piece) -> Result<(), Refusal>;

    fn may_attack(&self, table: View, piece: Piece) -> Result<(), Refusal>;

    /// Whether a unit that is not attacking would be far enough from the enemy there.
    fn keeps_its_distance(&self, table: View, piece: Piece, end: Base) -> Result<(), Refusal>;

    /// None if it takes the whole move.
    fn cost_of_forming(&self, table: View, piece: Piece, formation: Formation) -> Option<Inches>;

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
    fn check(&self, table: View, order: &Order) -> Checked;

    /// The first task of a turn, once reinforcements are in.
    fn open_turn(&self) -> Task;

    /// The result, if the turn that has just ended settles one.
    fn verdict(&self, table: View, points: [u32; 2]) -> Option<Outcome>;
}

impl View<'_> {
    pub fn cost_of_forming(self, piece: Piece, formation: Formation) -> Option<Inches> {
        self.drill().cost_of_forming(self, piece, formation)
    }

    /// Whether a move that is no attack may end there. A piece that only turns where it stands has come no nearer.
    pub(super) fn may_halt(self, piece: Piece, end: Base) -> Result<(), Refusal> {
        let stays = piece.is_on_table() && distance(piece.pose().at, end.pose.at).within(Inches::ZERO);
        if stays || piece.leads.is_some() { Ok(()) } else { self.drill().keeps_its_distance(self, piece, end) }
    }

    pub(super) fn drill(self) -> &'static dyn Drill {
        match self.setting().rule_set {
            RuleSet::Blocks => &Blocks,
            RuleSet::Brigades => &Brigades,
        }
    }
}
