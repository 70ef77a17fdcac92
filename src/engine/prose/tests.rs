//! Every word about a rule comes from the rules in force.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{
    CaptionWriter, LoggedKnowledge, effects, explain_ground, explain_piece, explain_sidestep, near_to_breaking, primer,
    rule_words::protection, signed, words_for,
};
use crate::engine::{
    rules::{
        FigureValues, Find, Formation, Fortification, Going, HouseRule, Inches, RuleSet, Rules, Switch, WorksKind,
    },
    testing::{
        bench::{BLUE, Play, RED, TestTable, foot, table},
        random_play::RandomPlayer,
        skirmish::skirmish,
    },
    umpire::{Mode, Seat, Umpire, View},
};

/// A number that no standard figure has, and that has no word of its own such as "half".
fn odd_values(old: &Value) -> Vec<Value> {
    match old {
        Value::Number(old) if old.is_f64() => [1.371, 0.831].map(|by| json!(old.as_f64().unwrap() * by)).into(),
        Value::Number(_) => [13, 7, 5, 3].map(|it| json!(it)).into(),
        Value::Array(rows) => {
            let odd = |row: &Value| {
                let mut row = row.clone();
                for part in ["range", "retreat"] {
                    if let Some(old) = row.get(part).and_then(Value::as_f64) {
                        row[part] = json!(old * 1.371);
                    }
                }
                row
            };
            vec![rows.iter().map(odd).collect()]
        }
        _ => Vec::new(),
    }
}

/// It changes every number.
fn odd_rule() -> Switch {
    let (mut rule, standard) = (HouseRule::blank("Odd"), FigureValues::of(&Rules::with([Switch::Fortifications])));
    for figure in FigureValues::every_figure()
        .iter()
        .filter(|it| !it.ends_with(&["base".to_owned()]) && !it.contains(&"trail".to_owned()))
    {
        odd_values(standard.at(figure)).into_iter().find(|value| rule.changes.set(figure, Some(value.clone())).is_ok());
    }
    Switch::Own(Arc::new(rule))
}

/// The help page, and every tooltip.
fn explanations(view: View) -> Vec<String> {
    let (rules, rule_set) = (view.rules(), view.setting().rule_set);
    let mut texts: Vec<_> = primer(view)
        .into_iter()
        .map(|(_, text)| text)
        .chain([explain_sidestep(rules), words_for(rule_set).pressing_on(rules), words_for(rule_set).road(rules)])
        .collect();
    texts.extend(
        [Going::Ford, Going::Rough]
            .into_iter()
            .flat_map(|going| effects(Find { going, ..Find::default() }, rules, rule_set)),
    );
    texts.extend(
        [Fortification::Fort, Fortification::Improved, Fortification::Works(WorksKind::Trenches)]
            .map(|kind| protection(view, kind)),
    );
    for piece in view.pieces() {
        texts.extend(explain_piece(view, piece).lines);
        texts.extend(
            [Formation::Column, Formation::DoubleLine, Formation::Mounted, Formation::Unpacked]
                .map(|it| words_for(rule_set).formation(rules, piece, it)),
        );
        // A marker's own bonus is a cell of the terrain table, which stays as it was.
        let ground = explain_ground(view, piece.pose().at, Inches(0.5)).into_iter();
        texts.extend(ground.filter(|it| !it.lines[0].starts_with("Marker")).flat_map(|it| it.lines));
    }
    texts
}

/// The explanations at each moment of a game, and apart from them its log and its captions.
fn all_words(field: TestTable) -> Option<[String; 2]> {
    let (mut game, mut player) = (Umpire::deal(field.setup(Mode::Match).ok()?), RandomPlayer::new(1));
    while let Some(order) = player.next(&game) {
        _ = game.order(order);
    }
    let (mut record, mut explained, mut told) =
        (LoggedKnowledge::new(game.setup(), Seat::Umpire), Vec::new(), Vec::new());
    for (nth, entry) in game.journal().iter().enumerate() {
        let mut telling = CaptionWriter::new(false);
        for event in &entry.events {
            telling.hear(record.view(), event);
            record.witness(event);
        }
        told.extend(telling.sentences());
        if nth % 4 == 0 {
            explained.extend(explanations(record.view()));
        }
    }
    told.extend(record.log.lines.iter().map(ToString::to_string));
    Some([explained.join("\n"), told.join("\n")])
}

fn words_under(rule: Option<Switch>) -> [String; 2] {
    let fields = RuleSet::BOTH.into_iter().flat_map(|rule_set| (0..12).map(move |seed| skirmish(rule_set, seed)));
    let all: Vec<_> = fields.filter_map(|field| all_words(rule.iter().cloned().fold(field, TestTable::with))).collect();
    // These are the names of a formation and of a maneuver's result, which no figure changes.
    [0, 1].map(|nth| {
        all.iter()
            .map(|it| it[nth].to_lowercase())
            .collect::<String>()
            .replace("double line", "")
            .replace("a half move", "")
    })
}

/// Whether it is there, and not as the tail or the head of a longer number.
fn gives(text: &str, figure: &str) -> bool {
    let is_numeral = |letter: char| letter.is_ascii_digit();
    text.match_indices(figure).any(|(at, _)| {
        !text[..at].ends_with(|it| is_numeral(it) || it == '.') && !text[at + figure.len()..].starts_with(is_numeral)
    })
}

#[test]
fn once_every_figure_has_changed_no_text_gives_an_old_one() {
    let ([usual, usually_told], [explained, told]) = (words_under(None), words_under(Some(odd_rule())));
    let (standard, mut found) = (FigureValues::of(&Rules::with([])), 0);
    for figure in FigureValues::every_figure() {
        let old = standard.at(figure);
        let as_text = match old.as_i64() {
            Some(whole) => [signed(whole as i8), format!("on {whole}+")],
            None => [format!("{}\"", old.as_f64().unwrap_or(f64::NAN)), "none at all".to_owned()],
        };
        for text in as_text.iter().filter(|text| gives(&usual, text) && old.as_i64().is_none_or(|it| it.abs() < 5)) {
            assert!(!gives(&explained, text), "{figure:?} is still given as {text}");
            found += 1;
        }
    }
    assert!(found > 40, "only {found} figures were ever given");
    for word in ["half", "double", "a third", "3 dice"] {
        assert!(usual.contains(word) && !explained.contains(word) && !told.contains(word), "{word}");
    }
    assert!(usually_told.contains("counts double on militia") && told.contains("ignored by regular"));
}

#[test]
fn only_its_own_army_is_told_how_near_it_is_to_breaking() {
    let field =
        (0..4).fold(table(), |field, nth| field.red(foot(&format!("d{nth}"), (3.0 + 3.0 * f64::from(nth), 9.0), 180)));
    let mut play = field.blue(foot("a", (3.0, 6.0), 0)).demonstration();
    let warning = |play: &Play, army| near_to_breaking(play.0.view(Seat::Army(army)), RED);
    assert_eq!(warning(&play, RED), None);
    play.attack("a", "d0").unwrap();
    play.round("a", [6, 6, 6], [1, 1, 1]);
    assert_eq!(
        [warning(&play, RED).as_deref(), warning(&play, BLUE).as_deref()],
        [Some("Beaten if it loses 1 more infantry"), None]
    );
}

#[test]
fn a_house_rule_is_not_described_in_words_that_a_later_one_has_made_untrue() {
    let about = |rules: Rules| super::house_rules(&rules).remove(0).1.join(" ");
    assert!(about(Rules::with([Switch::Fortifications])).contains("the first hit"));
    let stout = Switch::Own(HouseRule::from_library("stout-forts").unwrap());
    assert_eq!(about(Rules::with([Switch::Fortifications, stout])), "Some of its figures are changed by Stout forts.");
}
