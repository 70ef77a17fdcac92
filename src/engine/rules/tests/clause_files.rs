//! Clauses as people write them, and as the manual teaches them.

use std::collections::BTreeSet;

use strum::VariantArray;

use crate::engine::{
    prose,
    ron::{Source, tidy},
    rules::{
        HouseRule,
        clause::{When, vocabulary, vocabulary::TEST_WORDS},
    },
    testing::{bench::clauses, random_clauses::random_clauses},
};

const MANUAL: &str = include_str!("../../../../docs/house-rules.md");

fn fault_of(clauses: &str) -> String {
    HouseRule::read(&Source::new("mine", &format!("(name: \"Mine\",\nclauses: [{clauses}])"))).unwrap_err().to_string()
}

#[test]
fn one_item_does_for_a_list_and_words_match_in_any_case() {
    assert_eq!(
        clauses(r#"(When: fight, unit: (ARM: cavalry, near: (who: leader, within: 1)), turns: 4, then: roll(+1))"#),
        clauses(
            "(when: Fight, unit: (arm: [Cavalry], near: [(who: Leader, within: 1.0)]), turns: [4], then: [Roll(1)])"
        ),
    );
}

#[test]
fn a_fault_has_its_line_and_its_cause() {
    let nested = format!("(when: Fight, unit: {}(){}, then: Roll(1))", "(not: ".repeat(12), ")".repeat(12));
    for (written, cause) in [
        ("(when: Figth, then: Roll(1))", "did you mean `Fight`?"),
        ("(when: Fight, unit: (suported: true), then: Roll(1))", "did you mean `supported`?"),
        ("(when: Fight, unit: (ground: Woods), then: Roll(1))", "did you mean `Wood`?"),
        ("(when: Fight, then: RerollMiss)", "did you mean `RerollMisses`?"),
        ("(when: Rally, then: Roll(1))", "`Roll` means nothing at `Rally`"),
        ("(when: Rally, foe: (arm: Cavalry), then: Forbid)", "has no foe"),
        ("(when: Fight, unit: (enters: Wood), then: Roll(1))", "`enters` cannot be told"),
        ("(when: Fight, then: [])", "`then` needs"),
        ("(when: Fight, then: Change((blocks: (combat: (dice: 0)))))", "must be from 1 to 6"),
        (&nested, "limit of 10 deep"),
        (&"(when: Fight, then: Roll(1)),".repeat(101), "limit of 100"),
    ] {
        let fault = fault_of(written);
        assert!(fault.starts_with("mine:2:") && fault.contains(cause), "{fault}");
    }
}

#[test]
fn any_clause_is_read_as_it_was_written_and_makes_one_sentence() {
    for rule in (0..300).map(|seed| random_clauses(seed, When::VARIANTS).rule().unwrap().clone()) {
        assert_eq!(*HouseRule::read(&Source::new("mine", &tidy(&rule).unwrap())).unwrap(), rule);
        for sentence in rule.clauses.iter().map(prose::clause) {
            let is_tidy = sentence.starts_with(char::is_uppercase)
                && sentence.ends_with('.')
                && !sentence.contains("  ")
                && !sentence.contains(['_', '[', '{']);
            assert!(is_tidy, "{sentence}");
        }
    }
}

#[test]
fn the_manuals_tables_have_every_word_and_no_other() {
    let first_column = |heading: &str| {
        let rows = MANUAL
            .lines()
            .skip_while(|line| !line.starts_with(heading))
            .skip(2)
            .take_while(|line| line.starts_with('|'));
        let quoted = rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2));
        quoted.map(|word| word.split([':', '(']).next().unwrap().to_owned()).collect::<BTreeSet<_>>()
    };
    assert_eq!(first_column("| `when` |"), When::VARIANTS.iter().map(|it| format!("{it:?}")).collect());
    assert_eq!(first_column("| Test |"), TEST_WORDS.iter().map(|it| it.field.to_owned()).collect());
    assert_eq!(first_column("| Effect |"), vocabulary::effects().iter().map(|it| it.keyword()).collect());
    assert_eq!(first_column("| Rule |"), HouseRule::library().iter().map(|(name, _)| (*name).to_owned()).collect());
}

#[test]
fn each_example_in_the_manual_says_what_the_manual_says_it_does() {
    let flowing = MANUAL.split_whitespace().collect::<Vec<_>>().join(" ");
    let examples = MANUAL.split("```ron\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let read = |text: &str| {
        if text.contains("name:") {
            HouseRule::read(&Source::new("manual", text)).unwrap().clauses.clone()
        } else {
            clauses(text).rule().unwrap().clauses.clone()
        }
    };
    let sentences: Vec<_> = examples.flat_map(read).map(|it| prose::clause(&it)).collect();
    assert!(sentences.len() > 4);
    assert_eq!(sentences.iter().filter(|it| !flowing.contains(*it)).collect::<Vec<_>>(), [""; 0]);
}
