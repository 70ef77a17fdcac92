//! The house rules that the window offers, beyond those that are built in.

use std::{fs, io, path::PathBuf};

use bevy::ecs::resource::Resource;

use super::{Folders, locate, write_atomically};
use crate::engine::{
    ron::{Faults, folder_of, tidy},
    rules::{HouseRule, Switch},
};

#[derive(Resource, Default)]
pub struct RuleBook {
    /// Those that were opened from anywhere else.
    pub opened: Vec<Switch>,
    shelved: Vec<Switch>,
    left_out: Vec<Faults>,
}

impl RuleBook {
    /// Reads the user's folder of rules afresh, and returns what is newly wrong with those that are left out.
    pub fn refresh(&mut self, folders: &Folders) -> Vec<Faults> {
        let (sound, faulty): (Vec<_>, _) =
            folders.own_rules().iter().map(|file| HouseRule::locate(&file.path)).partition(Result::is_ok);
        let examples = HouseRule::examples().iter().map(|(_, rule)| rule.clone());
        self.shelved = sound.into_iter().flatten().chain(examples).map(Switch::Own).collect();
        let told = std::mem::replace(&mut self.left_out, faulty.into_iter().filter_map(Result::err).collect());
        self.left_out.iter().filter(|faults| !told.contains(faults)).cloned().collect()
    }

    /// Saves a rule where it came from, or else among the user's own. A file that has comments, or that holds a rule
    /// of another name, is left alone.
    pub fn keep(&mut self, rule: &mut HouseRule, folders: &Folders) -> io::Result<PathBuf> {
        let may_replace = |path: &PathBuf| {
            locate(path).is_ok_and(|it| !it.has_comments() && HouseRule::read(&it).is_ok_and(|it| it.name == rule.name))
        };
        let own_file = rule.path.clone().filter(may_replace);
        if own_file.is_none() {
            rule.name = self.unused_name(rule.name.trim());
        }
        let path = own_file.unwrap_or_else(|| folders.new_rule(&rule.name));
        rule.format = Some(HouseRule::FORMAT);
        let text = tidy(rule).map_err(io::Error::other)?;
        fs::create_dir_all(folder_of(&path))
            .and_then(|()| write_atomically(&path, text.as_bytes()))
            .map_err(|why| io::Error::other(format!("{}: {why}", path.display())))?;
        rule.path = Some(path.clone());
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
