//! Playing sound on the machine's speakers.

use std::{
    num::NonZero,
    sync::{Arc, Weak},
    time::Duration,
};

use bevy::ecs::resource::Resource;
use rodio::{ChannelCount, SampleRate, Source};

use super::{RATE, Soundtrack, effects, frames_in, output::Output};
use crate::{engine::machine::time::Instant, render::table::TableSound};

/// In frames. At another speed, grains of twice this are laid over one another, which keeps a voice's pitch.
const HOP: usize = 1024;
/// A device that has drifted or stalled by more than this is brought back to the picture.
const MOST_DRIFT: Duration = Duration::from_millis(150);

/// With no device, all that it is given is dropped.
#[derive(Resource)]
pub struct Speakers(Output);

/// The sound stops when this is dropped.
pub struct Playing {
    _wanted: Arc<()>,
}

pub(super) struct Playback {
    /// Gives more samples, left and right by turns, or none at its end.
    more: Box<dyn FnMut() -> Vec<f32> + Send>,
    ready: std::vec::IntoIter<f32>,
    /// It counts the streams that are still playing.
    pub _playing: Arc<()>,
}

impl Speakers {
    pub fn of_this_machine() -> Self {
        Self(Output::new())
    }

    pub fn sound(&self, sound: TableSound, volume: f32) {
        let mut all: Vec<_> = effects::samples(sound).iter().flat_map(|it| [it * volume; 2]).collect();
        self.start(move || std::mem::take(&mut all));
    }

    /// From that time in it, which is now.
    pub fn play(&self, track: Soundtrack, from: Duration, speed: f64, volume: f32) -> Playing {
        let (wanted, since) = (Arc::new(()), Instant::now());
        let (is_wanted, mut position, mut tail): (Weak<()>, _, _) =
            (Arc::downgrade(&wanted), None, vec![[0.0; 2]; HOP]);
        self.start(move || {
            let due = frames_in(from + since.elapsed().mul_f64(speed));
            let start =
                position.filter(|&it: &i64| (it - due).abs() < frames_in(MOST_DRIFT.mul_f64(speed))).unwrap_or(due);
            position = Some(start + (HOP as f64 * speed) as i64);
            let Some(mut grain) =
                track.mix(start..start + 2 * HOP as i64).ok().filter(|_| is_wanted.strong_count() > 0)
            else {
                return Vec::new();
            };
            let before = std::mem::replace(&mut tail, grain.split_off(HOP));
            let faded = grain.iter().zip(before).enumerate().flat_map(|(nth, (new, old))| {
                [0, 1].map(|side| {
                    ((old[side] + (new[side] - old[side]) * nth as f32 / HOP as f32) * volume).clamp(-1.0, 1.0)
                })
            });
            faded.collect()
        });
        Playing { _wanted: wanted }
    }

    fn start(&self, more: impl FnMut() -> Vec<f32> + Send + 'static) {
        self.0.add(Playback { more: Box::new(more), ready: Vec::new().into_iter(), _playing: Arc::default() });
    }
}

impl Iterator for Playback {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.ready.next().or_else(|| {
            self.ready = (self.more)().into_iter();
            self.ready.next()
        })
    }
}

impl Source for Playback {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { NonZero::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { NonZero::new(RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
