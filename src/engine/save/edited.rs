//! A draft together with its file and its pictures.

use std::{
    collections::HashMap,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::ecs::resource::Resource;

use super::{Game, LoadedScenario, attachments};
use crate::engine::{
    draft::{CheckedDraft, Draft},
    machine::{storage, storage::folder_of},
    ron::{Faults, Flaws, Place, Source, tidy},
    scenario::{Battle, Overrides, Scan, Scenario},
};

#[derive(Resource)]
pub struct EditedScenario {
    pub draft: Draft,
    /// Its file, as that was last read or written. A copy of something built in has none.
    pub(super) home: Option<Source>,
    /// The scenario as it was opened or last saved. None if it was recovered.
    pub(super) stored: Option<Arc<Scenario>>,
    /// The file from which it would be recovered, and what that holds.
    pub(super) recovery_file: Option<(PathBuf, Arc<Scenario>)>,
    /// A lesson has been begun from the battle in its file.
    is_offshoot: bool,
    /// By the names that the draft has had for them, so that Undo can bring one back.
    pictures: HashMap<String, Result<Arc<Scan>, String>>,
}

/// Why the author should think twice before a file is overwritten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OverwriteWarning {
    Comments,
    ChangedSinceOpened,
    AnotherFile,
}

impl EditedScenario {
    pub fn new(scenario: Scenario) -> Result<Self, Flaws> {
        let draft = Draft::new(scenario)?;
        Ok(Self {
            stored: Some(draft.scenario().clone()),
            draft,
            home: None,
            recovery_file: None,
            is_offshoot: false,
            pictures: HashMap::new(),
        })
    }

    /// A file opens with any faults that leave it a table and two armies.
    pub fn open(source: Source) -> Result<Self, Faults> {
        if Game::is_in(&source) {
            let advice = "this is a saved game. To edit a moment of it, play it, and take over from its replay";
            return Err(Faults::whole(&source.name, advice));
        }
        let mut edited = Self::holding(Scenario::parse(&source)?, &source)?;
        edited.home = source.path.is_some().then_some(source);
        Ok(edited)
    }

    /// With the picture that lies beside the file which it came from.
    pub(super) fn holding(scenario: Scenario, source: &Source) -> Result<Self, Faults> {
        source.require_numbers(|number| number.value.is_finite(), "the editor needs a finite number in place of")?;
        let picture = scenario.picture.as_ref().map(|it| (it.file.clone(), Scan::beside(source, &it.file)));
        let edited = Self::new(scenario).map_err(|flaws| source.trace(flaws))?;
        Ok(Self { pictures: picture.into_iter().collect(), ..edited })
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        self.draft.scenario()
    }

    pub fn is_unsaved(&self) -> bool {
        self.stored.as_ref().is_none_or(|it| !Arc::ptr_eq(it, self.scenario()) && it != self.scenario())
    }

    /// Where Save writes without asking. A battle that has become a lesson is not written over.
    pub fn path(&self) -> Option<&Path> {
        let is_a_lesson = self.is_offshoot || !self.scenario().script.is_empty();
        self.home.as_ref()?.path.as_deref().filter(|_| !(is_a_lesson && self.was_a_battle()))
    }

    /// Makes it count as a lesson, even while it has no steps.
    pub fn branch_off(&mut self) {
        self.is_offshoot = true;
    }

    fn was_a_battle(&self) -> bool {
        self.stored.as_ref().is_some_and(|stored| stored.script.is_empty())
    }

    pub fn folder(&self) -> Option<&Path> {
        self.home.as_ref()?.folder()
    }

    pub fn scan(&self) -> Option<&Arc<Scan>> {
        self.pictures.get(&self.scenario().picture.as_ref()?.file)?.as_ref().ok()
    }

    pub fn lend(&mut self, name: String, scan: Arc<Scan>) {
        self.pictures.insert(name, Ok(scan));
    }

    /// Of the draft, or of what an edit would make it. A picture that is only for tracing is left out unless `tracing`.
    pub fn checked(&self, scenario: &Scenario, tracing: bool) -> Result<CheckedDraft, Flaws> {
        let picture = scenario.picture.as_ref().filter(|picture| tracing || !picture.tracing);
        let scan = picture.and_then(|picture| self.pictures.get(&picture.file)).cloned().transpose();
        let (mut checked, mut missing) =
            (CheckedDraft::of(scenario, scan.clone().unwrap_or_default())?, Flaws::default());
        scan.err().into_iter().for_each(|cause| _ = missing.add(Place::of("picture").then("file"), cause));
        checked.flaws.extend(missing.0);
        Ok(checked)
    }

    /// Ready to play or to watch, just as it would be from its file.
    pub fn finished(&self) -> Result<LoadedScenario, Flaws> {
        let CheckedDraft { setup, flaws } = self.checked(self.scenario(), false)?.rehearsed();
        let mut source = Source::new(&self.scenario().title, &tidy(self.scenario()).unwrap_or_default());
        if let Some(home) = &self.home {
            source = if self.is_unsaved() {
                Source::at(home.path.as_deref().unwrap_or(Path::new("")), source.text())
            } else {
                home.clone()
            };
        }
        Flaws(flaws).or(LoadedScenario {
            battle: setup.battle,
            rules: setup.rules,
            source,
            overrides: Overrides::default(),
        })
    }

    pub fn objection(&self, path: &Path) -> Option<OverwriteWarning> {
        let (there, home) =
            (storage::is_file(path).then(|| Source::read(path, Battle::LIMIT).ok())?, self.home.as_ref());
        match (there, home.filter(|home| home.path.as_deref() == Some(path))) {
            (Some(there), _) if there.has_comments() => Some(OverwriteWarning::Comments),
            (Some(there), Some(home)) => (there.text() != home.text()).then_some(OverwriteWarning::ChangedSinceOpened),
            _ => Some(OverwriteWarning::AnotherFile),
        }
    }

    /// It is saved even with faults. Its picture and its sounds are copied beside it, if they are not there already.
    pub fn save(&mut self, path: &Path) -> io::Result<()> {
        let folder = folder_of(path);
        storage::make_folder(folder)?;
        let renamed = self
            .folder()
            .map(|old| attachments::copy_sounds(self.scenario(), old, folder))
            .transpose()?
            .unwrap_or_default();
        let mut scenario = attachments::with_picture_in(folder, self.scenario(), self.scan())?.into_owned();
        scenario.name_rule_files(folder);
        scenario.rename_sounds(&renamed);
        let text = Battle::LIMIT.admit(tidy(&scenario).map_err(io::Error::other)?)?;
        storage::write(path, text.as_bytes())?;
        if !renamed.is_empty() {
            self.draft.rewrite_history(|scenario| scenario.rename_sounds(&renamed));
        }
        (self.home, self.stored) = (Some(Source::at(path, &text)), Some(self.scenario().clone()));
        self.is_offshoot = false;
        Ok(())
    }

    /// Takes in any change that was made to its file meanwhile, unless that would clash with unsaved work.
    pub fn refresh(&mut self) -> Option<()> {
        let home = self.home.as_ref().filter(|_| !self.is_unsaved())?;
        let now = Source::read(home.path.as_deref()?, Battle::LIMIT).ok().filter(|now| now.text() != home.text())?;
        let Self { draft, home, pictures, .. } = Self::open(now).ok()?;
        self.draft.change(None, |scenario| scenario.clone_from(draft.scenario())).ok()?;
        (self.home, self.stored) = (home, Some(self.scenario().clone()));
        self.pictures.extend(pictures);
        Some(())
    }
}
