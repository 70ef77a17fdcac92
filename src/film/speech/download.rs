//! Finding a voice's two files, and fetching them from the model hub the first time.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::{SpeechError, USUAL_VOICE, Watcher};
use crate::engine::{machine::storage, save::Folders};

const HUB: &str = "https://huggingface.co";
const USUAL_SHA256: &str = "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22";
pub const LARGEST: u64 = 2 << 30;

pub struct VoiceFiles {
    pub model: PathBuf,
    pub config: PathBuf,
    /// What the model must come to, if that is known.
    pub sha256: Option<&'static str>,
}

impl VoiceFiles {
    /// `HF_ENDPOINT` names another hub, as it does for the hub's own programs.
    pub fn find(voice: &str, folders: &Folders, goes_on: Watcher) -> Result<Self, SpeechError> {
        Self::find_on(&std::env::var("HF_ENDPOINT").unwrap_or(HUB.to_owned()), voice, folders, goes_on)
    }

    pub(super) fn find_on(hub: &str, voice: &str, folders: &Folders, goes_on: Watcher) -> Result<Self, SpeechError> {
        let of_model = |model: PathBuf, sha256| Self { config: model.with_added_extension("json"), model, sha256 };
        if storage::is_file(Path::new(voice)) {
            return Ok(of_model(voice.into(), None));
        }
        let is_a_name = voice.chars().all(|it| it.is_alphanumeric() || "_-".contains(it));
        let [locale, speaker, quality] = voice.split('-').filter(|_| is_a_name).collect::<Vec<_>>()[..] else {
            return Err(SpeechError::NoSuchVoice(voice.to_owned()));
        };
        let (folder, language) = (folders.cache().join("voices"), locale.split('_').next().unwrap_or(locale));
        let files = of_model(folder.join(format!("{voice}.onnx")), (voice == USUAL_VOICE).then_some(USUAL_SHA256));
        if !storage::is_file(&files.model) || !storage::is_file(&files.config) {
            let url = format!(
                "{}/rhasspy/piper-voices/resolve/main/{language}/{locale}/{speaker}/{quality}/{voice}.onnx",
                hub.trim_end_matches('/')
            );
            files.fetch(&url, goes_on).map_err(|why| match why {
                why if why.kind() == io::ErrorKind::NotFound => SpeechError::NoSuchVoice(voice.to_owned()),
                why if why.kind() == io::ErrorKind::Interrupted => SpeechError::Cancelled,
                why => SpeechError::NotFetched { why: why.to_string(), url, folder },
            })?;
        }
        Ok(files)
    }

    /// It changes if the voice does.
    pub fn identity(&self) -> String {
        let config = storage::read(&self.config, 1 << 20).unwrap_or_default();
        let own = || {
            format!(
                "{:?}",
                (
                    storage::real_path(&self.model).ok(),
                    storage::size(&self.model).ok(),
                    storage::last_written(&self.model)
                )
            )
        };
        self.sha256.map_or_else(own, str::to_owned) + &String::from_utf8_lossy(&config)
    }
}
