//! The system that acts on an author's directions, and writes down whatever is done while it records.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Demonstration, Direction, Screening};
use crate::{
    draft::{self, Draft, Run, lesson},
    geometry::{Point, rounded},
    play::{
        Screen, act,
        hand::{Grip, Hand, Tool},
        intent::Intent,
        session::Session,
    },
    rules::Inches,
    save::Manuscript,
    scenario::{Scenario, Step},
    script,
    table::{Lens, Phase, Stage},
    ui::{Notices, board::Gesture, chalk::Mark, filing::Filing},
    umpire::{Order, Seat, Terms},
};

/// A whole pan or zoom is undone as one.
const LOOKING: Run = Run(u64::MAX);

pub fn plugin(app: &mut App) {
    let is_open = resource_exists::<Session>.and_then(resource_exists::<Demonstration>);
    app.add_systems(OnEnter(Screen::Play), take_up_the_lesson.run_if(resource_exists::<Demonstration>));
    app.add_systems(Update, direct.in_set(Phase::Act).after(act::act).run_if(is_open));
}

#[derive(SystemParam)]
struct Author<'w, 's> {
    commands: Commands<'w, 's>,
    table: ResMut<'w, Demonstration>,
    manuscript: Option<ResMut<'w, Manuscript>>,
    session: ResMut<'w, Session>,
    stage: Single<'w, 's, &'static mut Stage>,
    hand: ResMut<'w, Hand>,
    notices: ResMut<'w, Notices>,
}

fn direct(
    mut intents: MessageReader<Intent>,
    mut author: Author,
    lens: Single<&Lens>,
    mut filing: MessageWriter<Filing>,
) {
    author.catch_up();
    for intent in intents.read().cloned() {
        match intent {
            Intent::Look(_) if author.table.is_recording => {
                let [left, right] = [lens.frame().min, lens.frame().max].map(|corner| lens.to_table(corner));
                let (at, width) = (rounded(left.midpoint(right), 1), Inches(rounded(right - left, 1).x));
                author.write(Some(LOOKING), |lesson, cursor| lesson::insert(lesson, cursor, Step::Look { at, width }));
            }
            Intent::Gesture(gesture) => author.chalk(gesture),
            Intent::Undo => author.undo(),
            Intent::Direct(Direction::Save) if author.table.has_lesson => _ = filing.write(Filing::Save),
            Intent::Direct(direction) => author.follow(direction),
            _ => {}
        }
    }
}

impl Author<'_, '_> {
    fn lesson(&self) -> Option<&Manuscript> {
        self.manuscript.as_deref().filter(|_| self.table.has_lesson)
    }

    fn follow(&mut self, direction: Direction) {
        match direction {
            Direction::Record => self.record(),
            Direction::Stop => self.table.is_recording = false,
            Direction::Wipe => self.table.chalk.clear(),
            Direction::Rewind if self.table.is_recording => self.add(Step::Rewind),
            Direction::Rewind => self.go_back_to(self.table.scripted),
            Direction::Redo => self.retrace(Draft::after, Draft::redo),
            Direction::Add(step) => self.add(step),
            Direction::Seek(cursor) => self.rearrange(|_| cursor),
            Direction::Delete(row) => self.rearrange(|lesson| lesson::delete(lesson, row)),
            Direction::Raise(row) => self.rearrange(|it| lesson::exchange(it, row - 1).map_or(0, |starts| starts[1])),
            Direction::Lower(row) => self.rearrange(|it| lesson::exchange(it, row).map_or(0, |starts| starts[0])),
            Direction::Reword(nth, step) => {
                let is_dice = matches!(step, Step::Dice(_));
                self.write(Some(Run(nth as u64)), |lesson, cursor| {
                    lesson.script.get_mut(nth).into_iter().for_each(|old| *old = step.clone());
                    cursor
                });
                is_dice.then(|| self.set_table());
            }
            Direction::Preview => self.screen(false),
            Direction::Export => self.screen(true),
            Direction::Edit if self.table.has_lesson || self.adopt() => self.commands.set_state(Screen::Editor),
            Direction::Edit | Direction::Save => {}
        }
    }

    /// Takes note of the orders that have been given since the last frame.
    fn catch_up(&mut self) {
        let Some(game) = self.session.demonstration() else { return };
        let entries = self.table.heard.min(game.journal().len())..game.journal().len();
        if entries.is_empty() {
            return;
        }
        self.table.heard = entries.end;
        if game.journal()[entries.clone()].iter().any(|entry| entry.order.as_ref().and_then(Order::piece).is_some()) {
            self.table.chalk.clear();
        }
        if let Some(manuscript) = self.manuscript.as_mut().filter(|_| self.table.is_recording) {
            let cursor = self.table.cursor;
            let recorded =
                manuscript.draft.change(None, |lesson| lesson::record(lesson, cursor, game, entries.clone()));
            (self.table.cursor, self.table.scripted) = (recorded.unwrap_or(cursor), entries.end);
            self.proofread();
        }
    }

    /// A new recording starts from the table as it stands. One that has steps goes on from the cursor.
    fn record(&mut self) {
        let Some(game) = self.session.demonstration() else { return };
        let strays = &game.journal()[self.table.scripted..];
        let has_moved = strays.iter().any(|entry| !matches!(entry.order, Some(Order::LoadDice(_))));
        if self.lesson().is_none_or(|it| it.scenario().script.is_empty() && has_moved) && !self.adopt() {
            return;
        }
        // A new manuscript is not in the world until this system has run.
        self.commands.queue(|world: &mut World| _ = world.run_system_cached(begin_recording));
    }

    /// Makes the table as it stands the manuscript's set-up, and returns whether it could.
    fn adopt(&mut self) -> bool {
        let Some(game) = self.session.demonstration() else { return false };
        let (position, setting) = (draft::position(game), game.view(Seat::Umpire).setting());
        let Ok(mut adopted) = Manuscript::new(position.clone()) else { return false };
        for (picture, laid) in position.picture.iter().zip(&setting.picture) {
            adopted.lend(picture.file.clone(), laid.scan.clone());
        }
        let flaws = adopted.proof(&position, false).map_or_else(|flaws| flaws, |proof| proof.flaws_of_the_table());
        if !flaws.0.is_empty() {
            self.notices.tell("A lesson cannot start from here", flaws);
            return false;
        }
        match self.manuscript.as_mut().filter(|_| self.table.has_lesson) {
            Some(manuscript) => _ = manuscript.draft.change(None, |scenario| *scenario = position),
            None => self.commands.insert_resource(adopted),
        }
        (self.table.has_lesson, self.table.cursor) = (true, 0);
        true
    }

    fn chalk(&mut self, gesture: Gesture) {
        let neat = |point: Point| rounded(point, 1);
        let mark = match (self.hand.tool, gesture, self.hand.grip) {
            (Tool::Ring, Gesture::Click { at, .. } | Gesture::Drop { at, .. }, _) => Mark::Ring(neat(at)),
            (Tool::Arrow, Gesture::Click { at, .. } | Gesture::Drop { at, .. }, Grip::Chalking(from)) => {
                Mark::Arrow([from, at].map(neat))
            }
            (Tool::Arrow, Gesture::Click { at, .. } | Gesture::Grab { at, .. }, Grip::Resting) => {
                return self.hand.grip = Grip::Chalking(at);
            }
            _ => return,
        };
        *self.hand = Hand::default();
        self.table.chalk.push(mark);
        if self.table.is_recording {
            self.add(match mark {
                Mark::Arrow([from, to]) => Step::Arrow { from, to },
                Mark::Ring(at) => Step::Ring { at },
            });
        }
    }

    /// What was done off the record goes first, dice and all, and then the script's last change.
    fn undo(&mut self) {
        match self.table.has_strayed() {
            true => self.go_back_to(self.session.start_of_last_order().max(self.table.scripted)),
            false => self.retrace(Draft::before, Draft::undo),
        }
    }

    fn go_back_to(&mut self, entries: usize) {
        self.session.rewind(entries, &mut self.stage);
        (self.table.heard, self.table.chalk) = (entries, Vec::new());
        self.hand.take(Vec::new(), Grip::Resting);
    }

    /// Undoes or redoes, but only a change of the script. The rest is the editor's.
    fn retrace(&mut self, other: fn(&Draft) -> Option<&Scenario>, go: fn(&mut Draft)) {
        let Some(manuscript) = self.manuscript.as_mut().filter(|_| self.table.has_lesson) else { return };
        let script = &manuscript.scenario().script;
        let Some(next) = other(&manuscript.draft).filter(|next| next.script != *script) else { return };
        self.table.cursor = lesson::cursor_after_change(script, &next.script);
        go(&mut manuscript.draft);
        self.set_table();
    }

    fn add(&mut self, step: Step) {
        let changes_the_table = !step.is_for_show();
        self.write(None, |lesson, cursor| lesson::insert(lesson, cursor, step));
        changes_the_table.then(|| self.set_table());
    }

    fn rearrange(&mut self, change: impl FnOnce(&mut Scenario) -> usize) {
        self.write(None, |lesson, _| change(lesson));
        self.set_table();
    }

    /// `change` is given the cursor, and returns its new place.
    fn write(&mut self, run: Option<Run>, change: impl FnOnce(&mut Scenario, usize) -> usize) {
        let cursor = self.table.cursor;
        if let Some(manuscript) = self.manuscript.as_mut().filter(|_| self.table.has_lesson) {
            self.table.cursor = manuscript.draft.change(run, |lesson| change(lesson, cursor)).unwrap_or(cursor);
            // Steps may have come before the one at fault.
            (!self.table.flaws.is_empty()).then(|| self.proofread());
        }
    }

    fn proofread(&mut self) -> Option<Terms> {
        let proof = self.lesson().and_then(|it| it.proof(it.scenario(), false).ok())?.rehearsed();
        self.table.flaws = proof.flaws;
        Some(proof.terms)
    }

    /// Plays the script up to the cursor, and shows the table so. Dice that were loaded stay so.
    fn set_table(&mut self) -> Option<()> {
        let (dice, terms) = (self.session.demonstration()?.loaded_dice(), self.proofread()?);
        let (battle, first_flaw) = (terms.battle.clone(), self.table.flaws.iter().filter_map(|flaw| flaw.step()).min());
        let cursor = self.table.cursor.min(battle.scenario.script.len());
        let mut game = script::rehearse(terms, cursor);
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
        let is_recording = self.table.is_recording && first_flaw.is_none_or(|step| step >= cursor);
        let (chalk, flaws) = (chalk.collect(), std::mem::take(&mut self.table.flaws));
        *self.table = Demonstration {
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

    fn screen(&mut self, exports: bool) {
        match self.lesson().map(Manuscript::finished) {
            Some(Ok(lesson)) => {
                let is_at_the_end = self.table.cursor >= lesson.battle.scenario.script.len();
                let from_step = if exports || is_at_the_end { 0 } else { self.table.cursor };
                self.commands.insert_resource(Screening { lesson, from_step, exports });
                self.commands.set_state(Screen::Studio);
            }
            Some(Err(flaws)) => self.notices.tell("The lesson cannot be played yet", flaws),
            None => {}
        }
    }
}

fn begin_recording(mut author: Author) {
    author.table.is_recording = true;
    author.write(None, |lesson, cursor| {
        lesson::tell_pieces_apart(lesson);
        cursor
    });
    author.set_table();
}

/// The player may have written times into the lesson's file meanwhile.
fn take_up_the_lesson(mut author: Author) {
    if author.table.has_lesson {
        author.manuscript.iter_mut().for_each(|manuscript| _ = manuscript.refresh());
        (!author.table.has_strayed()).then(|| author.set_table());
    }
}
