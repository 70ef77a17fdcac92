//! Recording by doing: where a lesson starts from, and writing down each order as it is given.

use bevy::prelude::*;

use super::act::DemoParams;
use crate::engine::{
    draft,
    draft::{CheckedDraft, lesson},
    prose,
    save::EditedScenario,
    scenario::{Scenario, Step},
    umpire::{Order, Seat},
};

impl DemoParams<'_, '_> {
    /// Takes note of the orders that have been given since the last frame.
    pub fn catch_up(&mut self) {
        let Some(game) = self.session.demonstration() else { return };
        let entries = self.demonstration.heard.min(game.journal().len())..game.journal().len();
        if entries.is_empty() {
            return;
        }
        self.demonstration.heard = entries.end;
        if game.journal()[entries.clone()].iter().any(|entry| entry.order.as_ref().and_then(Order::piece).is_some()) {
            self.demonstration.chalk.clear();
        }
        if let Some(edited) = self.edited.as_mut().filter(|_| self.demonstration.is_recording) {
            let cursor = self.demonstration.cursor;
            let recorded = edited.draft.change(None, |lesson| lesson::record(lesson, cursor, game, entries.clone()));
            (self.demonstration.cursor, self.demonstration.scripted) = (recorded.unwrap_or(cursor), entries.end);
            self.proofread();
        }
    }

    /// A new recording starts from the table as it stands. One that has steps goes on from the cursor.
    pub fn record(&mut self) {
        let Some(game) = self.session.demonstration() else { return };
        let strays = &game.journal()[self.demonstration.scripted..];
        let has_moved = strays.iter().any(|entry| !matches!(entry.order, Some(Order::LoadDice(_))));
        if self.lesson().is_none_or(|it| it.scenario().script.is_empty() && has_moved) {
            let is_fighting = game.view(Seat::Umpire).progress().contacts.iter().any(|contact| contact.under_way);
            if !self.adopt(lesson::attacks(game)) {
                return;
            } else if is_fighting {
                let why = "The units keep their losses, but a fort or Elite troops will ignore their hit again.";
                self.notices.tell("The combat starts afresh", why);
            }
        }
        // A newly edited scenario is not in the world until this system has run.
        self.commands.queue(|world: &mut World| _ = world.run_system_cached(begin_recording));
    }

    /// Makes the table as it stands the edited scenario's set-up, and returns whether it could.
    pub fn adopt(&mut self, script: Vec<Step>) -> bool {
        let Some(game) = self.session.demonstration() else { return false };
        let (position, setting) = (Scenario { script, ..draft::position(game) }, game.view(Seat::Umpire).setting());
        let cursor = position.script.len();
        let Ok(mut adopted) = EditedScenario::new(position.clone()) else { return false };
        for (picture, laid) in position.picture.iter().zip(&setting.picture) {
            adopted.lend(picture.file.clone(), laid.scan.clone());
        }
        if let Err(flaws) = adopted.checked(&position, false).and_then(CheckedDraft::dealable) {
            self.notices.tell("A lesson cannot start from here", prose::flaws(&position, &flaws.0));
            return false;
        }
        match self.edited.as_mut().filter(|_| self.demonstration.has_lesson) {
            Some(edited) => _ = edited.draft.change(None, |scenario| *scenario = position),
            None => self.commands.insert_resource(adopted),
        }
        (self.demonstration.has_lesson, self.demonstration.cursor) = (true, cursor);
        true
    }
}

fn begin_recording(mut author: DemoParams) {
    author.demonstration.is_recording = true;
    author.edited.iter_mut().for_each(|edited| edited.branch_off());
    author.write(None, |lesson, cursor| {
        lesson::tell_pieces_apart(lesson);
        cursor
    });
    author.set_table();
}
