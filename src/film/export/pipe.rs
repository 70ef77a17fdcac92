//! MP4 and WebM, by feeding raw frames to ffmpeg.

use std::{
    io,
    io::{BufWriter, Write},
    ops::Range,
    path::Path,
    process::{ChildStdin, Stdio},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
        mpsc::{SyncSender, TrySendError},
    },
    thread,
};

use tempfile::NamedTempFile;
use yuv::{BufferStoreMut, YuvConversionMode, YuvPlanarImageMut, YuvRange, YuvStandardMatrix};

use super::{Encoder, Error, ExportJob, Pixels, encoders, recorder::Frame, sidecars};
use crate::film::{
    ffmpeg::{Ffmpeg, FfmpegError, PATIENCE, file},
    sound,
    timeline::one_line,
};

/// Runs of one frame that may wait for ffmpeg, so that drawing and encoding go on at once.
const WAITING: usize = 8;
const LONGEST_RUN: usize = 15;

/// It is said of the frames on the way in too. From version 7.1, ffmpeg would otherwise convert them to it.
const COLOUR: &str = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";

/// A frame's planes, and how many times it comes.
type Run = (Arc<Vec<u8>>, usize);

pub struct Pipe<'a> {
    size: Pixels,
    ffmpeg: Ffmpeg,
    run: Run,
    runs: Option<SyncSender<Run>>,
    cancelled: &'a AtomicBool,
    /// The chapters and the sound, which ffmpeg reads as it goes.
    _inputs: [NamedTempFile; 2],
}

impl<'a> Pipe<'a> {
    pub fn open(job: &ExportJob, path: &Path, cancelled: &'a AtomicBool) -> Result<Self, Error> {
        let [width, height] = job.size.0;
        let codecs =
            encoders::options(job.format, u64::from(width) * u64::from(height) * u64::from(job.fps), cancelled)?;
        let (mut chapters, mut track) = (NamedTempFile::new()?, NamedTempFile::new()?);
        chapters.write_all(sidecars::chapter_metadata(job).as_bytes())?;
        let soundtrack = job.film.soundtrack(job.has_effects);
        if !soundtrack.is_empty() {
            let span = job.span.start..job.span.start + std::time::Duration::from_secs(job.frames().into()) / job.fps;
            sound::master(&soundtrack, span, &mut BufWriter::new(track.as_file_mut()), cancelled)?;
        }
        let mut command = Ffmpeg::command();
        command
            .args([
                "-xerror",
                "-y",
                "-f",
                "rawvideo",
                "-pix_fmt",
                "yuv420p",
                "-video_size",
                &format!("{width}x{height}"),
            ])
            .args(COLOUR.split(' '));
        command
            .args(["-framerate", &job.fps.to_string(), "-i", "pipe:0", "-f", "ffmetadata", "-i"])
            .arg(file(chapters.path()));
        if !soundtrack.is_empty() {
            command.args(sound::RAW).arg("-i").arg(file(track.path()));
        }
        command.args(["-map", "0:v", "-map_chapters", "1"]).args(if soundtrack.is_empty() {
            &[][..]
        } else {
            &["-map", "2:a"]
        });
        // The title goes as one whole argument, where no character means anything.
        let title: String = one_line(&job.film.setting.title).chars().take(sidecars::LONGEST_TITLE).collect();
        command
            .args(["-metadata", &format!("title={title}")])
            .args(COLOUR.split(' '))
            .args(codecs.split(' '))
            .arg(file(path));
        let mut ffmpeg = Ffmpeg::start(command.stdin(Stdio::piped()))?;
        let ((runs, waiting), input) = (mpsc::sync_channel::<Run>(WAITING), ffmpeg.input().inspect(widen));
        thread::spawn(move || {
            let mut input = input?;
            waiting.iter().try_for_each(|(frame, times)| (0..times).try_for_each(|_| input.write_all(&frame))).ok()
        });
        Ok(Self {
            size: job.size,
            ffmpeg,
            run: Run::default(),
            runs: Some(runs),
            cancelled,
            _inputs: [chapters, track],
        })
    }

    /// An ffmpeg that has stalled takes no more, so this never waits without watching for a cancel.
    fn send_run(&mut self) -> Result<(), Error> {
        let mut run = (self.run.0.clone(), std::mem::take(&mut self.run.1));
        while let Some(runs) = self.runs.as_ref().filter(|_| !self.cancelled.load(Ordering::Relaxed)) {
            match runs.try_send(run) {
                Ok(()) => return Ok(()),
                Err(TrySendError::Full(again)) => run = again,
                Err(TrySendError::Disconnected(_)) => break,
            }
            thread::sleep(PATIENCE);
        }
        self.close().and(Err(FfmpegError::Failed("it stopped reading frames".to_owned()).into()))
    }

    fn close(&mut self) -> Result<(), Error> {
        self.runs = None;
        Ok(self.ffmpeg.wait(self.cancelled)?)
    }
}

impl Encoder for Pipe<'_> {
    fn frame(&mut self, frame: Frame) -> Result<(), Error> {
        self.send_run()?;
        let planes = Arc::make_mut(&mut self.run.0);
        frame.changed.iter().try_for_each(|rows| convert(frame.rgba, rows, self.size, planes))?;
        self.run.1 = 1;
        Ok(())
    }

    fn repeat(&mut self) -> Result<(), Error> {
        self.run.1 += 1;
        if self.run.1 < LONGEST_RUN { Ok(()) } else { self.send_run() }
    }

    fn finish(&mut self) -> Result<(), Error> {
        self.send_run()?;
        self.close()
    }
}

/// Through the usual 64 kB, a frame costs a hundred changes of process.
#[cfg(target_os = "linux")]
fn widen(pipe: &ChildStdin) {
    // SAFETY: the pipe is open, and a size that is refused leaves it as it was.
    unsafe { libc::fcntl(std::os::fd::AsRawFd::as_raw_fd(pipe), libc::F_SETPIPE_SZ, 1 << 20) };
}

#[cfg(not(target_os = "linux"))]
fn widen(_: &ChildStdin) {}

/// Brings those rows of the planes up to date. They start on an even row.
fn convert(rgba: &[u8], rows: &Range<usize>, Pixels(size): Pixels, planes: &mut Vec<u8>) -> io::Result<()> {
    let ([width, height], half) = (size.map(|side| side as usize), size[0].div_ceil(2));
    let (luma, chroma) = (width * height, half as usize * height.div_ceil(2));
    planes.resize(luma + chroma * 2, 0);
    let (y, colour) = planes.split_at_mut(luma);
    let ((u, v), halved) =
        (colour.split_at_mut(chroma), rows.start / 2 * half as usize..rows.end.div_ceil(2) * half as usize);
    let [y_plane, u_plane, v_plane] =
        [&mut y[rows.start * width..rows.end * width], &mut u[halved.clone()], &mut v[halved]]
            .map(BufferStoreMut::Borrowed);
    let mut image = YuvPlanarImageMut {
        y_plane,
        y_stride: size[0],
        u_plane,
        u_stride: half,
        v_plane,
        v_stride: half,
        width: size[0],
        height: rows.len() as u32,
    };
    let pixels = &rgba[rows.start * width * 4..rows.end * width * 4];
    yuv::rgba_to_yuv420(
        &mut image,
        pixels,
        size[0] * 4,
        YuvRange::Limited,
        YuvStandardMatrix::Bt709,
        YuvConversionMode::Balanced,
    )
    .map_err(io::Error::other)
}
