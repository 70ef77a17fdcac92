//! Numbers, lists and capitals, whatever they are about.

use crate::engine::rules::Inches;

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

/// With a proper minus sign.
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
