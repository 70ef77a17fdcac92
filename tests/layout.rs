//! The layering that `docs/architecture.md` describes.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::program::in_project;

/// Each may import only itself and those before it.
const LAYERS: &[&str] = &[
    "engine::machine",
    "engine::rules",
    "engine::geometry",
    "engine::ron",
    "engine::scenario",
    "engine::umpire",
    "engine::prose",
    "engine::bot",
    "engine::script",
    "engine::draft",
    "engine::duel",
    "engine::explain",
    "engine::save",
    "engine::host",
    "render::paint",
    "render::table",
    "ui",
    "film::sound",
    "film::speech",
    "film::timeline",
    "film::projection",
    "film::export",
    "screens::play",
    "screens::player",
    "screens::editor",
    "screens::lab",
    "screens::menu",
    "screens::app",
    "cli",
    "workloads",
];

/// Every file under a folder but its tests, without the tests at its foot.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        if path.is_dir() {
            return sources(&path);
        }
        let code = fs::read_to_string(&path).unwrap();
        vec![(path, code.split("mod tests {").next().unwrap().to_owned())]
    };
    paths
        .filter(|path| !["tests", "testing"].iter().any(|it| path.file_stem().unwrap().to_str().unwrap().ends_with(it)))
        .flat_map(read)
        .collect()
}

fn sources_of(layer: &str) -> Vec<(PathBuf, String)> {
    sources(&in_project("src").join(layer.replace("::", "/")))
}

/// Each path that starts with `root::`, with its braces multiplied out.
fn paths_under(root: &str, code: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for after in code.split(&format!("{root}::")).skip(1) {
        let (mut prefixes, mut path) = (Vec::new(), String::new());
        for letter in after.chars() {
            match letter {
                '{' => prefixes.push(path.clone()),
                _ if letter.is_alphanumeric() || "_:".contains(letter) => path.push(letter),
                _ if letter.is_whitespace() && !prefixes.is_empty() => {}
                _ => {
                    paths.push(path);
                    if letter == '}' {
                        prefixes.pop();
                    }
                    let Some(prefix) = prefixes.last() else { break };
                    path = prefix.clone();
                }
            }
        }
    }
    paths
}

#[test]
fn each_folder_imports_only_those_before_it() {
    for (index, layer) in LAYERS.iter().enumerate() {
        for (path, code) in sources_of(layer) {
            let is_later = |used: &String| {
                LAYERS[index + 1..].iter().any(|later| format!("{used}::").starts_with(&format!("{later}::")))
            };
            assert_eq!(paths_under("crate", &code).into_iter().find(is_later), None, "{}", path.display());
        }
    }
}

#[test]
fn every_folder_has_its_place_in_that_order() {
    let is_listed =
        |path: &Path| LAYERS.iter().any(|layer| path.starts_with(in_project("src").join(layer.replace("::", "/"))));
    let is_loose = |path: &Path| path.strip_prefix(in_project("src")).unwrap().components().count() <= 2;
    for (path, _) in sources(&in_project("src")) {
        assert!(is_listed(&path) || is_loose(&path), "{}", path.display());
    }
}

#[test]
fn the_engine_uses_nothing_that_draws() {
    for (path, code) in sources_of("engine") {
        let of_bevy = paths_under("bevy", &code);
        assert!(
            of_bevy
                .iter()
                .all(|part| part.is_empty() || ["ecs", "math", "platform"].iter().any(|it| part.starts_with(it))),
            "{}",
            path.display()
        );
        let names_a_shape_library =
            ["bevy_rapier2d::", "i_overlay::", "i_triangle::"].iter().any(|library| code.contains(library));
        assert!(path.starts_with(in_project("src/engine/geometry")) || !names_a_shape_library, "{}", path.display());
    }
}

#[test]
fn imports_are_found_inside_braces() {
    assert_eq!(paths_under("crate", "use crate::{a::{b, c}, d};\nuse crate::e::f;"), ["a::b", "a::c", "", "d", "e::f"]);
}

/// Driving ffmpeg and the sound device is for the desktop alone, so that code may have its own pipes and temporary files.
#[test]
fn only_the_machine_touches_files_threads_and_clocks() {
    let exempt = ["engine/machine", "film/ffmpeg.rs", "film/export/pipe.rs", "film/sound/output.rs", "workloads"];
    for (path, code) in sources(&in_project("src")) {
        let of_std = paths_under("std", &code);
        let mut banned = of_std
            .iter()
            .filter(|used| ["fs", "thread", "time::Instant", "time::SystemTime"].iter().any(|it| used.starts_with(it)));
        let asks_a_path = [".exists()", ".is_file()", ".is_dir()", ".metadata()", ".canonicalize()"]
            .iter()
            .any(|it| code.contains(it));
        let is_exempt = exempt.iter().any(|it| path.starts_with(in_project("src").join(it)));
        assert!(is_exempt || banned.next().is_none() && !asks_a_path, "{}", path.display());
    }
}

/// A search for a type's name should find one type. These four are each written for the desktop and for the page.
#[test]
fn no_two_types_share_a_name() {
    let mut declared = Vec::new();
    for (_, code) in sources(&in_project("src")) {
        for line in code.lines().filter(|line| !line.starts_with([' ', '/'])) {
            let words: Vec<_> = line.split(|letter: char| !letter.is_alphanumeric()).collect();
            let kind = words.iter().position(|word| ["struct", "enum", "trait", "type"].contains(word));
            declared.extend(kind.map(|at| words[at + 1].to_owned()));
        }
    }
    declared.sort();
    let twice: Vec<_> = declared.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| &pair[0]).collect();
    assert_eq!(twice, ["FileBrowser", "FileLock", "ScratchFile", "Staged"]);
}
