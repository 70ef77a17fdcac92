//! The narrator: a Piper voice, run in the process.

mod download;
#[cfg(not(target_family = "wasm"))]
mod fetch;
#[cfg(target_family = "wasm")]
mod fetch_in_browser;
mod phonemes;
mod reading;
mod spelling;
#[cfg(test)]
mod tests;
mod voice;

use std::{
    collections::{BTreeMap, HashMap},
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use self::{download::VoiceFiles, phonemes::Pronouncer, voice::PiperVoice};
use super::{checksum, sound::Clip};
use crate::engine::{
    machine::{IS_A_BROWSER, storage},
    save::Folders,
};

pub const USUAL_VOICE: &str = "en_US-ljspeech-medium";
/// In bytes. The oldest lines go once the cache holds more, which is about an hour and a half of speech.
const MOST_CACHED: u64 = 500 << 20;

/// The lines of a film, spoken.
#[derive(Clone, Debug, Default)]
pub struct Narration {
    /// None for a line that has nothing in it to speak.
    pub lines: HashMap<String, Option<Arc<Clip>>>,
    /// Words in the lines that the voice has had to leave out.
    pub unspoken: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NarrationStep {
    /// In bytes.
    Fetching {
        done: u64,
        size: u64,
    },
    Speaking {
        done: u64,
        lines: u64,
    },
}

#[derive(Debug, thiserror::Error)]
pub enum SpeechError {
    #[error(
        "there is no voice \"{0}\". Give the path of an .onnx file, or a Piper voice's name, such as en_US-john-medium"
    )]
    NoSuchVoice(String),
    #[error("the voice could not be fetched ({why}). Download {url} and {url}.json, and {}", where_to_put_them(.folder))]
    NotFetched { why: String, url: String, folder: PathBuf },
    #[error("the voice {} cannot be used: {why}", .path.display())]
    Damaged { path: PathBuf, why: String },
    #[error("the narration could not be kept: {0}")]
    Io(#[from] io::Error),
    #[error("stopped before the end")]
    Cancelled,
}

fn where_to_put_them(folder: &Path) -> String {
    if IS_A_BROWSER { "drop both on this page".to_owned() } else { format!("put both in {}", folder.display()) }
}

/// Hears of each step, and says whether to go on.
pub type Watcher<'a> = &'a mut dyn FnMut(NarrationStep) -> bool;

impl Narration {
    /// `voice` is a name or a path, and `names` say how words sound. A line that has been spoken before is only read back.
    pub fn of(
        lines: &[String],
        names: &BTreeMap<String, String>,
        voice: &str,
        folders: &Folders,
        goes_on: Watcher,
    ) -> Result<Self, SpeechError> {
        let (files, cache) = (VoiceFiles::find(voice, folders, goes_on)?, folders.cache().join("lines"));
        let (pronouncer, mut voice, mut narration) = (Pronouncer::new(names), None, Self::default());
        let identity = files.identity();
        prune(&cache);
        for (line, done) in lines.iter().zip(0..) {
            if !goes_on(NarrationStep::Speaking { done, lines: lines.len() as u64 }) {
                return Err(SpeechError::Cancelled);
            }
            let (sentences, unspoken) = pronouncer.sentences(line);
            narration.unspoken.extend(unspoken);
            let path = cache.join(checksum::of(format!("{identity}{sentences:?}")));
            if !sentences.is_empty() && !storage::is_file(&path) {
                let voice = match &mut voice {
                    Some(voice) => voice,
                    None => voice.insert(PiperVoice::load(&files)?),
                };
                storage::write_in_new_folder(&path, &voice.speak(&sentences)?.to_mono()?)?;
            }
            narration.lines.insert(line.clone(), Clip::kept_in(path).map(Arc::new));
        }
        narration.unspoken.sort();
        narration.unspoken.dedup();
        Ok(narration)
    }

    pub fn warning(&self) -> Option<String> {
        let words: Vec<_> = self.unspoken.iter().take(12).map(|it| format!("“{it}”")).collect();
        (!words.is_empty()).then(|| {
            format!(
                "the narrator cannot say {}, and leaves that out. `pronunciations` can spell it as it sounds",
                words.join(", ")
            )
        })
    }
}

fn prune(cache: &Path) {
    let mut lines = storage::list(cache);
    lines.sort_by_cached_key(|path| std::cmp::Reverse(storage::last_written(path)));
    let mut total = 0;
    for path in lines {
        total += storage::size(&path).ok().flatten().unwrap_or(0);
        (total > MOST_CACHED).then(|| storage::remove(&path));
    }
}
