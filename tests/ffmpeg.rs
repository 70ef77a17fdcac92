//! `vedette record`, with whatever ffmpeg the user has.
#![cfg(unix)]

use std::{
    env, fs,
    os::unix::fs::PermissionsExt,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::Duration,
};

use crate::{program::Ran, studio::*};

/// Records with an ffmpeg that runs these lines of shell first.
fn recorder_with(studio: &Studio, lines: &str) -> Command {
    let usual = env::var("PATH").unwrap();
    let script = studio.1.write("ffmpeg", format!("#!/bin/sh\nPATH=$USUAL_PATH\n{lines}\nexec ffmpeg \"$@\"\n"));
    fs::set_permissions(script, fs::Permissions::from_mode(0o755)).unwrap();
    let mut record = studio.recorder("lesson.ron", "out.mp4", &[]);
    record.env("PATH", studio.1.path("")).env("USUAL_PATH", usual).env("STARTED", studio.1.path("started"));
    record
}

/// Sends the signal once the stand-in has started.
fn signal(studio: &Studio, recording: &Child, name: &str) {
    while !fs::exists(studio.1.path("started")).unwrap() {
        sleep(Duration::from_millis(20));
    }
    assert!(studio.command("sh").args(["-c", &format!("kill -{name} {}", recording.id())]).status().unwrap().success());
}

#[test]
fn one_without_x264_gets_another_encoder_and_one_with_none_gets_advice() {
    let studio = Studio::new("Walls", STORM);
    let lacking = |pattern: &str| {
        let lines = format!(r#"case "$*" in {pattern}) echo "Unknown encoder" >&2; exit 1;; esac"#);
        Ran::from(recorder_with(&studio, &lines).output().unwrap())
    };
    let ran = lacking("*-c:v*");
    assert!(ran.status == 1 && ran.stderr.contains("Try a .webm or a .gif"), "{}", ran.stderr);
    assert_eq!(lacking("*libx264*").status, 0);
    assert_eq!(studio.ffmpeg("-i out.mp4 -frames:v 1 -f rawvideo -pix_fmt gray -").len(), 320 * 180);
}

#[test]
fn one_that_stalls_can_be_stopped() {
    for stalls_on in ["*", "*pipe:0*"] {
        let studio = Studio::new("Long", "Pause(600)");
        studio.0.write("out.mp4", "older");
        let lines = format!(r#"case "$*" in {stalls_on}) touch "$STARTED"; exec sleep 600;; esac"#);
        let recording = recorder_with(&studio, &lines).stderr(Stdio::piped()).spawn().unwrap();
        signal(&studio, &recording, "INT");
        let ran = Ran::from(recording.wait_with_output().unwrap());
        assert!(ran.status == 1 && ran.stderr.contains("stopped before the end"), "{}", ran.stderr);
        assert!(studio.files() == ["lesson.ron", "out.mp4"] && studio.read("out.mp4") == "older");
    }
}

#[test]
fn an_export_under_nohup_outlives_a_logout() {
    let studio = Studio::new("Walls", STORM);
    let record = recorder_with(&studio, r#"touch "$STARTED"; while [ ! -e "$STARTED.on" ]; do sleep 0.05; done"#);
    let mut immune = studio.command("/bin/sh");
    immune.args(["-c", r#"trap "" HUP; exec "$@""#, "sh"]).arg(record.get_program()).args(record.get_args());
    immune.envs(record.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let recording = immune.stderr(Stdio::piped()).spawn().unwrap();
    signal(&studio, &recording, "HUP");
    studio.1.write("started.on", "");
    let ran = Ran::from(recording.wait_with_output().unwrap());
    assert!(ran.status == 0 && studio.files().contains(&"out.mp4".to_owned()), "{}", ran.stderr);
}

#[test]
fn a_frame_keeps_its_colours() {
    let studio = Studio::new("Walls", &format!("Pause(9), {STORM}"));
    studio.record("lesson.ron", "it.mp4", &["--size", "640x360", "--fps", "2"]);
    let still = studio.recorder("lesson.ron", "it.png", &["--size", "640x360", "--at", "7"]).output().unwrap();
    assert!(still.status.success(), "{}", String::from_utf8_lossy(&still.stderr));
    // Each is the mean of a patch, so that the encoder's loss of detail does not count.
    let patches = |input: &str| {
        studio.ffmpeg(&format!("{input} -frames:v 1 -sws_flags area+accurate_rnd+full_chroma_int -vf format=rgb24,crop=640:280:0:40,scale=16:7 -f rawvideo -pix_fmt rgb24 -"))
    };
    let worst = patches("-ss 7 -i it.mp4").iter().zip(patches("-i it.png")).map(|(a, b)| a.abs_diff(b)).max();
    assert!(worst.unwrap() <= 3, "{worst:?}");
}

#[test]
fn a_long_list_of_chapters_is_whole_with_the_untitled_one_and_the_last_once() {
    let script: String = (0..300)
        .map(|nth| {
            format!(
                r#"Chapter("{}"), Pause(0.5),"#,
                if nth == 1 { String::new() } else { format!("{nth} {}", "x".repeat(90)) }
            )
        })
        .collect();
    let video = Studio::new("Many", &script).record("lesson.ron", "it.mp4", &["--size", "64x36", "--fps", "1"]);
    let titles = chapters(&video);
    assert!(
        titles.len() == 300
            && !titles[1].is_empty()
            && titles[298].starts_with("298 ")
            && titles[299].starts_with("299 ")
    );
}
