//! Turning a film into a video file, with subtitles and a chapter list beside it.
//!
//! Everything is written under a temporary name and renamed at the end, so a failure spoils no older file.

#[cfg(not(target_family = "wasm"))]
mod encoders;
mod gif;
#[cfg(not(target_family = "wasm"))]
mod pipe;
mod raster;
mod recorder;
mod safeguards;
mod sidecars;
mod table_picture;
#[cfg(target_family = "wasm")]
mod web_codecs;

use std::{
    io,
    ops::Range,
    path::{Path, PathBuf},
    str::FromStr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
pub use safeguards::{IsAnInput, require_apart};
pub use sidecars::clock;
use strum::VariantArray;

use self::recorder::{Frame, Recorder};
use crate::{
    engine::{
        machine::{background, storage, storage::Staged},
        save::Folders,
    },
    film::{ffmpeg::FfmpegError, timeline::Film},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Format {
    Mp4,
    WebM,
    Gif,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pixels(pub [u32; 2]);

#[derive(Clone)]
pub struct ExportJob {
    pub film: Arc<Film>,
    pub span: Range<Duration>,
    pub output: PathBuf,
    /// The files that the film is made from, none of which may be written over.
    pub inputs: Vec<PathBuf>,
    pub format: Format,
    pub size: Pixels,
    pub fps: u32,
    pub captions: bool,
    /// The sounds of the table.
    pub has_effects: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Ffmpeg(#[from] FfmpegError),
    #[error(
        "this ffmpeg has no encoder for .{ending} that works ({complaint}). Try a {other} or a .gif, or install a full build of ffmpeg, such as RPM Fusion's on Fedora"
    )]
    NoEncoder { ending: &'static str, complaint: String, other: &'static str },
    #[error(transparent)]
    IsAnInput(#[from] IsAnInput),
    #[error("drawing broke down")]
    Drawing,
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("stopped before the end")]
    Cancelled,
}

/// What an export has left on the disk.
pub struct Exported {
    /// The video first.
    pub files: Vec<PathBuf>,
    /// Whatever else the user should hear of.
    pub notes: Vec<String>,
}

/// Takes frames in order.
trait Encoder {
    fn frame(&mut self, frame: Frame) -> Result<(), Error>;

    /// The last frame again.
    fn repeat(&mut self) -> Result<(), Error>;

    /// There are no more frames.
    fn finish(&mut self) -> Result<(), Error>;

    /// Whether it must be waited for before it is given more, or before its file is whole.
    fn is_busy(&mut self) -> Result<bool, Error> {
        Ok(false)
    }
}

async fn catch_up(encoder: &mut dyn Encoder) -> Result<(), Error> {
    while encoder.is_busy()? {
        background::pause().await;
    }
    background::breathe().await;
    Ok(())
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        Self::VARIANTS
            .iter()
            .copied()
            .find(|format| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(format.ending())))
    }

    pub fn ending(self) -> &'static str {
        match self {
            Self::Mp4 => "mp4",
            Self::WebM => "webm",
            Self::Gif => "gif",
        }
    }

    /// H.264 keeps colour for squares of four pixels, and so cannot have an odd side.
    pub fn nearest(self, size: Pixels) -> Pixels {
        if self == Self::Mp4 { Pixels(size.0.map(|side| side.next_multiple_of(2))) } else { size }
    }

    /// Browsers slow down a GIF whose frames are under a fiftieth of a second.
    pub fn most_fps(self) -> u32 {
        if self == Self::Gif { 50 } else { 120 }
    }
}

impl Pixels {
    pub const SIDES: std::ops::RangeInclusive<u32> = 16..=8192;
}

impl FromStr for Pixels {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |text: &str| text.parse().ok().filter(|side| Self::SIDES.contains(side));
        let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
        sides.map(Self).ok_or("give a width and a height from 16 to 8192, as in 1280x720")
    }
}

impl ExportJob {
    pub fn frames(&self) -> u32 {
        ((self.span.end - self.span.start).as_secs_f64() * f64::from(self.fps)).round().max(1.0) as u32
    }

    /// The video, its subtitles and its chapter list.
    pub fn files(&self) -> [PathBuf; 3] {
        [self.output.clone(), self.output.with_extension("srt"), self.output.with_extension("chapters.txt")]
    }

    /// `report` is told how many frames are done.
    pub async fn export(
        &self,
        folders: &Folders,
        cancelled: &AtomicBool,
        report: impl FnMut(u32),
    ) -> Result<Exported, Error> {
        self.files().iter().try_for_each(|file| require_apart(file, &self.inputs))?;
        let ([video, subtitles, chapters], list) = (self.files(), sidecars::chapter_list(self));
        let texts: Vec<_> =
            [(subtitles, sidecars::subtitles(self))].into_iter().chain(list.map(|it| (chapters.clone(), it))).collect();
        let mut staged = vec![Staged::beside(video.clone())?];
        for (path, text) in &texts {
            staged.push_mut(Staged::beside(path.clone())?).write(text.as_bytes())?;
        }
        let encoded = self.encode(&mut staged[0], cancelled, report).await;
        // Ctrl+C reaches ffmpeg too, whose complaint would then be beside the point.
        if cancelled.load(Ordering::Relaxed) {
            return Err(Error::Cancelled);
        }
        encoded?;
        let kept = safeguards::keep_users_own(texts.iter().map(|(path, text)| (path, text)), folders)?;
        Staged::commit(staged)?;
        let mut notes: Vec<_> = kept.iter().map(ToString::to_string).collect();
        if texts.len() == 1 {
            safeguards::remove_if_ours(&chapters, folders)?;
            notes.push(
                "there is no chapter list to paste, since YouTube takes only three or more chapters of 10 seconds each"
                    .to_owned(),
            );
        }
        Ok(Exported { files: [video].into_iter().chain(texts.into_iter().map(|it| it.0)).collect(), notes })
    }

    /// The frame at the start of its span, as a PNG. A title makes it a thumbnail.
    pub fn export_frame(&self, title: Option<&str>) -> Result<(), Error> {
        require_apart(&self.output, &self.inputs)?;
        Ok(storage::write(&self.output, &self.png(self.span.start, title)?)?)
    }

    /// The frame at that time, beside where the video would be. It replaces nothing, and returns its path.
    pub fn save_picture(&self, time: Duration) -> io::Result<PathBuf> {
        storage::write_without_replacing(&self.output.with_extension("png"), &self.png(time, None)?)
    }

    fn png(&self, time: Duration, title: Option<&str>) -> io::Result<Vec<u8>> {
        let (mut recorder, [width, height], mut png) = (Recorder::new(self, title), self.size.0, Vec::new());
        PngEncoder::new(&mut png)
            .write_image(recorder.draw(time).rgba, width, height, ExtendedColorType::Rgba8)
            .map_err(io::Error::other)?;
        Ok(png)
    }

    async fn encode(
        &self,
        video: &mut Staged,
        cancelled: &AtomicBool,
        mut report: impl FnMut(u32),
    ) -> Result<(), Error> {
        let mut recorder = Recorder::new(self, None);
        let mut encoder: Box<dyn Encoder> = match self.format {
            Format::Gif => Box::new(gif::Gif::open(self, video)?),
            #[cfg(not(target_family = "wasm"))]
            _ => Box::new(pipe::Pipe::open(self, video.path(), cancelled)?),
            #[cfg(target_family = "wasm")]
            _ => Box::new(web_codecs::WebCodecs::open(self, video, cancelled)?),
        };
        let mut last = None;
        for frame in 0..self.frames() {
            if cancelled.load(Ordering::Relaxed) {
                return Err(Error::Cancelled);
            }
            let time = self.span.start + Duration::from_secs(frame.into()) / self.fps;
            // Most frames are the same as the one before, and those are not drawn again.
            match last.replace(self.film.at(time)) == last && recorder.is_settled() {
                true => encoder.repeat()?,
                false => encoder.frame(recorder.draw(time))?,
            }
            report(frame + 1);
            catch_up(&mut *encoder).await?;
        }
        encoder.finish()?;
        catch_up(&mut *encoder).await
    }

    /// A stretch of the film as a stretch of the video, if any of it is there.
    fn cut(&self, span: &Range<Duration>) -> Option<Range<Duration>> {
        let [start, end] =
            [span.start, span.end].map(|time| time.clamp(self.span.start, self.span.end) - self.span.start);
        (start < end).then_some(start..end)
    }
}
