//! `vedette record`: the narrator, the author's clips and the sounds of the table.

use std::{fs, path::Path};

use crate::{program::Ran, studio::*};

#[test]
fn a_clip_is_heard_for_just_as_long_as_its_caption_and_a_recording_from_the_start() {
    let studio =
        Studio::new("Voice", r#"Say("Silent."), Speak(text: "Spoken.", clip: "-a.wav"), Say("Silent again.")"#);
    studio.ffmpeg("-f lavfi -i sine=d=3 ./-a.wav");
    studio.ffmpeg("-f lavfi -i sine=d=25 long.flac");
    assert_eq!(sound_codec(&studio.record("lesson.ron", "clip.mp4", &["--silent"])), Some("aac"));
    let ([start, end], [first, last]) = (studio.cues("clip.srt")[1], studio.loud("clip.mp4"));
    assert!(
        [end - start - 3.0, first - start, last - end].iter().all(|gap| gap.abs() < 0.06),
        "{start} {end} {first} {last}"
    );
    let under = studio.record("lesson.ron", "under.webm", &["--audio", "long.flac"]);
    let [first, last] = studio.loud("under.webm");
    assert!(sound_codec(&under) == Some("opus") && first < 0.05 && last > 24.9 && (length(&under) - 25.0).abs() < 0.3);
}

#[test]
fn a_lesson_cannot_have_ffmpeg_read_what_is_not_a_sound_in_its_folder() {
    for (clip, message) in [("../a.wav", "own folder"), ("list.wav", "no sound"), ("none.wav", "none.wav")] {
        let studio = Studio::new("Voice", &format!(r#"Speak(text: "Hm.", clip: "{clip}")"#));
        studio.ffmpeg("-f lavfi -i sine=d=1 a.wav");
        studio.0.write("list.wav", "ffconcat version 1.0\nfile a.wav\nduration 1\n");
        let ran = Ran::from(studio.recorder("lesson.ron", "out.mp4", &[]).output().unwrap());
        assert!(ran.status == 1 && ran.stderr.contains(message), "{}", ran.stderr);
    }
}

/// The voice is fetched the first time, and is kept with the build.
#[test]
fn the_real_voice_speaks_a_line_as_its_subtitle_comes_up_and_keeps_it() {
    let studio = Studio::new("Guns", r#"Pause(3), Say("The 7th hits on 5+, within 2\"."), Pause(3), Say("Бородино")"#);
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
    let lines = cache.join("vedette/lines");
    _ = fs::remove_dir_all(&lines);
    let narrate = || {
        let mut record = studio.recorder("lesson.ron", "it.mp4", &["--narrate", "--silent"]);
        let ran = Ran::from(record.env("XDG_CACHE_HOME", &cache).output().unwrap());
        assert!(ran.status == 0 && ran.stderr.contains("cannot say “Бородино”"), "{}", ran.stderr);
        studio.samples("it.mp4")
    };
    let samples = narrate();
    assert!(studio.read("it.srt").contains("\nGuns\n"));
    let [start, end] = studio.cues("it.srt")[1].map(|second| (second * 8000.0) as usize);
    let loud = |part: &[u8]| part.chunks(800).filter(|tenth| tenth.iter().any(|it| it.abs_diff(128) > 4)).count();
    assert!(loud(&samples[start - 16_000..start - 400]) == 0 && loud(&samples[start..start + 4000]) > 0);
    assert!((15..45).contains(&loud(&samples[start..end])));
    // The voice never says a thing the same way twice.
    assert!(narrate() == samples);
}

#[test]
fn a_voice_that_is_damaged_or_missing_is_named() {
    let studio = Studio::new("Guns", r#"Say("Fire.")"#);
    studio.0.write("mine.onnx", "not a model");
    for (voice, message) in [("mine.onnx", "mine.onnx.json cannot be used"), ("nobody", "no voice \"nobody\"")] {
        let ran =
            Ran::from(studio.recorder("lesson.ron", "it.mp4", &["--narrate", "--voice", voice]).output().unwrap());
        assert!(ran.status == 1 && ran.stderr.contains(message), "{}", ran.stderr);
        assert_eq!(studio.files(), ["lesson.ron", "mine.onnx"]);
    }
}

#[test]
fn the_table_is_heard_unless_it_is_silenced() {
    let studio = Studio::new("Walls", STORM);
    assert_eq!(sound_codec(&studio.record("lesson.ron", "mute.mp4", &["--silent"])), None);
    studio.record("lesson.ron", "heard.mp4", &[]);
    let [first, last] = studio.loud("heard.mp4");
    assert!(first >= studio.cues("heard.srt")[0][0] - 1.0 && last - first > 2.0, "{first} {last}");
}

#[test]
fn voice_and_picture_agree_after_ten_minutes() {
    let studio = Studio::new(
        "Long",
        r#"Pause(600), Speak(text: "Words that fill a good part of the band.", clip: "a.wav"), Pause(2)"#,
    );
    studio.ffmpeg("-f lavfi -i sine=d=2:r=44100 a.wav");
    studio.record("lesson.ron", "it.mp4", &["--size", "160x90", "--fps", "30", "--silent"]);
    let frames = studio.ffmpeg("-i it.mp4 -vf crop=120:8:20:79,scale=1:1 -f rawvideo -pix_fmt gray -");
    let waiting = frames[590 * 30];
    let shown = (590 * 30..frames.len()).find(|&nth| frames[nth].abs_diff(waiting) > 3).unwrap() as f64 / 30.0;
    let (heard, written) = (studio.loud("it.mp4")[0], studio.cues("it.srt")[0][0]);
    assert!((heard - written).abs() < 0.01 && (shown - heard).abs() <= 1.0 / 30.0, "{heard} {written} {shown}");
}
