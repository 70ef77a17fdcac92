//! Walks a finished game from moment to moment. One ends each move, and each run of dice between moves.

use super::Cause;
use crate::engine::umpire::{Entry, Event, GameSetup, Knowledge, Seat, View};

pub struct Moments<'a> {
    truth: Knowledge,
    journal: &'a [Entry],
    /// How many entries have been played.
    played: usize,
    has_begun: bool,
}

pub struct Juncture<'a> {
    pub view: View<'a>,
    pub entries: usize,
    pub cause: Cause,
}

impl<'a> Moments<'a> {
    pub fn of(setup: &GameSetup, journal: &'a [Entry]) -> Self {
        Self { truth: Knowledge::after(setup, Seat::Umpire, &journal[..1]), journal, played: 1, has_begun: false }
    }

    /// The first is the deal. This is no `Iterator`, since a moment borrows the table.
    pub fn advance(&mut self) -> Option<Juncture<'_>> {
        let cause = if std::mem::replace(&mut self.has_begun, true) { self.play_on()? } else { Cause::Dice };
        Some(Juncture { view: self.truth.view(), entries: self.played, cause })
    }

    fn play_on(&mut self) -> Option<Cause> {
        let cause = self.next_cause()?;
        while self.next_cause() == Some(cause) {
            let events = &self.journal[self.played].events;
            events.iter().for_each(|event| self.truth.witness(event));
            self.played += 1;
            if events.iter().any(|it| matches!(it, Event::ChitDrawn { .. })) {
                break;
            }
        }
        Some(cause)
    }

    fn next_cause(&self) -> Option<Cause> {
        let (view, entry) = (self.truth.view(), self.journal.get(self.played)?);
        let mover = view.progress().cup.drawn.map(|chit| Cause::Orders(chit.army(view.setting())));
        Some(mover.filter(|_| !entry.events.iter().any(is_luck)).unwrap_or(Cause::Dice))
    }
}

fn is_luck(event: &Event) -> bool {
    matches!(
        event,
        Event::RoundRolled { .. }
            | Event::MeleeRolled { .. }
            | Event::VolleyFired { .. }
            | Event::Maneuvered { .. }
            | Event::ChargeWrecked { .. }
            | Event::Immobilized { .. }
    )
}
