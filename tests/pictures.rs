//! The author's own map, as a scenario's picture.

use std::fs;

use image::{Rgb, RgbImage};
use tiny_skia::Pixmap;

use crate::program::{Scratch, vedette};

const RED: [u8; 3] = [200, 30, 30];
const BLUE: [u8; 3] = [30, 30, 200];

/// A scenario whose picture is red in its north-west quarter, and blue elsewhere.
fn pictured(folder: &Scratch, file: &str, [width, height]: [u32; 2], more: &str) -> String {
    let scenario = format!(
        r#"(format: 1, title: "Mine", rules: Blocks, table: (120, 12), picture: (file: "{file}", width: 120, {more}),
        armies: [(name: "Blue"), (name: "Red")])"#
    );
    let path = folder.write("battles/mine.ron", scenario);
    let colour = |x, y| Rgb(if x < width / 2 && y < height / 2 { RED } else { BLUE });
    RgbImage::from_fn(width, height, colour).save(folder.path(&format!("battles/{file}"))).unwrap();
    path
}

/// In the north-west, the south-west and the north-east of its table.
fn colours(folder: &Scratch, scenario: &str) -> [[u8; 3]; 3] {
    let out = folder.path("out.png");
    let ran = vedette(["record", scenario, "-o", &out, "--size", "1234x154"]);
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    let picture = Pixmap::decode_png(&fs::read(out).unwrap()).unwrap();
    [(300, 45), (300, 110), (900, 45)]
        .map(|(x, y)| picture.pixel(x, y).unwrap())
        .map(|it| [it.red(), it.green(), it.blue()])
}

fn are_near(seen: [[u8; 3]; 3], expected: [[u8; 3]; 3]) -> bool {
    seen.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| a.abs_diff(*b) < 6)
}

#[test]
fn a_scan_of_twelve_thousand_pixels_is_the_map_the_right_way_up() {
    for file in ["scan.png", "scan.jpg"] {
        let folder = Scratch::new();
        let seen = colours(&folder, &pictured(&folder, file, [12_000, 1200], ""));
        assert!(are_near(seen, [RED, BLUE, BLUE]), "{file}: {seen:?}");
    }
}

#[test]
fn a_picture_for_tracing_is_neither_shown_nor_needed() {
    let folder = Scratch::new();
    let scenario = pictured(&folder, "scan.png", [200, 20], "tracing: true");
    assert!(colours(&folder, &scenario).as_flattened().iter().all(|&channel| channel > 150));
    fs::remove_file(folder.path("battles/scan.png")).unwrap();
    assert_eq!(vedette(["check", &scenario]).status, 0);
}

#[test]
fn a_picture_that_is_outside_missing_damaged_or_too_large_is_a_fault() {
    let fault_of = |file: &str, size, spoil: fn(&str)| {
        let folder = Scratch::new();
        let scenario = pictured(&folder, file, size, "");
        spoil(&folder.path(&format!("battles/{file}")));
        let ran = vedette(["check", &scenario]);
        assert_eq!(ran.status, 1);
        ran.stderr
    };
    let cut_off = |path: &str| fs::write(path, fs::read(path).unwrap().split_last_chunk::<90>().unwrap().0).unwrap();
    assert!(
        fault_of("../scan.png", [200, 20], |_| {})
            .contains("mine.ron:1:71: the picture \"../scan.png\" cannot be used: it is outside")
    );
    assert!(fault_of("scan.png", [200, 20], |path| fs::remove_file(path).unwrap()).contains("cannot be used"));
    assert!(
        fault_of("scan.png", [200, 20], |path| fs::write(path, "words").unwrap())
            .contains("not a sound PNG, JPEG or WebP")
    );
    assert!(fault_of("scan.png", [2000, 200], cut_off).contains("the picture is damaged"));
    assert!(fault_of("scan.png", [16_385, 2], |_| {}).contains("the limit is 16384"));
}
