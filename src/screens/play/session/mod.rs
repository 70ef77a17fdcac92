//! One game at one screen: which seat is looking, and so what is shown. The truth stays with the [`Host`].

use std::{ops::Deref, path::PathBuf};

use bevy::prelude::*;

use crate::{
    engine::{
        host::{Host, OrderError},
        save::Game,
        scenario::Army,
        umpire::{Chit, Event, Knowledge, Order, Refusal, Seat, Seating, Umpire},
    },
    render::table::Stage,
};

#[derive(Resource)]
pub struct Session {
    pub(super) host: Host,
    /// When taking turns, the army whose player has lifted the curtain.
    at_screen: Option<Army>,
    /// When side by side, the army whose player is looking at its secrets.
    peeking: Option<Army>,
    /// The entry from which the player at the screen has not seen the game.
    recap: Option<usize>,
    /// The same moment, counted in the seat's events.
    missed_since: usize,
    /// The stage is showing a past moment.
    looking_back: bool,
    /// The game waits for the computer.
    awaits_computer: bool,
}

impl Deref for Session {
    type Target = Host;
    fn deref(&self) -> &Host {
        &self.host
    }
}

impl Session {
    /// A match saves itself in that file if one is given.
    pub fn open(game: Game, autosave: Option<PathBuf>) -> Self {
        Self {
            host: Host::new(game, autosave),
            at_screen: None,
            peeking: None,
            recap: None,
            missed_since: 0,
            looking_back: false,
            awaits_computer: false,
        }
    }

    /// A stage that shows the present. Any peek is over.
    pub fn set_stage(&mut self) -> Stage {
        self.peeking = None;
        let mut stage = Stage::new(self.empty_record(self.seat()));
        self.return_to_present(&mut stage);
        stage
    }

    /// A copy of the game, and the seat at the screen. A peek lasts only while its key is held, so it does not count.
    pub fn take_commentary(&mut self, copy: &Game) {
        self.host.take_commentary(copy);
    }

    pub fn for_replay(&self) -> (Game, Seat) {
        (self.copy_for_replay(), if self.peeking.is_some() { Seat::Shared } else { self.seat() })
    }

    /// Whose knowledge the screen shows.
    pub fn seat(&self) -> Seat {
        if let Some(computer) = self.computer() {
            return Seat::Army(computer.enemy());
        }
        match self.seating() {
            Seating::TakingTurns => self.at_screen.map_or(Seat::Shared, Seat::Army),
            Seating::SideBySide => self.peeking.map_or(Seat::Shared, Seat::Army),
            Seating::OpenTable => Seat::Open,
        }
    }

    /// The army whose player has the screen alone, while the other looks away.
    pub fn alone_at_screen(&self) -> Option<Army> {
        self.at_screen
    }

    /// The army for whose player the curtain waits.
    pub fn curtain(&self, stage: &Stage) -> Option<Army> {
        let hidden = self.seating() == Seating::TakingTurns && self.at_screen.is_none() && stage.is_still();
        // A breakthrough follows a melee that both have watched, and they watch it too.
        let goes_on = matches!(self.public().progress().cup.drawn, Some(Chit::Breakthrough(..)));
        self.mover().filter(|_| hidden && !goes_on && !self.looking_back && self.computer().is_none())
    }

    /// Whether the screen shows the present, with nothing to wait for, so that orders can be given.
    pub fn is_live(&self, stage: &Stage) -> bool {
        stage.is_ready() && !self.looking_back && !self.awaits_computer && self.curtain(stage).is_none()
    }

    pub fn is_looking_back(&self) -> bool {
        self.looking_back
    }

    pub fn offers_recap(&self) -> bool {
        self.recap.is_some()
    }

    /// How many of the seat's events had happened when its player last had the screen, if he has missed any.
    pub fn missed_since(&self) -> Option<usize> {
        self.recap.map(|_| self.missed_since)
    }

    /// The length of the journal, if the game waits for the computer at that point.
    pub fn waits_for_computer(&self) -> Option<usize> {
        self.awaits_computer.then(|| self.entries())
    }

    /// What an army's moves are previewed on: the screen's knowledge or, at an open table, that army's own.
    pub fn planning(&self, army: Army, before_last_order: bool) -> Knowledge {
        let seat = if self.seat() == Seat::Open { Seat::Army(army) } else { self.seat() };
        self.knowledge(seat, self.entries() - usize::from(before_last_order))
    }

    /// Gives orders that belong together, and shows what comes of them.
    pub fn order(&mut self, orders: Vec<Order>, stage: &mut Stage) -> Result<(), OrderError> {
        let (first, seat) = (self.entries(), self.seat());
        let given = self.host.order(seat, orders);
        if self.entries() > first {
            self.present(first, stage);
        }
        given
    }

    /// Gives orders in place of the last, which stands if they are refused.
    pub fn replace(&mut self, orders: Vec<Order>, stage: &mut Stage) -> Result<(), OrderError> {
        let first = self.host.replace(self.seat(), orders)?;
        self.cut(first, stage);
        self.present(first, stage);
        // The piece is seen to be set down afresh, and not to make its whole move again.
        if stage.is_ready() {
            stage.skip();
        }
        Ok(())
    }

    pub fn undo(&mut self, stage: &mut Stage) {
        self.host.undo();
        self.return_to_present(stage);
    }

    pub fn hear_computer(&mut self, order: Option<Order>, stage: &mut Stage) -> Result<(), Refusal> {
        let first = self.entries();
        let given = self.host.hear_computer(order);
        self.present(first, stage);
        given
    }

    pub fn rewind(&mut self, entries: usize, stage: &mut Stage) {
        self.host.rewind(entries);
        self.return_to_present(stage);
    }

    pub fn begin_again(&mut self, umpire: Umpire, stage: &mut Stage) {
        self.host.begin_again(umpire);
        self.return_to_present(stage);
    }

    pub fn lift_curtain(&mut self, stage: &mut Stage) {
        let Some(army) = self.curtain(stage) else { return };
        self.at_screen = Some(army);
        self.recap = self.unseen_since(army);
        self.missed_since = self.events(self.seat(), 0..self.recap.unwrap_or(0)).count();
        self.return_to_present(stage);
    }

    pub fn replay_recap(&mut self, stage: &mut Stage) {
        if let Some(first) = self.recap {
            self.cut(first, stage);
            stage.enqueue(self.events(self.seat(), first..self.entries()));
        }
    }

    /// Shows the table after so many of the seat's events.
    pub fn look_back(&mut self, moment: usize, stage: &mut Stage) {
        stage.cut(self.empty_record(self.seat()), self.events(self.seat(), 0..self.entries()).take(moment));
        self.looking_back = true;
    }

    pub fn return_to_present(&mut self, stage: &mut Stage) {
        self.cut(self.entries(), stage);
    }

    pub fn peek(&mut self, army: Option<Army>, stage: &mut Stage) {
        if self.seating() == Seating::SideBySide && self.peeking != army {
            self.peeking = army;
            self.return_to_present(stage);
        }
    }

    pub fn sit(&mut self, seating: Seating, stage: &mut Stage) {
        if self.seating() != seating {
            self.host.sit(seating);
            (self.at_screen, self.peeking, self.recap) = (None, None, None);
            self.return_to_present(stage);
        }
    }

    /// Shows the entries from `first` on. If the move has passed, the screen stops showing secrets before it does.
    fn present(&mut self, first: usize, stage: &mut Stage) {
        let opens_combat = |event: Event| matches!(event, Event::CombatOpened { .. } | Event::VolleyFired { .. });
        let both_watch = self.events(Seat::Shared, first..self.entries()).any(opens_combat);
        let mover = self.mover().filter(|_| !both_watch);
        self.at_screen.take_if(|&mut army| mover != Some(army));
        self.peeking.take_if(|&mut army| mover != Some(army));
        if stage.view().seat() != self.seat() {
            self.cut(first, stage);
        }
        (self.recap, self.awaits_computer) = (None, self.is_for_the_computer());
        stage.enqueue(self.events(self.seat(), first..self.entries()));
    }

    fn cut(&mut self, entries: usize, stage: &mut Stage) {
        stage.cut(self.empty_record(self.seat()), self.events(self.seat(), 0..entries));
        (self.looking_back, self.awaits_computer) = (false, self.is_for_the_computer());
    }

    /// The entry of the first order that the enemy has given since this army's chit was last out of the cup.
    fn unseen_since(&self, army: Army) -> Option<usize> {
        let (setting, mut mover, mut first) = (self.public().setting(), None, None);
        for entry in 0..self.entries() {
            for event in self.events(Seat::Shared, entry..entry + 1) {
                match event {
                    Event::ChitDrawn { chit, .. } => mover = Some(chit.army(setting)),
                    Event::Exerted { .. } | Event::MoveEnded if mover == Some(army) => first = None,
                    Event::Exerted { .. } => first = first.or(Some(entry)),
                    _ => {}
                }
            }
        }
        first
    }
}

#[cfg(test)]
mod tests;

#[cfg(test)]
mod saving_tests;
