//! The host of one game. It alone holds the truth: it takes each seat's orders, and hands each seat its own events.

mod computer;
mod orders;
mod saving;

use std::{ops::Range, path::PathBuf};

pub use self::orders::OrderError;
use self::saving::AutosaveStatus;
use crate::engine::{
    prose::LoggedKnowledge,
    save::{Autosave, Folders, Game},
    scenario::Army,
    umpire::{Decision, Event, GameSetup, Knowledge, Mode, Order, Seat, Seating, Umpire, View},
};

pub struct Host {
    game: Game,
    /// None on the demonstration table.
    autosave: Option<Autosave>,
    /// Whether the game has changed since the autosave was last tried.
    has_changed: bool,
    status: AutosaveStatus,
    /// Where it was last tried.
    folders: Option<Folders>,
    /// The entries of each group that moved as one, and is undone as one.
    groups: Vec<Range<usize>>,
    /// Only the entries from this one on are surely a person's, and may be undone.
    undo_floor: usize,
}

impl Host {
    /// A match saves itself in that file if one is given, and otherwise in a new one.
    pub fn new(game: Game, autosave: Option<PathBuf>) -> Self {
        Self {
            autosave: (game.umpire.setup().mode == Mode::Match).then(|| Autosave::new(autosave)),
            has_changed: true,
            status: AutosaveStatus::None,
            folders: None,
            groups: Vec::new(),
            undo_floor: game.computer.map_or(0, |_| game.umpire.journal().len()),
            game,
        }
    }

    /// How many entries the journal has. Each is an order and all that came of it.
    pub fn entries(&self) -> usize {
        self.umpire().journal().len()
    }

    /// The events of these entries, as far as that seat may know them.
    pub fn events(&self, seat: Seat, entries: Range<usize>) -> impl Iterator<Item = Event> {
        self.umpire().seen_by(seat, entries)
    }

    /// The bare map, into which a seat folds its events.
    pub fn empty_record(&self, seat: Seat) -> LoggedKnowledge {
        LoggedKnowledge::new(self.umpire().setup(), seat)
    }

    /// What a seat knew after so many entries.
    pub fn knowledge(&self, seat: Seat, entries: usize) -> Knowledge {
        self.umpire().knowledge(seat, entries)
    }

    /// What both armies know now.
    pub fn public(&self) -> View<'_> {
        self.umpire().view(Seat::Shared)
    }

    /// The army whose chit is drawn.
    pub fn mover(&self) -> Option<Army> {
        let view = self.public();
        view.progress().cup.drawn.map(|chit| chit.army(view.setting()))
    }

    /// The army that must decide next, which in a combat is the attacker.
    pub fn decider(&self) -> Option<Army> {
        match self.public().decision() {
            Decision::Question(question) => Some(question.army),
            Decision::Fire(phase) => Some(phase.army),
            Decision::Combat(contact) => self.public().piece(contact.attacker).map(|piece| piece.army),
            _ => self.mover(),
        }
    }

    pub fn seating(&self) -> Seating {
        self.game.seating
    }

    /// It goes into both logs, unless the game is over and has no secrets left.
    pub fn sit(&mut self, seating: Seating) {
        if self.game.is_going_on() {
            _ = self.game.umpire.order(Order::Sit(seating));
        }
        (self.game.seating, self.has_changed) = (seating, true);
    }

    /// A copy of the game, for a replay. One of a match that is going on must be shown from a seat that is at the screen.
    pub fn copy_for_replay(&self) -> Game {
        let umpire = Umpire::resume(self.umpire().setup().clone(), self.umpire().journal().to_vec());
        Game { umpire, commentary: self.game.commentary.clone(), file: self.game.file.clone(), ..self.game }
    }

    /// From a copy that has been commented on.
    pub fn take_commentary(&mut self, copy: &Game) {
        (self.game.commentary, self.game.file) = (copy.commentary.clone(), copy.file.clone());
    }

    /// The same battle and rules, dealt afresh. The computer takes the other army if sides are changed.
    pub fn rematch(&self, seed: u64, changes_sides: bool) -> Game {
        let mut game = Game::new(Umpire::deal(GameSetup { seed, ..self.umpire().setup().clone() }), self.seating());
        game.computer = self.game.computer.map(|army| if changes_sides { army.enemy() } else { army });
        Game { skill: self.game.skill, ..game }
    }

    /// The whole game, once it has no secrets left.
    pub fn finished_match(&self) -> Option<&Umpire> {
        (self.public().is_match() && self.public().progress().outcome.is_some()).then(|| self.umpire())
    }

    /// The whole game, unless it is a match. The demonstration table has no secrets from its demonstrator.
    pub fn demonstration(&self) -> Option<&Umpire> {
        (!self.public().is_match()).then(|| self.umpire())
    }

    /// Takes the demonstration table back to so many entries, dice or no dice.
    pub fn rewind(&mut self, entries: usize) {
        self.game.umpire.rewind(entries);
        self.groups.retain(|group| group.start < entries);
    }

    /// Sets the demonstration table afresh.
    pub fn begin_again(&mut self, umpire: Umpire) {
        (self.game.umpire, self.groups) = (umpire, Vec::new());
    }

    fn umpire(&self) -> &Umpire {
        &self.game.umpire
    }

    #[cfg(test)]
    pub fn truth(&self) -> &Umpire {
        self.umpire()
    }
}
