//! Fetching a voice, on one of a browser's workers. It comes in parts, since a worker that waits hears of no progress.

use std::io;

use super::{
    NarrationStep, Watcher,
    download::{LARGEST, VoiceFiles},
};
use crate::{
    engine::machine::{browser, storage},
    film::checksum,
};

const PART: u64 = 4 << 20;

impl VoiceFiles {
    /// It is `NotFound` if the hub has no such voice.
    pub fn fetch(&self, url: &str, goes_on: Watcher) -> io::Result<()> {
        let (config, model) = (whole(&format!("{url}.json"), &mut |_| true)?, whole(url, goes_on)?);
        if self.sha256 != Some(&checksum::of(&model)) {
            return Err(io::Error::other("what came has the wrong checksum"));
        }
        storage::write(&self.config, &config).and_then(|()| storage::write(&self.model, &model))
    }
}

fn whole(url: &str, goes_on: Watcher) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    loop {
        let part =
            browser::fetch(url, bytes.len() as f64, PART as f64).map_err(|why| io::Error::other(browser::why(why)))?;
        let (before, size) = (bytes.len(), (part.total() as u64).min(LARGEST));
        match part.status() {
            200 => return Ok(part.bytes()),
            206 => bytes.extend(part.bytes()),
            416 => return Ok(bytes),
            404 => return Err(io::ErrorKind::NotFound.into()),
            status => return Err(io::Error::other(format!("the hub answered {status}"))),
        }
        // A host may hide the whole size from a page, so the end is known by a short part.
        if ((bytes.len() - before) as u64) < PART || bytes.len() as u64 >= LARGEST {
            return Ok(bytes);
        }
        if !goes_on(NarrationStep::Fetching { done: bytes.len() as u64, size: size.max(bytes.len() as u64) }) {
            return Err(io::ErrorKind::Interrupted.into());
        }
    }
}
