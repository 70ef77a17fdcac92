//! What the shared systems, the odds and the screens ask of a rule set. Each answer is for one unit on one occasion.

use super::{
    Contact, Event, Order, Piece, Refusal, View,
    agenda::Task,
    blocks::Blocks,
    brigades::Brigades,
    check::Checked,
    forecast::{Fight, Precision},
    progress::Outcome,
    route_cost::MoveCosts,
};
use crate::engine::{
    geometry::{Base, distance},
    rules::{Formation, Inches, Odds, RuleSet},
    scenario::PieceId,
    umpire::{WholeOdds, ground::Ground},
};

pub trait RuleSystem {
    fn move_costs(&self, view: View, piece: Piece) -> MoveCosts;

    /// Whether this is a moment at which the piece may be given an order.
    fn may_act(&self, view: View, piece: Piece) -> Result<(), Refusal>;

    fn may_attack(&self, view: View, piece: Piece) -> Result<(), Refusal>;

    /// Whether a unit that is not attacking would be far enough from the enemy there.
    fn keeps_its_distance(&self, ground: Ground, end: Base) -> Result<(), Refusal>;

    /// None if it takes the whole move.
    fn cost_of_forming(&self, view: View, piece: Piece, formation: Formation) -> Option<Inches>;

    /// How far from this enemy a charge must recoil, if from it at all.
    fn musketry_range(&self, view: View, enemy: Piece) -> Option<Inches>;

    /// What a charge suffers when it blunders.
    fn wreck_charge(&self, view: View, piece: Piece) -> Vec<Event>;

    /// What a charge suffers for going on through a ditch.
    fn press_on(&self, piece: Piece) -> Vec<Event>;

    /// The pieces that go wherever this one goes.
    fn riders(&self, view: View, piece: Piece) -> Vec<PieceId>;

    /// Whether the enemy sees units blank.
    fn hides_units(&self) -> bool;

    /// What the enemy scores for the harm that a unit has come to.
    fn points_for_harm(&self, view: View, unit: Piece) -> u32;

    /// The fight that this contact leads to, and its odds. Guns that bombard make no contact, and only its `from` counts.
    fn odds<'w>(&self, view: View<'w>, pieces: [Piece<'w>; 2], contact: Contact) -> Result<(Fight<'w>, Odds), Refusal>;

    /// The odds of the fight hand to hand, as quickly as they can be had.
    fn estimate<'w>(&self, view: View<'w>, pieces: [Piece<'w>; 2], contact: Contact, precision: Precision) -> Odds;

    /// What the first of these would do to the second by its fire alone. None if it has not got it in its field of fire.
    fn estimate_fire<'w>(&self, view: View<'w>, pieces: [Piece<'w>; 2]) -> Option<Odds>;

    /// Whether the second of these has any cover from the first's fire.
    fn has_cover_from_fire<'w>(&self, view: View<'w>, pieces: [Piece<'w>; 2]) -> bool;

    /// Whether the first of these has the second in its field of fire, whoever's turn it is.
    fn could_fire_on<'w>(&self, view: View<'w>, pieces: [Piece<'w>; 2]) -> bool;

    /// The odds of that attack with all that will join in. None if nothing will.
    fn whole_odds<'w>(&self, view: View<'w>, pieces: [Piece<'w>; 2], contact: Contact) -> Option<WholeOdds>;

    /// The distances that matter to a piece that is being moved.
    fn ranges(&self, view: View, piece: Piece) -> Vec<Range>;

    /// The ground near a unit where no enemy may end a move, unless it attacks.
    fn keep_off_zone(&self, view: View, unit: Piece) -> (Base, Inches);

    /// Checks an order that the shared systems know nothing of.
    fn check(&self, view: View, order: &Order) -> Checked;

    /// The first task of a turn, once reinforcements are in.
    fn open_turn(&self) -> Task;

    /// The result, if the turn that has just ended settles one.
    fn verdict(&self, view: View, points: [u32; 2]) -> Option<Outcome>;
}

/// A distance from one piece that bears on another, or on itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub from: PieceId,
    pub reach: Inches,
    pub shape: RangeShape,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RangeShape {
    AllRound,
    /// The front sector, with each stand's fire points in it if the rule set has them.
    Ahead(Option<f64>),
}

impl<'w> View<'w> {
    pub fn estimate_fire(self, firer: Piece<'w>, target: Piece<'w>) -> Option<Odds> {
        self.rule_system().estimate_fire(self, [firer, target])
    }

    pub fn ranges(self, piece: Piece) -> Vec<Range> {
        self.rule_system().ranges(self, piece)
    }

    /// A base, and how far round it the zone goes.
    pub fn keep_off_zone(self, unit: Piece) -> (Base, Inches) {
        self.rule_system().keep_off_zone(self, unit)
    }

    pub fn cost_of_forming(self, piece: Piece, formation: Formation) -> Option<Inches> {
        self.rule_system().cost_of_forming(self, piece, formation)
    }

    pub(super) fn rule_system(self) -> &'static dyn RuleSystem {
        match self.setting().rule_set {
            RuleSet::Blocks => &Blocks,
            RuleSet::Brigades => &Brigades,
        }
    }
}

impl Ground<'_> {
    /// Whether a move that is no attack may end there. A piece that only turns where it stands has come no nearer.
    pub(super) fn may_halt(self, end: Base) -> Result<(), Refusal> {
        let stays = self.piece.is_on_table() && distance(self.piece.pose().at, end.pose.at).within(Inches::ZERO);
        if stays || self.piece.leads.is_some() { Ok(()) } else { self.view.rule_system().keeps_its_distance(self, end) }
    }
}
