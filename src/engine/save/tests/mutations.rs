//! Real files, with a word changed or a part lost. Each is refused in words, or can be watched and played on.
//!
//! `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a longer or a different search.

use proptest::{prelude::*, test_runner::RngSeed};

use super::format_1::stored;
use crate::engine::{
    prose::LoggedKnowledge,
    ron::{Source, tidy},
    rules::{HouseRule, Switch},
    save::{Document, EditedScenario},
    scenario::{Army, BuiltIn, Overrides},
    testing::random_play::RandomPlayer,
    umpire::{Decision, Mode, Order, Seat, Umpire},
};
#[cfg(feature = "gui")]
use crate::film::timeline::tests::silent_film;
#[cfg(feature = "gui")]
use crate::render::paint::MapPainter;

const AWKWARD: [&str; 14] =
    ["0", "1", "2", "-1", "1e300", "NaN", "255", "65535", "99999", "", "0.00001", "\"é", "None", "0xff"];

/// What is done, where, and with what.
type Mutation = (u8, usize, usize);

fn mutated(text: &str, (kind, place, source): Mutation) -> String {
    let cuts =
        |letter: char| if kind % 8 < 2 { letter == '\n' } else { !letter.is_alphanumeric() && !"._".contains(letter) };
    let mut parts: Vec<_> = text.split_inclusive(cuts).map(str::to_owned).collect();
    let is_a_number = |part: &str| part.starts_with(|it: char| it.is_ascii_digit());
    let is_a_keyword = |part: &str| part.starts_with(char::is_uppercase);
    let next = |from: usize, fits: &dyn Fn(&str) -> bool| {
        (0..parts.len()).map(|on| (from % parts.len() + on) % parts.len()).find(|&at| fits(&parts[at])).unwrap_or(0)
    };
    let fits: &dyn Fn(&str) -> bool = match kind % 8 {
        0..=2 => &|_| true,
        3 => &is_a_keyword,
        _ => &is_a_number,
    };
    let (place, other) = (next(place, fits), parts[next(source, fits)].clone());
    let ending = parts[place].chars().last().unwrap_or(' ');
    parts[place] = match kind % 8 {
        0 => String::new(),
        1 => other + &parts[place],
        2 => other,
        3 | 4 => format!("{}{ending}", other.trim_end_matches(cuts)),
        _ => format!("{}{ending}", AWKWARD[source % AWKWARD.len()]),
    };
    parts.concat()
}

/// Plays some random orders, and draws what comes of them.
pub fn play_on(mut game: Umpire, orders: usize) -> Umpire {
    let mut player = RandomPlayer::new(game.setup().seed);
    for _ in 0..orders {
        let view = game.view(Seat::Umpire);
        let order = match game.setup().mode {
            // A save whose waiting tasks were cut out can come to this, and can still be given up.
            Mode::Match if matches!(view.decision(), Decision::Free) => Some(Order::Concede(Army::First)),
            Mode::Match => player.next(&game),
            Mode::Demonstration => view.roll().next().map(|_| player.demonstrate(view)),
        };
        _ = order.map(|order| game.order(order));
    }
    #[cfg(feature = "gui")]
    MapPainter::default().map(LoggedKnowledge::after(game.setup(), Seat::Open, game.journal()).view());
    game
}

fn open(source: Source, overrides: &Overrides) {
    let document = match Document::read(source, overrides) {
        Ok(document) => document,
        Err(faults) => return assert!(faults.list.iter().any(|fault| !fault.cause.is_empty())),
    };
    match document.perform(0, None) {
        #[cfg(feature = "gui")]
        Ok(history) => assert!(!silent_film(&history).length().is_zero()),
        #[cfg(not(feature = "gui"))]
        Ok(history) => assert!(!history.takes.is_empty()),
        Err(faults) => assert!(faults.list[0].position.is_some()),
    }
    let game = match document {
        Document::Save(game) => game.umpire,
        Document::Scenario(scenario) => Umpire::deal(scenario.setup(0, Mode::Match)),
    };
    play_on(game, 25);
}

fn with_mutations_of(texts: Vec<String>, cases: u32, try_it: impl Fn(Source)) {
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1815),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    };
    proptest!(config, |(nth in 0..texts.len(), mutation: Mutation)| {
        try_it(Source::new("file", &mutated(&texts[nth], mutation)));
    });
}

#[test]
fn of_battles_and_lessons() {
    with_mutations_of(BuiltIn::all().iter().map(|it| it.text.to_owned()).collect(), 400, |source| {
        // The editor opens a file with faults that the game would refuse.
        _ = EditedScenario::open(source.clone())
            .map(|it| it.checked(it.scenario(), true).map(|checked| checked.rehearsed()));
        open(source, &Overrides::default());
    });
}

#[test]
fn of_saves() {
    let saves = stored("saves").iter().map(|save| save.text().to_owned()).collect();
    with_mutations_of(saves, 300, |source| open(source, &Overrides::default()));
}

#[test]
fn of_house_rules() {
    let ours = Switch::BUILT_IN.iter().filter_map(Switch::rule).map(|rule| tidy(rule).unwrap()).collect::<Vec<_>>();
    let every_figure = format!("(name: \"All\", changes: {})", include_str!("../../../../assets/rules/standard.ron"));
    with_mutations_of([ours, vec![every_figure; 10]].concat(), 200, |source| {
        let Ok(rule) = HouseRule::read(&source) else { return };
        let overrides = Overrides { with: vec![Switch::Own(rule)], without: Vec::new() };
        for name in ["first-battle", "sunken-road"] {
            open(BuiltIn::named(name).unwrap().source(), &overrides);
        }
    });
}
