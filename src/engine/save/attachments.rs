//! The picture and the sounds that must be beside a file, wherever it is written.

use std::{borrow::Cow, collections::HashMap, io, path::Path, sync::Arc};

use crate::engine::{
    machine::{storage, storage::folder_of},
    ron::{Place, name_within, named_within},
    scenario::{Scan, Scenario, Step},
};

/// The scenario as it must be written in that folder, once its picture is there.
pub fn with_picture_in<'a>(
    folder: &Path,
    scenario: &'a Scenario,
    scan: Option<&Arc<Scan>>,
) -> io::Result<Cow<'a, Scenario>> {
    let Some(scan) = scan else { return Ok(Cow::Borrowed(scenario)) };
    let name = name_within(folder, &scan.path).unwrap_or_else(|| scan.unique_name());
    if !storage::exists(&folder.join(&name)) {
        storage::write_in_new_folder(&folder.join(&name), &scan.bytes)?;
    }
    let mut scenario = scenario.clone();
    scenario.picture.iter_mut().for_each(|picture| picture.file.clone_from(&name));
    Ok(Cow::Owned(scenario))
}

/// Copies a lesson's sounds to another folder, and returns the new name of each whose own is taken there by another
/// file. Nothing is replaced, and a sound that is missing stays so.
pub fn copy_sounds(scenario: &Scenario, from: &Path, to: &Path) -> io::Result<HashMap<String, String>> {
    let mut renamed = HashMap::new();
    for (_, name) in scenario.sounds() {
        let sound = named_within(Some(from), name).ok().filter(|sound| storage::is_file(sound));
        let Some((sound, stored_name)) = sound.and_then(|sound| Some((sound.clone(), name_within(from, &sound)?)))
        else {
            continue;
        };
        let wanted = named_within(Some(to), name).unwrap_or_else(|_| to.join(stored_name));
        if storage::is_same_file(&sound, &wanted) {
            continue;
        }
        // A link that came with a shared lesson must not lead the copy elsewhere.
        let stays_within = folder_of(&wanted)
            .ancestors()
            .find(|folder| storage::exists(folder))
            .is_some_and(|it| name_within(to, it).is_some());
        let wanted = if stays_within { wanted } else { to.join(sound.file_name().unwrap_or_default()) };
        let copy = storage::write_without_replacing(&wanted, &storage::read(&sound, u64::MAX)?)?;
        if named_within(Some(to), name).ok().as_ref() != Some(&copy) {
            renamed.extend(name_within(to, &copy).map(|new| (name.clone(), new)));
        }
    }
    Ok(renamed)
}

impl Scenario {
    /// The name of each clip and of any recording, and where it is given.
    pub fn sounds(&self) -> impl Iterator<Item = (Place, &String)> {
        let clips = self.script.iter().enumerate().filter_map(|(nth, step)| match step {
            Step::Speak { clip, .. } => Some((Place::of("script").then(nth).then("clip"), clip)),
            _ => None,
        });
        clips.chain(self.audio.iter().map(|name| (Place::of("audio"), name)))
    }

    pub(super) fn rename_sounds(&mut self, renamed: &HashMap<String, String>) {
        let clips = self
            .script
            .iter_mut()
            .filter_map(|step| if let Step::Speak { clip, .. } = step { Some(clip) } else { None });
        for name in clips.chain(&mut self.audio) {
            if let Some(new) = renamed.get(name) {
                name.clone_from(new);
            }
        }
    }
}
