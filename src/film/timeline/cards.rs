//! The words that open a film, open each chapter, and close it.

use std::time::Duration;

use super::{FilmPace, one_line, subtitles, timing::reading_time};
use crate::engine::{
    prose,
    scenario::{Army, Bar, Setting},
    umpire::View,
};

/// More units than this are counted, and not named.
const MOST_NAMED: usize = 3;
/// Of lines, and of bars. More could not be read.
const MOST_ROWS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    /// A small line above the title.
    pub kicker: String,
    pub title: String,
    pub lines: Vec<String>,
    pub bars: Vec<Bar>,
    /// The narrator reads only its first line, and leaves the rest to the eye.
    pub is_read_in_brief: bool,
}

impl Card {
    pub(super) fn title(setting: &Setting, is_lesson: bool) -> Self {
        let [first, second] = setting.armies.each_ref().map(|army| &army.name);
        let kicker = if is_lesson { "A lesson".to_owned() } else { one_line(&format!("{first} against {second}")) };
        let about = subtitles::pages(&one_line(&setting.about), Duration::ZERO..Duration::from_secs(1));
        Self {
            kicker,
            title: one_line(&setting.title),
            lines: about.into_iter().take(1).map(|page| page.text).collect(),
            ..Self::default()
        }
    }

    pub(super) fn chapter(number: usize, title: &str) -> Self {
        Self { kicker: Self::chapter_name(number), title: title.to_owned(), ..Self::default() }
    }

    /// One that a script spells out.
    pub(super) fn written(title: &str, lines: &[String], bars: &[Bar]) -> Self {
        let bars = bars.iter().take(MOST_ROWS).map(|bar| Bar { label: one_line(&bar.label), ..bar.clone() }).collect();
        Self {
            title: one_line(title),
            lines: lines.iter().take(MOST_ROWS).map(|it| one_line(it)).collect(),
            bars,
            ..Self::default()
        }
    }

    /// `sides` are the name of each side of a comparison, and how it differs from the other.
    pub(super) fn parting(turn: u16, sides: &[(String, String)]) -> Self {
        let verdicts = sides.iter().filter(|it| !it.1.is_empty()).map(|(side, verdict)| format!("{side}. {verdict}."));
        let rest = "Later orders were given for the game as it was played, so the film goes on with that one alone."
            .to_owned();
        Self {
            kicker: format!("Turn {}", turn.max(1)),
            title: "The two games part here".to_owned(),
            lines: verdicts.chain([rest]).collect(),
            ..Self::default()
        }
    }

    /// Such as "Chapter IV".
    pub fn chapter_name(number: usize) -> String {
        let units = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
        if number < 40 {
            format!("Chapter {}{}", "X".repeat(number / 10), units[number % 10])
        } else {
            format!("Chapter {number}")
        }
    }

    /// Each table comes with the name of its side of a comparison, if it is one.
    pub(super) fn result(tables: &[(Option<String>, View)]) -> Self {
        let (kicker, lines) = ("The result".to_owned(), Vec::new());
        let mut card = Self { kicker, title: one_line(&tables[0].1.setting().title), lines, ..Self::default() };
        for &(ref side, view) in tables {
            let ending = view.progress().outcome.map(|end| (prose::headline(view, &end), prose::reason(view, &end)));
            let unfinished = || {
                (
                    "The battle goes on".to_owned(),
                    format!("It is turn {} of {}.", view.progress().turn, view.setting().turns),
                )
            };
            let ending = ending.or_else(|| view.is_match().then(unfinished));
            let losses = Army::BOTH.map(|army| losses(view, army));
            match (side, ending) {
                (Some(side), Some((headline, _))) => {
                    card.lines.push(format!("{side}. {headline}. {}", losses.join(" ")))
                }
                (Some(side), None) => card.lines.push(format!("{side}. {}", losses.join(" "))),
                (None, Some((headline, reason))) => {
                    card.is_read_in_brief = true;
                    (card.title, card.lines) = (
                        headline,
                        [reason, prose::report::flags_held(view).join(" "), losses.join(" ")]
                            .into_iter()
                            .filter(|it| !it.is_empty())
                            .collect(),
                    )
                }
                (None, None) => card.lines = losses.into(),
            }
        }
        Self { lines: card.lines.iter().map(|line| one_line(line)).collect(), ..card }
    }

    /// What the narrator says of it. Its bars are left to the eye.
    pub(super) fn spoken(&self) -> impl Iterator<Item = String> {
        let lines = self.lines.iter().take(if self.is_read_in_brief { 1 } else { usize::MAX });
        [&self.title].into_iter().chain(lines).cloned()
    }

    pub(super) fn reading_time(&self) -> Duration {
        let all = reading_time(&format!("{}{}", self.title, self.lines.concat()), FilmPace::Battle);
        let most = Duration::from_secs(match self.lines.len() {
            _ if self.kicker.is_empty() => 24,
            0..=1 => 7,
            _ => 11,
        });
        (all + Duration::from_millis(600 + 1000 * self.bars.len() as u64)).clamp(Duration::from_millis(1800), most)
    }
}

/// Such as "Blue: Hussars spent, Guards eliminated."
fn losses(view: View, army: Army) -> String {
    let harmed: Vec<_> =
        view.roll().filter(|unit| unit.army == army).filter_map(|unit| Some((unit.id, prose::harm(unit)?))).collect();
    let mut kinds: Vec<_> = harmed.iter().map(|&(_, harm)| harm).collect();
    kinds.sort_unstable();
    let parts: Vec<_> = match harmed.len() {
        0 => vec!["no losses".to_owned()],
        1..=MOST_NAMED => harmed.iter().map(|&(unit, harm)| format!("{} {harm}", prose::piece(view, unit))).collect(),
        _ => kinds.chunk_by(|a, b| a == b).map(|alike| format!("{} {}", alike.len(), alike[0])).collect(),
    };
    format!("{}: {}.", view.setting().armies[army].name, parts.join(", "))
}
