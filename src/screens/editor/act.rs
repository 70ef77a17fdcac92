//! The one system that acts on an author's intents.

use bevy::{ecs::system::SystemParam, prelude::*, window::RequestRedraw};

use super::{DraftDisplay, Editing, EditorIntent, Quick, leave, pick::Picker, picture, picture::PictureLoading};
use crate::{
    engine::{
        draft::{CheckedDraft, Edit, ScenarioItem, UndoGroup, scatter},
        geometry::Point,
        prose,
        ron::{Faults, Flaws},
        save::{EditedScenario, Game, Parcel, locate},
        scenario::{Scan, Scenario},
        umpire::{Mode, Umpire},
    },
    render::table::{Phase, TableCamera},
    screens::{
        Screen, Seeds,
        editor::{
            Folders,
            state::{EditorGrip, EditorState, EditorTool},
        },
        play::OpenGame,
        player::{OpenPlayer, Replay},
        sharing::Sharing,
    },
    ui::{Notices, Settings},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, act.in_set(Phase::Act).run_if(resource_exists::<DraftDisplay>));
}

#[derive(SystemParam)]
struct EditorParams<'w, 's> {
    commands: Commands<'w, 's>,
    edited: ResMut<'w, EditedScenario>,
    state: ResMut<'w, EditorState>,
    showing: Res<'w, DraftDisplay>,
    camera: Single<'w, 's, &'static mut TableCamera>,
    notices: ResMut<'w, Notices>,
    settings: Res<'w, Settings>,
    folders: Res<'w, Folders>,
    seeds: ResMut<'w, Seeds>,
}

fn act(mut intents: MessageReader<EditorIntent>, mut author: EditorParams, mut redraw: MessageWriter<RequestRedraw>) {
    for intent in intents.read().cloned() {
        redraw.write(RequestRedraw);
        match intent {
            EditorIntent::Edit(edit, run) => author.edit(edit, run),
            EditorIntent::File(filing) => _ = author.commands.write_message(filing),
            EditorIntent::Undo | EditorIntent::Redo => author.retrace(intent == EditorIntent::Undo),
            EditorIntent::Scatter => author.scatter(),
            EditorIntent::LayPicture(path) => author.commands.insert_resource(PictureLoading::start(path)),
            EditorIntent::ScalePicture { apart, fits_table } => {
                author.fit_picture(|scenario, scan, ends| picture::scaled(scenario, scan, ends, apart, fits_table))
            }
            EditorIntent::LineUpPicture(places) => {
                author.fit_picture(|scenario, _, ends| picture::lined_up(scenario, ends, places))
            }
            EditorIntent::New => {
                author.open(EditedScenario::new(Scenario::empty_table()).map_err(|why| Faults::whole("new", why)))
            }
            EditorIntent::Open(path) => author.open(locate(&path).and_then(EditedScenario::open)),
            EditorIntent::Recover(path) => author.open(EditedScenario::recover(&path)),
            EditorIntent::Quick(quick) => author.commands.queue(Editing::Quick(quick)),
            EditorIntent::NewQuickBattle(rules) => {
                let seed = author.seeds.for_a_map();
                author.commands.queue(Editing::Quick(Quick { rules, seed }))
            }
            EditorIntent::Share => author.share(),
            EditorIntent::Play => author.play(),
            EditorIntent::Demonstrate => author.demonstrate(),
            EditorIntent::Leave => {
                author.depart(|world: &mut World| world.resource_mut::<NextState<Screen>>().set(Screen::Menu))
            }
            intent => author.handle(intent).into_iter().for_each(|edit| author.edit(edit, None)),
        }
    }
}

impl EditorParams<'_, '_> {
    /// All that is done with the bench. Returns the edit that comes of it, if any.
    fn handle(&mut self, intent: EditorIntent) -> Option<Edit> {
        let (state, scenario) = (&mut *self.state, self.edited.scenario());
        let (picker, selection) =
            (Picker { battle: self.showing.battle(), camera: &self.camera }, state.selection.clone());
        let is_free = state.grip == EditorGrip::Empty && !selection.is_empty();
        match intent {
            EditorIntent::Gesture(gesture) => return state.gesture(gesture, scenario, picker),
            EditorIntent::RightClick => return state.right_click(scenario, picker),
            EditorIntent::ToggleRemoving => state.removes_a_point ^= true,
            EditorIntent::Finish => return state.finish(),
            EditorIntent::Turn(by) if is_free => return Some(Edit::Turn(picker.with_dependants(&selection), by)),
            EditorIntent::Delete if is_free => return Some(Edit::Delete(selection)),
            EditorIntent::Duplicate if is_free => {
                return Some(Edit::Duplicate(selection.clone(), picker.beside(&selection)));
            }
            EditorIntent::Delete => state.take_back_a_point(),
            EditorIntent::Trail(places) => {
                if let EditorGrip::Sketching(_, stroke) = &mut state.grip {
                    stroke.extend(places);
                }
            }
            EditorIntent::Cancel => state.cancel(),
            EditorIntent::Look(look) => self.camera.look(look),
            EditorIntent::Take(tool) => {
                (state.tool, state.grip, state.selection, state.scale_bar) = (tool, default(), default(), default())
            }
            EditorIntent::Side(army) => state.army = army,
            EditorIntent::SelectAll => {
                (state.tool, state.grip, state.selection) =
                    (EditorTool::Select, EditorGrip::Empty, ScenarioItem::all(scenario))
            }
            EditorIntent::Select(things) => {
                ScenarioItem::centre(&things, scenario).into_iter().for_each(|at| self.camera.reveal(at));
                (state.tool, state.grip, state.selection) = (EditorTool::Select, EditorGrip::Empty, things);
            }
            _ => {}
        }
        None
    }

    fn edit(&mut self, edit: Edit, run: Option<UndoGroup>) {
        match self.edited.draft.change(run, |scenario| edit.apply(scenario)) {
            Ok(selection) => selection.into_iter().for_each(|selection| self.state.selection = selection),
            Err(flaws) => self.notices.tell("That would be too much", flaws),
        }
    }

    /// The selection is kept only if every list is as long as it was, so that it still means the same things.
    fn retrace(&mut self, is_undo: bool) {
        if matches!(self.state.grip, EditorGrip::Plotting(..)) {
            if is_undo {
                self.state.take_back_a_point();
            }
            return;
        }
        let listed = ScenarioItem::all(self.edited.scenario());
        if is_undo {
            self.edited.draft.undo()
        } else {
            self.edited.draft.redo()
        }
        let is_alike = listed == ScenarioItem::all(self.edited.scenario());
        self.state.selection.retain(|_| is_alike);
        self.state.grip = EditorGrip::Empty;
    }

    fn scatter(&mut self) {
        let setup = &self.showing.checked.setup;
        match scatter(&setup.battle.setting, &setup.rules, self.seeds.for_a_game()) {
            spots if spots.is_empty() => {
                self.notices.tell("No room for more", "The table has its share of markers already.")
            }
            spots => self.edit(Edit::PlaceMarkers(spots), None),
        }
        (self.state.tool, self.state.grip) = (EditorTool::Select, EditorGrip::Empty);
    }

    fn fit_picture(&mut self, fitted: impl FnOnce(&Scenario, &Scan, [Point; 2]) -> Result<Scenario, String>) {
        let (Some(scan), &[from, to]) = (self.edited.scan(), &self.state.scale_bar[..]) else { return };
        match fitted(self.edited.scenario(), scan, [from, to]) {
            Ok(scaled) => {
                self.edit(Edit::Revise(Box::new(scaled)), None);
                (self.state.scale_bar, self.state.is_scaled) = (Vec::new(), true);
            }
            Err(why) => self.notices.tell("The picture cannot be that size", why),
        }
    }

    fn open(&mut self, opened: Result<EditedScenario, Faults>) {
        match opened {
            Ok(edited) => self.commands.queue(Editing::Opened(Box::new(edited))),
            Err(faults) => self.notices.tell("That cannot be opened", faults),
        }
    }

    /// A battle becomes a match, and a lesson goes to the player.
    fn play(&mut self) {
        let finished = match self.edited.finished() {
            Ok(finished) => finished,
            Err(flaws) => return self.object(&flaws),
        };
        if finished.is_lesson() {
            match Replay::lesson(finished, 0) {
                Ok(replay) => self.depart(OpenPlayer::new(replay, Screen::Editor)),
                Err(faults) => self.notices.tell("Mend this first", faults),
            }
        } else if let Some(force) = finished.battle.scenario.armies.iter().find(|force| force.units.is_empty()) {
            self.notices.tell("A battle takes two", format!("Give the {} army a unit first.", force.name));
        } else {
            let game =
                Game::new(Umpire::deal(finished.setup(self.seeds.for_a_game(), Mode::Match)), self.settings.seating);
            self.depart(OpenGame::Game { game: Box::new(game), autosave: Some(self.folders.trial_autosave()) });
        }
    }

    fn share(&mut self) {
        match self.edited.finished() {
            Ok(finished) => self.commands.insert_resource(Sharing::of(Parcel::of_scenario(&finished), "")),
            Err(flaws) => self.object(&flaws),
        }
    }

    /// A script's own flaws are mended there.
    fn demonstrate(&mut self) {
        let checked = self.edited.checked(self.edited.scenario(), false);
        match checked.and_then(CheckedDraft::dealable) {
            Ok(setup) => self.depart(OpenGame::Lesson(setup)),
            Err(flaws) => self.object(&flaws),
        }
    }

    fn object(&mut self, flaws: &Flaws) {
        self.notices.tell("Mend this first", prose::flaws(self.edited.scenario(), &flaws.0));
    }

    fn depart(&mut self, to: impl Command<Out = ()>) {
        self.commands.queue(leave);
        self.commands.queue(to);
    }
}
