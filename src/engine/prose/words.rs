//! Numbers, lists and capitals, whatever they are about.

use crate::engine::rules::{Inches, Modifier};

/// Such as "1 hit" or "3 hits".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as "no hits", "one hit" or "two hits".
pub fn number_of(count: usize, noun: &str) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let number = words.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned());
    format!("{number} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn dice(count: u8) -> String {
    format!("{count} {}", if count == 1 { "die" } else { "dice" })
}

/// A number with its sign, using a proper minus.
pub fn signed(value: i8) -> String {
    format!("{}{}", if value < 0 { '−' } else { '+' }, value.unsigned_abs())
}

pub fn to_a_tenth(length: Inches) -> Inches {
    Inches((length.0 * 10.0).round() / 10.0)
}

/// Such as "a, b and c".
pub fn listed(parts: &[String]) -> String {
    match parts {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => parts.concat(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Such as "half", "a third" or "40%". It reads on with "of".
pub fn share(share: f64) -> String {
    let words = [
        (1.0, "all"),
        (0.75, "three quarters"),
        (0.5, "half"),
        (1.0 / 3.0, "a third"),
        (0.25, "a quarter"),
        (0.2, "a fifth"),
        (0.0, "none"),
    ];
    let named = words.into_iter().find(|(value, _)| (share - value).abs() < 1e-9);
    named.map_or_else(|| format!("{}%", (share * 1000.0).round() / 10.0), |(_, word)| word.to_owned())
}

/// Such as "half", "double" or "1.5 times the". It reads on with a noun, such as "speed".
pub fn multiple(factor: f64) -> String {
    let words = [(0.0, "no"), (0.5, "half"), (1.0, "the usual"), (2.0, "double"), (3.0, "triple")];
    words
        .into_iter()
        .find(|&(value, _)| value == factor)
        .map_or_else(|| format!("{factor} times the"), |(_, word)| word.to_owned())
}

/// A deed that starts with a verb as it is after "they", in the past tense. "are damaged" becomes just "damaged".
pub fn past(deed: &str) -> String {
    let (verb, rest) = deed.split_at(deed.find(' ').unwrap_or(deed.len()));
    let verb = match verb {
        "are" => return rest.trim_start().to_owned(),
        "become" => "became",
        "break" => "broke",
        "come" => "came",
        "dig" => "dug",
        "draw" => "drew",
        "fall" => "fell",
        "fight" => "fought",
        "give" => "gave",
        "lose" => "lost",
        "quit" => "quit",
        "rally" => "rallied",
        "run" => "ran",
        "step" => "stepped",
        _ => &format!("{}ed", verb.trim_end_matches('e')),
    };
    [verb, rest].concat()
}

/// Such as "Striking a flank +1".
pub fn modifier(modifier: &Modifier) -> String {
    [&modifier.name(), " ", &signed(modifier.amount)].concat()
}

/// Those that come to something, as a list that can follow a colon.
pub fn modifiers(all: impl IntoIterator<Item = Modifier>) -> String {
    let each: Vec<_> = all.into_iter().filter(|it| it.amount != 0).map(|it| modifier(&it).to_lowercase()).collect();
    if each.is_empty() { "none".to_owned() } else { each.join(", ") }
}

pub fn percent(chance: f64) -> String {
    format!("{:.1}%", chance * 100.0)
}

/// The texts that apply.
pub fn those_that_hold(texts: impl IntoIterator<Item = (bool, String)>) -> Vec<String> {
    texts.into_iter().filter_map(|(holds, text)| holds.then_some(text)).collect()
}

/// Such as "a, b or c".
pub fn either(parts: &[String]) -> String {
    match parts {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => parts.concat(),
    }
}
