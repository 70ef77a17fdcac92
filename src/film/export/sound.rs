//! The author's voice: finding and measuring it, and laying it out as one track.

use std::{
    fs::File,
    io,
    io::{Read, Seek, SeekFrom},
    path::Path,
    process::Stdio,
    time::Duration,
};

use super::{Error, ExportJob, FfmpegTool, tool::gist};
use crate::{
    engine::{
        machine::storage,
        ron::named_within,
        scenario::{Scenario, Step},
    },
    film::timeline::{Sound, Voice},
};

/// The track's format, as ffmpeg's options.
pub const RAW: [&str; 6] = ["-f", "s16le", "-ar", "48000", "-ac", "2"];
const SAMPLES_A_SECOND: f64 = 48_000.0;
const SAMPLE_BYTES: u64 = 4;
const LONGEST: f64 = 86_400.0;

/// The sounds of a lesson that lives in `folder`. A recording that is given takes the place of any that it names.
pub fn voice(lesson: &Scenario, folder: Option<&Path>, recording: Option<&Path>) -> Result<Voice, Error> {
    let named = |name: &String| {
        let unusable = |why| Error::Sound { path: folder.unwrap_or(Path::new(".")).join(name), why };
        measure(&named_within(folder, name).map_err(unusable)?)
    };
    let recording = recording.map(measure).or_else(|| lesson.audio.as_ref().map(named)).transpose()?;
    let mut voice = Voice { recording, ..Voice::default() };
    for step in &lesson.script {
        if let Step::Speak { clip, .. } = step
            && voice.recording.is_none()
            && !voice.clips.contains_key(clip)
        {
            voice.clips.insert(clip.clone(), named(clip)?);
        }
    }
    Ok(voice)
}

pub fn measure(path: &Path) -> Result<Sound, Error> {
    let unusable = |why: String| Error::Sound { path: path.to_owned(), why };
    if storage::size(path).map_err(|error| unusable(error.to_string()))?.is_none() {
        return Err(unusable("it is not a file".to_owned()));
    }
    let mut probe = FfmpegTool::Ffprobe.command();
    probe.args(["-select_streams", "a:0", "-show_entries", "stream=index:format=duration", "-of", "default=nw=1"]);
    let probed = FfmpegTool::Ffprobe
        .start(probe.args(FfmpegTool::sound_input(path)).stdout(Stdio::piped()))?
        .wait_with_output()?;
    let said = String::from_utf8_lossy(&probed.stdout);
    let seconds = said.lines().find_map(|line| line.strip_prefix("duration=")?.parse::<f64>().ok());
    match seconds.filter(|seconds| said.contains("index=") && (0.001..LONGEST).contains(seconds)) {
        Some(seconds) => Ok(Sound { path: path.to_owned(), length: Duration::from_secs_f64(seconds) }),
        None => Err(unusable("it holds no sound of a known length. WAV, MP3, M4A, Ogg and FLAC files do".to_owned())),
    }
}

/// Writes the job's sounds at their times, with silence between. Returns whether there is any.
pub fn lay_out(job: &ExportJob, track: &mut File) -> Result<bool, Error> {
    let bytes = |time: Duration| (time.as_secs_f64() * SAMPLES_A_SECOND).round() as u64 * SAMPLE_BYTES;
    for (start, sound) in &job.film.sounds {
        let Some(heard) = job.cut(&(*start..*start + sound.length)) else { continue };
        let mut decode = FfmpegTool::Ffmpeg.command();
        decode.args(FfmpegTool::sound_input(&sound.path)).args(["-map", "0:a:0", "-ss"]);
        decode.arg(job.span.start.saturating_sub(*start).as_secs_f64().to_string()).arg("-t");
        decode.arg((heard.end - heard.start).as_secs_f64().to_string()).args(RAW).arg("-").stdout(Stdio::piped());
        // A damaged file can draw a complaint for every packet, which nobody would be reading.
        let mut decoder = FfmpegTool::Ffmpeg.start(decode.args(["-v", "fatal"]))?;
        track.seek(SeekFrom::Start(bytes(heard.start)))?;
        let copied = decoder.stdout.take().map(|mut samples| io::copy(samples.by_ref(), track));
        let decoded = decoder.wait_with_output()?;
        copied.transpose()?;
        if !decoded.status.success() {
            return Err(Error::Sound {
                path: sound.path.clone(),
                why: format!("it cannot be decoded. {}", gist(&decoded.stderr)),
            });
        }
    }
    let has_sound = !job.film.sounds.is_empty();
    track.set_len(if has_sound { bytes(Duration::from_secs(job.frames().into()) / job.fps) } else { 0 })?;
    Ok(has_sound)
}
