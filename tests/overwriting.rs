//! No command writes over a file that it was not asked to.

use std::{fs, process::Command};

use crate::program::{Ran, Scratch};

const LESSON: &str = r#"(format: 1, title: "T", rules: Blocks, table: (8, 6), MORE
    armies: [(name: "Blue", units: [(id: "a", arm: Infantry, at: (4, 1), facing: 0)]),
             (name: "Red", units: [(id: "d", arm: Infantry, at: (4, 5), facing: 180)])],
    script: [Say("WORDS")])"#;

/// In that folder, which is also its home.
fn vedette(folder: &Scratch, arguments: &str) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vedette"));
    command.args(arguments.split(' ')).current_dir(folder.path("")).env("XDG_DATA_HOME", folder.path("data"));
    command.output().unwrap().into()
}

fn lesson(folder: &Scratch, more: &str, words: &str) {
    folder.write("lesson.ron", LESSON.replace("MORE", more).replace("WORDS", words));
}

#[test]
fn simulate_numbers_a_game_whose_name_another_has() {
    let folder = Scratch::new();
    lesson(&folder, "", "");
    let simulate = |battle| {
        let ran = vedette(&folder, &format!("simulate {battle} --games 1 --save games"));
        assert_eq!(ran.status, 0, "{}", ran.stderr);
        ran.stderr
    };
    simulate("first-battle");
    let first = fs::read(folder.path("games/game-0.ron")).unwrap();
    assert!(simulate("lesson.ron").contains("game-0 2.ron") && simulate("first-battle").is_empty());
    assert!(fs::read(folder.path("games/game-0.ron")).unwrap() == first);
    assert_eq!(fs::read_dir(folder.path("games")).unwrap().count(), 2);
}

#[cfg(feature = "gui")]
fn ffmpeg(folder: &Scratch, options: &str) -> Vec<u8> {
    let ran = Command::new("ffmpeg")
        .args(["-v", "error"])
        .args(options.split(' '))
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    ran.stdout
}

#[cfg(feature = "gui")]
#[test]
fn record_refuses_to_write_over_what_it_is_made_from() {
    let folder = Scratch::new();
    ffmpeg(&folder, "-f lavfi -i sine=d=1 talk.mp4");
    image::RgbImage::new(4, 3).save(folder.path("map.png")).unwrap();
    lesson(&folder, r#"picture: (file: "map.png", width: 8),"#, "One");
    for (input, arguments) in [("talk.mp4", "--audio talk.mp4 -o ./talk.mp4"), ("map.png", "-o map.png")] {
        let before = fs::read(folder.path(input)).unwrap();
        let ran = vedette(&folder, &format!("record lesson.ron {arguments}"));
        assert!(ran.status == 1 && ran.stderr.contains("Name another output"), "{}", ran.stderr);
        assert!(fs::read(folder.path(input)).unwrap() == before);
    }
}

#[cfg(feature = "gui")]
#[test]
fn subtitles_that_were_corrected_are_kept_and_our_own_are_replaced() {
    let folder = Scratch::new();
    let record = |words| {
        lesson(&folder, "", words);
        let ran = vedette(&folder, "record lesson.ron -o film.gif --size 160x90 --fps 1");
        assert_eq!(ran.status, 0, "{}", ran.stderr);
        ran.stderr
    };
    assert!(!record("One").contains("kept") && !record("Two").contains("kept"));
    folder.write("film.srt", "corrected");
    assert!(record("Three").contains("film.kept.srt"));
    assert_eq!(fs::read_to_string(folder.path("film.kept.srt")).unwrap(), "corrected");
    assert!(fs::read_to_string(folder.path("film.srt")).unwrap().contains("Three"));
}

/// As markup, the first would vanish and the second would move the line to the top.
#[cfg(feature = "gui")]
#[test]
fn ffmpeg_draws_braces_in_a_subtitle_as_text() {
    let folder = Scratch::new();
    for words in ["{elite}", r"{\\an8}up"] {
        lesson(&folder, "", words);
        assert_eq!(vedette(&folder, "record lesson.ron -o film.gif --size 160x90 --fps 1").status, 0);
        let frames = ffmpeg(
            &folder,
            "-f lavfi -i color=black:s=320x180:r=2:d=15 -vf subtitles=film.srt -pix_fmt gray -f rawvideo -",
        );
        let lit =
            |half: usize| frames.chunks(320 * 90).skip(half).step_by(2).flatten().filter(|&&pixel| pixel > 128).count();
        assert!(lit(0) == 0 && lit(1) > 100, "{words}: {} above and {} below", lit(0), lit(1));
    }
}
