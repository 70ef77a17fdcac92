//! `vedette share`, with a page that has only the place for a parcel. `scripts/test-web` opens real ones.

use std::{fs, io::Read};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};

use crate::program::{Scratch, in_project, vedette};

const BLANK: &str = r#"<script id="parcel" type="text/plain"></script>"#;

fn contents(page: &str) -> String {
    let (page, mut text) = (fs::read_to_string(page).unwrap(), String::new());
    let packed = URL_SAFE_NO_PAD.decode(page.split(['>', '<']).nth(2).unwrap()).unwrap();
    flate2::read::GzDecoder::new(&packed[..]).read_to_string(&mut text).unwrap();
    text
}

#[test]
fn a_match_that_is_going_on_is_shared_without_its_secrets() {
    let folder = Scratch::new();
    let (blank, out) = (folder.write("blank.html", BLANK), folder.path("out.html"));
    let save = in_project("tests/format-1/saves/blocks-asking-support.ron").display().to_string();
    assert!(fs::read_to_string(&save).unwrap().contains("MarkerDealt"));
    let ran = vedette(["share", &save, "-o", &out, "--page", &blank]);
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    assert!(contents(&out).contains("seed: 0,") && !contents(&out).contains("MarkerDealt"));
}

#[test]
fn it_writes_over_nothing_but_a_page_and_says_what_it_lacks() {
    let folder = Scratch::new();
    let (blank, diary) = (folder.write("blank.html", BLANK), folder.write("diary.html", "mine"));
    let out = folder.path("out.html");
    for (output, page, complaint) in [
        (&diary, &blank, "is not a page of Vedette's"),
        (&blank, &blank, "which would be lost"),
        (&out, &diary, "not Vedette's page"),
        (&folder.path("out.ron"), &blank, "must end in .html"),
    ] {
        let ran = vedette(["share", "forts", "-o", output, "--page", page]);
        assert!(ran.status == 1 && ran.stderr.contains(complaint), "{}", ran.stderr);
    }
    assert_eq!([&diary, &blank].map(|file| fs::read_to_string(file).unwrap()), ["mine", BLANK]);
}
