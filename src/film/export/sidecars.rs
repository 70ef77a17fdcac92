//! The words that go with a video: subtitles and chapters.

use std::{ops::Range, time::Duration};

use super::ExportJob;

/// Shows as nothing, and keeps the letters on either side from being read as markup.
const JOINER: char = '\u{2060}';

/// The chapters that the video covers, with their times in it.
pub fn chapters(job: &ExportJob) -> impl Iterator<Item = (&str, Range<Duration>)> {
    job.film.chapters.iter().filter_map(|chapter| Some((chapter.title.as_str(), job.cut(&chapter.span)?)))
}

/// The chapters, as video sites take them from a description.
pub fn chapter_list(job: &ExportJob) -> String {
    chapters(job).map(|(title, span)| format!("{} {title}\n", clock(span.start))).collect()
}

/// In ffmpeg's metadata format, with no user's text in it.
pub fn chapter_times(job: &ExportJob) -> String {
    let chapter = |(_, span): (_, Range<Duration>)| {
        format!("[CHAPTER]\nTIMEBASE=1/1000\nSTART={}\nEND={}\n", span.start.as_millis(), span.end.as_millis())
    };
    [";FFMETADATA1\n".to_owned()].into_iter().chain(chapters(job).map(chapter)).collect()
}

/// The subtitles, in SubRip format.
pub fn subtitles(job: &ExportJob) -> String {
    let stamp = |time: Duration| {
        let seconds = time.as_secs();
        format!("{:02}:{:02}:{:02},{:03}", seconds / 3600, seconds / 60 % 60, seconds % 60, time.subsec_millis())
    };
    let shown = job.film.subtitles.iter().filter_map(|page| Some((job.cut(&page.span)?, literal(&page.text))));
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
