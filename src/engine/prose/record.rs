//! A seat's world together with the log of how it came to be.

use super::log::Log;
use crate::engine::umpire::{Entry, Event, GameSetup, Knowledge, Seat, View};

pub struct LoggedKnowledge {
    knowledge: Knowledge,
    pub log: Log,
}

impl LoggedKnowledge {
    /// The bare map, before the deal.
    pub fn new(setup: &GameSetup, seat: Seat) -> Self {
        Self { knowledge: Knowledge::after(setup, seat, &[]), log: Log::default() }
    }

    pub fn after(setup: &GameSetup, seat: Seat, entries: &[Entry]) -> Self {
        let mut record = Self::new(setup, seat);
        entries.iter().flat_map(|entry| &entry.events).for_each(|event| record.witness(event));
        record
    }

    /// Takes in as much of an event as this seat may see.
    pub fn witness(&mut self, event: &Event) {
        if let Some(seen) = event.seen_by(self.knowledge.seat()) {
            self.log.hear(self.knowledge.view(), &seen);
            self.knowledge.witness(&seen);
        }
    }

    pub fn view(&self) -> View<'_> {
        self.knowledge.view()
    }
}
