//! Changing the script, and keeping the table as the script has it at the cursor.

use super::{Demonstration, act::DemoParams};
use crate::{
    engine::{
        draft::{CheckedDraft, Draft, UndoGroup, lesson},
        prose,
        scenario::{Scenario, Step},
        script,
        umpire::{GameSetup, Order},
    },
    screens::play::hand::Grip,
    ui::chalk::Mark,
};

impl DemoParams<'_, '_> {
    /// Undoes or redoes, but only a change of the script or the title. The rest is the editor's.
    pub fn retrace(&mut self, other: fn(&Draft) -> Option<&Scenario>, go: fn(&mut Draft)) {
        let Some(edited) = self.edited.as_mut().filter(|_| self.demonstration.has_lesson) else { return };
        let now = edited.scenario();
        let Some(next) = other(&edited.draft).filter(|next| lesson::differs_in_script_or_title(now, next)) else {
            return;
        };
        if now.script != next.script {
            self.demonstration.cursor = lesson::cursor_after_change(&now.script, &next.script);
        }
        go(&mut edited.draft);
        self.set_table();
    }

    pub fn add(&mut self, step: Step) {
        let changes_the_table = !step.is_for_show();
        self.write(None, |lesson, cursor| lesson::insert(lesson, cursor, step));
        changes_the_table.then(|| self.set_table());
    }

    pub fn rearrange(&mut self, change: impl FnOnce(&mut Scenario, usize) -> usize) {
        self.write(None, change);
        self.set_table();
    }

    /// `change` is given the cursor, and returns its new place.
    pub fn write(&mut self, run: Option<UndoGroup>, change: impl FnOnce(&mut Scenario, usize) -> usize) {
        let cursor = self.demonstration.cursor;
        if let Some(edited) = self.edited.as_mut().filter(|_| self.demonstration.has_lesson) {
            self.demonstration.cursor = edited.draft.change(run, |lesson| change(lesson, cursor)).unwrap_or(cursor);
            // Steps may have come before the one at fault.
            (!self.demonstration.flaws.is_empty()).then(|| self.proofread());
        }
    }

    pub fn proofread(&mut self) -> Option<CheckedDraft> {
        let checked = self.lesson().and_then(|it| it.checked(it.scenario(), false).ok())?.rehearsed();
        self.demonstration.flaws.clone_from(&checked.flaws);
        Some(checked)
    }

    /// None if the set-up has a fault, as it may once its file has been changed from outside.
    fn setup(&mut self) -> Option<GameSetup> {
        let flaws = match self.proofread()?.dealable() {
            Ok(setup) => return Some(setup),
            Err(flaws) => prose::flaws(self.lesson()?.scenario(), &flaws.0),
        };
        self.demonstration.is_recording = false;
        self.notices.tell("Mend this in the editor first", flaws);
        None
    }

    /// Plays the script up to the cursor, and shows the table so. Dice that were loaded stay so.
    pub fn set_table(&mut self) -> Option<()> {
        let (dice, setup) = (self.session.demonstration()?.loaded_dice(), self.setup()?);
        let (battle, first_flaw) =
            (setup.battle.clone(), self.demonstration.flaws.iter().filter_map(|flaw| flaw.step()).min());
        let cursor = self.demonstration.cursor.min(battle.scenario.script.len());
        let mut game = script::rehearse(setup, cursor);
        if game.loaded_dice() != dice {
            _ = game.order(Order::LoadDice(dice));
        }
        let shown = battle.scenario.script[..cursor].iter().rev().take_while(|step| step.is_for_show());
        let chalk = shown.filter_map(|step| match *step {
            Step::Arrow { from, to } => Some(Mark::Arrow([from, to])),
            Step::Ring { at } => Some(Mark::Ring(at)),
            _ => None,
        });
        // Past a step that is refused, the table is not what the script would have.
        let is_recording = self.demonstration.is_recording && first_flaw.is_none_or(|step| step >= cursor);
        let (chalk, flaws) = (chalk.collect(), std::mem::take(&mut self.demonstration.flaws));
        *self.demonstration = Demonstration {
            chalk,
            has_lesson: true,
            is_recording,
            cursor,
            flaws,
            ..Demonstration::new(game.journal().len())
        };
        self.session.begin_again(game, &mut self.stage);
        self.hand.take(Vec::new(), Grip::Resting);
        Some(())
    }
}
