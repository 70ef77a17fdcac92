//! A lesson or a game cut into timed shots, for the player and for video alike.
//!
//! A film is cut from the events as one seat sees them, and any moment of it is a pure function of the time.

mod annotations;
mod captioner;
mod cards;
mod contrast;
mod director;
mod event_timer;
mod finishing;
mod framing;
mod incident;
mod moment;
mod odds;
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
mod voice;

use std::{
    ops::{Range, RangeInclusive},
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
pub use voice::{Recording, Voice};

use self::{annotations::Annotations, timing::FilmPace};
use crate::{
    engine::{
        scenario::Setting,
        script::{Commentary, PlayHistory},
        umpire::Seat,
    },
    film::sound::{Clip, Soundtrack},
    render::table::TableSound,
};

pub struct Film {
    pub setting: Arc<Setting>,
    /// Never empty: the first is the title card, and the last the result.
    pub shots: Vec<Shot>,
    /// In a match, each turn is one.
    pub chapters: Vec<Chapter>,
    pub subtitles: Vec<Subtitle>,
    /// What the narrator reads from the cards. The picture has it already, so it is only for a file of subtitles.
    pub card_readings: Vec<Subtitle>,
    /// What the narrator has to say, if there is one.
    pub lines: Vec<String>,
    voices: Vec<(Range<Duration>, Arc<Clip>)>,
    effects: Vec<(Duration, TableSound)>,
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Viewpoint {
    /// What either army knows, until the script says otherwise.
    AsWritten,
    Fixed(Seat),
}

/// The shortest and the longest report.
pub const REPORT_SECONDS: RangeInclusive<u64> = 20..=3600;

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
            Some(length) => report::of_length(history, viewpoint, commentary, (length, &voice.unspoken()))
                .finished(voice, Some(length)),
            None => director::draft(history, viewpoint, commentary).finished(voice, None),
        }
    }

    pub fn length_of(history: &PlayHistory) -> Duration {
        Self::cut(history, Viewpoint::AsWritten, &Voice::default()).length()
    }

    pub fn soundtrack(&self, has_effects: bool) -> Soundtrack {
        Soundtrack { voices: self.voices.clone(), effects: if has_effects { self.effects.clone() } else { Vec::new() } }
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
