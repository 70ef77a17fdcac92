//! Saving an edited scenario, from the editor or the demonstration table, and keeping its recovery file.

use std::path::{Path, PathBuf};

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Grid, Key, Ui, vec2},
};

use super::{
    FileBrowser, Notices, Pass, finger,
    theme::{AMBER, DIM, bold, italic, plain},
    widgets,
};
use crate::{
    engine::{
        machine::storage::folder_of,
        save::{EditedScenario, Folders, OverwriteWarning},
    },
    render::table::Phase,
    ui::guard::ClickedOnPurpose,
};

pub fn plugin(app: &mut App) {
    app.add_message::<SaveRequest>();
    app.add_systems(
        Update,
        (file, keep_recovery_file).chain().after(Phase::Act).distributive_run_if(resource_exists::<EditedScenario>),
    );
    app.add_systems(EguiPrimaryContextPass, show.in_set(Pass::Dialogs).run_if(resource_exists::<SaveForm>));
}

#[derive(Message, Clone, Debug, PartialEq)]
pub enum SaveRequest {
    /// It asks only if there is no file yet, or something to warn of.
    Save,
    SaveAs,
    Write {
        path: PathBuf,
        title: String,
    },
}

#[derive(Resource)]
struct SaveForm {
    title: String,
    path: String,
    /// The file is named after the title, until the author names it.
    follows_title: bool,
    /// The path that was last looked at, and any warning about saving there.
    objection: (PathBuf, Option<OverwriteWarning>),
    files: FileBrowser,
    is_new: bool,
}

/// Whether an edited scenario is safely in its file, for a top bar.
pub fn status(ui: &mut Ui, edited: &EditedScenario) {
    let (words, tip) = match (edited.path(), edited.is_unsaved()) {
        (Some(path), false) => ("Saved", path.display().to_string()),
        (_, true) => ("Unsaved", "A spare copy is kept as you work. Open, in the editor, brings it back.".to_owned()),
        (None, false) => return,
    };
    ui.label(italic(words).color(DIM)).on_hover_text(tip);
}

fn file(
    mut commands: Commands,
    mut requests: MessageReader<SaveRequest>,
    (mut edited, folders, mut notices): (ResMut<EditedScenario>, Res<Folders>, ResMut<Notices>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Some(request) = requests.read().last().cloned() else { return };
    redraw.write(RequestRedraw);
    let path = match (request, edited.path().map(Path::to_owned)) {
        (SaveRequest::Write { path, title }, _) => {
            _ = edited.draft.change(None, |scenario| scenario.title = title);
            path
        }
        (SaveRequest::Save, Some(path)) if edited.objection(&path).is_none() => path,
        (SaveRequest::Save, path) => return commands.insert_resource(SaveForm::new(&edited, path, &folders)),
        (SaveRequest::SaveAs, _) => return commands.insert_resource(SaveForm::new(&edited, None, &folders)),
    };
    match edited.save(&path) {
        Ok(()) => commands.remove_resource::<SaveForm>(),
        Err(error) => notices.tell("It could not be saved", format!("{}: {error}\n\nNothing is lost.", path.display())),
    }
}

/// A failure is told once, and the work goes on.
fn keep_recovery_file(
    mut edited: ResMut<EditedScenario>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
    mut failing: Local<bool>,
) {
    if edited.is_changed() {
        let kept = edited.bypass_change_detection().keep_recovery_file(&folders);
        if let (Err(error), false) = (&kept, *failing) {
            notices.tell(
                "No spare copy can be kept",
                format!("{error}\n\nSave your work somewhere else before you leave."),
            );
        }
        *failing = kept.is_err();
    }
}

fn show(
    mut commands: Commands,
    (mut contexts, mut form): (EguiContexts, ResMut<SaveForm>),
    (edited, folders): (Res<EditedScenario>, Res<Folders>),
    mut requests: MessageWriter<SaveRequest>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if let Some(path) = form.files.show(context) {
        (form.path, form.follows_title) = (path.display().to_string(), false);
    }
    let (heading, mut asked) =
        (if edited.scenario().script.is_empty() { "Save the battle" } else { "Save the lesson" }, None);
    if !form.files.is_open() && widgets::dialog(context, heading, 780.0, |ui| asked = form.show(ui, &edited, &folders))
    {
        commands.remove_resource::<SaveForm>();
    }
    asked.inspect(|_| context.request_repaint()).map(|request| requests.write(request));
    Ok(())
}

impl SaveForm {
    fn new(edited: &EditedScenario, path: Option<PathBuf>, folders: &Folders) -> Self {
        let (title, follows_title) = (edited.scenario().title.clone(), path.is_none());
        let path = path.unwrap_or_else(|| folders.new_scenario(edited.folder(), &title)).display().to_string();
        let files = FileBrowser::new("Where shall it go?");
        Self { title, path, follows_title, objection: default(), files, is_new: true }
    }

    fn show(&mut self, ui: &mut Ui, edited: &EditedScenario, folders: &Folders) -> Option<SaveRequest> {
        let is_entered =
            Grid::new("filing").spacing([14.0, 10.0]).show(ui, |ui| self.fields(ui, edited, folders)).inner;
        let typed = PathBuf::from(self.path.trim());
        let path =
            if typed.extension().is_some_and(|it| it == "ron") { typed } else { typed.with_added_extension("ron") };
        if self.objection.0 != path {
            self.objection = (path.clone(), edited.objection(&path));
        }
        ui.add_space(8.0);
        match self.objection.1 {
            Some(OverwriteWarning::Comments) => {
                ui.label(bold("That file has comments in it, which saving here will remove.").color(AMBER))
            }
            Some(OverwriteWarning::ChangedSinceOpened) => {
                ui.label(bold("That file may have changed since you opened it.").color(AMBER))
            }
            Some(OverwriteWarning::AnotherFile) => ui.label(bold("There is already a file of that name.").color(AMBER)),
            None if folder_of(&path) == folders.own_folder() => {
                ui.label(italic("The main menu will list it.").color(DIM))
            }
            None => ui.label(""),
        };
        let row = ui.horizontal(|ui| {
            let label = if self.objection.1.is_some() { "Overwrite it" } else { "Save" };
            let is_clicked =
                widgets::brass_if(ui, !self.path.trim().is_empty(), label, vec2(220.0, 40.0)).clicked_on_purpose();
            if self.objection.1.is_some() && ui.button("Use a new name").clicked() {
                self.path = folders.new_scenario(Some(folder_of(&path)), &self.title).display().to_string();
            }
            is_clicked
        });
        // Enter never overwrites: that takes a click on a button that says so.
        let is_asked = row.inner || is_entered && self.objection.1.is_none() && !self.path.trim().is_empty();
        is_asked.then(|| SaveRequest::Write { path, title: self.title.clone() })
    }

    /// Returns whether Enter was pressed in one.
    fn fields(&mut self, ui: &mut Ui, edited: &EditedScenario, folders: &Folders) -> bool {
        ui.label(plain("Title").color(DIM));
        let title = ui.add(finger::text_field(ui, &mut self.title).min_size(finger::size(ui, 600.0, 0.0)).margin(6));
        if self.is_new && !ui.is_sizing_pass() && ui.is_visible() {
            widgets::select_all(&title.ctx, title.id, &self.title);
            self.is_new = false;
        }
        if title.changed() && self.follows_title {
            self.path = folders.new_scenario(edited.folder(), &self.title).display().to_string();
        }
        ui.end_row();
        ui.label(plain("File").color(DIM));
        let file = ui.add(finger::text_field(ui, &mut self.path).min_size(finger::size(ui, 600.0, 0.0)).margin(6));
        self.follows_title &= !file.changed();
        if ui.button("Choose…").clicked() {
            self.files.ask_where(Path::new(&self.path));
        }
        (title.lost_focus() || file.lost_focus()) && ui.input(|input| input.key_pressed(Key::Enter))
    }
}
