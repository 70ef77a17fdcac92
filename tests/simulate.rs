//! `vedette simulate`

use serde_json::Value;

use crate::program::{Scratch, vedette};

fn figures(flags: &[&str]) -> Value {
    let mut figures = vedette(["simulate", "first-battle", "--games", "6", "--json"].iter().chain(flags)).json();
    assert!(figures["games_per_second"].take().as_f64().unwrap() > 0.0);
    figures
}

#[test]
fn the_figures_are_those_of_the_saved_games_on_any_number_of_threads() {
    let folder = Scratch::new();
    let alone = figures(&["--threads", "1", "--save", &folder.path("games")]);
    assert_eq!(alone, figures(&["--threads", "4"]));
    let winner =
        |seed| vedette(["run", &folder.path(&format!("games/game-{seed}.ron")), "--json"]).json()["winner"].take();
    let winners: Vec<_> = (0..6).map(winner).collect();
    for (army, wins) in alone["wins"].as_object().unwrap() {
        assert_eq!(*wins, winners.iter().filter(|winner| *winner == army).count());
    }
}

#[test]
fn a_rule_that_changes_nothing_here_changes_no_seed() {
    let folder = Scratch::new();
    let rule = folder.write("rule.ron", r#"(name: "For Brigades", changes: (brigades: (keep_off: 3)))"#);
    let compare = figures(&["--compare", &rule])["compare"].take();
    assert_eq!(compare["with"], compare["without"]);
    assert_eq!((&compare["p_value"], &compare["more_than_chance"]), (&1.0.into(), &false.into()));
}

#[test]
fn each_seat_has_the_player_that_was_named() {
    let ran = vedette(["simulate", "first-battle", "--games", "1", "--players", "quick, Strong"]);
    assert!(ran.stdout.contains("The quick player had Blue, and the strong player had Red."), "{}", ran.stdout);
    for (players, complaint) in
        [("strong,quick,quick", "one player or two"), ("quick,clever", "no player called \"clever\"")]
    {
        let ran = vedette(["simulate", "first-battle", "--players", players]);
        assert!(ran.status == 2 && ran.stderr.contains(complaint), "{}", ran.stderr);
    }
}
