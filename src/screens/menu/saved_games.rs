//! The list of saved games, where each can be opened, renamed or deleted.

use std::{collections::HashSet, io, path::PathBuf, time::Duration};

use bevy_egui::egui::{Button, Id, Key, Ui};

use crate::{
    engine::{
        machine::background::{BackgroundJob, breathe},
        save::{Folders, StoredFile},
    },
    ui::{
        finger, guard,
        guard::ClickedOnPurpose,
        theme::{AMBER, BRASS, DIM, bold, italic, plain, title},
        widgets,
    },
};

/// How often the window wakes to see whether the saves have been read.
const WAKING: Duration = Duration::from_millis(250);

pub struct SavedGames {
    lists: [(&'static str, Vec<StoredFile>); 2],
    /// Reading every save takes a while.
    checking: Option<BackgroundJob<HashSet<PathBuf>>>,
    damaged: HashSet<PathBuf>,
    /// The save that is being renamed, and its new name so far.
    renaming: Option<(PathBuf, String)>,
    failure: Option<String>,
}

pub enum SavesRequest {
    Open(PathBuf),
    Rename(StoredFile, String),
    Delete(StoredFile),
}

impl SavedGames {
    pub fn list(folders: &Folders) -> Self {
        let lists = [
            ("Saved by name", [folders.rescued_games(), folders.named_saves()].concat()),
            ("Autosaves", folders.autosaves()),
        ];
        let all: Vec<_> = lists.iter().flat_map(|(_, games)| games.clone()).collect();
        let checking = BackgroundJob::in_steps(
            async move |progress| {
                let mut damaged = HashSet::new();
                for game in all.into_iter().take_while(|_| !progress.is_cancelled()) {
                    damaged.extend(game.is_damaged_save().then_some(game.path));
                    breathe().await;
                }
                damaged
            },
            || (),
        );
        Self { lists, checking: Some(checking), damaged: HashSet::new(), renaming: None, failure: None }
    }

    /// The list once a save has been renamed or deleted, or has failed to be.
    pub fn after(changed: io::Result<()>, game: &StoredFile, folders: &Folders) -> Self {
        Self {
            failure: changed.err().map(|why| format!("“{}” is unchanged: {why}.", game.name)),
            ..Self::list(folders)
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<SavesRequest> {
        if let Some(damaged) = self.checking.as_mut().and_then(BackgroundJob::result) {
            (self.checking, self.damaged) = (None, damaged.unwrap_or_default());
        }
        if self.checking.is_some() {
            ui.ctx().request_repaint_after(WAKING);
        }
        let mut asked = None;
        for (heading, games) in self.lists.clone() {
            ui.label(title(heading, 22.0, BRASS));
            if games.is_empty() {
                ui.label(italic("None yet.").color(DIM));
            }
            for game in games {
                asked =
                    ui.push_id(game.path.clone(), |ui| ui.horizontal(|ui| self.row(ui, game)).inner).inner.or(asked);
            }
        }
        self.failure.iter().for_each(|why| _ = ui.label(plain(why).color(AMBER)));
        asked
    }

    fn row(&mut self, ui: &mut Ui, game: StoredFile) -> Option<SavesRequest> {
        let width = ui.available_width() - 250.0;
        if let Some((_, name)) = self.renaming.as_mut().filter(|(path, _)| *path == game.path) {
            let field =
                ui.add(finger::text_field(ui, name).id(Id::new("new name")).desired_width(width - 12.0).margin(6));
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let (name, is_asked) =
                (name.trim().to_owned(), ui.add(Button::new("Use this name")).clicked() || is_entered);
            if ui.button("Cancel").clicked() {
                self.renaming = None;
            }
            return (is_asked && !name.is_empty()).then_some(SavesRequest::Rename(game, name));
        }
        let label = match self.damaged.contains(&game.path) {
            true => bold(format!("Damaged: {}", game.with_its_age())).color(AMBER),
            false => plain(game.with_its_age()),
        };
        let opens = widgets::wide_button(ui, label, width).clicked_on_purpose();
        if widgets::wide_button(ui, "Rename", 100.0).clicked() {
            widgets::select_all(ui.ctx(), Id::new("new name"), &game.name);
            self.renaming = Some((game.path.clone(), game.name.clone()));
        }
        let deletes = guard::twice(ui, Id::new(&game.path), "Delete");
        if deletes { Some(SavesRequest::Delete(game)) } else { opens.then_some(SavesRequest::Open(game.path)) }
    }
}
