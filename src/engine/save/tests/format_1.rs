//! Files as format 1 stored them, in `tests/format-1`. Every later version must open them whole, so they are never
//! edited or written afresh. A new format adds a folder of its own.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::engine::{
    prose::LoggedKnowledge,
    ron::{Megabytes, Source, tidy},
    rules::HouseRule,
    save::{EditedScenario, Game, LoadedScenario},
    scenario::Overrides,
    testing::random_play::RandomPlayer,
    umpire::{Event, Mode, Order, Seat, Topic, View},
};

fn folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1"))
}

/// By name.
pub fn stored(kind: &str) -> Vec<Source> {
    let paths: BTreeSet<_> = fs::read_dir(folder().join(kind)).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.iter().map(|path| Source::read(path, Megabytes(1)).unwrap()).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && !"._-".contains(letter)).filter(|word| !word.is_empty())
}

/// A later version may add words or move them, but must lose none.
#[track_caller]
fn assert_keeps(stored: &Source, written: &str) {
    let mut lost = BTreeMap::new();
    words(stored.text()).for_each(|word| *lost.entry(word).or_insert(0) += 1);
    words(written).for_each(|word| *lost.entry(word).or_insert(0) -= 1);
    // Format 2 has other names for these fields, and its own number.
    let renamed = ["cause", "reason", "value", "factors", "doubled"];
    lost.retain(|word, times| *times > i32::from(*word == "1") && !renamed.contains(word));
    assert_eq!(lost, BTreeMap::new(), "{}", stored.name);
}

/// What the events come to.
fn standing(view: View) -> Value {
    let pieces = view.roll().map(|it| {
        let (at, now) = (it.pose().at, it.condition);
        format!("{:.2} {:.2} {:.0} {:?} {}", at.x, at.y, it.pose().facing.degrees(), now.state, now.stands)
    });
    let markers = view.markers().map(|it| format!("{} {:?}", it.number.unwrap_or(0), it.known_to.map(u8::from)));
    json!({
        "turn": view.progress().turn,
        "is_asking": view.progress().question.is_some(),
        "is_over": view.progress().outcome.is_some(),
        "pieces": pieces.collect::<Vec<_>>().join(", "),
        "markers": markers.collect::<Vec<_>>().join(", "),
        "works_and_trails": [view.works().count(), view.trails().count()],
    })
}

#[test]
fn each_save_opens_whole_as_it_stood_and_can_be_played_to_its_end() {
    let expected: Value = serde_json::from_slice(&fs::read(folder().join("standings.json")).unwrap()).unwrap();
    assert_eq!(stored("saves").len(), expected.as_object().unwrap().len());
    for save in stored("saves") {
        let (mut game, mut player) = (Game::read(&save).unwrap(), RandomPlayer::new(1));
        let name = save.path.as_ref().unwrap().file_stem().unwrap().to_str().unwrap();
        assert_eq!(standing(game.umpire.view(Seat::Umpire)), expected[name], "{name}");
        assert_keeps(&save, &game.to_text().unwrap());
        assert_eq!(
            Game::read(&Source::new(name, &game.to_text().unwrap())).unwrap().umpire.journal(),
            game.umpire.journal()
        );
        if game.umpire.setup().mode == Mode::Match {
            while let Some(order) = player.next(&game.umpire) {
                _ = game.umpire.order(order);
            }
            assert!(!game.is_going_on());
        }
    }
}

fn keywords<T: DeserializeOwned>() -> &'static [&'static str] {
    match ron::from_str::<T>("Unheard").err().unwrap().code {
        ron::Error::NoSuchEnumVariant { expected, .. } => expected,
        other => panic!("{other}"),
    }
}

#[test]
fn between_them_the_saves_hold_every_order_event_and_question() {
    let saves = [stored("saves"), stored("../format-2/saves")].concat();
    assert!(saves.iter().all(|save| Game::read(save).is_ok()));
    let held: BTreeSet<_> = saves.iter().flat_map(|save| words(save.text())).collect();
    let all = [keywords::<Order>(), keywords::<Event>(), keywords::<Topic>()].concat();
    assert_eq!(all.into_iter().filter(|keyword| !held.contains(keyword)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn scenarios_rules_and_spares_open_whole() {
    for file in stored("scenarios") {
        let opened = LoadedScenario::read(file.clone(), &Overrides::default()).unwrap();
        assert_keeps(&file, &tidy(&opened.battle.scenario).unwrap());
        opened.perform(0, None).unwrap();
    }
    for file in stored("rules") {
        assert_keeps(&file, &tidy(&HouseRule::read(&file).unwrap()).unwrap());
    }
    assert_eq!(EditedScenario::recover(&folder().join("spare.ron")).unwrap().scenario().title, "Half done");
}

/// These two were played by the first release, whose saves did not say whose quality told or how much was saved.
#[test]
fn what_format_1_left_unsaid_is_worked_out_from_its_rules() {
    let log = |name: &str| {
        let game = Game::read(&Source::read(&folder().join(name), Megabytes(1)).unwrap()).unwrap().umpire;
        LoggedKnowledge::after(game.setup(), Seat::Umpire, game.journal())
            .log
            .lines
            .iter()
            .map(|line| format!("{line}\n"))
            .collect::<String>()
    };
    let (blocks, brigades) = (log("migration/regulars-with-nerve.ron"), log("migration/a-fort-that-saves-two.ron"));
    for words in ["ignored by Regular troops", "counts triple on Regular troops", "Striking a flank +1"] {
        assert!(blocks.contains(words), "{words}: {blocks}");
    }
    for words in ["The fort saves two stands", "cover in the fort +3"] {
        assert!(brigades.contains(words), "{words}: {brigades}");
    }
}
