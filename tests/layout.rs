//! The layering that `docs/architecture.md` describes.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::program::in_project;

/// Each may import only those before it.
const LAYERS: [&str; 23] = [
    "rules",
    "geometry",
    "text",
    "scenario",
    "umpire",
    "prose",
    "script",
    "bot",
    "draft",
    "save",
    "paint",
    "table",
    "ui",
    "film",
    "projection",
    "video",
    "play",
    "studio",
    "editor",
    "lab",
    "app",
    "cli",
    "workloads",
];
const FIRST_THAT_DRAWS: &str = "paint";

fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        if path.is_dir() { sources(&path) } else { vec![(path.clone(), fs::read_to_string(path).unwrap())] }
    };
    paths.filter(|path| !path.ends_with("tests.rs")).flat_map(read).collect()
}

/// The first word of each path that starts with `root::`, braces and all.
fn roots_under(root: &str, code: &str) -> Vec<String> {
    let word = |text: &str| {
        text.trim_start().chars().take_while(|&letter| letter.is_alphanumeric() || letter == '_').collect()
    };
    let mut words = Vec::new();
    for after in code.split(&format!("{root}::")).skip(1) {
        words.push(word(after));
        let mut depth = 0;
        for (at, letter) in after.char_indices().take_while(|_| after.starts_with('{')) {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (0, _) => break,
                (1, '{' | ',') => words.push(word(&after[at + 1..])),
                _ => {}
            }
        }
    }
    words
}

#[test]
fn each_folder_imports_only_those_before_it() {
    let folders = fs::read_dir(in_project("src")).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), LAYERS.len() + 1, "every folder but src/tests needs its place in LAYERS");
    for (index, layer) in LAYERS.into_iter().enumerate() {
        for (path, code) in sources(&in_project("src").join(layer)) {
            let later =
                roots_under("crate", &code).into_iter().find(|used| LAYERS[index + 1..].contains(&used.as_str()));
            assert_eq!(later, None, "{}", path.display());
        }
    }
}

#[test]
fn the_game_itself_uses_nothing_that_draws() {
    for layer in LAYERS.into_iter().take_while(|&layer| layer != FIRST_THAT_DRAWS) {
        for (path, code) in sources(&in_project("src").join(layer)) {
            let of_bevy = roots_under("bevy", &code);
            assert!(
                of_bevy.iter().all(|part| ["", "ecs", "math"].contains(&part.as_str())),
                "{}: {of_bevy:?}",
                path.display()
            );
            assert!(
                ["egui", "tiny_skia", "resvg", "wgpu"].iter().all(|library| !code.contains(library)),
                "{}",
                path.display()
            );
            let names_a_shape_library =
                ["bevy_rapier2d::", "i_overlay::", "i_triangle::"].iter().any(|library| code.contains(library));
            assert!(layer == "geometry" || !names_a_shape_library, "{}", path.display());
        }
    }
}

#[test]
fn imports_are_found_inside_braces() {
    assert_eq!(roots_under("crate", "use crate::{a::{b, c}, d};\nuse crate::e::f;"), ["", "a", "d", "e"]);
}
