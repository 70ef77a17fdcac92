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
mod seat_track;
mod shot;
mod subtitles;
#[cfg(test)]
pub mod tests;
mod timing;

use std::{collections::HashMap, ops::Range, path::PathBuf, sync::Arc, time::Duration};

pub use annotations::{Exhibit, Trace};
pub use cards::Card;
pub use contrast::side_name;
pub use moment::{Moment, TableMoment};
pub use seat_track::SeatTrack;
pub use shot::{Pane, Shot};
pub use subtitles::{Subtitle, one_line};

use self::{annotations::Annotations, timing::FilmPace};
use crate::engine::{scenario::Setting, script::PlayHistory, umpire::Seat};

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

impl Film {
    pub fn cut(history: &PlayHistory, viewpoint: Viewpoint, voice: &Voice) -> Self {
        let director::UnframedShots { mut shots, captions, mut chapters } = director::draft(history, viewpoint);
        let setting = history.setup().battle.setting.clone();
        framing::choose(&mut shots, &setting, FilmPace::of(history));
        let clip = |name: &Option<String>| voice.clips.get(name.as_ref()?).filter(|_| voice.recording.is_none());
        timing::hold_for_captions(&mut shots, &captions, clip);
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
        Self { setting, shots, chapters, subtitles, sounds }
    }

    pub fn length(&self) -> Duration {
        shot::span(&self.shots).end
    }

    /// When another cut of the same script or game shows what this one does at that time.
    pub fn same_place(&self, time: Duration, other: &Self) -> Duration {
        let place = self.at(time).shot.place;
        other.shots.iter().find(|shot| shot.place >= place).map_or(other.length(), |shot| shot.start)
    }
}
