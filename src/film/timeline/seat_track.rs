//! One track of a history, as one seat saw it.

use std::ops::Range;

use crate::engine::{
    prose::LoggedKnowledge,
    script::PlayHistory,
    umpire::{Change, Event, GameSetup, Knowledge, Seat},
};

pub struct SeatTrack {
    pub track: usize,
    pub seat: Seat,
    pub events: Vec<Event>,
    /// How many of the events there are before each entry, and after the last.
    boundaries: Vec<usize>,
    /// For each of the events, and then for the end: how many events of the whole journal come before it.
    origins: Vec<usize>,
    setup: GameSetup,
}

impl SeatTrack {
    pub fn new(history: &PlayHistory, track: usize, seat: Seat) -> Self {
        let (mut events, mut boundaries, mut origins, mut all) = (Vec::new(), vec![0], Vec::new(), 0);
        for entry in &history.tracks[track].journal {
            for (nth, seen) in (all..).zip(&entry.events).filter_map(|(nth, event)| Some((nth, event.seen_by(seat)?))) {
                events.push(seen.into_owned());
                origins.push(nth);
            }
            all += entry.events.len();
            boundaries.push(events.len());
        }
        origins.push(all);
        Self { track, seat, events, boundaries, origins, setup: history.tracks[track].setup.clone() }
    }

    /// The same stretch of the game in the whole journal, by which a commentary goes.
    pub fn in_the_journal(&self, events: &Range<usize>) -> Range<usize> {
        self.origins[events.start]..self.origins[events.end]
    }

    /// Whether the game is over after so many events.
    pub fn has_ended(&self, events: usize) -> bool {
        self.events[..events].iter().rev().any(|it| matches!(it, Event::Ended(_)))
    }

    /// The entry of the journal that an event is in.
    pub fn entry_of(&self, event: usize) -> usize {
        self.boundaries.partition_point(|&boundary| boundary <= event) - 1
    }

    pub fn events_before(&self, entry: usize) -> usize {
        self.boundaries[entry]
    }

    /// How many entries come nearest to so many events. One that is under way counts once it has changed the table.
    pub fn entries_for(&self, events: usize) -> usize {
        let whole = self.entry_of(events);
        let is_a_prelude = |event: &Event| {
            matches!(
                event,
                Event::DiceUsed { .. }
                    | Event::Shown { .. }
                    | Event::CombatOpened { .. }
                    | Event::RoundRolled { .. }
                    | Event::MeleeRolled { .. }
                    | Event::VolleyFired { .. }
                    | Event::Changed { change: Change::Fired, .. }
            )
        };
        whole + usize::from(!self.events[self.boundaries[whole]..events].iter().all(is_a_prelude))
    }

    pub fn bare(&self) -> LoggedKnowledge {
        LoggedKnowledge::new(&self.setup, self.seat)
    }

    pub fn knowledge_after(&self, events: usize) -> Knowledge {
        let mut knowledge = Knowledge::after(&self.setup, self.seat, &[]);
        self.events[..events].iter().for_each(|event| knowledge.witness(event));
        knowledge
    }
}
