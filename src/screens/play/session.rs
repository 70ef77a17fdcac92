//! One game at one screen: who is looking, and so what may be shown. Only this holds the umpire.

mod computer;
mod keeping;
mod orders;

use std::{ops::Range, path::PathBuf};

use bevy::prelude::*;

use self::keeping::Peril;
pub use self::orders::Rebuff;
use crate::{
    engine::{
        prose::Record,
        save::{Autosave, Game},
        scenario::Army,
        umpire::{Decision, Event, Mode, Seat, Seating, Umpire, View},
    },
    render::table::Stage,
};

#[derive(Resource)]
pub struct Session {
    game: Game,
    /// None on the demonstration table.
    autosave: Option<Autosave>,
    /// Since the autosave was last tried.
    has_changed: bool,
    peril: Peril,
    /// When taking turns, the army whose player has lifted the curtain.
    at_screen: Option<Army>,
    /// When side by side, the army whose player is looking at its secrets.
    peeking: Option<Army>,
    /// The entries of each group that moved as one, and is undone as one.
    groups: Vec<Range<usize>>,
    /// The entry from which the player at the screen has not seen the game.
    recap: Option<usize>,
    /// The stage is showing a past moment.
    looking_back: bool,
    /// The game waits for the computer.
    awaits_computer: bool,
    /// Only the entries from this one on are surely a person's, and may be undone.
    undo_floor: usize,
}

impl Session {
    /// A match that was `resumed` from an autosave goes on saving there.
    pub fn open(game: Game, resumed: Option<PathBuf>) -> Self {
        Self {
            autosave: (game.umpire.terms().mode == Mode::Match).then(|| Autosave::new(resumed)),
            has_changed: true,
            peril: Peril::None,
            at_screen: None,
            peeking: None,
            groups: Vec::new(),
            recap: None,
            looking_back: false,
            awaits_computer: false,
            undo_floor: game.computer.map_or(0, |_| game.umpire.journal().len()),
            game,
        }
    }

    /// A stage that shows the present. Any peek is over.
    pub fn set_stage(&mut self) -> Stage {
        self.peeking = None;
        let mut stage = Stage::new(self.bare());
        self.return_to_present(&mut stage);
        stage
    }

    /// A copy of the game, and the seat at the screen. A peek lasts only while its key is held, so it does not count.
    pub fn for_replay(&self) -> (Game, Seat) {
        let umpire = Umpire::resume(self.umpire().terms().clone(), self.umpire().journal().to_vec());
        (Game::new(umpire, self.seating()), if self.peeking.is_some() { Seat::Shared } else { self.seat() })
    }

    pub fn seating(&self) -> Seating {
        self.game.seating
    }

    /// Whose knowledge the screen shows.
    fn seat(&self) -> Seat {
        if let Some(computer) = self.computer() {
            return Seat::Army(computer.enemy());
        }
        match self.game.seating {
            Seating::TakingTurns => self.at_screen.map_or(Seat::Shared, Seat::Army),
            Seating::SideBySide => self.peeking.map_or(Seat::Shared, Seat::Army),
            Seating::OpenTable => Seat::Open,
        }
    }

    /// The army whose chit is drawn.
    fn mover(&self) -> Option<Army> {
        let table = self.public();
        table.progress().cup.drawn.map(|chit| chit.army(table.setting()))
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

    /// The army for whose player the curtain waits.
    pub fn curtain(&self, stage: &Stage) -> Option<Army> {
        let hidden = self.game.seating == Seating::TakingTurns && self.at_screen.is_none() && stage.is_still();
        self.mover().filter(|_| hidden && !self.looking_back && self.computer().is_none())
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

    /// The whole game, unless it is a match. The demonstration table has no secrets from its demonstrator.
    pub fn demonstration(&self) -> Option<&Umpire> {
        (!self.public().is_match()).then(|| self.umpire())
    }

    /// This and the next are for the demonstration table.
    pub fn rewind(&mut self, entries: usize, stage: &mut Stage) {
        self.game.umpire.rewind(entries);
        self.groups.retain(|group| group.start < entries);
        self.return_to_present(stage);
    }

    pub fn begin_again(&mut self, umpire: Umpire, stage: &mut Stage) {
        (self.game.umpire, self.groups) = (umpire, Vec::new());
        self.return_to_present(stage);
    }

    pub fn lift_curtain(&mut self, stage: &mut Stage) {
        let Some(army) = self.curtain(stage) else { return };
        self.at_screen = Some(army);
        self.recap = self.unseen_since(army);
        self.return_to_present(stage);
    }

    pub fn replay_recap(&mut self, stage: &mut Stage) {
        if let Some(first) = self.recap {
            self.cut(first, stage);
            stage.enqueue(self.umpire().seen_by(self.seat(), first..self.entries()));
        }
    }

    pub fn look_back(&mut self, moment: usize, stage: &mut Stage) {
        stage.cut(self.bare(), self.umpire().seen_by(self.seat(), 0..self.entries()).take(moment));
        self.looking_back = true;
    }

    pub fn return_to_present(&mut self, stage: &mut Stage) {
        self.cut(self.entries(), stage);
    }

    pub fn peek(&mut self, army: Option<Army>, stage: &mut Stage) {
        if self.game.seating == Seating::SideBySide && self.peeking != army {
            self.peeking = army;
            self.return_to_present(stage);
        }
    }

    pub fn sit(&mut self, seating: Seating, stage: &mut Stage) {
        if self.game.seating != seating {
            (self.game.seating, self.at_screen, self.peeking, self.recap, self.has_changed) =
                (seating, None, None, None, true);
            self.return_to_present(stage);
        }
    }

    /// Shows the entries from `first` on. If the move has passed, the screen stops showing secrets before it does.
    fn present(&mut self, first: usize, stage: &mut Stage) {
        let opens_combat = |event: Event| matches!(event, Event::CombatOpened { .. } | Event::VolleyFired { .. });
        let both_watch = self.umpire().seen_by(Seat::Shared, first..self.entries()).any(opens_combat);
        let mover = self.mover().filter(|_| !both_watch);
        self.at_screen.take_if(|&mut army| mover != Some(army));
        self.peeking.take_if(|&mut army| mover != Some(army));
        if stage.view().seat() != self.seat() {
            self.cut(first, stage);
        }
        (self.recap, self.awaits_computer) = (None, self.is_for_the_computer());
        stage.enqueue(self.umpire().seen_by(self.seat(), first..self.entries()));
    }

    fn cut(&mut self, entries: usize, stage: &mut Stage) {
        stage.cut(self.bare(), self.umpire().seen_by(self.seat(), 0..entries));
        (self.looking_back, self.awaits_computer) = (false, self.is_for_the_computer());
    }

    /// The entry of the first order that the enemy has given since this army's chit was last out of the cup.
    fn unseen_since(&self, army: Army) -> Option<usize> {
        let (setting, mut mover, mut first) = (self.public().setting(), None, None);
        for entry in 0..self.entries() {
            for event in self.umpire().seen_by(Seat::Shared, entry..entry + 1) {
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

    fn bare(&self) -> Record {
        Record::new(self.umpire().terms(), self.seat())
    }

    fn public(&self) -> View<'_> {
        self.umpire().view(Seat::Shared)
    }

    fn umpire(&self) -> &Umpire {
        &self.game.umpire
    }

    fn entries(&self) -> usize {
        self.umpire().journal().len()
    }
}

#[cfg(test)]
mod mishaps;
#[cfg(test)]
mod tests;
