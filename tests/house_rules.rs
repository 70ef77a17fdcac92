//! Rule files on the command line, and in a scenario's list.

use crate::program::{Scratch, vedette};

const ONE_DIE: &str = r#"(name: "Ein Würfel", about: "", changes: (blocks: (combat: (dice: 1))))"#;

fn lesson(house_rules: &str, script: &str) -> String {
    format!(
        r#"(format: 1, title: "Mine", rules: Blocks, table: (14, 8), house_rules: [{house_rules}], script: [{script}],
        armies: [(name: "Blue", units: [(id: "a", arm: Infantry, at: (7, 2), facing: 0)]),
                 (name: "Red", units: [(id: "d", arm: Infantry, at: (7, 6), facing: 180)])])"#
    )
}

fn is_one_die(scenario: &str, flags: &[&str]) -> bool {
    let odds = vedette(["odds", scenario, "a", "d", "--json"].iter().chain(flags)).json();
    (odds["neither"].as_f64().unwrap() - 5.0 / 27.0).abs() < 1e-6
}

#[test]
fn a_rule_file_is_taken_wherever_a_switch_is() {
    let folder = Scratch::new();
    let (rule, file) = (folder.write("rules/one die.ron", ONE_DIE), r#"File("rules/one die.ron")"#);
    let [plain, listed, flipped, example] =
        [("", ""), (file, ""), ("", &format!("With({file})")), (r#"File("one-die-combat")"#, "")]
            .map(|(rules, script)| folder.write(&format!("{}.ron", rules.len() + script.len()), lesson(rules, script)));
    assert!(!is_one_die(&plain, &[]) && !is_one_die(&listed, &["--without", &rule]));
    assert!(is_one_die(&plain, &["--with", &rule]) && is_one_die(&plain, &["--with", "one-die-combat"]));
    assert!([listed, flipped, example].iter().all(|scenario| is_one_die(scenario, &[])));
}

#[test]
fn a_bad_rule_is_a_fault_and_an_unknown_word_is_bad_usage() {
    let folder = Scratch::new();
    let bad = folder.write("inner/bad.ron", ONE_DIE.replace("dice: 1", "dice: 99"));
    folder.write("outer.ron", ONE_DIE);
    let [names_bad, leads_out] = ["bad.ron", "../outer.ron"]
        .map(|it| folder.write(&format!("inner/{}.ron", it.len()), lesson(&format!("File({it:?})"), "")));
    for (arguments, status, words) in [
        (&["check", &bad][..], 1, "bad.ron:1:61: `blocks.combat.dice` must be from 1 to 6, not 99"),
        (&["run", "forts", "--with", &bad], 1, "must be from 1 to 6"),
        (&["run", "forts", "--with", "missing.ron"], 1, "cannot be read"),
        (&["run", "forts", "--with", "Fortresses"], 2, "or a rule file"),
        (&["run", &bad], 1, "this is a house rule"),
        (&["check", &names_bad], 1, "the rule \"bad.ron\" cannot be used"),
        (&["check", &leads_out], 1, "outside the scenario's own folder"),
    ] {
        let ran = vedette(arguments);
        assert!(ran.status == status && ran.stderr.contains(words), "{arguments:?}: {}", ran.stderr);
    }
}

#[test]
fn check_names_two_rules_that_change_the_same_figure() {
    let folder = Scratch::new();
    let rule = folder.write("mine.ron", ONE_DIE);
    let both = folder.write("both.ron", lesson(r#"File("one-die-combat"), File("mine.ron")"#, ""));
    for arguments in [&["check", "one-die-combat", "kinder-river", &rule][..], &["check", &both]] {
        let ran = vedette(arguments);
        assert_eq!((ran.status, ran.stderr.lines().count()), (0, 1), "{}", ran.stderr);
        assert!(ran.stderr.contains("\"One-die combat\" and \"Ein Würfel\" both change"), "{}", ran.stderr);
        assert!(ran.stderr.contains("(blocks.combat.dice)"), "{}", ran.stderr);
    }
}
