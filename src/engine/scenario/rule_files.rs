//! Reading the user's own house rules, and the files of them that a scenario names.

use std::{collections::HashMap, io, path::Path, sync::Arc};

use super::{Scenario, Step};
use crate::engine::{
    machine::storage,
    ron::{Faults, Flaws, Megabytes, Place, Source, name_within, named_within, tidy},
    rules::{HouseRule, Switch},
};

const MOST_RULES: usize = 64;

impl HouseRule {
    pub const LIMIT: Megabytes = Megabytes(1);

    pub fn is_in(source: &Source) -> bool {
        source.has_field("changes")
            || source.has_field("clauses")
            || source.has_field("name") && !source.has_field("title")
    }

    /// Reads a path or, if there is no such file, the built-in rule of that name.
    pub fn locate(name: &Path) -> Result<Arc<Self>, Faults> {
        let example = Self::from_library(&name.to_string_lossy()).filter(|_| !storage::is_file(name));
        example.map_or_else(|| Self::read(&Source::read(name, Self::LIMIT)?), Ok)
    }

    pub fn read(source: &Source) -> Result<Arc<Self>, Faults> {
        source.require_at_most(Self::LIMIT, "a house rule")?;
        let mut rule: Self = source.parse_within(Self::FORMAT, Scenario::quota)?;
        source.require_numbers(|number| number.value.is_finite(), "a figure must be a finite number, not")?;
        (rule.path, rule.text_as_read) = (source.path.clone(), source.text().into());
        rule.flaws(&Place::default()).or(Arc::new(rule)).map_err(|flaws| source.trace(flaws))
    }

    /// The rule as the text of its file.
    pub fn to_text(&self) -> io::Result<String> {
        let mut rule = self.clone();
        rule.format = Some(Self::FORMAT);
        Self::LIMIT.admit(tidy(&rule).map_err(io::Error::other)?)
    }

    fn flaws(&self, place: &Place) -> Flaws {
        let mut flaws = Flaws::default();
        flaws.require(!self.name.trim().is_empty(), &place.then("name"), || "a house rule needs a name".into());
        for error in self.errors() {
            flaws.add(error.path.iter().fold(place.clone(), |place, key| place.then(key)), error.cause);
        }
        flaws
    }
}

fn rule_beside(source: &Source, name: &str) -> Result<Arc<HouseRule>, String> {
    match named_within(source.folder(), name) {
        Ok(path) if storage::is_file(&path) => {
            HouseRule::locate(&path).map_err(|faults| faults.to_string().replace('\n', "; "))
        }
        Ok(_) => Err("it is not a file".to_owned()),
        Err(why) => HouseRule::from_library(name).ok_or(why),
    }
}

impl Scenario {
    /// Each rule that the scenario or its script names, and where.
    fn switches_mut(&mut self) -> impl Iterator<Item = (Place, &mut Switch)> {
        let listed = self.house_rules.iter_mut().enumerate().map(|(nth, it)| (Place::of("house_rules").then(nth), it));
        let steps = self.script.iter_mut().enumerate().filter_map(|(nth, step)| match step {
            Step::With(switch) | Step::Without(switch) | Step::Compare(switch) => {
                Some((Place::of("script").then(nth), switch))
            }
            _ => None,
        });
        listed.chain(steps)
    }

    /// Reads each rule file that it names from the folder of its own. Those that cannot be read stay as they are.
    pub fn read_rule_files(&mut self, source: &Source) -> Flaws {
        let (mut flaws, mut read) = (Flaws::default(), HashMap::new());
        for (place, switch) in self.switches_mut() {
            let Switch::File(name) = switch else { continue };
            let rule = read.entry(name.clone()).or_insert_with(|| rule_beside(source, name)).clone();
            match rule {
                Ok(rule) => *switch = Switch::Own(rule),
                Err(why) => _ = flaws.add(place, format!("the rule \"{name}\" cannot be used: {why}")),
            }
        }
        flaws
    }

    /// For writing in that folder: a rule whose file is there, or that is built in, is only named.
    pub fn name_rule_files(&mut self, folder: &Path) {
        for (_, switch) in self.switches_mut() {
            let Switch::Own(rule) = &*switch else { continue };
            let file = rule.path.as_deref().filter(|path| HouseRule::locate(path).is_ok_and(|now| now == *rule));
            let example =
                HouseRule::library().iter().find(|(name, it)| it == rule && !storage::exists(&folder.join(name)));
            if let Some(name) =
                file.and_then(|it| name_within(folder, it)).or(example.map(|(name, _)| (*name).to_owned()))
            {
                *switch = Switch::File(name);
            }
        }
    }

    /// Checks the rules that are written out in the scenario.
    pub(super) fn check_rules(&self, flaws: &mut Flaws) {
        let too_many = || format!("{} house rules are over the limit of {MOST_RULES}", self.house_rules.len());
        flaws.require(self.house_rules.len() <= MOST_RULES, &Place::of("house_rules"), too_many);
        let listed = self.house_rules.iter().enumerate().map(|(nth, it)| (Place::of("house_rules").then(nth), it));
        let steps =
            self.script.iter().enumerate().filter_map(|(nth, it)| Some((Place::of("script").then(nth), it.switch()?)));
        for (place, switch) in listed.chain(steps) {
            if let Switch::Own(rule) = switch {
                flaws.0.extend(rule.flaws(&place.then(0)).0);
            }
        }
    }
}
