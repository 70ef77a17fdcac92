//! A scenario while it is being made: its edits, their history, and what is wrong with it so far.

mod checked;
mod edit;
mod fresh;
mod ids;
mod item;
pub mod lesson;
mod position;
mod quick;
mod rng;
mod scatter;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use checked::CheckedDraft;
pub use edit::Edit;
pub use item::ScenarioItem;
pub use position::position;
pub use quick::quick_battle;
pub use scatter::scatter;

use crate::engine::{ron::Flaws, scenario::Scenario};

/// Changes that share one, such as the letters of a name, are undone together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UndoGroup(pub u64);

/// It may have any flaw, but it always keeps within the limits.
pub struct Draft {
    now: Arc<Scenario>,
    past: Vec<Arc<Scenario>>,
    undone: Vec<Arc<Scenario>>,
    run: Option<UndoGroup>,
}

impl Draft {
    pub fn new(scenario: Scenario) -> Result<Self, Flaws> {
        scenario.limits().or(Self { now: Arc::new(scenario), past: Vec::new(), undone: Vec::new(), run: None })
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.now
    }

    /// One step of the history, unless it changes nothing or is refused for passing a limit.
    pub fn change<T>(&mut self, run: Option<UndoGroup>, change: impl FnOnce(&mut Scenario) -> T) -> Result<T, Flaws> {
        let mut next = Scenario::clone(&self.now);
        let result = change(&mut next);
        if next != *self.now {
            let before = std::mem::replace(&mut self.now, Arc::new(next.limits().or(next)?));
            self.past.extend((run.is_none() || run != self.run).then_some(before));
            (self.run, self.undone) = (run, Vec::new());
        }
        Ok(result)
    }

    /// Changes every state, past and undone too, for something that has changed outside the draft.
    pub fn rewrite_history(&mut self, change: impl Fn(&mut Scenario)) {
        self.past
            .iter_mut()
            .chain(&mut self.undone)
            .chain([&mut self.now])
            .for_each(|state| change(Arc::make_mut(state)));
    }

    /// What Undo would bring back.
    pub fn before(&self) -> Option<&Scenario> {
        self.past.last().map(Arc::as_ref)
    }

    /// What Redo would.
    pub fn after(&self) -> Option<&Scenario> {
        self.undone.last().map(Arc::as_ref)
    }

    pub fn undo(&mut self) {
        self.undone.extend(self.past.pop().map(|before| std::mem::replace(&mut self.now, before)));
        self.run = None;
    }

    pub fn redo(&mut self) {
        self.past.extend(self.undone.pop().map(|after| std::mem::replace(&mut self.now, after)));
        self.run = None;
    }
}
