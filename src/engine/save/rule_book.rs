//! The house rules that the window offers, beyond those that are built in.

use std::{io, path::PathBuf, sync::Arc};

use bevy::ecs::resource::Resource;

use super::{Folders, locate};
use crate::engine::{
    machine::storage,
    ron::Faults,
    rules::{HouseRule, Switch},
};

#[derive(Resource, Default)]
pub struct RuleBook {
    /// Rules that were opened from outside the rules folder.
    pub opened: Vec<Switch>,
    shelved: Vec<Switch>,
    left_out: Vec<Faults>,
}

impl RuleBook {
    /// Reads the user's folder of rules afresh, and returns what is newly wrong with those that are left out.
    pub fn refresh(&mut self, folders: &Folders) -> Vec<Faults> {
        let (sound, faulty): (Vec<_>, _) =
            folders.own_rules().iter().map(|file| HouseRule::locate(&file.path)).partition(Result::is_ok);
        let examples = HouseRule::library().iter().map(|(_, rule)| rule.clone());
        self.shelved = sound.into_iter().flatten().chain(examples).map(Switch::Own).collect();
        let told = std::mem::replace(&mut self.left_out, faulty.into_iter().filter_map(Result::err).collect());
        self.left_out.iter().filter(|faults| !told.contains(faults)).cloned().collect()
    }

    /// Saves a rule where it came from, or else among the user's own. A file is left alone if it has changed since it was
    /// read, has comments, or holds a rule of another name.
    pub fn keep(&mut self, rule: &mut HouseRule, folders: &Folders) -> io::Result<PathBuf> {
        let may_replace = |path: &PathBuf| {
            locate(path).is_ok_and(|now| {
                *now.text() == *rule.text_as_read
                    && !now.has_comments()
                    && HouseRule::read(&now).is_ok_and(|it| it.name == rule.name)
            })
        };
        let own_file = rule.path.clone().filter(may_replace);
        if own_file.is_none() {
            rule.name = self.unused_name(rule.name.trim());
        }
        let (path, text) = (own_file.unwrap_or_else(|| folders.new_rule(&rule.name)), rule.to_text()?);
        storage::write_in_new_folder(&path, text.as_bytes())
            .map_err(|why| io::Error::other(format!("{}: {why}", path.display())))?;
        (rule.path, rule.text_as_read) = (Some(path.clone()), text.into());
        self.opened.retain(|switch| switch.rule().is_none_or(|it| it.path != rule.path));
        self.refresh(folders);
        Ok(path)
    }

    /// A list tells rules apart only by their names.
    fn unused_name(&self, name: &str) -> String {
        let (taken, numbered) = (self.offered([]), (2..).map(|nth| format!("{name} {nth}")));
        let is_free = |name: &String| taken.iter().all(|switch| switch.name() != name);
        [name.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }

    /// Ours, then the rest, and last any others that are `in_use`.
    pub fn offered<'a>(&'a self, in_use: impl IntoIterator<Item = &'a Switch>) -> Vec<Switch> {
        let mut all = Switch::BUILT_IN.to_vec();
        for switch in self.opened.iter().chain(&self.shelved).chain(in_use) {
            if !all.contains(switch) {
                all.push(switch.clone());
            }
        }
        all
    }
}

impl Folders {
    /// The lab's variants, oldest first.
    pub fn variants(&self) -> Vec<Result<Arc<HouseRule>, Faults>> {
        self.variant_files().iter().rev().map(|file| HouseRule::locate(&file.path)).collect()
    }

    /// Returns its file.
    pub fn keep_variant(&self, rule: &HouseRule) -> io::Result<PathBuf> {
        storage::write_without_replacing(&self.variant(&rule.name), rule.to_text()?.as_bytes())
    }
}
