//! MP4 and WebM, by feeding raw frames to ffmpeg.

use std::{
    io,
    io::{Read, Write},
    path::Path,
    process::Child,
    sync::{Arc, mpsc, mpsc::SyncSender},
    thread,
    thread::JoinHandle,
};

use tempfile::NamedTempFile;
use yuv::{BufferStoreMut, YuvConversionMode, YuvPlanarImageMut, YuvRange, YuvStandardMatrix};

use super::{
    Encoder, Error, ExportJob, FfmpegTool, Format, Pixels, sidecars, sound,
    tool::{file, gist},
};
use crate::film::timeline::one_line;

/// Runs of one frame that may wait for ffmpeg, so that drawing and encoding go on at once.
const WAITING: usize = 8;
const LONGEST_RUN: usize = 15;
const LONGEST_TITLE: usize = 250;

pub struct Pipe {
    size: Pixels,
    ffmpeg: Child,
    /// A frame, and how many times it comes.
    run: (Arc<Vec<u8>>, usize),
    runs: Option<SyncSender<(Arc<Vec<u8>>, usize)>>,
    complaints: Option<JoinHandle<Vec<u8>>>,
    /// The chapters' times and the sound, which ffmpeg reads as it goes.
    _inputs: [NamedTempFile; 2],
}

impl Pipe {
    pub fn open(job: &ExportJob, path: &Path) -> Result<Self, Error> {
        let (mut chapters, mut track) = (NamedTempFile::new()?, NamedTempFile::new()?);
        chapters.write_all(sidecars::chapter_times(job).as_bytes())?;
        let has_sound = sound::lay_out(job, track.as_file_mut())?;
        let ([width, height], mut command) = (job.size.0, FfmpegTool::Ffmpeg.command());
        command.args([
            "-xerror",
            "-y",
            "-f",
            "rawvideo",
            "-pix_fmt",
            "yuv420p",
            "-video_size",
            &format!("{width}x{height}"),
        ]);
        command
            .args(["-framerate", &job.fps.to_string(), "-i", "pipe:0", "-f", "ffmetadata", "-i"])
            .arg(file(chapters.path()));
        if has_sound {
            command.args(sound::RAW).arg("-i").arg(file(track.path()));
        }
        command.args(["-map", "0:v", "-map_chapters", "1"]).args(if has_sound { &["-map", "2:a"][..] } else { &[] });
        // Titles go as whole arguments, where no character means anything.
        let title = |text: &str| format!("title={}", one_line(text).chars().take(LONGEST_TITLE).collect::<String>());
        command.args(["-metadata", &title(&job.film.setting.title)]);
        for (nth, (name, _)) in sidecars::chapters(job).enumerate() {
            command.args([format!("-metadata:c:{nth}"), title(name)]);
        }
        command.args(COLOUR.split(' ')).args(codecs(job.format).split(' ')).arg(file(path));
        let mut ffmpeg = FfmpegTool::Ffmpeg.start(command.stdin(std::process::Stdio::piped()))?;

        let (input, errors) = (ffmpeg.stdin.take(), ffmpeg.stderr.take());
        let (runs, waiting) = mpsc::sync_channel::<(Arc<Vec<u8>>, usize)>(WAITING);
        thread::spawn(move || {
            let mut input = input?;
            waiting.iter().try_for_each(|(frame, times)| (0..times).try_for_each(|_| input.write_all(&frame))).ok()
        });
        let complaints = thread::spawn(move || {
            let mut said = Vec::new();
            _ = errors.map(|mut errors| errors.read_to_end(&mut said));
            said
        });
        Ok(Self {
            size: job.size,
            ffmpeg,
            run: Default::default(),
            runs: Some(runs),
            complaints: Some(complaints),
            _inputs: [chapters, track],
        })
    }

    fn send_run(&mut self) -> Result<(), Error> {
        let run = (self.run.0.clone(), std::mem::take(&mut self.run.1));
        match self.runs.as_ref().is_some_and(|runs| runs.send(run).is_ok()) {
            true => Ok(()),
            false => self.close().and(Err(Error::Failed(FfmpegTool::Ffmpeg, "it stopped reading frames".to_owned()))),
        }
    }

    /// Some versions end well even after a write has failed, so any complaint counts as a failure.
    fn close(&mut self) -> Result<(), Error> {
        self.runs = None;
        let status = self.ffmpeg.wait()?;
        let said = gist(&self.complaints.take().and_then(|reader| reader.join().ok()).unwrap_or_default());
        match (status.success(), said.is_empty()) {
            (true, true) => Ok(()),
            (_, true) => Err(Error::Failed(FfmpegTool::Ffmpeg, status.to_string())),
            (_, false) => Err(Error::Failed(FfmpegTool::Ffmpeg, said)),
        }
    }
}

const COLOUR: &str = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";

fn codecs(format: Format) -> &'static str {
    match format {
        Format::WebM => "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -row-mt 1 -crf 28 -b:v 0 -c:a libopus -f webm",
        _ => "-c:v libx264 -preset veryfast -crf 21 -c:a aac -b:a 160k -movflags +faststart -f mp4",
    }
}

impl Encoder for Pipe {
    fn frame(&mut self, rgba: &[u8]) -> Result<(), Error> {
        self.send_run()?;
        self.run = (Arc::new(yuv420(rgba, self.size)?), 1);
        Ok(())
    }

    fn repeat(&mut self) -> Result<(), Error> {
        self.run.1 += 1;
        if self.run.1 < LONGEST_RUN { Ok(()) } else { self.send_run() }
    }

    fn finish(mut self: Box<Self>) -> Result<(), Error> {
        self.send_run()?;
        self.close()
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        _ = self.ffmpeg.kill();
        _ = self.ffmpeg.wait();
    }
}

/// Converted here, a still frame is converted once, however long it lasts.
fn yuv420(rgba: &[u8], Pixels([width, height]): Pixels) -> io::Result<Vec<u8>> {
    let half = width.div_ceil(2);
    let (luma, chroma) = ((width * height) as usize, (half * height.div_ceil(2)) as usize);
    let mut planes = vec![0; luma + chroma * 2];
    let (y, colour) = planes.split_at_mut(luma);
    let (u, v) = colour.split_at_mut(chroma);
    let [y_plane, u_plane, v_plane] = [y, u, v].map(BufferStoreMut::Borrowed);
    let mut image =
        YuvPlanarImageMut { y_plane, y_stride: width, u_plane, u_stride: half, v_plane, v_stride: half, width, height };
    yuv::rgba_to_yuv420(
        &mut image,
        rgba,
        width * 4,
        YuvRange::Limited,
        YuvStandardMatrix::Bt709,
        YuvConversionMode::Balanced,
    )
    .map_err(io::Error::other)?;
    Ok(planes)
}
