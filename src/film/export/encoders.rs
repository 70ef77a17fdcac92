//! Finding encoders that this ffmpeg has, by trying them. Some list one that cannot start.

use std::{io::Write, sync::atomic::AtomicBool};

use tempfile::NamedTempFile;

use super::{Error, Format};
use crate::film::ffmpeg::{Ffmpeg, FfmpegError, file};

/// Best first. `RATE` stands for the bits a second that one with no setting for quality is given.
const FOR_MP4: [&str; 5] = [
    "-c:v libx264 -preset veryfast -crf 21",
    "-c:v libopenh264 -b:v RATE",
    "-c:v h264_videotoolbox -b:v RATE",
    "-c:v h264_mf -b:v RATE",
    "-c:v mpeg4 -q:v 2",
];
const FOR_WEBM: [&str; 2] = [
    "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -row-mt 1 -crf 28 -b:v 0",
    "-c:v libvpx -deadline realtime -cpu-used 8 -crf 10 -b:v RATE",
];
const TRIAL_SIDE: usize = 256;

/// ffmpeg's options for the picture, the sound and the file.
pub fn options(format: Format, pixels_a_second: u64, cancelled: &AtomicBool) -> Result<String, Error> {
    let (videos, rest, other) = match format {
        Format::WebM => (&FOR_WEBM[..], "-c:a libopus -f webm", ".mp4"),
        _ => (&FOR_MP4[..], "-c:a aac -aac_coder fast -b:a 160k -movflags +faststart -f mp4", ".webm"),
    };
    let mut frame = NamedTempFile::new()?;
    frame.write_all(&vec![128; TRIAL_SIDE * TRIAL_SIDE * 3 / 2])?;
    let mut complaint = None;
    for video in videos.iter().map(|it| it.replace("RATE", &(pixels_a_second / 8).max(400_000).to_string())) {
        let mut trial = Ffmpeg::command();
        trial
            .args(["-f", "rawvideo", "-pix_fmt", "yuv420p", "-video_size", &format!("{TRIAL_SIDE}x{TRIAL_SIDE}"), "-i"])
            .arg(file(frame.path()));
        match Ffmpeg::start(trial.args(video.split(' ')).args(["-f", "null", "-"]))?.wait(cancelled) {
            Ok(()) => return Ok(format!("{video} {rest}")),
            Err(FfmpegError::Failed(why)) => _ = complaint.get_or_insert(why),
            Err(other) => return Err(other.into()),
        }
    }
    Err(Error::NoEncoder { ending: format.ending(), complaint: complaint.unwrap_or_default(), other })
}
