//! The house rules that the window offers, beyond those that are built in.

use bevy::ecs::resource::Resource;

use super::Folders;
use crate::{
    rules::{HouseRule, Switch},
    text::Faults,
};

#[derive(Resource, Default)]
pub struct RuleBook {
    /// Those that were opened from anywhere else.
    pub opened: Vec<Switch>,
    shelved: Vec<Switch>,
}

impl RuleBook {
    /// Reads the user's folder of rules afresh, and returns what is wrong with those that are left out.
    pub fn refresh(&mut self, folders: &Folders) -> Vec<Faults> {
        let (sound, faulty): (Vec<_>, _) =
            folders.own_rules().iter().map(|file| HouseRule::locate(&file.path)).partition(Result::is_ok);
        let examples = HouseRule::examples().iter().map(|(_, rule)| rule.clone());
        self.shelved = sound.into_iter().flatten().chain(examples).map(Switch::Own).collect();
        faulty.into_iter().filter_map(Result::err).collect()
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
