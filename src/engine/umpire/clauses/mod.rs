//! Finding which of the rules' clauses hold on one occasion, and carrying out those that come afterwards.

mod afterwards;
mod conditions;
mod history;
mod journey;
mod naming;
mod orders;

use serde::{Deserialize, Serialize};

pub use self::{
    afterwards::{ClauseTask, after_a_fight, after_a_move, after_fire, fall_of, judge},
    history::{History, remember},
    journey::Journey,
    naming::RuleUse,
    orders::OrderClauses,
};
use super::{Piece, View};
use crate::engine::{
    rules::{
        Bearing, Side,
        clause::{CombatResult, Effects, NamedClause, When},
    },
    scenario::{Army, PieceId},
};

/// What is true of a piece on one occasion, and cannot be read off the table. Whatever is None is read off it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Facts {
    pub role: Option<Side>,
    pub flanked: Option<bool>,
    pub cover: Option<bool>,
    pub first_time: Option<bool>,
    /// A round of its combat has been rolled.
    pub has_fought: bool,
    /// The hits that the last roll gave it, or the stands that the roll called for.
    pub hits: u8,
    pub results: Vec<CombatResult>,
    pub faces: Vec<u8>,
    /// The way that it would retreat.
    pub way_back: Option<Bearing>,
}

/// A piece as it is taken to be, which for odds is not always as the table has it.
#[derive(Clone)]
pub struct Party<'a> {
    pub piece: Piece<'a>,
    pub facts: Facts,
    pub journey: Option<Journey>,
}

/// Whose secrets a test may read.
#[derive(Clone, Copy)]
pub enum Knowing<'a> {
    /// All that the view holds. A blank block is taken for Regular infantry with no tags.
    Everything,
    /// What both armies know, that army's secrets, and what those blocks are. A test of anything else has no answer.
    Only { army: Option<Army>, blocks: &'a [PieceId] },
}

/// The pieces that an occasion is about: the unit, then any foe, and then any others that are not as the table has them.
#[derive(Clone)]
pub struct Situation<'w> {
    view: View<'w>,
    parties: Vec<Party<'w>>,
    has_foe: bool,
}

impl<'a> From<Piece<'a>> for Party<'a> {
    fn from(piece: Piece<'a>) -> Self {
        Self::new(piece, Facts::default())
    }
}

impl<'a> Party<'a> {
    pub fn new(piece: Piece<'a>, facts: Facts) -> Self {
        Self { piece, facts, journey: None }
    }
}

impl Knowing<'_> {
    pub fn army(army: Army) -> Self {
        Self::Only { army: Some(army), blocks: &[] }
    }
}

impl<'w> Situation<'w> {
    pub fn new(view: View<'w>, unit: Party<'w>, foe: Option<Party<'w>>) -> Self {
        Self { view: view.unchanged(), has_foe: foe.is_some(), parties: [unit].into_iter().chain(foe).collect() }
    }

    pub fn among(mut self, others: impl IntoIterator<Item = Party<'w>>) -> Self {
        self.parties.extend(others);
        self
    }

    /// The same occasion as the foe meets it.
    pub fn reversed(&self) -> Self {
        let mut reversed = self.clone();
        reversed.parties.swap(0, usize::from(self.has_foe));
        reversed
    }

    pub fn unit(&self) -> Piece<'w> {
        self.parties[0].piece
    }

    /// The clauses that are known to hold.
    pub fn effects(&self, when: When, knowing: Knowing) -> Effects<'w> {
        Effects(self.view.rules().clauses(when).filter(|clause| self.holds(clause, knowing) == Some(true)).collect())
    }

    /// The same for a later round of a fight, given those that held in the round `before`.
    pub fn effects_again(&self, when: When, before: &Effects) -> Effects<'w> {
        let holds = |clause: &&NamedClause| match clause.varies_by_round {
            true => self.holds(clause, Knowing::Everything) == Some(true),
            false => before.0.iter().any(|held| held.number == clause.number),
        };
        Effects(self.view.rules().clauses(when).filter(holds).collect())
    }

    fn foe(&self) -> Option<&Party<'w>> {
        self.parties.get(1).filter(|_| self.has_foe)
    }

    /// None if it hangs on something that is not known.
    fn holds(&self, clause: &NamedClause, knowing: Knowing) -> Option<bool> {
        if !clause.holds_in_turn(self.view.progress().turn) {
            return Some(false);
        }
        let tester = conditions::Tester { situation: self, when: clause.when, knowing };
        let (unit, foe) = (&self.parties[0], self.foe());
        conditions::all![
            tester.passes(&clause.unit, unit),
            foe.map_or_else(|| clause.foe.is_empty().then_some(true), |foe| tester.reversed().passes(&clause.foe, foe)),
            clause.within.map_or(Some(true), |range| Some(unit.piece.base.is_within(range, foe?.piece.base))),
        ]
    }
}
