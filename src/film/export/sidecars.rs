//! The words that go with a video: subtitles and chapters.

use std::{ops::Range, time::Duration};

use super::ExportJob;
use crate::film::timeline::{Card, Chapter};

pub const LONGEST_TITLE: usize = 250;
/// YouTube's limits. The first is in seconds.
const SHORTEST_CHAPTER: u64 = 10;
const FEWEST_CHAPTERS: usize = 3;
/// Shows as nothing, and keeps the letters on either side from being read as markup.
const JOINER: char = '\u{2060}';

/// The chapters that the video covers, with their times in it. Players drop one that has no title.
fn chapters(job: &ExportJob) -> impl Iterator<Item = (String, Range<Duration>)> {
    let title = |chapter: &Chapter| match chapter.title.as_str() {
        "" => chapter.number.map_or("The start".to_owned(), Card::chapter_name),
        title => title.chars().take(LONGEST_TITLE).collect(),
    };
    job.film.chapters.iter().filter_map(move |chapter| Some((title(chapter), job.cut(&chapter.span)?)))
}

/// The chapters as YouTube takes them from a description, with any that is too short for it joined to its neighbour.
/// None if that leaves too few.
pub fn chapter_list(job: &ExportJob) -> Option<String> {
    let is_short = |span: &Range<Duration>| span.end.as_secs() - span.start.as_secs() < SHORTEST_CHAPTER;
    let mut listed: Vec<(String, Range<Duration>)> = Vec::new();
    for (title, span) in chapters(job) {
        match listed.last_mut() {
            Some(last) if is_short(&span) => last.1.end = span.end,
            Some(last) if is_short(&last.1) => *last = (title, last.1.start..span.end),
            _ => listed.push((title, span)),
        }
    }
    (listed.len() >= FEWEST_CHAPTERS)
        .then(|| listed.iter().map(|(title, span)| format!("{} {title}\n", clock(span.start))).collect())
}

/// In ffmpeg's metadata format.
pub fn chapter_metadata(job: &ExportJob) -> String {
    let chapter = |(title, span): (String, Range<Duration>)| {
        let escaped: String = title
            .chars()
            .flat_map(|letter| "=;#\\".contains(letter).then_some('\\').into_iter().chain([letter]))
            .collect();
        // Before version 6.1, a line that ends in an escaped backslash runs on into the next.
        let end = if title.ends_with('\\') { " " } else { "" };
        format!(
            "[CHAPTER]\nTIMEBASE=1/1000\nSTART={}\nEND={}\ntitle={escaped}{end}\n",
            span.start.as_millis(),
            span.end.as_millis()
        )
    };
    [";FFMETADATA1\n".to_owned()].into_iter().chain(chapters(job).map(chapter)).collect()
}

/// The subtitles, in SubRip format.
pub fn subtitles(job: &ExportJob) -> String {
    let stamp = |time: Duration| {
        let seconds = time.as_secs();
        format!("{:02}:{:02}:{:02},{:03}", seconds / 3600, seconds / 60 % 60, seconds % 60, time.subsec_millis())
    };
    let mut pages: Vec<_> = job.film.subtitles.iter().chain(&job.film.card_readings).collect();
    pages.sort_by_key(|page| page.span.start);
    let shown = pages.into_iter().filter_map(|page| Some((job.cut(&page.span)?, literal(&page.text))));
    (1..)
        .zip(shown)
        .map(|(number, (span, text))| format!("{number}\n{} --> {}\n{text}\n\n", stamp(span.start), stamp(span.end)))
        .collect()
}

/// Such as "1:05", or "1:02:05".
pub fn clock(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

/// SubRip has no escapes, so whatever a player would take for a tag or a time is broken invisibly.
fn literal(text: &str) -> String {
    let mut plain = String::new();
    for (at, letter) in text.char_indices() {
        let after = &text[at + letter.len_utf8()..];
        let opens_markup = match letter {
            '<' => after.contains('>'),

            '\\' => after.starts_with(['n', 'N', 'h']),
            '-' => after.starts_with("->"),
            _ => false,
        };
        // Some players drop whatever is between braces, and others would show an escape. These only look like braces.
        let letter = match letter {
            '{' => '❴',
            '}' => '❵',
            _ => letter,
        };
        plain.extend([letter].into_iter().chain(opens_markup.then_some(JOINER)));
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_looks_like_markup_is_touched_and_it_reads_the_same() {
        let ordinary = "Hits on 5+ -- \"a < b\" & so on; 100% C:\\forts é";
        assert_eq!(literal(ordinary), ordinary);
        for markup in ["<i>", "</b>", "\\N", "00:00:01,000 --> 00:00:02,000"] {
            assert!(!literal(markup).contains(markup) && literal(markup).replace(JOINER, "") == markup, "{markup}");
        }
    }
}
