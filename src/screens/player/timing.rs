//! Timing a lesson to a recording: the sound plays, and the author taps to start each step.

use std::{path::Path, sync::Arc, time::Duration};

use super::{Playback, PlaybackClock, Replay};
use crate::film::{
    export,
    export::Error,
    timeline::{Film, Shot, Sound},
};

pub struct Timing {
    pub film: Arc<Film>,
    pub recording: Sound,
    /// Each step that has been started, and when.
    pub times: Vec<(usize, Duration)>,
    /// How far the recording has come. None until it has begun.
    pub heard: Option<Duration>,
    playback: Playback,
    transport: PlaybackClock,
}

impl Timing {
    pub fn begin(replay: &Replay, recording: &Path) -> Result<Self, Error> {
        let (recording, film) = (export::measure(recording)?, Arc::new(replay.untimed()));
        let playback = Playback::start(&recording.path, Duration::ZERO, 1.0)?;
        Ok(Self {
            film,
            recording,
            times: Vec::new(),
            heard: None,
            playback,
            transport: PlaybackClock::playing_from(Duration::ZERO),
        })
    }

    pub fn listen(&mut self) -> Result<(), Error> {
        self.playback.time().map(|time| self.heard = time.max(self.heard))
    }

    /// The first shot of each step that has any.
    pub fn cues(&self) -> impl Iterator<Item = &Shot> {
        self.film.shots.iter().filter(|shot| shot.step.is_some())
    }

    pub fn next(&self) -> Option<&Shot> {
        self.cues().nth(self.times.len())
    }

    pub fn tap(&mut self) {
        if let Some((shot, heard)) = self.next().zip(self.heard) {
            let (step, start) = (shot.step, shot.start);
            self.times.extend(step.map(|step| (step, heard)));
            self.transport.set(start, true);
        }
    }

    /// The picture waits at the end of each step, before any card there has faded.
    pub fn time(&self) -> Duration {
        let end = self.next().map_or(self.film.length(), |shot| shot.start);
        let last = self.film.at(end.saturating_sub(Duration::from_micros(1))).shot;
        let early = if last.card.is_some() { last.rest / 2 } else { Duration::from_micros(1) };
        self.transport.time().min(last.end().saturating_sub(early))
    }
}
