//! Choosing a file.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Align2, Context, Id};
use egui_file_dialog::{DialogState, FileDialog, Filter, OpeningMode};

use crate::engine::machine::storage;

/// Where egui remembers the last pass in which a browser was open, and the folder of the last file chosen.
const BROWSED: &str = "browsed";

pub struct FileBrowser {
    dialog: FileDialog,
    /// It has been asked to open, and will in the next pass.
    is_wanted: bool,
}

impl FileBrowser {
    pub fn new(title: &str) -> Self {
        let dialog = FileDialog::new().title(title).default_size([980.0, 520.0]).show_devices(false);
        let dialog = dialog.anchor(Align2::CENTER_CENTER, [0.0, 0.0]).opening_mode(OpeningMode::AlwaysInitialDir);
        Self { dialog, is_wanted: false }
    }

    /// It lists only that kind of file, which has one of those endings in any letter case.
    pub fn of(title: &str, kind: &str, endings: &'static [&'static str]) -> Self {
        let dialog =
            Self::new(title).dialog.add_file_filter(kind, Filter::new(|path: &Path| has_ending(path, endings)));
        Self { dialog: dialog.default_file_filter(kind), is_wanted: false }
    }

    pub fn of_vedette_files(title: &str) -> Self {
        Self::of(title, "Vedette files", &["ron"])
    }

    /// Opens it where the last file was chosen, on whichever screen.
    pub fn ask_which(&mut self) {
        self.is_wanted = true;
    }

    /// Opens it for saving, at that file's folder and with its name.
    pub fn ask_where(&mut self, path: &Path) {
        let config = self.dialog.config_mut();
        config.initial_directory =
            path.ancestors().skip(1).find(|it| storage::is_folder(it)).unwrap_or(Path::new(".")).to_owned();
        config.default_file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.dialog.save_file();
    }

    pub fn is_open(&self) -> bool {
        self.is_wanted || *self.dialog.state() == DialogState::Open
    }

    /// Shows it if it is open, and returns the file once one is chosen.
    pub fn show(&mut self, context: &Context) -> Option<PathBuf> {
        let id = Id::new(BROWSED);
        if std::mem::take(&mut self.is_wanted) {
            if let Some(folder) =
                context.data(|data| data.get_temp::<PathBuf>(id)).filter(|folder| storage::is_folder(folder))
            {
                self.dialog.config_mut().initial_directory = folder;
            }
            self.dialog.pick_file();
        }
        if *self.dialog.update(context).state() == DialogState::Open {
            let pass = context.cumulative_pass_nr();
            context.data_mut(|data| data.insert_temp(id, pass));
        }
        let chosen = self.dialog.take_picked()?;
        chosen.parent().inspect(|folder| context.data_mut(|data| _ = data.insert_temp(id, folder.to_path_buf())));
        Some(chosen)
    }

    /// To egui a browser is no modal, so it must say for itself that it has the keyboard.
    pub(super) fn any_is_open(context: &Context) -> bool {
        let last = context.data(|data| data.get_temp::<u64>(Id::new(BROWSED)));
        last.is_some_and(|pass| pass + 1 >= context.cumulative_pass_nr())
    }
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn endings_match_in_any_letter_case() {
        assert_eq!(
            ["ZOOM0001.WAV", "take.Wav", "wav", "map.png"].map(|name| has_ending(name.as_ref(), &["wav"])),
            [true, true, false, false]
        );
    }
}
