//! `vedette play`, and `vedette` alone.

use clap::Args;

use super::{Failure, options::Subject};
use crate::{app, play::Opening, save::Folders, ui::Settings};

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    subject: Subject,
}

impl Play {
    pub fn execute(self) -> Result<(), Failure> {
        let folders = Folders::of_user();
        // The window says so if the settings cannot be read.
        let seating = Settings::read(&folders.settings()).unwrap_or_default().seating;
        let opening = app::opening(self.subject.open()?, self.subject.seed, seating)?;
        window(Some(opening.resumed_from(&self.subject.file, &folders)))
    }
}

pub fn menu() -> Result<(), Failure> {
    window(None)
}

fn window(opening: Option<Opening>) -> Result<(), Failure> {
    app::run(Folders::of_user(), opening).map_err(|unmet| Failure::Other(unmet.to_string()))
}
