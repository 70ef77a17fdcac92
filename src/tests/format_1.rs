//! Files as format 1 stored them, in `tests/format-1`. Every later version must open them whole, so they are never
//! edited or written afresh. A new format adds a folder of its own.

use std::{collections::{BTreeMap, BTreeSet}, fs, path::Path};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::random_play::RandomPlayer;
use crate::{
    rules::HouseRule,
    save::{Game, Manuscript, Seating, Unplayed},
    scenario::Overrides,
    text::{Megabytes, Source, tidy},
    ui::Settings,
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
    lost.retain(|_, times| *times > 0);
    assert_eq!(lost, BTreeMap::new(), "{}", stored.name);
}

/// What the events come to.
fn standing(table: View) -> Value {
    let pieces = table.roll().map(|it| {
        let (at, now) = (it.pose().at, it.condition);
        format!("{:.2} {:.2} {:.0} {:?} {}", at.x, at.y, it.pose().facing.degrees(), now.state, now.stands)
    });
    let markers = table.markers().map(|it| format!("{} {:?}", it.number.unwrap_or(0), it.known_to.map(u8::from)));
    json!({
        "turn": table.progress().turn,
        "is_asking": table.progress().question.is_some(),
        "is_over": table.progress().outcome.is_some(),
        "pieces": pieces.collect::<Vec<_>>().join(", "),
        "markers": markers.collect::<Vec<_>>().join(", "),
        "works_and_trails": [table.works().count(), table.trails().count()],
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
        if game.umpire.terms().mode == Mode::Match {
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
    let saves = stored("saves");
    let held: BTreeSet<_> = saves.iter().flat_map(|save| words(save.text())).collect();
    let all = [keywords::<Order>(), keywords::<Event>(), keywords::<Topic>()].concat();
    assert_eq!(all.into_iter().filter(|keyword| !held.contains(keyword)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn scenarios_rules_spares_and_settings_open_whole() {
    for file in stored("scenarios") {
        let opened = Unplayed::read(file.clone(), &Overrides::default()).unwrap();
        assert_keeps(&file, &tidy(&opened.battle.scenario).unwrap());
        opened.perform(0, None).unwrap();
    }
    for file in stored("rules") {
        assert_keeps(&file, &tidy(&HouseRule::read(&file).unwrap()).unwrap());
    }
    assert_eq!(Manuscript::recover(&folder().join("spare.ron")).unwrap().scenario().title, "Half done");
    let settings = Settings::read(&folder().join("settings.ron")).unwrap();
    assert_eq!((settings.scale, settings.tempo, settings.seating), (1.15, 2.0, Seating::SideBySide));
}

#[test]
#[ignore]
fn generate() {
    use super::random_play::every_battle;
    use crate::umpire::*;
    let all = [keywords::<Order>(), keywords::<Event>(), keywords::<Topic>()].concat();
    for kind in ["saves", "scenarios", "rules"] {
        fs::create_dir_all(folder().join(kind)).unwrap();
    }
    let mut candidates: Vec<(String, String)> = Vec::new();
    let text = |u: &Umpire, computer| {
        Game { computer, ..Game::new(Umpire::resume(u.terms().clone(), u.journal().to_vec()), Seating::TakingTurns) }
            .to_text()
            .unwrap()
    };
    let mut asked = std::collections::BTreeMap::<String, String>::new();
    for terms in every_battle(12) {
        for mode in [Mode::Match, Mode::Demonstration] {
            let set = format!("{:?}", terms.battle.setting.rule_set).to_lowercase();
            let (mut player, mut game) = (RandomPlayer::new(terms.seed), Umpire::deal(Terms { mode, ..terms.clone() }));
            if mode == Mode::Demonstration {
                game = Umpire::take_over(game.terms(), game.journal());
                game.order(Order::Flip {
                    switch: crate::rules::Switch::Own(HouseRule::example("stout-forts").unwrap()),
                    on: true,
                })
                .unwrap();
            }
            while game.journal().len() < if mode == Mode::Match { 170 } else { 50 } {
                let order = if mode == Mode::Match {
                    player.next(&game)
                } else {
                    Some(player.demonstrate(game.view(Seat::Umpire)))
                };
                let Some(order) = order else { break };
                if game.order(order).is_ok()
                    && mode == Mode::Match
                    && let Some(q) = &game.view(Seat::Umpire).progress().question
                {
                    let topic =
                        format!("{:?}", q.topic).split(' ').next().unwrap().to_lowercase().replace("nexta", "next-a");
                    let t = text(&game, (topic == "trail").then_some(crate::scenario::Army::Second));
                    let slot = asked.entry(format!("{set}-asking-{topic}")).or_insert(t.clone());
                    if t.len() < slot.len() {
                        *slot = t;
                    }
                }
            }
            if mode == Mode::Match {
                _ = game.order(Order::Concede(crate::scenario::Army::Second));
            }
            candidates.push((
                format!("{set}-{}", if mode == Mode::Match { "match" } else { "demonstration" }),
                text(&game, None),
            ));
        }
    }
    let mut chosen: Vec<_> = asked.into_iter().collect();
    chosen.push(("blocks-finished".into(), fs::read_to_string(folder().join("saves/blocks-finished.ron")).unwrap()));
    loop {
        let held: BTreeSet<String> = chosen.iter().flat_map(|it| words(&it.1)).map(str::to_owned).collect();
        let gain = |t: &str| {
            let w: BTreeSet<_> = words(t).collect();
            all.iter().filter(|k| !held.contains(**k) && w.contains(**k)).count()
        };
        let best = candidates.iter().max_by_key(|it| gain(&it.1) * 1_000_000_000 / it.1.len()).unwrap();
        if gain(&best.1) == 0 {
            break;
        }
        let nth = chosen.iter().filter(|it| it.0.starts_with(&best.0)).count();
        chosen.push((if nth == 0 { best.0.clone() } else { format!("{}-{}", best.0, nth + 1) }, best.1.clone()));
    }
    {
        use super::bench::*;
        let f = table().area("Wood", [9.0, 7.0, 15.0, 13.0]).marker("m", (13.0, 11.0), 8).area("Town", [4.0, 9.0, 6.0, 11.0]).area("Town", [18.0, 9.0, 20.0, 11.0]);
        let f = f.army(BLUE, "commands: [(id: \"I\", rating: 3, at: (12, 3))]").blue(foot("a", (12.0, 5.0), 0)).blue(foot("b", (3.0, 3.0), 0).and("spent: true")).blue(baggage("w", (3.0, 1.5), 0).and("formation: Unpacked")).red(foot("d", (22.0, 15.0), 180));
        let f = table().area("Wood", [9.0, 7.0, 15.0, 13.0]).marker("m", (13.0, 11.0), 8).area("Town", [4.0, 9.0, 6.0, 11.0]).area("Town", [18.0, 9.0, 20.0, 11.0]).blue(foot("a", (12.0, 5.0), 0)).blue(foot("b", (3.0, 3.0), 0).and("spent: true")).blue(baggage("w", (3.0, 1.5), 0).and("formation: Unpacked")).red(foot("d", (22.0, 15.0), 180)).seed(f.terms(Mode::Match).map_or(0, |_| 0));
        let mut play = f.game();
        play.order(Order::Rally { piece: play.id("b") }).unwrap();
        play.go("a", (12.0, 8.0)).unwrap();
        assert!(play.topic().is_some());
        chosen.push(("blocks-asking-trail".into(), text(&play.0, Some(RED))));
    }
    let mut standings = json!({});
    for (name, text) in chosen {
        standings[&name] = standing(Game::read(&Source::new("s", &text)).unwrap().umpire.view(Seat::Umpire));
        fs::write(folder().join(format!("saves/{name}.ron")), text).unwrap();
    }
    fs::write(folder().join("standings.json"), serde_json::to_string_pretty(&standings).unwrap() + "\n").unwrap();
    for name in ["hougoumont", "sunken-road", "tour", "first-battle"] {
        let s = crate::scenario::Scenario::parse(&crate::scenario::BuiltIn::named(name).unwrap().source()).unwrap();
        fs::write(folder().join(format!("scenarios/{name}.ron")), tidy(&s).unwrap()).unwrap();
    }
    let every = format!(
        "(format: 1, name: \"Every figure\", about: \"It names them all.\", changes: {})",
        include_str!("../../assets/rules/standard.ron")
    );
    fs::write(
        folder().join("rules/every-figure.ron"),
        tidy(&HouseRule::read(&Source::new("r", &every)).unwrap()).unwrap(),
    )
    .unwrap();
    fs::write(folder().join("rules/kinder-river.ron"), tidy(&HouseRule::example("kinder-river").unwrap()).unwrap())
        .unwrap();
    let home = tempfile::tempdir().unwrap();
    let mut m = Manuscript::new(crate::scenario::Scenario::empty_table()).unwrap();
    m.draft.change(None, |s| s.title = "Half done".into()).unwrap();
    m.keep_spare(&crate::save::Folders::within(home.path())).unwrap();
    fs::copy(m.spare().unwrap(), folder().join("spare.ron")).unwrap();
    fs::write(
        folder().join("settings.ron"),
        "(\n    format: 1,\n    scale: 1.15,\n    tempo: 2.0,\n    seating: SideBySide,\n)",
    )
    .unwrap();
}
