//! Each command, its output and its exit status.

use serde_json::json;

use crate::program::{Ran, Scratch, in_project, vedette};

fn lesson(script: &str) -> String {
    format!(
        r#"(format: 1, title: "T", rules: Blocks, house_rules: [VariableTerrain], table: (24, 18),
    markers: [(id: "m", at: (5, 9), number: 3)],
    armies: [
        (name: "Blue", units: [(id: "a", arm: Infantry, at: (12, 6), facing: 0), (id: "scout", arm: Cavalry, at: (5, 4), facing: 0)]),
        (name: "Grey", units: [(id: "d", name: "Secret Guards", arm: Infantry, at: (12, 9), facing: 180),
                               (id: "s", arm: Infantry, at: (12, 9.375), facing: 180)]),
    ],
    script: [{script}])"#
    )
}

fn run(script: &str, more: &[&str]) -> Ran {
    let scratch = Scratch::new();
    vedette(["run", &scratch.write("lesson.ron", lesson(script))].iter().chain(more))
}

#[test]
fn list_names_every_built_in_and_each_passes_check_and_runs() {
    let listed = vedette(["list"]).stdout;
    let names: Vec<_> = listed.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert!(["first-battle", "hougoumont", "spotsylvania"].iter().all(|name| names.contains(name)), "{listed}");
    assert_eq!(vedette(["check"].iter().chain(&names)).status, 0);
    names.iter().for_each(|name| assert!(vedette(["run", name, "--json"]).json()["units"].is_object()));
}

#[test]
fn as_an_army_nothing_unknown_is_printed() {
    let script = r#"Move(unit: "scout", to: (5, 9)), Dice([1])"#;
    let (blue, grey) = (run(script, &["--as", "blue", "--json"]), run(script, &["--as", "Grey", "--json"]).json());
    assert!(
        !blue.stdout.contains("Secret") && !blue.stdout.contains("\"d\"") && blue.json().get("dice_left").is_none()
    );
    assert_eq!(blue.json()["units"].as_object().unwrap().len(), 4);
    assert_eq!([&blue.json()["markers"]["m"]["number"], &grey["markers"]["m"]["number"]], [&json!(3), &json!(null)]);
    let log = run(script, &["--as", "Grey"]).stdout;
    assert!(log.contains("Blue block scouted") && !log.contains("rough"), "{log}");
}

#[test]
fn a_refusal_names_the_step_the_unit_and_the_cause() {
    let ran = run("Say(\"x\"),\nMove(unit: \"a\", to: (20, 6))", &[]);
    assert_eq!((ran.status, ran.stdout.as_str()), (1, ""));
    assert!(
        ["lesson.ron:9:1", "step 2", "\"a\"", "Too far"].iter().all(|part| ran.stderr.contains(part)),
        "{}",
        ran.stderr
    );
}

#[test]
fn check_warns_of_an_order_that_would_be_refused() {
    let scratch = Scratch::new();
    let ran = vedette(["check", &scratch.write("lesson.ron", lesson(r#"Move(unit: "a", to: (20, 6))"#))]);
    assert!(ran.status == 0 && ran.stderr.starts_with("warning") && ran.stderr.contains("Too far"), "{}", ran.stderr);
}

#[test]
fn a_script_declines_support_unless_it_chooses_it() {
    let fight = r#"Attack(unit: "a", target: "d"), Dice([6, 6, 6, 1, 1, 1, 6, 6, 6, 1, 1, 1]), Fight(unit: "a")"#;
    let declined = run(fight, &["--json"]).json();
    assert_eq!([&declined["units"]["s"]["state"], &declined["dice_left"]], [&json!("fresh"), &json!(6)]);
    assert_eq!(run(&format!("{fight}, Choose(Support)"), &["--json"]).json()["units"]["s"]["state"], "eliminated");
}

#[test]
fn rewind_goes_back_to_the_chapter_and_a_marker_can_be_fixed_while_face_down() {
    let script = r#"Move(unit: "a", to: (15, 6)), Chapter("Two"), Move(unit: "scout", to: (5, 9)), Rewind, Marker(id: "m", number: 11)"#;
    let table = run(script, &["--json"]).json();
    assert_eq!([&table["units"]["a"]["at"], &table["units"]["scout"]["at"]], [&json!([15.0, 6.0]), &json!([5.0, 4.0])]);
    assert_eq!(table["markers"]["m"], json!({ "number": 11, "known_to": [] }));
}

#[test]
fn the_seed_decides_the_deal() {
    let deal = |seed| vedette(["run", "hougoumont", "--json", "--seed", seed]).json()["markers"].clone();
    assert!(deal("5") == deal("5") && deal("5") != deal("6"));
}

#[test]
fn odds_name_each_modifier() {
    let printed = vedette(["odds", "first-battle", "hussars", "fusiliers"]).stdout;
    assert!(printed.contains("−1  Cover from the fort") && printed.contains("hitting on 6+"), "{printed}");
    assert!(vedette(["odds", "first-battle", "husars", "fusiliers"]).stderr.contains("did you mean \"hussars\""));
}

#[cfg(feature = "gui")]
#[test]
fn record_draws_a_png_of_the_size_asked_and_keeps_an_older_file_if_it_fails() {
    let scratch = Scratch::new();
    let picture = scratch.path("a table.png");
    assert_eq!(vedette(["record", "first-battle", "-o", &picture, "--size", "640x400"]).status, 0);
    let drawn = tiny_skia::Pixmap::load_png(&picture).unwrap();
    let is_red =
        |pixel: &&tiny_skia::PremultipliedColorU8| (pixel.red(), pixel.green(), pixel.blue()) == (0xB2, 0x3A, 0x2A);
    assert!((drawn.width(), drawn.height()) == (640, 400) && drawn.pixels().iter().filter(is_red).count() > 100);
    let before = std::fs::read(&picture).unwrap();
    assert_eq!(vedette(["record", "first-battle", "-o", &picture, "--as", "Nobody"]).status, 1);
    assert_eq!(std::fs::read(&picture).unwrap(), before);
}

#[cfg(feature = "gui")]
#[test]
fn bad_usage_is_2_and_a_missing_file_or_display_is_1() {
    for usage in [
        &["run"][..],
        &["fly"],
        &["run", "first-battle", "--with", "Nonsense"],
        &["record", "first-battle", "-o", "x.png", "--size", "0x0"],
    ] {
        assert_eq!(vedette(usage).status, 2, "{usage:?}");
    }
    for (arguments, message) in [
        (&["run", "hougomont"][..], "did you mean `hougoumont`"),
        (&["play", "first-battle"], "no display"),
        (&[], "no display"),
    ] {
        let ran = vedette(arguments);
        assert!(ran.status == 1 && ran.stderr.contains(message), "{}", ran.stderr);
    }
}

#[test]
fn an_unfinished_match_keeps_its_secrets_unless_they_are_asked_for() {
    let scratch = Scratch::new();
    let stored = std::fs::read_to_string(in_project("tests/format-1/saves/blocks-asking-ditch.ron")).unwrap();
    let at = stored.find("seating:").unwrap();
    let save = scratch.write(
        "save.ron",
        format!("{}seating: TakingTurns{}", &stored[..at], &stored[at..][stored[at..].find(',').unwrap()..]),
    );
    let [plain, all] = [&[][..], &["--as", "umpire"]].map(|more| vedette(["run", &save, "--json"].iter().chain(more)));
    assert!(plain.stderr.contains("only what both armies know") && all.stderr.is_empty());
    let numbers =
        |ran: &Ran| ran.json()["markers"].as_object().unwrap().values().filter(|it| it["number"].is_u64()).count();
    assert!(numbers(&plain) < numbers(&all));

    let units = |ran: &Ran| ran.json()["units"].as_object().unwrap().clone();
    let hidden = units(&all).into_iter().find(|(id, _)| !units(&plain).contains_key(id)).unwrap().0;
    let refused = vedette(["odds", &save, &hidden, &hidden]);
    assert!(refused.status == 1 && refused.stderr.contains("--as"), "{}", refused.stderr);
    let blanks: Vec<_> = units(&plain).into_iter().filter(|(id, _)| id.starts_with("blank-")).collect();
    let enemy = blanks.iter().find(|(_, unit)| unit["army"] != blanks[0].1["army"]).unwrap();
    let odds = vedette(["odds", &save, &blanks[0].0, &enemy.0, "--json"]).json();
    assert!(odds["not_counted"][0].as_str().unwrap().contains("blank block"));
}
