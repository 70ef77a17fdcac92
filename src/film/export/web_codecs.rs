//! MP4 and WebM, by a browser's own encoders.

use std::{io, sync::atomic::AtomicBool};

use super::{Encoder, Error, ExportJob, Frame};
use crate::{
    engine::machine::{browser, browser::Video, storage::Staged},
    film::sound,
};

pub struct WebCodecs<'a> {
    video: Video,
    /// Until it has been written.
    file: Option<&'a mut Staged>,
}

impl<'a> WebCodecs<'a> {
    pub fn open(job: &ExportJob, file: &'a mut Staged, cancelled: &AtomicBool) -> Result<Self, Error> {
        let (soundtrack, mut samples, [width, height]) = (job.film.soundtrack(job.has_effects), Vec::new(), job.size.0);
        if !soundtrack.is_empty() {
            sound::master(&soundtrack, job.span.clone(), &mut samples, cancelled)?;
        }
        Ok(Self {
            video: browser::encode_video(job.format.ending(), width, height, job.fps, &samples),
            file: Some(file),
        })
    }
}

impl Encoder for WebCodecs<'_> {
    fn frame(&mut self, frame: Frame) -> Result<(), Error> {
        self.video.frame(frame.rgba);
        Ok(())
    }

    fn repeat(&mut self) -> Result<(), Error> {
        self.video.repeat();
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Error> {
        self.video.finish();
        Ok(())
    }

    fn is_busy(&mut self) -> Result<bool, Error> {
        if let Some(bytes) = self.video.file().map_err(|why| io::Error::other(browser::why(why)))? {
            self.file.take().map_or(Ok(()), |file| file.write(&bytes))?;
        }
        Ok(self.video.is_busy())
    }
}

impl Drop for WebCodecs<'_> {
    fn drop(&mut self) {
        self.video.close();
    }
}
