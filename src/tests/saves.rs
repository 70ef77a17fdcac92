//! Saves that are damaged, or whose rules have since changed.

use std::fs;

use proptest::{prelude::*, test_runner::RngSeed};

use super::{
    bench::*,
    random_play::{every_battle, play_out, snapshot},
};
use crate::{
    prose::Record,
    save::{Document, Folders, Game, Seating},
    scenario::{BuiltIn, Overrides},
    text::Source,
    umpire::{Order, Seat},
};

fn saved(play: Play) -> String {
    Game::new(play.0, Seating::TakingTurns).to_text().unwrap()
}

fn one_move() -> Play {
    let mut play = table().blue(foot("a", (12.0, 6.0), 0)).game();
    play.go("a", (12.0, 11.0)).unwrap();
    play
}

#[test]
fn a_save_carries_its_figures_and_is_never_judged_again() {
    let text = saved(one_move());
    assert!(text.contains("foot_third: 1.75"));
    let mut play =
        Play(Game::read(&Source::new("save", &text.replace("foot_third: 1.75", "foot_third: 0.5"))).unwrap().umpire);
    play.assert_at("a", (12.0, 11.0));
    play.wait_for(BLUE, 2);
    assert!(play.go("a", (12.0, 13.0)).is_err());
}

#[test]
fn a_damaged_save_is_named_with_its_line() {
    let text = saved(one_move());
    let fault = |text: &str| Game::read(&Source::new("save", text)).err().unwrap().list.remove(0);
    assert!(fault(&text[..text.len() * 9 / 10]).position.is_some());
    assert!(fault(&text.replace("Piece(0)", "Piece(9)")).cause.contains("damaged"));
    assert!(fault(&text.replacen("format: 1", "format: 2", 1)).cause.contains("newer"));
}

#[test]
fn a_failed_write_leaves_the_last_good_save() {
    let folder = tempfile::tempdir().unwrap();
    let (folders, mut play) = (Folders::within(folder.path()), one_move());
    let path = folders.named_save("game");
    play.order(Order::EndMove).unwrap();
    let game = Game::new(play.0, Seating::OpenTable);
    folders.store(&game, &path).unwrap();
    // A folder cannot be replaced by a file, so this fails at the last step.
    assert!(game.write(path.parent().unwrap()).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), game.to_text().unwrap());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "a temporary file was left behind");
}

/// Swaps one token of the text for another of its own, or for something awkward.
fn mutated(text: &str, (place, source): (usize, usize)) -> String {
    let mut words: Vec<_> = text.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '.').collect();
    let (place, awkward) = (place % words.len(), ["0", "-1", "1e300", "NaN", "65535", "", "0.00001", "\"é"]);
    let ending = words[place].chars().last().unwrap();
    let new = awkward
        .get(source % 24)
        .map_or_else(|| words[source % words.len()].to_owned(), |word| format!("{word}{ending}"));
    words[place] = &new;
    words.concat()
}

fn open_and_tell(text: &str) {
    let umpire = match Document::read(Source::new("file", text), &Overrides::default()) {
        Ok(Document::Save(game)) => game.umpire,
        Ok(Document::Scenario(scenario)) => match scenario.perform(0, None) {
            Ok(played) => played.umpire,
            Err(faults) => return assert!(faults.list[0].position.is_some()),
        },
        Err(faults) => return assert!(!faults.list.is_empty()),
    };
    assert!(!snapshot(Record::after(umpire.terms(), Seat::Open, umpire.journal()).view()).is_empty());
}

#[test]
fn no_mutation_of_a_real_file_panics() {
    let game = saved(Play(play_out(every_battle(1).next().unwrap())));
    let texts = ["first-battle", "both-house-rules"].map(|name| BuiltIn::named(name).unwrap().text);
    let config = ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1815),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    for text in texts.into_iter().chain([game.as_str()]) {
        proptest!(config.clone(), |(swap: (usize, usize))| open_and_tell(&mutated(text, swap)));
    }
}
