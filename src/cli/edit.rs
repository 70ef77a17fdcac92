//! `vedette edit`

use std::path::PathBuf;

use clap::Args;

use super::{Failure, play::window};
use crate::{
    engine::save::{EditedScenario, locate},
    screens::{Start, editor::Editing},
};

#[derive(Args)]
pub struct EditArgs {
    /// A path, or the name of a built-in battle or lesson, which opens as a copy
    file: Option<PathBuf>,
}

impl EditArgs {
    pub fn execute(self) -> Result<(), Failure> {
        let opened = self.file.map(|file| locate(&file).and_then(EditedScenario::open)).transpose()?;
        window(Some(Start::Edit(opened.map_or(Editing::Resumed, |it| Editing::Opened(Box::new(it))))))
    }
}
