//! Every panel of the game, at its fullest, fits a small screen and a large one.

use bevy::{input::keyboard::Key, prelude::KeyCode};
use bevy_egui::egui::accesskit::{Rect, Role};

use super::driver::{Driver, label_of};
use crate::{
    engine::{
        bot::{NavGrid, Skill, play_out},
        save::Game,
        testing::random_play::every_battle,
        umpire::{Decision, Order, Seat, Seating, Umpire, View},
    },
    screens::{play::OpenGame, start::Start},
};

/// How full the side panel is at a moment, and what kind of moment it is.
fn fullness(view: View, next: Option<&Order>) -> (&'static str, usize) {
    match (view.decision(), next) {
        (Decision::Move(_), Some(&Order::Attack { piece, target })) => {
            let forecast = view.forecast(view.piece(piece).unwrap(), view.piece(target).unwrap()).unwrap();
            (
                "attack",
                format!("{:?}{:?}", forecast.fight, view.whole_odds(forecast.pieces)).len()
                    + 200 * forecast.uncounted.len(),
            )
        }
        (Decision::Move(_), _) => {
            ("move", view.pieces().filter(|&it| view.has_orders_left(it)).count() + view.progress().cup.waiting.len())
        }
        (Decision::Fire(phase), _) => ("fire", phase.volleys().len() + phase.aims.len()),
        (Decision::Combat(contact), _) => ("combat", view.progress().contacts.len() + usize::from(contact.rounds)),
        (Decision::Question(question), _) => ("question", question.topic.answers().len()),
        (Decision::Over(_) | Decision::Free, _) => ("end", 0),
    }
}

/// The entries after which each kind of moment is at its fullest.
fn fullest_moments(game: &Umpire) -> Vec<usize> {
    let (mut known, mut fullest) = (game.knowledge(Seat::Umpire, 0), std::collections::BTreeMap::new());
    for (nth, entry) in game.journal().iter().enumerate() {
        entry.events.iter().for_each(|event| known.witness(event));
        let (kind, size) = fullness(known.view(), game.journal().get(nth + 1).and_then(|it| it.order.as_ref()));
        let best = fullest.entry(kind).or_insert((size, nth + 1));
        *best = (size, nth + 1).max(*best);
    }
    fullest.into_values().map(|(_, entries)| entries).collect()
}

impl Driver {
    /// Opens a game in hot-seat, and lifts the curtain.
    pub fn take_the_seat(&mut self, game: Umpire) {
        let game = Box::new(Game::new(game, Seating::TakingTurns));
        self.open(Start::Play(OpenGame::Game { game, autosave: None }));
        self.press(Key::Escape, KeyCode::Escape);
        self.pass(0.1);
        self.labels().iter().find(|it| it.ends_with("player is ready")).inspect(|ready| self.click(ready));
    }

    /// The log, or the recap that stands in front of it, has room for an entry of two lines under its heading.
    fn lack_of_a_log(&mut self) -> Option<String> {
        let nodes = self.nodes();
        let place = |text: &str| nodes.iter().find(|node| label_of(node) == Some(text)).and_then(|it| it.bounds());
        let heading = place("Since your last move").or_else(|| place("Battle log"));
        let room = heading.zip(place("Briefing")).map(|(heading, score)| score.y0 - heading.y1);
        room.is_none_or(|room| room < 72.0).then(|| format!("the log has {room:?} points"))
    }

    /// Texts that run off the screen, or into one another. The log is a list that is meant to scroll.
    pub fn misfits(&mut self) -> Vec<String> {
        self.pass(0.3);
        let logged: Vec<_> =
            self.stage().log().iter().flat_map(|line| [line.headline.clone(), line.detail.clone()]).collect();
        let (screen, nodes) = (self.size_in_points(), self.nodes());
        let texts = nodes.iter().filter(|node| matches!(node.role(), Role::Label | Role::Button | Role::CheckBox));
        let texts: Vec<(&str, Rect)> = texts
            .filter_map(|node| Some((label_of(node)?, node.bounds()?)))
            .filter(|(text, _)| !logged.iter().any(|it| it == text))
            .collect();
        let outside = texts
            .iter()
            .filter(|(_, it)| it.x0 < 0.0 || it.y0 < 0.0 || it.x1 > screen.x + 0.5 || it.y1 > screen.y + 0.5)
            .map(|(text, _)| format!("{text} is cut off"));
        let overlaps =
            |a: &Rect, b: &Rect| a.x1.min(b.x1) - a.x0.max(b.x0) > 2.0 && a.y1.min(b.y1) - a.y0.max(b.y0) > 2.0;
        let pairs = texts
            .iter()
            .enumerate()
            .flat_map(|(nth, first)| texts[nth + 1..].iter().map(move |second| (first, second)));
        outside
            .chain(pairs.filter(|(a, b)| overlaps(&a.1, &b.1)).map(|(a, b)| format!("{} runs into {}", a.0, b.0)))
            .collect()
    }
}

fn check(size: [u32; 2], seeds: u64) {
    let (home, mut misfits) = (tempfile::tempdir().unwrap(), Vec::new());
    let mut window = Driver::sized(home.path(), None, size, 1);
    for setup in every_battle(seeds) {
        let title = setup.battle.setting.title.clone();
        let game = play_out(setup.clone(), [Skill::Quick; 2], &NavGrid::of(&setup.battle.setting).into()).unwrap();
        for entries in fullest_moments(&game).into_iter().filter(|&entries| entries < game.journal().len()) {
            window.take_the_seat(Umpire::resume(setup.clone(), game.journal()[..entries].to_vec()));
            let mut look = |window: &mut Driver| {
                let faults = window.misfits().into_iter().chain(window.lack_of_a_log());
                misfits.extend(faults.map(|it| format!("{title}, entry {entries}: {it}")))
            };
            look(&mut window);
            if let Some(
                order @ (Order::Attack { piece, .. } | Order::Move(crate::engine::umpire::Move { piece, .. })),
            ) = &game.journal()[entries].order
            {
                let place = |window: &mut Driver, id| window.view().piece(id).unwrap().pose().at.into();
                let at = place(&mut window, *piece);
                window.click_table(at);
                if let Order::Attack { target, .. } = *order {
                    let at = place(&mut window, target);
                    window.point_at_table(at);
                }
                look(&mut window);
            }
        }
    }
    assert_eq!(misfits, [""; 0]);
}

#[test]
fn at_1280_by_720() {
    check([1280, 720], 3);
}

#[test]
fn a_lessons_controls_fit_an_upright_phone() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Driver::sized(home.path(), Some(Start::Address("play/forts".to_owned())), [360, 700], 1);
    window.wait_for("Export");
    assert_eq!(window.misfits(), [""; 0]);
}

#[test]
fn at_3840_by_2160() {
    check([3840, 2160], 1);
}
