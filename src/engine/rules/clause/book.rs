//! The clauses of a game's rules, in order and by their moment, and the figures as each `Change` leaves them.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use derive_more::Deref;
use strum::EnumCount;

use super::{Clause, Effect, First, When};
use crate::engine::rules::{Rules, Switch, patch::Figure};

#[derive(Debug, PartialEq, Deref)]
pub struct NamedClause {
    /// Its own name, or else its rule's.
    pub name: Arc<str>,
    /// Its place among all the clauses in force.
    pub number: usize,
    /// Whether it tests anything that a round of Blocks can change.
    pub varies_by_round: bool,
    asks_of_cover: bool,
    #[deref]
    pub clause: Clause,
}

struct ClauseBook {
    all: Vec<NamedClause>,
    by_moment: [Vec<usize>; When::COUNT],
}

/// What is worked out from the rules when it is first needed. It is no part of what they are.
#[derive(Default)]
pub struct ClauseCache {
    book: OnceLock<Arc<ClauseBook>>,
    /// These rules as each clause would change them, by the clause's number.
    changed: OnceLock<Vec<OnceLock<Box<Rules>>>>,
}

impl Rules {
    pub fn has_clauses(&self, when: When) -> bool {
        !self.book().by_moment[when as usize].is_empty()
    }

    /// Whether any clause of that moment tests for cover, which takes a search of the ground.
    pub fn asks_of_cover(&self, when: When) -> bool {
        self.clauses(when).any(|clause| clause.asks_of_cover)
    }

    /// Whether any clause of that moment changes a figure.
    pub fn changes_figures(&self, when: When) -> bool {
        self.clauses(when).flat_map(|it| &it.clause.then).any(|it| matches!(it.on_whoever(), Effect::Change(_)))
    }

    /// In the order in which they apply.
    pub fn clauses(&self, when: When) -> impl Iterator<Item = &NamedClause> + Clone {
        let book = self.book();
        book.by_moment[when as usize].iter().map(|&number| &book.all[number])
    }

    /// These rules with the `Change`s of the clause of that number.
    pub fn changed_by(&self, number: usize) -> &Self {
        let book = self.book();
        let slots = self.cache.changed.get_or_init(|| book.all.iter().map(|_| OnceLock::new()).collect());
        let Some(slot) = slots.get(number) else { return self };
        slot.get_or_init(|| {
            let mut changed = self.clone();
            changed.cache.book = book.clone().into();
            for effect in &book.all[number].then {
                if let Effect::Change(patch) = effect {
                    changed.figures.apply((**patch).clone());
                }
            }
            Box::new(changed)
        })
    }

    fn book(&self) -> &Arc<ClauseBook> {
        self.cache.book.get_or_init(|| {
            let mut book = ClauseBook { all: Vec::new(), by_moment: Default::default() };
            for rule in self.switches.iter().filter_map(Switch::rule) {
                for clause in &rule.clauses {
                    let (name, number) = (clause.name.as_deref().unwrap_or(&rule.name).into(), book.all.len());
                    book.by_moment[clause.when as usize].push(number);
                    let asks_of_cover = clause.groups().iter().any(|tests| tests.cover.is_some());
                    let varies_by_round = clause.groups().iter().any(|tests| {
                        !tests.state.is_empty() || tests.pressed_on.is_some() || tests.first.contains(&First::Round)
                    });
                    book.all.push(NamedClause { name, number, varies_by_round, asks_of_cover, clause: clause.clone() });
                }
            }
            Arc::new(book)
        })
    }
}

impl Clone for ClauseCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for ClauseCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for ClauseCache {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("..")
    }
}
