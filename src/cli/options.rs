//! What every command that plays has in common.

use std::path::PathBuf;

use clap::Args;

use super::{Failure, tell};
use crate::{
    rules::Switch,
    save::{Document, locate},
    scenario::{Overrides, Setting},
    script::{self, Performance},
    umpire::Seat,
};

#[derive(Args)]
pub struct Subject {
    /// A path, or the name of a built-in battle or lesson
    pub file: PathBuf,
    /// The same seed and the same orders give the same game
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Turn a house rule on
    #[arg(long, value_name = "RULE")]
    with: Vec<Switch>,
    /// Turn a house rule off
    #[arg(long, value_name = "RULE")]
    without: Vec<Switch>,
}

impl Subject {
    pub fn open(&self) -> Result<Document, Failure> {
        let overrides = Overrides { with: self.with.clone(), without: self.without.clone() };
        let document = Document::read(locate(&self.file)?, &overrides)?;
        let overridden = self.seed.is_some() || !self.with.is_empty() || !self.without.is_empty();
        if overridden && matches!(document, Document::Save(_)) {
            tell("vedette: a save keeps its own seed and rules, so --seed, --with and --without are ignored");
        }
        Ok(document)
    }

    /// Plays a scenario's script, or folds a save.
    pub fn played(&self) -> Result<Performance, Failure> {
        Ok(match self.open()? {
            Document::Scenario(scenario) => scenario.perform(self.seed.unwrap_or(0), None)?,
            Document::Save(game) => Performance { reel: script::replay(&game.umpire, None), umpire: game.umpire },
        })
    }
}

#[derive(Args)]
pub struct Viewpoint {
    /// Show only what this army knows, or with `umpire` everything
    #[arg(long = "as", value_name = "ARMY")]
    army: Option<String>,
}

impl Viewpoint {
    pub fn seat(&self, setting: &Setting) -> Result<Option<Seat>, Failure> {
        let Some(name) = &self.army else { return Ok(None) };
        let umpire = name.eq_ignore_ascii_case("umpire").then_some(Seat::Umpire);
        setting.army_named(name).map(Seat::Army).or(umpire).map(Some).ok_or_else(|| {
            let [first, second] = setting.armies.each_ref().map(|army| &army.name);
            Failure::Other(format!("unknown army \"{name}\": the armies are \"{first}\" and \"{second}\""))
        })
    }
}
