//! Finding a voice's two files, and fetching them from the model hub the first time.

use std::{
    io,
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use sha2::{Digest, Sha256};
use ureq::{
    Agent,
    tls::{RootCerts, TlsConfig},
};

use super::{NarrationStep, SpeechError, USUAL_VOICE, Watcher};
use crate::{
    engine::{
        machine::{storage, storage::Staged},
        save::Folders,
    },
    film::checksum,
};

const HUB: &str = "https://huggingface.co";
const USUAL_SHA256: &str = "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22";
const LARGEST: u64 = 2 << 30;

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
                ureq::Error::StatusCode(404) => SpeechError::NoSuchVoice(voice.to_owned()),
                ureq::Error::Io(why) if why.kind() == io::ErrorKind::Interrupted => SpeechError::Cancelled,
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

    /// Neither file has its name until both are whole.
    fn fetch(&self, url: &str, goes_on: Watcher) -> Result<(), ureq::Error> {
        #[expect(deprecated, reason = "the other provider takes minutes to build, and nothing secret is sent")]
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        // A mirror may have to fetch it first.
        let patience = Some(Duration::from_mins(5));
        let settings = Agent::config_builder()
            .tls_config(tls.build())
            .timeout_connect(Some(Duration::from_secs(15)))
            .timeout_recv_response(patience);
        let agent: Agent = settings.timeout_recv_body(Some(Duration::from_hours(1))).build().into();
        let config = agent.get(format!("{url}.json")).call()?.body_mut().read_to_vec()?;
        // The hub gives a large file's checksum as it redirects to it.
        let about = agent.head(url).config().max_redirects(0).build().call()?;
        let stated = ["x-linked-etag", "etag"]
            .iter()
            .find_map(|name| about.headers().get(*name)?.to_str().ok())
            .map(|it| it.trim_matches('"'));
        let expected = self.sha256.or(stated).ok_or_else(|| io::Error::other("the hub gives no checksum for it"))?;

        storage::make_folder(storage::folder_of(&self.model))?;
        let (mut model, mut response) = (Staged::beside(self.model.clone())?, agent.get(url).call()?);
        let size = response.body().content_length().unwrap_or(0);
        let (mut body, mut sum, mut done, mut buffer) =
            (response.body_mut().as_reader().take(LARGEST), Sha256::new(), 0, vec![0; 1 << 16]);
        while let count @ 1.. = body.read(&mut buffer)? {
            model.write(&buffer[..count])?;
            sum.update(&buffer[..count]);
            done += count as u64;
            if !goes_on(NarrationStep::Fetching { done, size }) {
                return Err(io::Error::from(io::ErrorKind::Interrupted).into());
            }
        }
        if checksum::finish(sum) != expected {
            return Err(io::Error::other("what came has the wrong checksum").into());
        }
        storage::write(&self.config, &config)?;
        Ok(Staged::commit([model])?)
    }
}
