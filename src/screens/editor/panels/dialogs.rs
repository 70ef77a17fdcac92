//! The editor's dialogs: what to open, and which picture.

use bevy::prelude::*;
use bevy_egui::egui::{Context, Id, Ui};

use super::{EditorContext, picture::Scale};
use crate::{
    engine::{
        machine::storage,
        save::{EditedScenario, Folders, RecoverableWork, StoredFile},
        scenario::{BuiltIn, BuiltInKind, Scenario},
    },
    screens::editor::EditorIntent,
    ui::{
        FileBrowser, guard, keys,
        theme::{AMBER, BRASS, DIM, italic, plain, title},
        widgets,
    },
};

#[derive(Resource)]
pub struct EditorDialogs {
    /// A dialog or a text field has the keyboard, so the editor's shortcuts are off.
    pub has_keys: bool,
    pub(super) picture: FileBrowser,
    pub(super) scale: Scale,
    files: FileBrowser,
    shelves: Option<OpenDialog>,
}

/// All that could be opened, or else only unsaved work.
#[derive(Default)]
struct OpenDialog {
    recovery_files: Vec<RecoverableWork>,
    own: Vec<StoredFile>,
    built_in: Vec<(BuiltIn, String)>,

    failure: Option<String>,
}

impl EditorDialogs {
    /// It starts by offering those, if there are any.
    pub fn new(recovery_files: Vec<RecoverableWork>) -> Self {
        let picture = FileBrowser::of("Choose a picture of your map", "Pictures", &["png", "jpg", "jpeg", "webp"]);
        let files = FileBrowser::of_vedette_files("Open a battle or a lesson");
        Self {
            has_keys: false,
            picture,
            scale: default(),
            files,
            shelves: (!recovery_files.is_empty()).then(|| OpenDialog { recovery_files, ..default() }),
        }
    }

    pub(super) fn offer(&mut self, folders: &Folders) {
        self.shelves = Some(OpenDialog::new(folders));
    }

    pub(super) fn show(&mut self, context: &Context, panel: &mut EditorContext) {
        panel.intents.extend(self.picture.show(context).map(EditorIntent::LayPicture));
        panel.intents.extend(self.files.show(context).map(EditorIntent::Open));
        if let Some(shelves) = &mut self.shelves {
            let (asked, mut browses) = (panel.intents.len(), false);
            let closed = widgets::dialog(context, "Open", 900.0, |ui| browses = shelves.show(ui, panel));
            browses.then(|| self.files.ask_which());
            self.shelves.take_if(|_| closed || browses || panel.intents.len() > asked);
        }
        self.has_keys = keys::are_taken(context);
    }
}

impl OpenDialog {
    fn new(folders: &Folders) -> Self {
        let titled = |it: BuiltIn| (it, Scenario::parse(&it.source()).map_or(it.name.to_owned(), |it| it.title));
        let built_in = BuiltIn::all().into_iter().map(titled).collect();
        Self { recovery_files: folders.unsaved(), own: folders.own_scenarios(), built_in, failure: None }
    }

    /// Returns whether the author wants a file from somewhere else.
    fn show(&mut self, ui: &mut Ui, panel: &mut EditorContext) -> bool {
        self.recovery_files.retain(|recovery_file| panel.edited.recovery_file() != Some(&recovery_file.file.path));
        if !self.recovery_files.is_empty() {
            ui.label(title("Unsaved work", 22.0, AMBER));
            self.recovery_files
                .clone()
                .into_iter()
                .for_each(|recovery_file| _ = ui.horizontal(|ui| self.recovery_file(ui, panel, recovery_file.file)));
            self.failure.iter().for_each(|why| _ = ui.label(plain(why).color(AMBER)));
            ui.add_space(10.0);
        }
        let mut browses = false;
        if self.built_in.is_empty() {
            ui.label(
                italic("Close this to leave it for later. Open lists it until you save or discard it.").color(DIM),
            );
            return false;
        }
        widgets::columns::<3>(ui, |ui, column| {
            ui.label(title(["Your own", "A copy of a battle", "A copy of a lesson"][column], 22.0, BRASS));
            let width = ui.available_width();
            for file in self.own.iter().filter(|_| column == 0) {
                panel.on_click(
                    &widgets::wide_button(ui, &file.name, width).on_hover_text(file.with_its_age()),
                    EditorIntent::Open(file.path.clone()),
                );
            }
            let shelf = [None, Some(BuiltInKind::Battles), Some(BuiltInKind::Lessons)][column];
            for (built_in, title) in self.built_in.iter().filter(|(it, _)| Some(it.shelf) == shelf) {
                panel.on_click(&widgets::wide_button(ui, title, width), EditorIntent::Open(built_in.name.into()));
            }
            browses |= column == 0 && widgets::wide_button(ui, italic("Another file…").color(DIM), width).clicked();
        });
        browses
    }

    fn recovery_file(&mut self, ui: &mut Ui, panel: &mut EditorContext, recovery_file: StoredFile) {
        let recover =
            widgets::wide_button(ui, format!("Recover {}", recovery_file.with_its_age()), ui.available_width() - 170.0);
        panel.on_click(&recover, EditorIntent::Recover(recovery_file.path.clone()));
        if guard::twice(ui, Id::new(&recovery_file.path), "Discard") {
            self.failure = EditedScenario::discard(&recovery_file.path)
                .err()
                .map(|why| format!("{}: {why}", recovery_file.path.display()));
            self.recovery_files.retain(|other| storage::exists(&other.file.path));
        }
    }
}
