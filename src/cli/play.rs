//! `vedette play`, and `vedette` alone.

use std::{fmt::Display, path::PathBuf};

use clap::Args;

use super::{Failure, options, options::FileArgs};
use crate::{
    engine::{
        machine::storage,
        save::{Document, Folders, Parcel},
        umpire::Mode,
    },
    film::timeline::Recording,
    screens::{Seeds, Start, app},
    ui::Settings,
};

/// In bytes.
const LARGEST_PAGE: u64 = 300 << 20;

#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    subject: FileArgs,
    /// Play this recording, and time the lesson to it by tapping Space to start each step
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    audio: Option<PathBuf>,
}

impl PlayArgs {
    pub fn execute(self) -> Result<(), Failure> {
        if self.subject.file.extension().is_some_and(|it| it.eq_ignore_ascii_case("html")) {
            return self.open_the_page();
        }
        let folders = Folders::of_user();
        // The window says so if the settings cannot be read.
        let seating = Settings::read(&folders.settings()).unwrap_or_default().seating;
        let document = self.subject.open()?;
        if let Document::Scenario(battle) = &document {
            options::warn_of_rules("", &battle.battle.scenario, &battle.setup(0, Mode::Match).rules);
        }
        let mut start = Start::new(document, self.subject.seed, &mut Seeds::default(), seating)?;
        match (&mut start, self.audio) {
            (Start::Watch(viewing), Some(recording)) => {
                viewing.recording =
                    Some(Recording::read(&recording).map_err(|why| Failure::Other(why.to_string()))?.path);
            }
            (_, Some(_)) => {
                return Err(Failure::Other("only a lesson can be timed to --audio".to_owned()));
            }
            (_, None) => {}
        }
        window(Some(start.resumed_from(&self.subject.file, &folders)))
    }

    fn open_the_page(&self) -> Result<(), Failure> {
        let failed = |why: &dyn Display| Failure::Other(format!("{}: {why}", self.subject.file.display()));
        let page = storage::read(&self.subject.file, LARGEST_PAGE).map_err(|why| failed(&why))?;
        let packed = Parcel::packed_in(&String::from_utf8_lossy(&page)).map(|it| format!("shared/{it}"));
        window(Some(Start::Address(packed.ok_or_else(|| failed(&"nothing was shared in this page"))?)))
    }
}

pub fn menu() -> Result<(), Failure> {
    window(None)
}

pub fn window(start: Option<Start>) -> Result<(), Failure> {
    app::run(Folders::of_user(), start).map_err(|why| Failure::Other(why.to_string()))
}
