//! A spare copy of unsaved work, from which it is recovered after a crash, or after its author has simply left.

use std::{
    borrow::Cow,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{EditedScenario, Folders, StoredFile, attachments};
use crate::engine::{
    machine::{storage, storage::folder_of},
    ron::{Faults, Source, tidy},
    rules::HouseRule,
    scenario::{Battle, Scenario},
};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RecoveryFile<'a> {
    format: u32,
    /// The file that was being edited.
    home: Option<String>,
    scenario: Cow<'a, Scenario>,
}

/// A recovery file, as it is offered.
#[derive(Clone, Debug, PartialEq)]
pub struct RecoverableWork {
    pub file: StoredFile,
    home: Option<String>,
}

impl Folders {
    /// Newest first. One that cannot be read is listed too, so that trying it says why.
    pub fn unsaved(&self) -> Vec<RecoverableWork> {
        let describe = |file: StoredFile| {
            let recovery_file = Source::read(&file.path, Battle::LIMIT)
                .and_then(|source| source.parse_within::<RecoveryFile>(FORMAT, Scenario::quota_when_held));
            let Ok(RecoveryFile { home, scenario, .. }) = recovery_file else {
                return RecoverableWork { file, home: None };
            };
            let of = home.as_deref().and_then(|home| Path::new(home).file_name());
            let of = of.map_or("never saved".into(), |name| name.to_string_lossy());
            RecoverableWork { file: StoredFile { name: format!("“{}” ({of})", scenario.title), ..file }, home }
        };
        self.recovery_files().into_iter().map(describe).collect()
    }

    /// The house rule that was last being written, unless it has been saved.
    pub fn unsaved_rule(&self) -> Result<Option<HouseRule>, Faults> {
        let read =
            Some(self.rule_recovery_file()).filter(|path| storage::is_file(path)).map(|path| HouseRule::locate(&path));
        let mut rule = read.transpose()?.map(Arc::unwrap_or_clone);
        // Save must not take the recovery file for the rule's own file.
        rule.iter_mut().for_each(|rule| rule.path = None);
        Ok(rule)
    }

    pub fn keep_unsaved_rule(&self, rule: Option<&HouseRule>) -> io::Result<()> {
        let path = self.rule_recovery_file();
        let Some(mut rule) = rule.cloned() else { return storage::remove(&path) };
        // A clause that is only half made could not be read back.
        rule.clauses.retain(|clause| clause.errors().is_empty());
        if rule.name.trim().is_empty() {
            HouseRule::UNNAMED.clone_into(&mut rule.name);
        }
        storage::write_in_new_folder(&path, rule.to_text()?.as_bytes())
    }
}

impl EditedScenario {
    /// Brings the recovery file up to date, or removes it once there is nothing to lose.
    pub fn keep_recovery_file(&mut self, folders: &Folders) -> io::Result<()> {
        if !self.is_unsaved() {
            return self.recovery_file.take().map_or(Ok(()), |(path, _)| Self::discard(&path));
        }
        let path = match &self.recovery_file {
            // Another window may have discarded it.
            Some((path, kept)) if Arc::ptr_eq(kept, self.scenario()) && storage::exists(path) => return Ok(()),
            Some((path, _)) => path.clone(),
            None => folders.new_recovery_file(&self.scenario().title),
        };
        let scenario = attachments::with_picture_in(folder_of(&path), self.scenario(), self.scan())?;
        let recovery_file = RecoveryFile { format: FORMAT, home: self.home_in_full(), scenario };
        storage::write_in_new_folder(
            &path,
            Battle::LIMIT.admit(tidy(&recovery_file).map_err(io::Error::other)?)?.as_bytes(),
        )?;
        self.recovery_file = Some((path, self.scenario().clone()));
        Ok(())
    }

    pub fn recovery_file(&self) -> Option<&Path> {
        self.recovery_file.as_ref().map(|(path, _)| path.as_path())
    }

    /// Whether that holds unsaved work on the same file.
    pub fn would_be_replaced_by(&self, recovery_file: &RecoverableWork) -> bool {
        self.recovery_file() != Some(&recovery_file.file.path)
            && recovery_file.home.is_some()
            && recovery_file.home == self.home_in_full()
    }

    fn home_in_full(&self) -> Option<String> {
        Some(std::path::absolute(self.home.as_ref()?.path.as_ref()?).ok()?.to_str()?.to_owned())
    }

    pub fn recover(path: &Path) -> Result<Self, Faults> {
        let source = Source::read(path, Battle::LIMIT)?;
        let RecoveryFile { home, scenario, .. } = source.parse_within(FORMAT, Scenario::quota_when_held)?;
        let mut edited = Self::holding(scenario.into_owned(), &source)?;
        // What the file held is not known, so saving over it will be queried.
        (edited.home, edited.stored) = (home.map(|home| Source::at(&PathBuf::from(home), "")), None);
        edited.recovery_file = Some((path.to_owned(), edited.scenario().clone()));
        Ok(edited)
    }

    /// The last recovery file to go takes the pictures with it.
    pub fn discard(recovery_file: &Path) -> io::Result<()> {
        storage::remove(recovery_file)?;
        let left = storage::list(folder_of(recovery_file));
        let is_a_picture = |path: &PathBuf| {
            path.extension().is_some_and(|ending| ["png", "jpg", "webp"].iter().any(|it| ending == *it))
        };
        if left.iter().all(is_a_picture) {
            left.iter().try_for_each(|picture| storage::remove(picture))
        } else {
            Ok(())
        }
    }
}
