//! The clauses that bear on an order. They are tested on what the acting army knows, whichever world is asked.

use super::{Facts, Journey, Knowing, Party, Situation};
use crate::engine::{
    geometry::Sector,
    rules::{
        Side,
        clause::{Effects, GroundKind, When},
    },
    scenario::Army,
    umpire::{Event, Piece, Refusal, View},
};

/// The clauses that hold for one order.
#[derive(Default)]
pub struct OrderClauses<'w> {
    pub effects: Effects<'w>,
    /// None if the rules have no clause for such an order.
    situation: Option<Situation<'w>>,
}

impl OrderClauses<'_> {
    pub fn permit(&self) -> Result<(), Refusal> {
        self.effects.forbidding().map_or(Ok(()), |clause| Err(Refusal::Forbidden(clause.name.clone())))
    }

    pub fn lifts_the_bar_on_its_arm(&self) -> bool {
        self.effects.allows(|tests| !tests.arm.is_empty())
    }

    pub fn lifts_the_bar_on_its_state(&self) -> bool {
        self.effects.allows(|tests| !tests.state.is_empty())
    }

    pub fn lifts_the_bar_on_its_formation(&self) -> bool {
        self.effects.allows(|tests| !tests.formation.is_empty())
    }

    /// The events that name each change of figures, and each bar that is lifted.
    pub fn named(&self) -> Vec<Event> {
        let mut events = Vec::new();
        self.situation.iter().for_each(|situation| situation.name_for_an_order(&self.effects, &mut events));
        events
    }
}

impl<'w> View<'w> {
    /// For a moment at which there is no foe and no move.
    pub fn clauses_for(self, when: When, piece: Piece<'w>) -> OrderClauses<'w> {
        self.order_clauses(&[when], piece.army, || Situation::new(self, piece.into(), None))
    }

    /// With no journey, those that would hold for any move. An attack is a move too.
    pub fn clauses_for_a_move(
        self,
        piece: Piece<'w>,
        journey: impl FnOnce() -> Option<Journey>,
        attack: Option<Option<Piece<'w>>>,
    ) -> OrderClauses<'w> {
        let moments = if attack.is_some() { &[When::Move, When::Attack][..] } else { &[When::Move] };
        self.order_clauses(moments, piece.army, || {
            let unit = Party {
                piece,
                facts: Facts { role: attack.map(|_| Side::Attacker), ..Facts::default() },
                journey: journey(),
            };
            let foe = attack.flatten().map(|target| {
                let flanked = Some(self.is_flanked_from(target, piece));
                Party::new(target, Facts { role: Some(Side::Defender), flanked, ..Facts::default() })
            });
            Situation::new(self, unit, foe)
        })
    }

    /// The firer's clauses and the target's together. With no target, those that would hold for any.
    pub fn clauses_for_fire(self, firer: Piece<'w>, target: Option<Piece<'w>>) -> OrderClauses<'w> {
        let rules = self.unchanged().rules();
        if !rules.has_clauses(When::Fire) && !rules.has_clauses(When::UnderFire) {
            return OrderClauses::default();
        }
        // Both players see a fire phase's aims, so those go by what both know.
        let knowing = Knowing::Only { army: self.rule_system().hides_units().then_some(firer.army), blocks: &[] };
        let situation =
            target.map_or_else(|| Situation::new(self, firer.into(), None), |target| self.under_fire([firer, target]));
        let of_target = target.map(|_| situation.reversed().effects(When::UnderFire, knowing)).unwrap_or_default();
        OrderClauses { effects: situation.effects(When::Fire, knowing).and(&of_target), situation: None }
    }

    /// A firer and its target. A unit in contact keeps its role, so that defensive fire can be told from any other.
    pub fn under_fire(self, pieces: [Piece<'w>; 2]) -> Situation<'w> {
        let [firer, target] = Side::BOTH.map(|side| Party::new(pieces[side], self.facts_under_fire(pieces, side)));
        Situation::new(self, firer, Some(target))
    }

    pub(super) fn facts_under_fire(self, [firer, target]: [Piece<'w>; 2], side: Side) -> Facts {
        let (view, role) = (self.unchanged(), self.role_in_contact([firer, target][side]).or(Some(side)));
        if side == Side::Attacker {
            return Facts { role, ..Facts::default() };
        }
        let asks_of_cover =
            [When::Fire, When::UnderFire, When::AfterFire].into_iter().any(|when| view.rules().asks_of_cover(when));
        let cover = asks_of_cover.then(|| view.rule_system().has_cover_from_fire(view, [firer, target]));
        Facts { role, flanked: Some(view.is_flanked_from(target, firer)), cover, ..Facts::default() }
    }

    /// Whether a clause would refuse any move of this piece's into such ground.
    pub fn is_barred_from(self, piece: Piece<'w>, kind: GroundKind) -> bool {
        let forbids = |journey: Option<Journey>| self.clauses_for_a_move(piece, || journey, None).permit().is_err();
        forbids(Some(Journey::Into(kind))) && !forbids(None)
    }

    /// The view with the figures as they are for any move of this piece's.
    pub fn for_a_move(self, piece: Piece<'w>) -> Self {
        if self.is_changed() {
            self
        } else {
            self.changed_by(self.clauses_for_a_move(piece, || None, None).effects.changes())
        }
    }

    /// The view with the figures as they are for this HQ or leader.
    pub fn for_a_leader(self, leader: Piece<'w>) -> Self {
        self.changed_by(self.clauses_for(When::Lead, leader).effects.changes())
    }

    /// Hidden works do not count, so that the answer is the same in every world.
    fn is_flanked_from(self, target: Piece<'w>, enemy: Piece) -> bool {
        let has_flanks = || self.rules().fortifications.fort.has_flanks || !self.stands_in(target, GroundKind::Fort);
        target.base.sector_of(enemy.pose().at) != Sector::Front && has_flanks()
    }

    fn order_clauses(
        self,
        moments: &[When],
        army: Army,
        situation: impl FnOnce() -> Situation<'w>,
    ) -> OrderClauses<'w> {
        if !moments.iter().any(|&when| self.unchanged().rules().has_clauses(when)) {
            return OrderClauses::default();
        }
        let situation = situation();
        let effects = moments
            .iter()
            .fold(Effects::default(), |all, &when| all.and(&situation.effects(when, Knowing::army(army))));
        OrderClauses { effects, situation: Some(situation) }
    }
}
