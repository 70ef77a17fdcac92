//! The one system that acts on an author's intents.

use bevy::{ecs::system::SystemParam, prelude::*, window::RequestRedraw};

use super::{Editing, Intent, Quick, Showing, leave, pick::Picker, picture, picture::Unpacking};
use crate::{
    engine::{
        draft::{Edit, Proof, Run, Thing, scatter},
        prose,
        ron::{Faults, Flaws},
        rules::Inches,
        save::{Game, Manuscript, locate},
        scenario::Scenario,
        umpire::{Mode, Umpire},
    },
    render::table::{Lens, Phase},
    screens::{
        Screen, Seeds,
        editor::{
            Folders,
            bench::{Bench, Grip, Tool},
        },
        play::Opening,
        player::{Programme, Viewing},
    },
    ui::{Notices, Settings},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, act.in_set(Phase::Act).run_if(resource_exists::<Showing>));
}

#[derive(SystemParam)]
struct Author<'w, 's> {
    commands: Commands<'w, 's>,
    manuscript: ResMut<'w, Manuscript>,
    bench: ResMut<'w, Bench>,
    showing: Res<'w, Showing>,
    lens: Single<'w, 's, &'static mut Lens>,
    notices: ResMut<'w, Notices>,
    settings: Res<'w, Settings>,
    folders: Res<'w, Folders>,
    seeds: ResMut<'w, Seeds>,
}

fn act(mut intents: MessageReader<Intent>, mut author: Author, mut redraw: MessageWriter<RequestRedraw>) {
    for intent in intents.read().cloned() {
        redraw.write(RequestRedraw);
        match intent {
            Intent::Edit(edit, run) => author.edit(edit, run),
            Intent::File(filing) => _ = author.commands.write_message(filing),
            Intent::Undo | Intent::Redo => author.retrace(intent == Intent::Undo),
            Intent::Scatter => author.scatter(),
            Intent::LayPicture(path) => author.commands.insert_resource(Unpacking::start(path)),
            Intent::ScalePicture { apart, fits_table } => author.scale_picture(apart, fits_table),
            Intent::New => {
                author.open(Manuscript::new(Scenario::empty_table()).map_err(|why| Faults::whole("new", why)))
            }
            Intent::Open(path) => author.open(locate(&path).and_then(Manuscript::open)),
            Intent::Recover(path) => author.open(Manuscript::recover(&path)),
            Intent::Quick(quick) => author.commands.queue(Editing::Quick(quick)),
            Intent::NewQuickBattle(rules) => {
                let seed = author.seeds.for_a_map();
                author.commands.queue(Editing::Quick(Quick { rules, seed }))
            }
            Intent::Play => author.play(),
            Intent::Demonstrate => author.demonstrate(),
            Intent::Leave => {
                author.depart(|world: &mut World| world.resource_mut::<NextState<Screen>>().set(Screen::Menu))
            }
            intent => author.handle(intent).into_iter().for_each(|edit| author.edit(edit, None)),
        }
    }
}

impl Author<'_, '_> {
    /// All that is done with the bench. Returns the edit that comes of it, if any.
    fn handle(&mut self, intent: Intent) -> Option<Edit> {
        let (bench, scenario) = (&mut *self.bench, self.manuscript.scenario());
        let (picker, selection) = (Picker { battle: self.showing.battle(), lens: &self.lens }, bench.selection.clone());
        let is_free = bench.grip == Grip::Empty && !selection.is_empty();
        match intent {
            Intent::Gesture(gesture) => return bench.gesture(gesture, scenario, picker),
            Intent::RightClick => return bench.right_click(scenario, picker),
            Intent::Finish => return bench.finish(),
            Intent::Turn(by) if is_free => return Some(Edit::Turn(picker.with_dependants(&selection), by)),
            Intent::Delete if is_free => return Some(Edit::Delete(selection)),
            Intent::Duplicate if is_free => return Some(Edit::Duplicate(selection.clone(), picker.beside(&selection))),
            Intent::Delete => bench.take_back_a_point(),
            Intent::Trail(places) => {
                if let Grip::Sketching(_, stroke) = &mut bench.grip {
                    stroke.extend(places);
                }
            }
            Intent::Cancel => bench.cancel(),
            Intent::Look(look) => self.lens.look(look),
            Intent::Take(tool) => {
                (bench.tool, bench.grip, bench.selection, bench.scale_bar) = (tool, default(), default(), default())
            }
            Intent::Side(army) => bench.army = army,
            Intent::SelectAll => {
                (bench.tool, bench.grip, bench.selection) = (Tool::Select, Grip::Empty, Thing::all(scenario))
            }
            Intent::Select(things) => {
                Thing::centre(&things, scenario).into_iter().for_each(|at| self.lens.reveal(at));
                (bench.tool, bench.grip, bench.selection) = (Tool::Select, Grip::Empty, things);
            }
            _ => {}
        }
        None
    }

    fn edit(&mut self, edit: Edit, run: Option<Run>) {
        match self.manuscript.draft.change(run, |scenario| edit.apply(scenario)) {
            Ok(selection) => selection.into_iter().for_each(|selection| self.bench.selection = selection),
            Err(flaws) => self.notices.tell("That would be too much", flaws),
        }
    }

    /// The selection is kept only if every list is as long as it was, so that it still means the same things.
    fn retrace(&mut self, is_undo: bool) {
        if matches!(self.bench.grip, Grip::Plotting(..)) {
            if is_undo {
                self.bench.take_back_a_point();
            }
            return;
        }
        let listed = Thing::all(self.manuscript.scenario());
        if is_undo {
            self.manuscript.draft.undo()
        } else {
            self.manuscript.draft.redo()
        }
        let is_alike = listed == Thing::all(self.manuscript.scenario());
        self.bench.selection.retain(|_| is_alike);
        self.bench.grip = Grip::Empty;
    }

    fn scatter(&mut self) {
        let terms = &self.showing.proof.terms;
        match scatter(&terms.battle.setting, &terms.rules, self.seeds.for_a_game()) {
            spots if spots.is_empty() => {
                self.notices.tell("No room for more", "The table has its share of markers already.")
            }
            spots => self.edit(Edit::PlaceMarkers(spots), None),
        }
        (self.bench.tool, self.bench.grip) = (Tool::Select, Grip::Empty);
    }

    fn scale_picture(&mut self, apart: Inches, fits_table: bool) {
        let (Some(scan), &[from, to]) = (self.manuscript.scan(), &self.bench.scale_bar[..]) else { return };
        match picture::scaled(self.manuscript.scenario(), scan, [from, to], apart, fits_table) {
            Ok(scaled) => {
                self.edit(Edit::Revise(Box::new(scaled)), None);
                (self.bench.scale_bar, self.bench.is_scaled) = (Vec::new(), true);
            }
            Err(why) => self.notices.tell("The picture cannot be that size", why),
        }
    }

    fn open(&mut self, opened: Result<Manuscript, Faults>) {
        match opened {
            Ok(manuscript) => self.commands.queue(Editing::Opened(Box::new(manuscript))),
            Err(faults) => self.notices.tell("That cannot be opened", faults),
        }
    }

    /// A battle becomes a match, and a lesson goes to the player.
    fn play(&mut self) {
        let finished = match self.manuscript.finished() {
            Ok(finished) => finished,
            Err(flaws) => return self.object(&flaws),
        };
        if finished.is_lesson() {
            match Programme::lesson(finished, 0) {
                Ok(programme) => self.depart(Viewing::new(programme, Screen::Editor)),
                Err(faults) => self.notices.tell("Mend this first", faults),
            }
        } else if let Some(force) = finished.battle.scenario.armies.iter().find(|force| force.units.is_empty()) {
            self.notices.tell("A battle takes two", format!("Give the {} army a unit first.", force.name));
        } else {
            let game =
                Game::new(Umpire::deal(finished.terms(self.seeds.for_a_game(), Mode::Match)), self.settings.seating);
            self.depart(Opening::Game { game: Box::new(game), autosave: Some(self.folders.trial_autosave()) });
        }
    }

    /// A script's own flaws are mended there.
    fn demonstrate(&mut self) {
        let proof = self.manuscript.proof(self.manuscript.scenario(), false);
        match proof.and_then(Proof::dealable) {
            Ok(terms) => self.depart(Opening::Lesson(terms)),
            Err(flaws) => self.object(&flaws),
        }
    }

    fn object(&mut self, flaws: &Flaws) {
        self.notices.tell("Mend this first", prose::flaws(self.manuscript.scenario(), &flaws.0));
    }

    fn depart(&mut self, to: impl Command<Out = ()>) {
        self.commands.queue(leave);
        self.commands.queue(to);
    }
}
