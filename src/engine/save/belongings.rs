//! The picture and the sounds that must be beside a file, wherever it is written.

use std::{borrow::Cow, fs, io, path::Path, sync::Arc};

use super::write_atomically;
use crate::engine::{
    ron::{folder_of, name_within, named_within},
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
    if !folder.join(&name).exists() {
        write_atomically(&folder.join(&name), &scan.bytes)?;
    }
    let mut scenario = scenario.clone();
    scenario.picture.iter_mut().for_each(|picture| picture.file.clone_from(&name));
    Ok(Cow::Owned(scenario))
}

/// No file is replaced, and a sound that is missing stays so.
pub fn copy_sounds(scenario: &Scenario, from: &Path, to: &Path) -> io::Result<()> {
    let clips =
        scenario.script.iter().filter_map(|step| if let Step::Speak { clip, .. } = step { Some(clip) } else { None });
    let sounds = clips.chain(&scenario.audio).filter_map(|name| named_within(Some(from), name).ok());
    let sounds = sounds.filter(|sound| sound.is_file());
    for (sound, name) in sounds.filter_map(|sound| Some((sound.clone(), name_within(from, &sound)?))) {
        if !to.join(&name).exists() {
            let copy = to.join(name);
            let nearest = copy.ancestors().find(|folder| folder.exists());
            // A link that came with a shared lesson must not lead the copy elsewhere.
            if nearest.and_then(|folder| name_within(to, folder)).is_some() {
                fs::create_dir_all(folder_of(&copy))?;
                write_atomically(&copy, &fs::read(sound)?)?;
            }
        }
    }
    Ok(())
}
