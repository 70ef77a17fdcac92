//! Turning a film into a video file, with subtitles and a chapter list beside it.
//!
//! Everything is written under a temporary name and renamed at the end, so a failure spoils no older file.

mod ffmpeg;
mod gif;
mod recorder;
mod safeguards;
mod sidecars;
mod sound;
mod tool;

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
pub use safeguards::{IsAnInput, KeptFile, require_apart};
pub use sidecars::clock;
pub use sound::{measure, voice};
use strum::VariantArray;
pub use tool::FfmpegTool;

use self::recorder::Recorder;
use crate::{
    engine::{
        machine::{storage, storage::Staged},
        save::Folders,
    },
    film::timeline::Film,
    render::table::requirements::MissingRequirement,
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
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Unmet(#[from] MissingRequirement),
    #[error("{0} was not found. {advice}", advice = .0.advice())]
    Missing(FfmpegTool),
    #[error("{0} failed: {1}")]
    Failed(FfmpegTool, String),
    #[error("the sound {} cannot be used: {why}", .path.display())]
    Sound { path: PathBuf, why: String },
    #[error(transparent)]
    IsAnInput(#[from] IsAnInput),
    #[error("drawing failed: {0}")]
    Drawing(String),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("stopped before the end")]
    Cancelled,
}

/// Takes frames in order.
trait Encoder {
    /// Red, green, blue and alpha, row by row from the top.
    fn frame(&mut self, rgba: &[u8]) -> Result<(), Error>;

    /// The last frame again.
    fn repeat(&mut self) -> Result<(), Error>;

    fn finish(self: Box<Self>) -> Result<(), Error>;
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

    /// `report` is told how many frames are done. Returns any of the user's own side files that had to make way.
    pub fn export(
        &self,
        folders: &Folders,
        cancelled: &AtomicBool,
        report: impl FnMut(u32),
    ) -> Result<Vec<KeptFile>, Error> {
        self.files().iter().try_for_each(|file| require_apart(file, &self.inputs))?;
        let [video, subtitles, chapters] = self.files().map(Staged::beside);
        let (video, mut subtitles, mut chapters) = (video?, subtitles?, chapters?);
        let texts = [sidecars::subtitles(self), sidecars::chapter_list(self)];
        subtitles.write(texts[0].as_bytes())?;
        chapters.write(texts[1].as_bytes())?;
        let encoded = self.encode(&video, cancelled, report);
        // Ctrl+C reaches ffmpeg too, whose complaint would then be beside the point.
        if cancelled.load(Ordering::Relaxed) {
            return Err(Error::Cancelled);
        }
        encoded?;
        let [_, side_files @ ..] = self.files();
        let kept = safeguards::keep_users_own(side_files.iter().zip(&texts), folders)?;
        Staged::commit([video, subtitles, chapters])?;
        Ok(kept)
    }

    /// The frame at the start of its span, as a PNG. A title makes it a thumbnail.
    pub fn export_frame(&self, title: Option<&str>) -> Result<(), Error> {
        /// New ground fades in over a few frames.
        const MOST_FRAMES: usize = 60;
        require_apart(&self.output, &self.inputs)?;
        let mut recorder = Recorder::new(self, title)?;
        for nth in 0..MOST_FRAMES {
            recorder.draw(self.span.start)?;
            if nth > 1 && recorder.is_settled() {
                break;
            }
        }
        let (rgba, mut png) = (recorder.draw(self.span.start)?, Vec::new());
        let rgb: Vec<_> = rgba.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect();
        PngEncoder::new(&mut png)
            .write_image(&rgb, self.size.0[0], self.size.0[1], ExtendedColorType::Rgb8)
            .map_err(io::Error::other)?;
        Ok(storage::write(&self.output, &png)?)
    }

    fn encode(&self, video: &Staged, cancelled: &AtomicBool, mut report: impl FnMut(u32)) -> Result<(), Error> {
        let piped = (self.format != Format::Gif).then(|| ffmpeg::Pipe::open(self, video.path())).transpose()?;
        let mut recorder = Recorder::new(self, None)?;
        let mut encoder: Box<dyn Encoder> = match piped {
            Some(pipe) => Box::new(pipe),
            None => Box::new(gif::Gif::open(self, video.path(), &mut recorder)?),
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
                false => encoder.frame(recorder.draw(time)?)?,
            }
            report(frame + 1);
        }
        encoder.finish()
    }

    /// A stretch of the film as a stretch of the video, if any of it is there.
    fn cut(&self, span: &Range<Duration>) -> Option<Range<Duration>> {
        let [start, end] =
            [span.start, span.end].map(|time| time.clamp(self.span.start, self.span.end) - self.span.start);
        (start < end).then_some(start..end)
    }
}
