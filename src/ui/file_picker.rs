//! Choosing a file in a browser, which has a picker of its own and saves by downloading.

use std::path::{Path, PathBuf};

use bevy_egui::egui::Context;

use crate::engine::machine::{browser, places::DOWNLOADS};

pub struct FileBrowser {
    endings: &'static [&'static str],
    is_picking: bool,
    download: Option<PathBuf>,
}

impl FileBrowser {
    pub fn new(title: &str) -> Self {
        Self::of(title, "", &[])
    }

    /// The browser words its own picker.
    pub fn of(_title: &str, _kind: &str, endings: &'static [&'static str]) -> Self {
        Self { endings, is_picking: false, download: None }
    }

    pub fn of_vedette_files(title: &str) -> Self {
        Self::of(title, "", &["ron"])
    }

    pub fn ask_which(&mut self) {
        self.is_picking = true;
        browser::pick(&self.endings.join(" "));
    }

    pub fn ask_where(&mut self, path: &Path) {
        self.download = Some(Path::new(DOWNLOADS).join(path.file_name().unwrap_or_default()));
    }

    /// A browser's picker takes the keyboard for itself, so the program need not know of it.
    pub fn is_open(&self) -> bool {
        self.download.is_some()
    }

    pub fn show(&mut self, _context: &Context) -> Option<PathBuf> {
        let picked = self.is_picking.then(browser::take_picked).flatten();
        self.is_picking &= picked.is_none();
        picked.map(PathBuf::from).or(self.download.take())
    }

    pub(super) fn any_is_open(_context: &Context) -> bool {
        false
    }
}
