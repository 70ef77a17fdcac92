//! The player's clock, and the places that its buttons jump to.

use std::time::Duration;

use super::StepDirection;
use crate::{
    engine::machine::time::Instant,
    film::timeline::{Film, Shot, Subtitle},
};

/// So soon after a chapter's start, going back goes to the one before.
const JUST_BEGUN: Duration = Duration::from_millis(1500);

/// It goes by the wall clock, so that it keeps step with sound however slowly frames come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlaybackClock {
    from: Duration,
    /// None while paused.
    since: Option<Instant>,
    pub speed: f64,
}

impl PlaybackClock {
    pub fn playing_from(from: Duration) -> Self {
        Self { from, since: Some(Instant::now()), speed: 1.0 }
    }

    pub fn time(&self) -> Duration {
        self.from + self.since.map(|since| since.elapsed().mul_f64(self.speed)).unwrap_or_default()
    }

    pub fn is_playing(&self) -> bool {
        self.since.is_some()
    }

    pub fn set(&mut self, time: Duration, playing: bool) {
        (self.from, self.since) = (time, playing.then(Instant::now));
    }
}

/// The next place, either way, where a shot has played out or a caption has turned its page.
pub fn step(film: &Film, time: Duration, way: StepDirection) -> Duration {
    let shots = film.shots.iter().filter(|shot| !shot.length().is_zero());
    let settled = shots.map(Shot::settled);
    let is_read = |page: &&Subtitle| settled.clone().any(|stop| page.span.contains(&stop));
    let pages = film.subtitles.iter().filter(|page| !is_read(page)).map(|page| (page.span.start + page.span.end) / 2);
    nearest(settled.clone().chain(pages), time, way).unwrap_or(if way == StepDirection::On {
        film.length()
    } else {
        Duration::ZERO
    })
}

pub fn chapter(film: &Film, time: Duration, way: StepDirection) -> Duration {
    let starts = film.chapters.iter().map(|chapter| chapter.span.start);
    match way {
        StepDirection::Back => nearest(starts, time.saturating_sub(JUST_BEGUN), way).unwrap_or_default(),
        StepDirection::On => nearest(starts, time, way).unwrap_or(film.length()),
    }
}

fn nearest(stops: impl Iterator<Item = Duration>, time: Duration, way: StepDirection) -> Option<Duration> {
    match way {
        StepDirection::Back => stops.filter(|&stop| stop < time).max(),
        StepDirection::On => stops.filter(|&stop| stop > time).min(),
    }
}
