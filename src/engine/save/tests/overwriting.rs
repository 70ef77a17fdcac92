//! Saving a draft or a rule never costs the user another file, or another file's contents.

use std::{fs, path::Path};

use crate::engine::{
    rules::HouseRule,
    save::{EditedScenario, Folders, RuleBook, locate},
    scenario::Step,
};

const LESSON: &str = r#"(format: 1, title: "T", rules: Blocks, table: (8, 6), armies: [(name: "A", units: []), (name: "B", units: [])],
    script: [Speak(text: "One", clip: "1.wav"), Speak(text: "Two", clip: "2.wav")])"#;

fn write(folder: &Path, files: &[(&str, &str)]) {
    fs::create_dir_all(folder).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
}

#[test]
fn a_lesson_that_is_saved_beside_other_clips_of_the_same_name_keeps_its_own_voice() {
    let home = tempfile::tempdir().unwrap();
    let [old, new] = ["old", "new"].map(|name| home.path().join(name));
    write(&old, &[("lesson.ron", LESSON), ("1.wav", "mine"), ("2.wav", "shared")]);
    write(&new, &[("1.WAV", "another's"), ("2.wav", "shared")]);
    let mut lesson = EditedScenario::open(locate(&old.join("lesson.ron")).unwrap()).unwrap();
    lesson.draft.change(None, |it| it.title = "Changed".to_owned()).unwrap();
    lesson.save(&new.join("lesson.ron")).unwrap();
    let voice = |lesson: &EditedScenario| -> Vec<_> {
        let clips = lesson
            .scenario()
            .script
            .iter()
            .filter_map(|step| if let Step::Speak { clip, .. } = step { Some(clip) } else { None });
        clips.map(|clip| fs::read_to_string(new.join(clip)).unwrap()).collect()
    };
    assert!(!lesson.is_unsaved());
    lesson.draft.undo();
    assert_eq!(voice(&lesson), ["mine", "shared"]);
    assert_eq!(voice(&EditedScenario::open(locate(&new.join("lesson.ron")).unwrap()).unwrap()), ["mine", "shared"]);
    assert_eq!(fs::read_to_string(new.join("1.WAV")).unwrap(), "another's");
}

#[test]
fn a_rule_replaces_its_file_only_if_that_is_as_it_was_read() {
    let home = tempfile::tempdir().unwrap();
    let (folders, path, mut book) = (Folders::within(home.path()), home.path().join("mine.ron"), RuleBook::default());
    write(home.path(), &[("mine.ron", r#"(name: "Mine", changes: (blocks: (retreat: 3)))"#)]);
    let mut rule = HouseRule::clone(&HouseRule::locate(&path).unwrap());
    assert_eq!(
        [book.keep(&mut rule, &folders).unwrap(), book.keep(&mut rule, &folders).unwrap()],
        [path.clone(), path.clone()]
    );
    let by_hand = r#"(name: "Mine", changes: (blocks: (retreat: 4)))"#;
    write(home.path(), &[("mine.ron", by_hand)]);
    assert_ne!(book.keep(&mut rule, &folders).unwrap(), path);
    assert_eq!(fs::read_to_string(path).unwrap(), by_hand);
}
