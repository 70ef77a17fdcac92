//! Saves that are damaged, or whose rules have since changed.

use std::fs;

use crate::engine::{
    ron::Source,
    save::{Document, Folders, Game, locate},
    scenario::Overrides,
    testing::bench::*,
    umpire::{Event, Order, Refusal, Seating, Umpire},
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
    assert!(fault(&text.replacen("format: 2", "format: 3", 1)).cause.contains("newer"));
}

/// An attacker squares up on the marker, and would try for ever to learn it.
fn with_a_marker_never_dealt() -> Play {
    let field = table().area("Wood", [8.0, 7.0, 11.2, 8.7]).marker("m", (9.0, 8.0), 5).red(foot("d", (12.0, 9.0), 180));
    let whole = field.blue(foot("a", (14.0, 6.0), 0)).demonstration().0;
    let mut journal = whole.journal().to_vec();
    journal[0].events.retain(|event| !matches!(event, Event::MarkerDealt { .. }));
    Play(Umpire::resume(whole.setup().clone(), journal))
}

#[test]
fn a_save_that_has_lost_a_markers_number_is_damaged() {
    let faults = Game::read(&Source::new("save", &saved(with_a_marker_never_dealt()))).err().unwrap();
    assert!(faults.list[0].cause.contains("never dealt"));
}

#[test]
fn an_order_that_would_never_end_is_refused_and_changes_nothing() {
    let mut play = with_a_marker_never_dealt();
    assert_eq!(play.attack("a", "d"), Err(Refusal::Endless));
    play.assert_at("a", (14.0, 6.0));
    play.go("a", (14.0, 4.0)).unwrap();
}

#[test]
fn a_save_that_is_cut_off_anywhere_is_refused_and_the_one_before_it_is_offered() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut game) =
        (Folders::within(folder.path()).named_save("game"), Game::new(one_move().0, Seating::OpenTable));
    game.store(&path).unwrap();
    let good = game.to_text().unwrap();
    game.umpire.order(Order::EndMove).unwrap();
    game.store(&path).unwrap();
    let whole = fs::read(&path).unwrap();
    for length in (0..whole.len()).step_by(whole.len() / 40).chain([whole.len() - 1]) {
        fs::write(&path, &whole[..length]).unwrap();
        let told = Document::read(locate(&path).unwrap(), &Overrides::default()).err().unwrap().to_string();
        assert!(told.contains("game.ron:") && told.contains("game.ron.bak"), "{told}");
        assert!(told.contains("cut off") || length == 0, "{told}");
    }
    assert_eq!(Game::before(&path).unwrap().1.to_text().unwrap(), good);
}
