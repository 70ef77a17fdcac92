//! A lesson or a game cut into timed shots, for the player and for video alike.
//!
//! A film is cut from the events as one seat sees them, and any moment of it is a pure function of the time.

mod annotations;
mod captioner;
mod cards;
mod contrast;
mod director;
mod event_timer;
mod framing;
mod incident;
mod moment;
mod remarks;
mod report;
#[cfg(test)]
mod report_tests;
mod seat_track;
mod shot;
mod subtitles;
#[cfg(test)]
pub mod tests;
mod timing;

use std::{
    collections::HashMap,
    ops::{Range, RangeInclusive},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

pub use annotations::{Exhibit, Trace};
pub use cards::Card;
pub use contrast::side_name;
pub use moment::{Moment, TableMoment};
pub use seat_track::SeatTrack;
pub use shot::{Pane, Shot};
pub use subtitles::{Subtitle, one_line};

use self::{annotations::Annotations, timing::FilmPace};
use crate::engine::{
    scenario::Setting,
    script::{Commentary, PlayHistory},
    umpire::Seat,
};

pub struct Film {
    pub setting: Arc<Setting>,
    /// Never empty: the first is the title card, and the last the result.
    pub shots: Vec<Shot>,
    /// In a match, each turn is one.
    pub chapters: Vec<Chapter>,
    pub subtitles: Vec<Subtitle>,
    /// They never overlap.
    pub sounds: Vec<(Duration, Sound)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chapter {
    pub title: String,
    /// Of the script's chapters, or of the turns. Whatever comes before the first has none.
    pub number: Option<usize>,
    /// A commentary has named it.
    pub is_named: bool,
    pub span: Range<Duration>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub path: PathBuf,
    pub length: Duration,
}

/// The author's voice.
#[derive(Clone, Debug, Default)]
pub struct Voice {
    /// The sound clips, by the names that the script gives them.
    pub clips: HashMap<String, Sound>,
    /// It runs under the whole, in place of any clips.
    pub recording: Option<Sound>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Viewpoint {
    /// What either army knows, until the script says otherwise.
    AsWritten,
    Fixed(Seat),
}

/// The shortest and the longest report.
pub const REPORT_SECONDS: RangeInclusive<u64> = 20..=3600;

impl director::UnframedShots {
    /// Frames and times the shots. With a length, they are stretched or hurried to fill it.
    fn finished(self, voice: &Voice, length: Option<Duration>) -> Film {
        let Self { mut shots, captions, mut chapters, setting, pace } = self;
        framing::choose(&mut shots, &setting, pace);
        let clip = |name: &Option<String>| voice.clips.get(name.as_ref()?).filter(|_| voice.recording.is_none());
        timing::hold_for_captions(&mut shots, &captions, clip);
        length.into_iter().for_each(|length| timing::fill(&mut shots, length));
        timing::keep_appointments(&mut shots, voice.recording.as_ref().map(|sound| sound.length).unwrap_or_default());
        for (chapter, run) in chapters.iter_mut().zip(shots.chunk_by(|a, b| a.chapter == b.chapter)) {
            chapter.span = shot::span(run);
        }
        let runs = || {
            shots.chunk_by(|a, b| a.caption == b.caption).filter_map(|run| {
                let (caption, span) = (&captions[run[0].caption?], shot::span(run));
                Some((caption, span.start + caption.delay(&run[0])..span.end))
            })
        };
        let subtitles = runs().flat_map(|(caption, span)| subtitles::pages(&caption.text, span)).collect();
        let clips = runs().filter_map(|(caption, span)| {
            let clip = clip(&caption.clip)?;
            Some((span.start, Sound { length: clip.length.min(span.end - span.start), ..clip.clone() }))
        });
        let sounds = clips.chain(voice.recording.clone().map(|sound| (Duration::ZERO, sound))).collect();
        Film { setting, shots, chapters, subtitles, sounds }
    }
}

impl Film {
    /// With no commentary, and nothing left out.
    pub fn cut(history: &PlayHistory, viewpoint: Viewpoint, voice: &Voice) -> Self {
        Self::edited(history, viewpoint, voice, &Commentary::default(), None)
    }

    /// A saved game with its author's remarks. If it is given a length, it is a report of that length.
    pub fn edited(
        history: &PlayHistory,
        viewpoint: Viewpoint,
        voice: &Voice,
        commentary: &Commentary,
        report: Option<Duration>,
    ) -> Self {
        match report.filter(|_| history.script.is_empty() && history.tracks.len() == 1) {
            Some(length) => report::of_length(history, viewpoint, commentary, length).finished(voice, Some(length)),
            None => director::draft(history, viewpoint, commentary).finished(voice, None),
        }
    }

    pub fn length_of(history: &PlayHistory) -> Duration {
        Self::cut(history, Viewpoint::AsWritten, &Voice::default()).length()
    }

    pub fn length(&self) -> Duration {
        shot::span(&self.shots).end
    }

    /// A time that could stand for the whole film: the end of its last roll of the dice, or else its middle.
    pub fn telling_time(&self) -> Duration {
        let last_roll =
            self.shots.iter().rfind(|shot| shot.card.is_none() && shot.has_exhibit() && !shot.action.is_zero());
        last_roll.map_or(self.length() / 2, Shot::settled)
    }

    /// When another cut of the same script or game shows what this one does at that time.
    pub fn same_place(&self, time: Duration, other: &Self) -> Duration {
        let place = self.at(time).shot.place;
        other.shots.iter().find(|shot| shot.place >= place).map_or(other.length(), |shot| shot.start)
    }
}
