//! From a name on the command line to something that can be played.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Folders, Game};
use crate::engine::{
    machine::storage,
    ron::{Fault, Faults, Flaws, Source, closest, named_within, tidy},
    rules::{Rules, Switch},
    scenario::{Battle, BuiltIn, Overrides, Scenario, Step},
    script,
    script::{PlayHistory, ScriptRun},
    umpire::{GameSetup, Mode},
};

/// Reads a path or, if there is no such file, the built-in battle or lesson of that name.
pub fn locate(name: &Path) -> Result<Source, Faults> {
    let word = name.to_string_lossy();
    if !storage::is_file(name)
        && let Some(built_in) = BuiltIn::named(&word)
    {
        return Ok(built_in.source());
    }
    // Only a save may be so large, so no other file is read that far. A pipe can be read only once.
    let is_large = storage::size(name).is_ok_and(|size| size.is_some_and(|size| size > Battle::LIMIT.bytes()));
    let whole =
        |start: Source| if is_large && Game::is_in(&start) { Source::read(name, Game::LIMIT) } else { Ok(start) };
    Source::read(name, Battle::LIMIT).and_then(whole).map_err(|mut faults| {
        let likely =
            closest(&word, BuiltIn::all().iter().map(|built_in| built_in.name)).filter(|_| !storage::exists(name));
        faults.list.iter_mut().for_each(|fault| fault.fix = likely.map(|name| format!("did you mean `{name}`?")));
        faults
    })
}

pub enum Document {
    Scenario(LoadedScenario),
    Save(Box<Game>),
}

/// A checked battle or lesson, and the rules that it is to be played by.
#[derive(Clone)]
pub struct LoadedScenario {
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
            false => LoadedScenario::read(source, overrides).map(Self::Scenario),
        }
    }

    /// Parses a file. A damaged save's faults also say where the one before it is.
    pub fn read(source: Source, overrides: &Overrides) -> Result<Self, Faults> {
        let path = source.path.clone();
        Self::parse(source, overrides).map_err(|mut faults| {
            if let Some((previous, _)) = path.as_deref().and_then(Game::before) {
                let cause = format!("the save before this one is whole, and is kept as {}", previous.display());
                faults.list.push(Fault::unplaced(cause));
            }
            faults
        })
    }

    /// The files that it was read from, as far as it knows them.
    pub fn files(&self) -> Vec<PathBuf> {
        match self {
            Self::Scenario(scenario) => scenario.files(),
            Self::Save(game) => game
                .umpire
                .setup()
                .battle
                .setting
                .picture
                .iter()
                .map(|picture| picture.scan.path.clone())
                .chain(game.file.clone())
                .collect(),
        }
    }

    /// Plays a script, or goes over a save, beside the same with that rule the other way if one is given.
    pub fn perform(&self, seed: u64, compare: Option<&Switch>) -> Result<PlayHistory, Faults> {
        match self {
            Self::Scenario(lesson) => lesson.perform(seed, compare).map(|played| played.history),
            Self::Save(game) => Ok(script::replay(&game.umpire, compare)),
        }
    }
}

impl LoadedScenario {
    pub fn read(source: Source, overrides: &Overrides) -> Result<Self, Faults> {
        let (battle, rules) = Battle::read(&source, overrides)?;
        Ok(Self { battle: Arc::new(battle), rules: Arc::new(rules), source, overrides: overrides.clone() })
    }

    /// One that has no file.
    pub fn of(scenario: &Scenario) -> Result<Self, String> {
        let source = Source::new(&scenario.title, &tidy(scenario).map_err(|why| why.to_string())?);
        Self::read(source, &Overrides::default()).map_err(|faults| faults.to_string())
    }

    /// A later version of it, under the same changes of rule.
    pub fn reopened(&self, path: &Path) -> Result<Self, Faults> {
        Self::read(Source::read(path, Battle::LIMIT)?, &self.overrides)
    }

    /// The same file, read again under other changes of rule.
    pub fn under(&self, overrides: &Overrides) -> Result<Self, Faults> {
        Self::read(self.source.clone(), overrides)
    }

    /// Where its sounds are.
    pub fn folder(&self) -> Option<&Path> {
        self.source.folder()
    }

    /// Every clip and recording that it names must be there.
    pub fn require_sounds(&self) -> Result<(), Faults> {
        let mut flaws = Flaws::default();
        for (place, name) in self.battle.scenario.sounds() {
            if let Err(why) = named_within(self.folder(), name) {
                flaws.add(place, format!("the sound \"{}\" cannot be used: {why}", name.escape_debug()));
            }
        }
        flaws.or(()).map_err(|flaws| self.source.trace(flaws))
    }

    /// The scenario's own file, and every file that it names.
    pub fn files(&self) -> Vec<PathBuf> {
        let scenario = &self.battle.scenario;
        let names = scenario.sounds().map(|(_, name)| name).chain(scenario.picture.iter().map(|picture| &picture.file));
        let rules = self
            .rules
            .switches
            .iter()
            .chain(scenario.script.iter().filter_map(Step::switch))
            .filter_map(|switch| switch.rule()?.path.clone());
        names
            .filter_map(|name| named_within(self.folder(), name).ok())
            .chain(rules)
            .chain(self.source.path.clone())
            .collect()
    }

    pub fn is_lesson(&self) -> bool {
        !self.battle.scenario.script.is_empty()
    }

    pub fn setup(&self, seed: u64, mode: Mode) -> GameSetup {
        GameSetup { battle: self.battle.clone(), rules: self.rules.clone(), seed, mode }
    }

    /// Sets the table up, and plays the script if there is one.
    pub fn perform(&self, seed: u64, compare: Option<&Switch>) -> Result<ScriptRun, Faults> {
        script::perform(self.setup(seed, Mode::Demonstration), compare)
            .map_err(|flaw| self.source.trace(Flaws(vec![flaw])))
    }
}

/// Those that are built in, and then each of the user's own that can be read.
pub fn every_scenario(folders: &Folders) -> impl Iterator<Item = Source> {
    let own = folders.own_scenarios().into_iter().filter_map(|file| locate(&file.path).ok());
    BuiltIn::all().into_iter().map(BuiltIn::source).chain(own)
}
