//! Timing a lesson to a recording: the sound plays, and the author taps to start each step.

use std::{path::Path, sync::Arc, time::Duration};

use super::{Replay, clock::PlaybackClock};
use crate::film::{
    sound::{SoundError, Soundtrack},
    timeline::{Film, Recording, Shot},
};

pub struct Timing {
    pub film: Arc<Film>,
    pub recording: Recording,
    /// Each step that has been started, and when.
    pub times: Vec<(usize, Duration)>,
    /// How far the recording has come.
    pub heard: PlaybackClock,
    transport: PlaybackClock,
}

impl Timing {
    pub fn begin(replay: &Replay, recording: &Path) -> Result<Self, SoundError> {
        let (recording, film) = (Recording::read(recording)?, Arc::new(replay.untimed()));
        let clock = PlaybackClock::playing_from(Duration::ZERO);
        Ok(Self { film, recording, times: Vec::new(), heard: clock, transport: clock })
    }

    /// The recording alone.
    pub fn soundtrack(&self) -> Soundtrack {
        Soundtrack {
            voices: vec![(Duration::ZERO..self.recording.clip.length(), self.recording.clip.clone())],
            effects: Vec::new(),
        }
    }

    /// The first shot of each step that has any.
    pub fn cues(&self) -> impl Iterator<Item = &Shot> {
        self.film.shots.iter().filter(|shot| shot.step.is_some())
    }

    pub fn next(&self) -> Option<&Shot> {
        self.cues().nth(self.times.len())
    }

    pub fn tap(&mut self) {
        if let Some(shot) = self.next() {
            let (step, start) = (shot.step, shot.start);
            self.times.extend(step.map(|step| (step, self.heard.time())));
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
