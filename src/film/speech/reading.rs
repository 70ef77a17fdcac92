//! Reading figures and signs aloud, as a wargamer would.

use num2words::Num2Words;

const ABBREVIATIONS: [(&str, &str); 14] = [
    ("a.m.", "A M"),
    ("p.m.", "P M"),
    ("e.g.", "for example"),
    ("i.e.", "that is"),
    ("etc.", "and so on"),
    ("vs.", "against"),
    ("St. ", "Saint "),
    ("St ", "Saint "),
    ("Gen. ", "General "),
    ("Col. ", "Colonel "),
    ("Maj. ", "Major "),
    ("Capt. ", "Captain "),
    ("Lt. ", "Lieutenant "),
    ("No. ", "Number "),
];
const SIGNS: [(char, &str); 12] = [
    ('+', "plus"),
    ('−', "minus"),
    ('%', "percent"),
    ('°', "degrees"),
    ('&', "and"),
    ('=', "equals"),
    ('×', "times"),
    ('→', "to"),
    ('½', "a half"),
    ('¼', "a quarter"),
    ('¾', "three quarters"),
    ('<', "under"),
];
const ROMAN: [&str; 12] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"];

/// The same text with only words, and the marks that pause a voice.
pub fn in_words(text: &str) -> String {
    let (mut words, mut rest) = (String::new(), text);
    while let Some(letter) = rest.chars().next() {
        let before = text[..text.len() - rest.len()].chars().next_back();
        let starts_a_word = before.is_none_or(|it| !it.is_alphanumeric());
        let special = figure(rest, starts_a_word)
            .or_else(|| sign(rest, before))
            .or_else(|| short_form(rest, &words).filter(|_| starts_a_word));
        match special {
            Some((said, after)) => (words, rest) = (format!("{words} {said} "), after),
            None => {
                words.push(letter);
                rest = &rest[letter.len_utf8()..];
            }
        }
    }
    let spaced = words.split_whitespace().collect::<Vec<_>>().join(" ");
    [".", ",", ";", ":", "!", "?"].iter().fold(spaced, |text, mark| text.replace(&format!(" {mark}"), mark))
}

/// What is said, and the text that is left.
type Reading<'a> = Option<(String, &'a str)>;

fn sign(text: &str, before: Option<char>) -> Reading<'_> {
    let mut letters = text.chars();
    let (letter, rest) = (letters.next()?, letters.as_str());
    let [follows_a_figure, leads_a_figure] =
        [before, letters.next()].map(|it| it.is_some_and(|it| it.is_ascii_digit()));
    let said = match letter {
        '-' | '–' | ':' if follows_a_figure && leads_a_figure => "to",
        '-' | '–' if leads_a_figure && before.is_none_or(|it| !it.is_alphanumeric()) => "minus",
        'x' if leads_a_figure && before.is_none_or(|it| !it.is_alphabetic()) => "times",
        '/' if follows_a_figure && leads_a_figure => "in",
        '>' => "over",
        _ => SIGNS.iter().find(|it| it.0 == letter)?.1,
    };
    Some((said.to_owned(), rest))
}

/// An abbreviation, an initial, or a Roman numeral. `said` is all that has come before.
fn short_form<'a>(text: &'a str, said: &str) -> Reading<'a> {
    if let Some((rest, long, short)) =
        ABBREVIATIONS.iter().find_map(|(short, long)| Some((text.strip_prefix(short)?, long, short)))
    {
        let ends_a_sentence =
            short.ends_with('.') && (rest.is_empty() || rest.trim_start().starts_with(char::is_uppercase));
        return Some((format!("{long}{}", if ends_a_sentence { "." } else { "" }), rest));
    }
    let (word, rest) = text.split_at(text.find(|it: char| !it.is_alphanumeric()).unwrap_or(text.len()));
    match ROMAN.iter().position(|&it| it == word).map(|nth| nth as u64 + 1) {
        Some(number) if rest.starts_with(" Corps") => Some((ordinal(number), rest)),
        Some(number) if word.len() > 1 || said.ends_with("Chapter ") => Some((cardinal(number), rest)),
        _ if word.len() == 1 && word.starts_with(char::is_uppercase) && !said.ends_with("attery ") => {
            Some((format!("{word}-"), rest.strip_prefix(". ")?))
        }
        _ => None,
    }
}

fn figure(text: &str, starts_a_word: bool) -> Reading<'_> {
    if let Some((faces, rest)) = text.strip_prefix(['D', 'd']).filter(|_| starts_a_word).and_then(whole) {
        return Some(plural(format!("D {}", cardinal(faces)), rest));
    }
    let (number, rest) = whole(text)?;
    let digits = text.len() - rest.len();
    if let Some((dice, after)) = figure(rest, true).filter(|_| rest.starts_with(['D', 'd'])) {
        return Some((format!("{} {dice}", cardinal(number)), after));
    }
    if let Some(after) = ["st", "nd", "rd", "th"].iter().find_map(|end| rest.strip_prefix(end)) {
        return Some((ordinal(number), after));
    }
    if let Some((minutes, after)) =
        rest.strip_prefix(':').and_then(whole).filter(|it| number < 25 && it.0 < 60 && rest.len() - it.1.len() == 3)
    {
        let minutes = match minutes {
            0 if after.contains(".m.") => String::new(),
            0 if number > 12 => "hundred".to_owned(),
            0 => "o'clock".to_owned(),
            1..10 => format!("oh {}", cardinal(minutes)),
            _ => cardinal(minutes),
        };
        return Some((format!("{} {minutes}", cardinal(number)), after));
    }
    let (fraction, rest) = fraction(rest);
    if let Some(after) = rest.strip_prefix(['"', '″']).or(rest.strip_prefix('”').filter(|_| !fraction.is_empty())) {
        return Some((inches(number, fraction), after));
    }
    let is_a_year = digits == 4 && (1500..2000).contains(&number) && fraction.is_empty();
    let year = Num2Words::new(number).year().to_words().ok().filter(|_| is_a_year);
    Some(plural(year.unwrap_or_else(|| decimal(number, fraction)), rest))
}

/// With any commas between its thousands.
fn whole(text: &str) -> Option<(u64, &str)> {
    let digits = |text: &str| text.find(|it: char| !it.is_ascii_digit()).unwrap_or(text.len());
    let mut end = digits(text).min(12);
    while end < 12 && text[end..].starts_with(',') && digits(&text[end + 1..]) == 3 {
        end += 4;
    }
    Some((text[..end].replace(',', "").parse().ok().filter(|_| !text.starts_with(','))?, &text[end..]))
}

/// The digits after any point, without its last zeros.
fn fraction(text: &str) -> (&str, &str) {
    if let Some((digits, rest)) = [('½', "5"), ('¼', "25"), ('¾', "75")]
        .iter()
        .find_map(|&(sign, digits)| Some((digits, text.strip_prefix(sign)?)))
    {
        return (digits, rest);
    }
    let Some(after) = text.strip_prefix('.').filter(|it| it.starts_with(|it: char| it.is_ascii_digit())) else {
        return ("", text);
    };
    let (digits, rest) = after.split_at(after.find(|it: char| !it.is_ascii_digit()).unwrap_or(after.len()));
    (digits.trim_end_matches('0'), rest)
}

fn inches(number: u64, fraction: &str) -> String {
    let part = [("25", "a quarter"), ("5", "a half"), ("75", "three quarter")]
        .into_iter()
        .find(|it| it.0 == fraction)
        .map(|it| it.1);
    match (number, part) {
        (0, Some("a half")) => "half an inch".to_owned(),
        (0, Some(part)) => format!("{} of an inch", part.replace("three quarter", "three quarters")),
        (_, Some(part)) => format!("{} and {part} inches", cardinal(number)),
        (1, _) if fraction.is_empty() => "one inch".to_owned(),
        _ => format!("{} inches", decimal(number, fraction)),
    }
}

fn decimal(number: u64, fraction: &str) -> String {
    let digits = fraction.chars().filter_map(|it| it.to_digit(10)).map(|it| format!(" {}", cardinal(it.into())));
    format!("{}{}{}", cardinal(number), if fraction.is_empty() { "" } else { " point" }, digits.collect::<String>())
}

/// As in "more 1s than 6s".
fn plural(said: String, rest: &str) -> (String, &str) {
    match rest.strip_prefix('s').filter(|after| !after.starts_with(char::is_alphabetic)) {
        Some(after) => (format!("{said}{}", if said.ends_with('x') { "es" } else { "s" }), after),
        None => (said, rest),
    }
}

fn cardinal(number: u64) -> String {
    Num2Words::new(number).to_words().unwrap_or_default()
}

fn ordinal(number: u64) -> String {
    Num2Words::new(number).ordinal().to_words().unwrap_or_default()
}
