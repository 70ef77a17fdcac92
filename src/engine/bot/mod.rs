//! The computer player. It is given one army's view and nothing else, and answers with a player's own orders.
//!
//! The dice with which it tries orders are its own, and hang only on that view, so the same views always bring the same orders.

mod advice;
mod chances;
mod chart;
mod distances;
mod influence;
mod quick;
mod route;
mod strong;
mod study;
#[cfg(test)]
pub mod tests;
mod trial;

use std::sync::Arc;

pub use advice::Advice;
pub use chances::{Cause, WinChances};
pub use chart::NavGrid;
pub use influence::Influence;
pub use quick::break_off;
use serde::{Deserialize, Serialize};

pub use study::{CAVEAT, Proportion, RuleStudy, Study, StudyError, StudyPlan};
pub use trial::{GameStats, next_order, play_out};

use self::{quick::Staff, strong::Strong};
use crate::engine::{
    machine::background::breathe,
    scenario::Army,
    umpire::{Decision, Order, View},
};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Skill {
    #[default]
    Quick,
    Strong,
}

pub struct Bot {
    staff: Staff,
    /// None for the quick player.
    strong: Option<Strong>,
}

impl Bot {
    pub fn new(army: Army, skill: Skill, chart: Arc<NavGrid>) -> Self {
        Self { staff: Staff::new(army, chart), strong: (skill == Skill::Strong).then(Strong::default) }
    }

    /// None if the decision is not its army's, or if it is content to fight on.
    pub fn order(&mut self, view: View) -> Option<Order> {
        while self.think(view) {}
        let Self { staff, strong } = self;
        match view.decision() {
            Decision::Question(question) if question.army == staff.army => {
                Some(Order::Answer(quick::answer(view, question)))
            }
            Decision::Fire(phase) if phase.army == staff.army => {
                Some(strong.as_mut().and_then(|it| it.better_aim(view, staff, phase)).unwrap_or(Order::Fire))
            }
            Decision::Combat(contact) => break_off(view, staff.army, contact),
            Decision::Move(chit) if chit.army(view.setting()) == staff.army => Some(match strong {
                Some(strong) => strong.order(view, staff, chit),
                None => staff.quick_order(view, chit),
            }),
            _ => None,
        }
    }

    /// The same order, but a page can draw while it is thought out.
    pub async fn order_in_steps(&mut self, view: View<'_>) -> Option<Order> {
        while self.think(view) {
            breathe().await;
        }
        self.order(view)
    }

    /// Does a little of the thinking that the next order needs, and returns whether there may be more.
    fn think(&mut self, view: View) -> bool {
        match (view.decision(), &mut self.strong) {
            (Decision::Move(chit), Some(strong)) if chit.army(view.setting()) == self.staff.army => {
                strong.think(view, &mut self.staff, chit)
            }
            _ => false,
        }
    }
}
