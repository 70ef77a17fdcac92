//! What every command that plays has in common.

use std::path::PathBuf;

use clap::Args;

use super::{Failure, tell};
use crate::{
    cli::options::script::PlayHistory,
    engine::{
        machine::storage,
        prose,
        ron::{Faults, closest},
        rules::{HouseRule, Rules, Switch},
        save::{Document, Folders, locate},
        scenario::{Overrides, Scenario, Setting, Step},
        script,
        script::ScriptRun,
        umpire::{Seat, Umpire},
    },
};

#[derive(Args)]
pub struct FileArgs {
    /// A path, or the name of a built-in battle or lesson
    pub file: PathBuf,
    /// The same seed and the same orders give the same game
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Args)]
pub struct RuleArgs {
    /// Turn a house rule on: a built-in one, one that you saved, or a file
    #[arg(long, value_name = "RULE", value_parser = rule)]
    with: Vec<Switch>,
    /// Turn a house rule off
    #[arg(long, value_name = "RULE", value_parser = rule)]
    without: Vec<Switch>,
}

/// A word that is no rule, and could not be a file's name, is bad usage.
pub fn rule(word: &str) -> Result<Switch, String> {
    let is_a_file =
        word.contains(['.', '/', '\\']) || storage::is_file(word.as_ref()) || HouseRule::is_an_example(word);
    let (own, plain) = (Folders::of_user().own_rules(), |name: &str| name.to_lowercase().replace(' ', "-"));
    let saved = own.iter().find(|file| plain(&file.name) == plain(word)).and_then(|file| file.path.to_str());
    let built_in = HouseRule::library().iter().map(|(name, _)| *name).find(|name| *name == plain(word));
    let file = is_a_file
        .then_some(word)
        .filter(|_| saved.is_none() || storage::is_file(word.as_ref()) || HouseRule::is_an_example(word))
        .or(saved)
        .or(built_in);
    Switch::of_keyword(word).or(file.map(|name| Switch::File(name.to_owned()))).ok_or_else(|| {
        let switches = Switch::BUILT_IN.map(|switch| format!("{switch:?}"));
        let names = switches
            .iter()
            .chain(own.iter().map(|file| &file.name))
            .map(String::as_str)
            .chain(HouseRule::library().iter().map(|(name, _)| *name));
        let likely = closest(word, names).map(|name| format!("did you mean `{name}`? ")).unwrap_or_default();
        format!("{likely}The rules are {}, any that `vedette rules` names, or a rule file", switches.join(", "))
    })
}

/// One rule may well be meant to amend another, so these are only warnings.
pub fn warn_of_rules(file: &str, scenario: &Scenario, rules: &Rules) {
    let all: Vec<_> =
        rules.switches.iter().chain(scenario.script.iter().filter_map(Step::switch)).filter_map(Switch::rule).collect();
    for warning in prose::contradictions(rules).into_iter().chain(prose::idle_parts(scenario, &all)) {
        tell(format_args!("warning: {file}{warning}"));
    }
}

#[cfg(feature = "gui")]
pub fn warn_of_letters(scenario: &Scenario) {
    let advice = crate::render::paint::Fonts::shared().missing_letters(&serde_json::json!(scenario).to_string());
    advice.into_iter().for_each(|advice| tell(format_args!("warning: {advice}")));
}

pub fn read(rule: &Switch) -> Result<Switch, Faults> {
    match rule {
        Switch::File(name) => HouseRule::locate(name.as_ref()).map(Switch::Own),
        _ => Ok(rule.clone()),
    }
}

pub struct PlayedFile {
    pub umpire: Umpire,
    pub history: PlayHistory,
    /// It is a match whose players still have secrets from each other.
    pub has_secrets: bool,
    /// Those that it was read from.
    pub files: Vec<PathBuf>,
}

impl RuleArgs {
    pub fn overrides(&self) -> Result<Overrides, Faults> {
        Ok(Overrides {
            with: self.with.iter().map(read).collect::<Result<_, _>>()?,
            without: self.without.iter().map(read).collect::<Result<_, _>>()?,
        })
    }
}

impl FileArgs {
    pub fn overrides(&self) -> Result<Overrides, Faults> {
        self.rules.overrides()
    }

    /// The files that are named on the command line.
    pub fn files(&self) -> Vec<PathBuf> {
        let rules = self
            .rules
            .with
            .iter()
            .chain(&self.rules.without)
            .filter_map(|rule| if let Switch::File(name) = rule { Some(name.into()) } else { None });
        rules.chain([self.file.clone()]).collect()
    }

    pub fn open(&self) -> Result<Document, Failure> {
        let document = Document::read(locate(&self.file)?, &self.overrides()?)?;
        let overridden = self.seed.is_some() || !self.rules.with.is_empty() || !self.rules.without.is_empty();
        if overridden && matches!(document, Document::Save(_)) {
            tell("vedette: a save keeps its own seed and rules, so --seed, --with and --without are ignored");
        }
        Ok(document)
    }

    /// Plays a scenario's script, or folds a save.
    pub fn played(&self) -> Result<PlayedFile, Failure> {
        let document = self.open()?;
        let files = [self.files(), document.files()].concat();
        Ok(match document {
            Document::Scenario(scenario) => {
                let ScriptRun { umpire, history } = scenario.perform(self.seed.unwrap_or(0), None)?;
                PlayedFile { umpire, history, has_secrets: false, files }
            }
            Document::Save(game) => PlayedFile {
                history: script::replay(&game.umpire, None),
                has_secrets: game.has_secrets(),
                umpire: game.umpire,
                files,
            },
        })
    }
}

#[derive(Args)]
pub struct SeatArgs {
    /// Show only what this army knows, or with `umpire` everything
    #[arg(long = "as", value_name = "ARMY")]
    army: Option<String>,
}

impl SeatArgs {
    pub fn seat_for(&self, played: &PlayedFile, what: &str) -> Result<Option<Seat>, Failure> {
        self.seat(&played.umpire.setup().battle.setting, played.has_secrets, what)
    }

    /// The seat that was asked for or, failing that, one that keeps any secrets. `what` reads on with "only what".
    pub fn seat(&self, setting: &Setting, has_secrets: bool, what: &str) -> Result<Option<Seat>, Failure> {
        let Some(name) = &self.army else {
            if has_secrets {
                tell(format_args!(
                    "vedette: this match is still going, so {what} only what both armies know. --as shows more"
                ));
            }
            return Ok(has_secrets.then_some(Seat::Shared));
        };
        let umpire = name.eq_ignore_ascii_case("umpire").then_some(Seat::Umpire);
        setting.army_named(name).map(Seat::Army).or(umpire).map(Some).ok_or_else(|| {
            let [first, second] = setting.armies.each_ref().map(|army| &army.name);
            Failure::Other(format!("unknown army \"{name}\": the armies are \"{first}\" and \"{second}\""))
        })
    }
}
