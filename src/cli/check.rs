//! `vedette check`

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use clap::Args;

use super::{Failure, options, tell};
use crate::engine::{
    prose,
    ron::Faults,
    rules::{HouseRule, Rules, Switch},
    save::{Document, locate},
    scenario::Overrides,
    umpire::Mode,
};

#[derive(Args)]
pub struct CheckArgs {
    /// Scenarios, lessons, saves or house rules: paths, or the names of built-in ones
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

impl CheckArgs {
    pub fn execute(self, out: &mut impl Write) -> Result<(), Failure> {
        let (mut verdict, mut rules) = (Ok(()), Vec::new());
        for file in &self.files {
            match check(file, &mut rules) {
                Ok(()) => writeln!(out, "{}: ok", file.display())?,
                Err(faults) => {
                    tell(format_args!("{faults:#}"));
                    verdict = Err(Failure::AlreadyTold);
                }
            }
        }
        prose::contradictions(&Rules::with(rules)).iter().for_each(|warning| tell(format_args!("warning: {warning}")));
        verdict
    }
}

/// Whether a script's orders are legal can hang on the seed, so a refusal is only a warning.
/// A house rule is added to `rules`.
fn check(file: &Path, rules: &mut Vec<Switch>) -> Result<(), Faults> {
    let source = locate(file);
    if source.as_ref().map_or(HouseRule::from_library(&file.to_string_lossy()).is_some(), HouseRule::is_in) {
        return HouseRule::locate(file).map(|rule| rules.push(Switch::Own(rule)));
    }
    let document = Document::read(source?, &Overrides::default())?;
    let Document::Scenario(scenario) = document else { return Ok(()) };
    if let Some(Err(why)) = scenario.battle.setting.picture.as_ref().map(|picture| picture.scan.levels()) {
        return Err(Faults::whole(file.display(), why));
    }
    scenario.require_sounds()?;
    #[cfg(feature = "gui")]
    options::warn_of_letters(&scenario.battle.scenario);
    options::warn_of_rules(
        &format!("{}: ", file.display()),
        &scenario.battle.scenario,
        &scenario.setup(0, Mode::Match).rules,
    );
    if let Err(refusal) = scenario.perform(0, None) {
        tell(format_args!("warning: with seed 0, {refusal}"));
    }
    Ok(())
}
