//! `vedette check`

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use clap::Args;

use super::{Failure, tell};
use crate::{
    save::{Document, locate},
    scenario::Overrides,
    text::Faults,
};

#[derive(Args)]
pub struct Check {
    /// Scenarios, lessons or saves: paths, or the names of built-in ones
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

impl Check {
    pub fn execute(self, out: &mut impl Write) -> Result<(), Failure> {
        let mut verdict = Ok(());
        for file in &self.files {
            match check(file) {
                Ok(()) => writeln!(out, "{}: ok", file.display())?,
                Err(faults) => {
                    tell(faults);
                    verdict = Err(Failure::AlreadyTold);
                }
            }
        }
        verdict
    }
}

/// Whether a script's orders are legal can hang on the seed, so a refusal is only a warning.
fn check(file: &Path) -> Result<(), Faults> {
    let document = Document::read(locate(file)?, &Overrides::default())?;
    let Document::Scenario(scenario) = document else { return Ok(()) };
    if let Some(Err(why)) = scenario.battle.setting.picture.as_ref().map(|picture| picture.scan.levels()) {
        return Err(Faults::whole(file.display(), why));
    }
    if let Err(refusal) = scenario.perform(0, None) {
        tell(format_args!("warning: with seed 0, {refusal}"));
    }
    Ok(())
}
