//! Who speaks in a film: its author, or the narrator.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use super::{captioner::Caption, subtitles};
use crate::{
    engine::{
        ron::named_within,
        scenario::{Scenario, Step},
    },
    film::{
        sound,
        sound::{Clip, SoundError},
        speech::Narration,
    },
};

/// The narrator's pace, for a line that has not been spoken yet.
const LETTERS_A_SECOND: f64 = 14.5;
const BREATH: Duration = Duration::from_millis(350);

#[derive(Clone, Debug, Default)]
pub struct Voice {
    /// The author's clips, by the names that the script gives them.
    pub clips: HashMap<String, Arc<Clip>>,
    /// It runs under the whole, in place of any clips and of the narrator.
    pub recording: Option<Recording>,
    pub narration: Option<Narration>,
}

#[derive(Clone, Debug)]
pub struct Recording {
    pub path: PathBuf,
    pub clip: Arc<Clip>,
}

/// Some words for the narrator, and how long they are given.
pub(super) struct VoiceLine {
    pub text: String,
    pub length: Duration,
    /// None until it has been spoken.
    pub clip: Option<Arc<Clip>>,
}

impl Recording {
    pub fn read(path: &Path) -> Result<Self, SoundError> {
        Ok(Self { path: path.to_owned(), clip: Arc::new(sound::decode(path)?) })
    }
}

impl Voice {
    /// The sounds of a lesson that lives in `folder`. A recording that is given takes the place of any that it names.
    pub fn of_lesson(lesson: &Scenario, folder: Option<&Path>, recording: Option<&Path>) -> Result<Self, SoundError> {
        let named = |name: &String| {
            let unusable = |why| SoundError { path: folder.unwrap_or(Path::new(".")).join(name), why };
            Recording::read(&named_within(folder, name).map_err(unusable)?)
        };
        let recording = recording.map(Recording::read).or_else(|| lesson.audio.as_ref().map(named)).transpose()?;
        let mut voice = Self { recording, ..Self::default() };
        for step in &lesson.script {
            if let Step::Speak { clip, .. } = step
                && voice.recording.is_none()
                && !voice.clips.contains_key(clip)
            {
                voice.clips.insert(clip.clone(), named(clip)?.clip);
            }
        }
        Ok(voice)
    }

    /// The same, before any line is spoken. What a report has room for goes by this, and so never changes with the voice.
    pub(super) fn unspoken(&self) -> Self {
        Self { narration: self.narrator().map(|_| Narration::default()), ..Self::default() }
    }

    pub(super) fn narrator(&self) -> Option<&Narration> {
        self.narration.as_ref().filter(|_| self.recording.is_none())
    }

    pub(super) fn clip_for(&self, caption: &Caption) -> Option<&Arc<Clip>> {
        self.clips.get(caption.clip.as_ref()?).filter(|_| self.recording.is_none())
    }

    /// One for each page of it. None if the narrator is off, or the author speaks it.
    pub(super) fn lines_for(&self, caption: &Caption) -> Vec<VoiceLine> {
        let pages = || {
            subtitles::pages(&caption.text, Duration::ZERO..Duration::from_secs(1)).into_iter().map(|page| page.text)
        };
        if self.narrator().is_some() && self.clip_for(caption).is_none() { self.lines(pages()) } else { Vec::new() }
    }

    pub(super) fn lines(&self, texts: impl Iterator<Item = String>) -> Vec<VoiceLine> {
        let Some(narration) = self.narrator() else { return Vec::new() };
        let line = |text: String| {
            let clip = narration.lines.get(&text).cloned().flatten();
            let guess = || Duration::from_secs_f64(subtitles::length_of(text.chars()) as f64 / LETTERS_A_SECOND);
            VoiceLine { length: clip.as_ref().map_or_else(guess, |it| it.length()) + BREATH, clip, text }
        };
        texts.filter(|text| !text.is_empty()).map(line).collect()
    }
}

pub(super) fn length_of(lines: &[VoiceLine]) -> Duration {
    lines.iter().map(|line| line.length).sum()
}
