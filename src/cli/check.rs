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

/// A script is not played, since whether its orders are legal can hang on the seed. `run` plays it.
fn check(file: &Path) -> Result<(), Faults> {
    Document::read(locate(file)?, &Overrides::default()).map(drop)
}
