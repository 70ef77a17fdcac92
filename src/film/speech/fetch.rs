//! Fetching a voice, on the desktop.

use std::{io, io::Read, sync::Arc, time::Duration};

use sha2::{Digest, Sha256};
use ureq::{
    Agent,
    tls::{RootCerts, TlsConfig},
};

use super::{
    NarrationStep, Watcher,
    download::{LARGEST, VoiceFiles},
};
use crate::{
    engine::machine::{storage, storage::Staged},
    film::checksum,
};

impl VoiceFiles {
    /// It is `NotFound` if the hub has no such voice.
    pub fn fetch(&self, url: &str, goes_on: Watcher) -> io::Result<()> {
        self.fetch_both(url, goes_on).map_err(|why| match why {
            ureq::Error::StatusCode(404) => io::ErrorKind::NotFound.into(),
            ureq::Error::Io(why) if why.kind() == io::ErrorKind::Interrupted => why,
            why => io::Error::other(why),
        })
    }

    /// Neither file has its name until both are whole.
    fn fetch_both(&self, url: &str, goes_on: Watcher) -> Result<(), ureq::Error> {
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
