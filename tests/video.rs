//! `vedette record`: the picture, its subtitles and its chapters.

use std::{fs, process::Stdio, thread::sleep, time::Duration};

use serde_json::json;

use crate::{
    program::{Ran, in_project},
    studio::*,
};

#[test]
fn a_lesson_becomes_an_mp4_with_every_frame_its_chapters_and_its_subtitles() {
    let studio = Studio::new("Unused", "");
    let video = studio.record("forts", "forts.mp4", &[]);
    assert_eq!((picture(&video), sound_codec(&video)), (json!(["h264", "yuv420p", 320, 180, "5/1"]), Some("aac")));
    assert!((60.0..180.0).contains(&length(&video)));
    assert!((number(&video["streams"][0]["nb_read_frames"]) - length(&video) * 5.0).abs() <= 1.0);
    assert_eq!(chapters(&video), ["Holding a Walled Farm", "To the Last"]);
    assert_eq!(studio.files(), ["forts.mp4", "forts.srt", "lesson.ron"], "two chapters are too few for YouTube");
    assert!(
        studio.read("forts.srt").contains("\nThe fort absorbs the first hit. The second leaves the 9th Line spent.")
    );
    let bytes = fs::read(studio.0.path("forts.mp4")).unwrap();
    let place = |name: &[u8]| bytes.windows(4).position(|four| four == name);
    assert!(place(b"moov") < place(b"mdat"), "it starts fast");
}

#[test]
fn a_comparison_becomes_an_upright_webm_of_any_size() {
    let studio = Studio::new("Walls", STORM);
    let video =
        studio.record("lesson.ron", "both.webm", &["--size", "181x321", "--fps", "4", "--compare", "Fortifications"]);
    assert_eq!((picture(&video), chapters(&video)), (json!(["vp9", "yuv420p", 181, 321, "4/1"]), vec!["Walls"]));
    assert!(studio.read("both.srt").contains("With the rule: The fort absorbs the first hit."));
    assert!(length(&video) > studio.cues("both.srt").last().unwrap()[1]);
    // The side with the rule has a teal heading, and upright it is the lower one.
    let frame = studio.ffmpeg("-ss 4 -i both.webm -frames:v 1 -f rawvideo -pix_fmt rgb24 -");
    let is_teal = |pixel: &[u8]| pixel.iter().zip([0x1F, 0x5F, 0x5B]).all(|(own, teal)| own.abs_diff(teal) < 12);
    let teal_row = frame.chunks(181 * 3).position(|row| row.chunks(3).filter(|pixel| is_teal(pixel)).count() > 90);
    assert!((140..160).contains(&teal_row.unwrap()), "{teal_row:?}");
}

#[test]
fn a_saved_battle_has_a_chapter_for_each_turn_and_can_be_cut_by_them() {
    let (studio, save) = (Studio::new("Unused", ""), in_project("tests/format-1/saves/blocks-finished.ron"));
    let whole = studio.record(save.to_str().unwrap(), "whole.mp4", &["--size", "321x181", "--fps", "3"]);
    assert_eq!(
        (picture(&whole), chapters(&whole)),
        (json!(["h264", "yuv420p", 322, 182, "3/1"]), vec!["Turn 1", "Turn 2", "Turn 3", "Turn 4"])
    );
    let part = studio.record(save.to_str().unwrap(), "part.mp4", &["--from", "2", "--to", "turn 3"]);
    let [from, to] = [1, 3].map(|nth| number(&whole["chapters"][nth]["start_time"]));
    assert!(chapters(&part) == ["Turn 2", "Turn 3"] && (length(&part) - (to - from)).abs() < 0.3);
    assert!(studio.cues("part.srt")[0][0] < 1.0 && studio.read("whole.chapters.txt").starts_with("0:00 Turn 1\n"));
    let ran = Ran::from(studio.recorder(save.to_str().unwrap(), "none.mp4", &["--from", "9"]).output().unwrap());
    assert!(ran.status == 1 && ran.stderr.contains("4  Turn 4"), "{}", ran.stderr);
}

#[test]
fn titles_captions_and_names_stay_text() {
    let title = r#"-vf a=b;#c 'd' "e" $(f) `g` %{h} [CHAPTER] Château Осада \"#;
    let quoted = |text: &str| ron::to_string(text).unwrap();
    let script =
        format!("Chapter({}), Say({})", quoted(title), quoted("One\n\n2\n00:00:01,000 --> 00:00:02,000\n<i>x</i>\0"));
    let studio = Studio::new(title, &script);
    let video = studio.record("lesson.ron", "-y pipe:1 %d.mp4", &[]);
    assert_eq!(
        (&video["format"]["tags"]["title"], chapters(&video)),
        (&json!(title), vec![format!("{title} ").as_str()])
    );
    let subtitles = studio.read("-y pipe:1 %d.srt");
    assert!(subtitles.lines().count() == 4 && studio.cues("-y pipe:1 %d.srt").len() == 1 && !subtitles.contains("<i>"));
    assert!(subtitles.replace('\u{2060}', "").contains("One 2 00:00:01,000 --> 00:00:02,000 <i>x</i>\n"));
}

#[test]
fn the_authors_arrows_and_rings_are_in_the_video() {
    let frame = |chalk: &str| {
        let studio = Studio::new("Plain", &format!("Look(at: (7, 4), width: 14), {chalk} Pause(4)"));
        // Not a GIF, whose palette changes with the film's length.
        let video = studio.record("lesson.ron", "it.mp4", &[]);
        let before_the_result = length(&video) - 6.0;
        // Less the bar at its foot, which shows how far it has come.
        studio.ffmpeg(&format!(
            "-i it.mp4 -vf fps=5,crop=320:160:0:0 -ss {before_the_result} -frames:v 1 -f rawvideo -pix_fmt gray -"
        ))
    };
    let bare = frame("");
    let changed = |chalk| frame(chalk).iter().zip(&bare).filter(|(a, b)| a.abs_diff(**b) > 40).count();
    assert_eq!(changed("Pause(1),"), 0);
    assert!(changed("Arrow(from: (2, 3), to: (4, 6)),") > 40 && changed("Ring(at: (11, 4)),") > 40);
}

#[test]
fn a_gif_needs_nothing_installed_and_can_go_without_captions() {
    let studio = Studio::new("Plain", r#"Say("Words that fill a good part of the band beneath the table.")"#);
    let lit_at_the_foot = |name: &str, more: &[&str]| {
        let ran = Ran::from(studio.recorder("lesson.ron", name, more).env("PATH", "").output().unwrap());
        assert_eq!(ran.status, 0, "{}", ran.stderr);
        let frame = studio.ffmpeg(&format!("-i {name} -vf fps=5 -ss 3.5 -frames:v 1 -f rawvideo -pix_fmt gray -"));
        assert_eq!(frame.len(), 320 * 180);
        frame[320 * 160..320 * 174].iter().filter(|&&grey| grey > 100).count()
    };
    // With no caption the table takes its place.
    assert!(
        (20..1000).contains(&lit_at_the_foot("with.gif", &[]))
            && lit_at_the_foot("clean.gif", &["--no-captions"]) > 2000
    );
    assert_eq!(studio.read("with.srt"), studio.read("clean.srt"));
    let (gif, mp4) = (studio.record("lesson.ron", "with.gif", &[]), studio.record("lesson.ron", "with.mp4", &[]));
    assert!((length(&gif) - length(&mp4)).abs() < 0.05, "{} {}", length(&gif), length(&mp4));
}

#[test]
#[cfg(unix)]
fn a_failure_says_why_and_leaves_the_older_files_as_they_were() {
    let studio = Studio::new("Long", &format!("{STORM} Pause(3600)"));
    let older = ["out.chapters.txt", "out.gif", "out.mp4", "out.srt"];
    older.iter().for_each(|name| _ = studio.0.write(name, "older"));
    let before = studio.files();
    let fails = |ran: Ran, message: &str| {
        assert!(ran.status == 1 && ran.stderr.contains(message), "{}", ran.stderr);
        assert!(studio.files() == before && older.iter().all(|name| studio.read(name) == "older"));
    };
    let record = || studio.recorder("lesson.ron", "out.mp4", &[]);
    fails(record().env("PATH", "").output().unwrap().into(), "ffmpeg was not found");

    // A limit on the size of files fails a write just as a full disk does.
    for out in ["out.mp4", "out.gif"] {
        let (mut limited, record) = (studio.command("sh"), studio.recorder("lesson.ron", out, &[]));
        limited
            .args(["-c", r#"trap "" XFSZ; ulimit -f 40; exec "$@""#, "sh"])
            .arg(record.get_program())
            .args(record.get_args());
        fails(limited.output().unwrap().into(), "File too large");
    }
    let recording = record().stderr(Stdio::piped()).spawn().unwrap();
    while studio.files().len() == before.len() {
        sleep(Duration::from_millis(50));
    }
    assert!(studio.command("sh").args(["-c", &format!("kill -INT {}", recording.id())]).status().unwrap().success());
    fails(recording.wait_with_output().unwrap().into(), "stopped before the end");
}
