//! From a sound file to a clip. Its length is what decodes, and its own times are ignored.

use std::{
    io,
    io::Read,
    path::{Path, PathBuf},
    process::Stdio,
    sync::atomic::AtomicBool,
    time::Duration,
};

use symphonia::core::{
    errors::Error as DecoderError,
    formats::{TrackType, probe::Hint},
    io::MediaSourceStream,
};

use super::{Clip, ClipWriter, RATE, RAW, StereoFrame};
use crate::{
    engine::machine::storage,
    film::ffmpeg::{Ffmpeg, FfmpegError, file},
};

const LONGEST: Duration = Duration::from_hours(6);
/// Plain sound files only. A playlist could have ffmpeg read other files, or the network.
const FORMATS: &str = "wav,w64,aiff,caf,flac,ogg,mp3,aac,mov,matroska,asf,amr";
const NO_SOUND: &str = "it holds no sound that can be read. WAV, MP3, M4A, AAC, Ogg, Opus, WebM and FLAC files do";

#[derive(Debug, thiserror::Error)]
#[error("the sound {} cannot be used: {why}", .path.display())]
pub struct SoundError {
    pub path: PathBuf,
    pub why: String,
}

/// ffmpeg decodes what we cannot, such as Opus.
pub fn decode(path: &Path) -> Result<Clip, SoundError> {
    let decoded = || {
        storage::size(path)?.ok_or_else(|| io::Error::other("it is not a file"))?;
        let writer = match by_ourselves(path)? {
            Some(writer) => writer,
            None => by_ffmpeg(path)?,
        };
        if writer.length().is_zero() { Err(io::Error::other(NO_SOUND)) } else { writer.finish() }
    };
    decoded().map_err(|why| SoundError { path: path.to_owned(), why: why.to_string() })
}

/// None if it is not of a kind that we can decode.
fn by_ourselves(path: &Path) -> io::Result<Option<ClipWriter>> {
    let source = MediaSourceStream::new(Box::new(storage::open(path)?), Default::default());
    let Ok(mut format) =
        symphonia::default::get_probe().probe(&Hint::new(), source, Default::default(), Default::default())
    else {
        return Ok(None);
    };
    let decoding = format.default_track(TrackType::Audio).and_then(|track| {
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(track.codec_params.as_ref()?.audio()?, &Default::default());
        Some((track.id, decoder.ok()?))
    });
    let Some((track, mut decoder)) = decoding else { return Ok(None) };
    let (mut writer, mut samples, mut bad, mut good) = (None::<ClipWriter>, Vec::<f32>::new(), 0, 0);
    loop {
        let mut packet = match format.next_packet() {
            Ok(Some(packet)) if packet.track_id == track => packet,
            Ok(Some(_)) => continue,
            // A recorder that was stopped suddenly leaves no proper end.
            Ok(None) | Err(DecoderError::IoError(_)) => break,
            Err(_) => return Ok(None),
        };
        // It goes by the stated length, which for an MP3 may be only a guess.
        packet.trim_end = Default::default();
        let Ok(decoded) = decoder.decode(&packet) else {
            bad += 1;
            continue;
        };
        let (rate, channels) = (decoded.spec().rate(), decoded.num_planes().max(1));
        decoded.copy_to_vec_interleaved(&mut samples);
        let writer = match &mut writer {
            Some(writer) if writer.rate() != rate => return Ok(None),
            Some(writer) => writer,
            None => writer.insert(ClipWriter::new(rate)?),
        };
        write(writer, &samples.chunks_exact(channels).map(stereo).collect::<Vec<_>>())?;
        good += 1;
    }
    // A stream that is cut from another may lack what its first packets refer to.
    Ok(writer.filter(|_| bad <= 2 && good > 0))
}

fn by_ffmpeg(path: &Path) -> io::Result<ClipWriter> {
    let mut command = Ffmpeg::command();
    command.args(["-protocol_whitelist", "file", "-format_whitelist", FORMATS, "-i"]).arg(file(path));
    command.args(["-map", "0:a:0", "-af", "asetpts=N/SR/TB"]).args(RAW).arg("-").stdout(Stdio::piped());
    let mut ffmpeg = Ffmpeg::start(&mut command).map_err(|why| match why {
        FfmpegError::Missing => io::Error::other("it is damaged, or of a kind that needs ffmpeg, such as Opus"),
        other => io::Error::other(other),
    })?;
    let (mut writer, mut output, mut bytes) = (ClipWriter::new(RATE)?, ffmpeg.output(), Vec::new());
    while let Some(output) = &mut output
        && output.take(RATE.into()).read_to_end(&mut bytes)? > 0
    {
        let samples: Vec<_> =
            bytes.as_chunks().0.iter().map(|&it| f32::from(i16::from_le_bytes(it)) / 32_768.0).collect();
        write(&mut writer, samples.as_chunks().0)?;
        bytes.clear();
    }
    match ffmpeg.wait(&AtomicBool::new(false)) {
        Err(_) if writer.length().is_zero() => Err(io::Error::other(NO_SOUND)),
        Err(FfmpegError::Failed(why)) if !why.contains("ended prematurely") => {
            Err(io::Error::other(format!("it is damaged ({why})")))
        }
        _ => Ok(writer),
    }
}

fn write(writer: &mut ClipWriter, frames: &[StereoFrame]) -> io::Result<()> {
    if writer.length() > LONGEST { Err(io::Error::other("it is over six hours long")) } else { writer.write(frames) }
}

/// Any channels beyond the first two go to both sides.
fn stereo(frame: &[f32]) -> StereoFrame {
    let rest: f32 = frame.iter().skip(2).sum();
    [frame[0], *frame.get(1).unwrap_or(&frame[0])].map(|side| {
        Some((side + rest * 0.7) / (1.0 + frame.len().saturating_sub(2) as f32 * 0.2))
            .filter(|it| it.is_finite())
            .unwrap_or(0.0)
    })
}
