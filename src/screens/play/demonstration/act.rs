//! The system that acts on an author's directions.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Demonstration, LessonPreview};
use crate::{
    engine::{
        draft::{Draft, UndoGroup, lesson},
        geometry::{Point, rounded},
        prose,
        rules::Inches,
        save::EditedScenario,
        scenario::Step,
        script,
        umpire::Order,
    },
    render::table::{Phase, Stage, TableCamera},
    screens::{
        Screen,
        play::{
            act,
            hand::{Grip, Hand, Tool},
            intent::{DemoIntent, Intent},
            session::Session,
        },
    },
    ui::{Notices, board::Gesture, chalk::Mark, save_dialog::SaveRequest},
};

/// A whole pan or zoom is undone as one, and so is a whole title.
const LOOKING: UndoGroup = UndoGroup(u64::MAX);
const RETITLING: UndoGroup = UndoGroup(u64::MAX - 1);

pub fn plugin(app: &mut App) {
    let is_open = resource_exists::<Session>.and_then(resource_exists::<Demonstration>);
    app.add_systems(OnEnter(Screen::Play), take_up_the_lesson.run_if(resource_exists::<Demonstration>));
    app.add_systems(Update, direct.in_set(Phase::Act).after(act::act).run_if(is_open));
}

#[derive(SystemParam)]
pub(super) struct DemoParams<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub demonstration: ResMut<'w, Demonstration>,
    pub edited: Option<ResMut<'w, EditedScenario>>,
    pub session: ResMut<'w, Session>,
    pub stage: Single<'w, 's, &'static mut Stage>,
    pub hand: ResMut<'w, Hand>,
    pub notices: ResMut<'w, Notices>,
}

fn direct(
    mut intents: MessageReader<Intent>,
    mut author: DemoParams,
    camera: Single<&TableCamera>,
    (mut filing, mut last_look): (MessageWriter<SaveRequest>, Local<Option<Step>>),
) {
    author.catch_up();
    let look = look_of(&camera);
    let has_moved = last_look.replace(look.clone()).as_ref() != Some(&look);
    for intent in intents.read().cloned() {
        match intent {
            Intent::Look(_) if author.demonstration.is_recording && has_moved => {
                author.write(Some(LOOKING), |lesson, cursor| lesson::insert(lesson, cursor, look.clone()));
            }
            Intent::Gesture(gesture) => author.chalk(gesture),
            Intent::Undo => author.undo(),
            Intent::Direct(DemoIntent::Save) if author.demonstration.has_lesson => _ = filing.write(SaveRequest::Save),
            Intent::Direct(direction) => author.follow(direction),
            _ => {}
        }
    }
}

/// A video is wider than the window's table, so it is given all that the author sees from top to bottom.
fn look_of(camera: &TableCamera) -> Step {
    let (seen, shape) = (camera.seen(), Point::new(1.0, 16.0 / 9.0));
    Step::Look { at: rounded(seen.centre(), 1), width: Inches(rounded(seen.size() * shape, 1).max_element().max(1.0)) }
}

impl DemoParams<'_, '_> {
    /// The edited scenario, unless it is some other work that the editor has open.
    pub fn lesson(&self) -> Option<&EditedScenario> {
        self.edited.as_deref().filter(|_| self.demonstration.has_lesson)
    }

    fn follow(&mut self, direction: DemoIntent) {
        match direction {
            DemoIntent::Record => self.record(),
            DemoIntent::Stop => self.demonstration.is_recording = false,
            DemoIntent::Wipe => self.demonstration.chalk.clear(),
            DemoIntent::Rewind => self.rewind(),
            DemoIntent::Redo => self.retrace(Draft::after, Draft::redo),
            DemoIntent::Add(step) => self.add(step),
            DemoIntent::Seek(cursor) => self.rearrange(|_, _| cursor),
            DemoIntent::Delete(row) => self.rearrange(|it, cursor| lesson::delete(it, cursor, row)),
            DemoIntent::Exchange(row) => self.rearrange(|it, cursor| lesson::exchange(it, cursor, row)),
            DemoIntent::Reword(nth, step) => {
                let is_dice = matches!(step, Step::Dice(_));
                self.write(Some(UndoGroup(nth as u64)), |lesson, cursor| {
                    lesson.script.get_mut(nth).into_iter().for_each(|old| *old = step.clone());
                    cursor
                });
                is_dice.then(|| self.set_table());
            }
            DemoIntent::Retitle(title) => self.write(Some(RETITLING), |lesson, cursor| {
                lesson.title = title;
                cursor
            }),
            DemoIntent::Preview => self.screen(false),
            DemoIntent::Export => self.screen(true),
            DemoIntent::Edit if self.demonstration.has_lesson || self.adopt(Vec::new()) => {
                self.commands.set_state(Screen::Editor)
            }
            DemoIntent::Edit | DemoIntent::Save => {}
        }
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
        self.demonstration.chalk.push(mark);
        if self.demonstration.is_recording {
            self.add(match mark {
                Mark::Arrow([from, to]) => Step::Arrow { from, to },
                Mark::Ring(at) => Step::Ring { at },
            });
        }
    }

    /// What was done off the record goes first, dice and all, and then the script's last change.
    fn undo(&mut self) {
        match self.demonstration.has_strayed() {
            true => self.go_back_to(self.session.start_of_last_order().max(self.demonstration.scripted)),
            false => self.retrace(Draft::before, Draft::undo),
        }
    }

    /// The dice that are taken back are loaded to fall again, so that what is tried next is a fair comparison.
    fn rewind(&mut self) {
        let rolled = |author: &Self| author.session.demonstration().map(script::dice_of).unwrap_or_default();
        let before = rolled(self);
        if self.demonstration.is_recording {
            self.add(Step::Rewind)
        } else {
            self.go_back_to(self.demonstration.scripted)
        }
        if let Some(dice) = before.get(rolled(self).len()..).filter(|dice| !dice.is_empty()) {
            _ = self.session.order(vec![Order::LoadDice(dice.to_vec())], &mut self.stage);
        }
    }

    fn go_back_to(&mut self, entries: usize) {
        self.session.rewind(entries, &mut self.stage);
        (self.demonstration.heard, self.demonstration.chalk) = (entries, Vec::new());
        self.hand.take(Vec::new(), Grip::Resting);
    }

    fn screen(&mut self, exports: bool) {
        let told = |it: &EditedScenario| it.finished().map_err(|flaws| prose::flaws(it.scenario(), &flaws.0));
        match self.lesson().map(told) {
            Some(Ok(lesson)) => {
                let is_at_the_end = self.demonstration.cursor >= lesson.battle.scenario.script.len();
                let from_step = if exports || is_at_the_end { 0 } else { self.demonstration.cursor };
                self.commands.insert_resource(LessonPreview { lesson, from_step, exports });
                self.commands.set_state(Screen::Player);
            }
            Some(Err(flaws)) => self.notices.tell("The lesson cannot be played yet", flaws),
            None => {}
        }
    }
}

/// The player may have written times into the lesson's file meanwhile.
fn take_up_the_lesson(mut author: DemoParams) {
    if author.demonstration.has_lesson {
        author.edited.iter_mut().for_each(|edited| _ = edited.refresh());
        (!author.demonstration.has_strayed()).then(|| author.set_table());
    }
}
