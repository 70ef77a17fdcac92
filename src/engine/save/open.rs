//! From a name on the command line to something that can be played.

use std::{path::Path, sync::Arc};

use super::{Folders, Game};
use crate::engine::{
    ron::{Fault, Faults, Flaws, Source, closest},
    rules::{Rules, Switch},
    scenario::{Battle, BuiltIn, Overrides},
    script,
    script::{Performance, Reel},
    umpire::{Mode, Terms},
};

/// Reads a path or, if there is no such file, the built-in battle or lesson of that name.
pub fn locate(name: &Path) -> Result<Source, Faults> {
    let word = name.to_string_lossy();
    if let Some(built_in) = BuiltIn::named(&word).filter(|_| !name.is_file()) {
        return Ok(built_in.source());
    }
    Source::read(name, Game::LIMIT).map_err(|mut faults| {
        let likely = closest(&word, BuiltIn::all().iter().map(|built_in| built_in.name)).filter(|_| !name.exists());
        faults.list.iter_mut().for_each(|fault| fault.fix = likely.map(|name| format!("did you mean `{name}`?")));
        faults
    })
}

pub enum Document {
    Scenario(Unplayed),
    Save(Box<Game>),
}

/// A checked battle or lesson, and the rules that it is to be played by.
#[derive(Clone)]
pub struct Unplayed {
    pub battle: Arc<Battle>,
    pub(super) rules: Arc<Rules>,
    pub(super) source: Source,
    pub(super) overrides: Overrides,
}

impl Document {
    /// A save carries its own rules, so `overrides` bear only on a scenario.
    pub fn parse(source: Source, overrides: &Overrides) -> Result<Self, Faults> {
        match Game::is_in(&source) {
            true => Game::read(&source).map(|game| Self::Save(Box::new(game))),
            false => Unplayed::read(source, overrides).map(Self::Scenario),
        }
    }

    /// The same, but a damaged save's faults also say where the one before it is.
    pub fn read(source: Source, overrides: &Overrides) -> Result<Self, Faults> {
        let path = source.path.clone();
        Self::parse(source, overrides).map_err(|mut faults| {
            if let Some((previous, _)) = path.as_deref().and_then(Game::before) {
                let cause = format!("the save before this one is whole, and is kept as {}", previous.display());
                faults.list.push(Fault { position: None, cause, fix: None });
            }
            faults
        })
    }

    /// Plays a script, or goes over a save, beside the same with that rule the other way if one is given.
    pub fn perform(&self, seed: u64, compare: Option<&Switch>) -> Result<Reel, Faults> {
        match self {
            Self::Scenario(lesson) => lesson.perform(seed, compare).map(|played| played.reel),
            Self::Save(game) => Ok(script::replay(&game.umpire, compare)),
        }
    }
}

impl Unplayed {
    pub fn read(source: Source, overrides: &Overrides) -> Result<Self, Faults> {
        let (battle, rules) = Battle::read(&source, overrides)?;
        Ok(Self { battle: Arc::new(battle), rules: Arc::new(rules), source, overrides: overrides.clone() })
    }

    /// A later version of it, under the same changes of rule.
    pub fn reopened(&self, path: &Path) -> Result<Self, Faults> {
        Self::read(Source::read(path, Battle::LIMIT)?, &self.overrides)
    }

    /// The same, under other changes of rule.
    pub fn under(&self, overrides: &Overrides) -> Result<Self, Faults> {
        Self::read(self.source.clone(), overrides)
    }

    /// Where its sounds are.
    pub fn folder(&self) -> Option<&Path> {
        self.source.folder()
    }

    pub fn is_lesson(&self) -> bool {
        !self.battle.scenario.script.is_empty()
    }

    pub fn terms(&self, seed: u64, mode: Mode) -> Terms {
        Terms { battle: self.battle.clone(), rules: self.rules.clone(), seed, mode }
    }

    /// Sets the table up, and plays the script if there is one.
    pub fn perform(&self, seed: u64, compare: Option<&Switch>) -> Result<Performance, Faults> {
        script::perform(self.terms(seed, Mode::Demonstration), compare)
            .map_err(|flaw| self.source.trace(Flaws(vec![flaw])))
    }
}

/// Those that are built in, and then each of the user's own that can be read.
pub fn every_scenario(folders: &Folders) -> impl Iterator<Item = Source> {
    let own = folders.own_scenarios().into_iter().filter_map(|file| locate(&file.path).ok());
    BuiltIn::all().into_iter().map(BuiltIn::source).chain(own)
}
