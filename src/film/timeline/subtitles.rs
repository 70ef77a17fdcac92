//! Captions as pages that fit two lines.

use std::{ops::Range, time::Duration};

const MOST_LETTERS: usize = 170;

#[derive(Clone, Debug, PartialEq)]
pub struct Subtitle {
    pub text: String,
    pub span: Range<Duration>,
}

/// With each run of white space or control characters as one space.
pub fn one_line(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// In Latin letters. A Chinese, Japanese or Korean one takes twice the room, and twice the time to read.
pub fn length_of(letters: impl IntoIterator<Item = char>) -> usize {
    letters.into_iter().map(|letter| if letter >= '\u{2E80}' { 2 } else { 1 }).sum()
}

/// Each page has a share of the time that goes by its length.
pub fn pages(text: &str, span: Range<Duration>) -> Vec<Subtitle> {
    let letters: Vec<_> = text.chars().collect();
    let time_at = |letter: usize| span.start + (span.end - span.start).mul_f64(letter as f64 / letters.len() as f64);
    let (mut pages, mut first) = (Vec::new(), 0);
    while first < letters.len() && !span.is_empty() {
        let last = first + page_length(&letters[first..]);
        let end = if last == letters.len() { span.end } else { time_at(last) };
        pages.push(Subtitle {
            text: String::from_iter(&letters[first..last]).trim().to_owned(),
            span: time_at(first)..end,
        });
        first = last;
    }
    pages
}

/// Pages are about equal, and break after a sentence if they can, or else after a word.
fn page_length(letters: &[char]) -> usize {
    let mut room = MOST_LETTERS;
    let most = letters
        .iter()
        .take_while(|&&letter| room.checked_sub(length_of([letter])).map(|left| room = left).is_some())
        .count();
    if most == letters.len() {
        return most;
    }
    let even = letters.len() / letters.len().div_ceil(most);
    let nearest =
        |ends: &dyn Fn(usize) -> bool| (even / 2..most).filter(|&at| ends(at)).min_by_key(|at| at.abs_diff(even));
    let follows = |at: usize, marks: &str| marks.contains(letters[at - 1]);
    let after_a_sentence = nearest(&|at| letters[at] == ' ' && follows(at, ".!?؟") || follows(at, "。！？"));
    after_a_sentence.or_else(|| nearest(&|at| letters[at] == ' ' || follows(at, "、，"))).unwrap_or(even)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_caption_with_no_spaces_turns_its_pages_too() {
        let text = "砦は最初の命中を受け止め、守備隊は退却しない。".repeat(7);
        let pages = pages(&text, Duration::ZERO..Duration::from_secs(30));
        assert_eq!(pages.iter().map(|page| page.text.as_str()).collect::<String>(), text);
        assert!(
            pages.len() > 1 && pages.iter().all(|page| page.text.ends_with('。') && page.text.chars().count() <= 85)
        );
    }

    #[test]
    fn a_long_caption_turns_its_pages_between_sentences_and_loses_nothing() {
        let text = ["The walls take the first hit of every combat, however it comes."; 6].join(" ");
        let pages = pages(&text, Duration::from_secs(10)..Duration::from_secs(40));
        assert_eq!(pages.iter().map(|page| page.text.as_str()).collect::<Vec<_>>().join(" "), text);
        assert!(pages.iter().all(|page| page.text.ends_with("comes.") && page.text.len() <= MOST_LETTERS));
        assert!(pages.windows(2).all(|pair| pair[0].span.end == pair[1].span.start));
        assert_eq!([pages[0].span.start, pages[2].span.end].map(|time| time.as_secs()), [10, 40]);
    }
}
