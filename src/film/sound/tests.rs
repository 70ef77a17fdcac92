//! Sounds as recorders write them, and the mix.

use std::{fs, path::Path, process::Command, sync::Arc};

use super::*;
use crate::render::table::TableSound;

/// Two seconds of a tone, two of silence and two of the tone.
fn recorded(folder: &Path, name: &str, options: &str) -> std::path::PathBuf {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg
        .args(["-v", "error", "-f", "lavfi", "-i", "sine=d=6,volume=0:enable='between(t,2,4)'"])
        .args(options.split_whitespace())
        .arg("-");
    let made = ffmpeg.output().unwrap();
    assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
    fs::write(folder.join(name), made.stdout).unwrap();
    folder.join(name)
}

fn is_loud_at(track: &Soundtrack, second: f64) -> bool {
    let start = frames_in(Duration::from_secs_f64(second));
    track.mix(start..start + 480).unwrap().iter().any(|frame| frame[0].abs() > 0.02)
}

/// Each goes through a pipe, and so states no length.
#[test]
fn any_recording_is_as_long_as_what_decodes_and_is_exact_wherever_it_is_entered() {
    let folder = tempfile::tempdir().unwrap();
    for (name, options) in [
        ("a.wav", "-ar 8000 -f wav"),
        ("six.wav", "-ac 6 -ar 96000 -f wav"),
        ("a.mp3", "-q:a 2 -f mp3"),
        ("a.flac", "-f flac"),
        ("a.aac", "-f adts"),
        ("a.ogg", "-c:a libvorbis -output_ts_offset 6 -f ogg"),
        ("a.opus", "-output_ts_offset 6 -f opus"),
        ("a.webm", "-c:a libopus -output_ts_offset 6 -live 1 -f webm"),
        ("a.m4a", "-movflags empty_moov -frag_duration 500000 -f mp4"),
    ] {
        let clip = Arc::new(decode(&recorded(folder.path(), name, options)).unwrap_or_else(|why| panic!("{why}")));
        assert!((clip.length().as_secs_f64() - 6.0).abs() < 0.08, "{name}: {:?}", clip.length());
        let track = Soundtrack { voices: vec![(Duration::ZERO..clip.length(), clip)], effects: Vec::new() };
        assert_eq!(
            [0.1, 1.9, 2.15, 3.9, 4.15, 5.9].map(|it| is_loud_at(&track, it)),
            [true, true, false, false, true, true],
            "{name}"
        );
    }
}

#[test]
fn a_damaged_sound_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = recorded(folder.path(), "spoilt.aac", "-f adts");
    let mut bytes = fs::read(&path).unwrap();
    bytes[4000..14_000].iter_mut().step_by(7).for_each(|byte| *byte = byte.wrapping_mul(31));
    for contents in [&bytes[..], b"", b"RIFF\0\0\0\0WAVE"] {
        fs::write(&path, contents).unwrap();
        assert!(decode(&path).unwrap_err().to_string().contains("spoilt.aac cannot be used"));
    }
}

#[test]
fn a_master_is_as_loud_as_sites_expect_never_clips_and_keeps_time_after_ten_minutes() {
    let sounds = [TableSound::Gun, TableSound::Dice, TableSound::Musketry, TableSound::Wood, TableSound::Drum]
        .into_iter()
        .cycle();
    let effects = sounds.zip(0..20).map(|(sound, nth)| (Duration::from_secs(562 + 2 * nth), sound)).collect();
    let (span, mut bytes) = (Duration::from_secs(560)..Duration::from_secs(610), Vec::new());
    master(&Soundtrack { voices: Vec::new(), effects }, span, &mut bytes, &false.into()).unwrap();
    let samples: Vec<_> = bytes.as_chunks().0.iter().map(|&it| i16::from_le_bytes(it)).collect();
    let mut meter = ebur128::EbuR128::new(2, RATE, ebur128::Mode::I).unwrap();
    meter.add_frames_i16(&samples).unwrap();
    assert!((meter.loudness_global().unwrap() + 16.0).abs() < 1.5, "{:?}", meter.loudness_global());
    assert!(samples.iter().all(|it| it.unsigned_abs() < 24_000));
    let first = samples.iter().position(|it| it.abs() > 50).unwrap() / 2;
    assert!(samples.len() == 2 * 50 * RATE as usize && first.abs_diff(2 * RATE as usize) < 48);
}
