//! The machine's speakers. They are open only while something plays, so that a still table sleeps.

use std::{
    num::NonZero,
    sync::{
        Arc, Weak, mpsc,
        mpsc::{RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use bevy::ecs::resource::Resource;
use rodio::{ChannelCount, DeviceSinkBuilder, SampleRate, Source};

use super::{RATE, Soundtrack, effects, frames_in};
use crate::{engine::machine::time::Instant, render::table::TableSound};

const LINGERING: Duration = Duration::from_secs(4);
/// In frames. At another speed, grains of twice this are laid over one another, which keeps a voice's pitch.
const HOP: usize = 1024;
/// A device that has drifted or stalled by more than this is brought back to the picture.
const MOST_DRIFT: Duration = Duration::from_millis(150);

/// With no device, all that it is given is dropped.
#[derive(Resource)]
pub struct Speakers(Sender<Stream>);

/// The sound stops when this is dropped.
pub struct Playing {
    _wanted: Arc<()>,
}

struct Stream {
    /// Gives more samples, left and right by turns, or none at its end.
    more: Box<dyn FnMut() -> Vec<f32> + Send>,
    ready: std::vec::IntoIter<f32>,
    /// It counts the streams that are still playing.
    _playing: Arc<()>,
}

impl Speakers {
    pub fn of_this_machine() -> Self {
        let (sender, streams) = mpsc::channel::<Stream>();
        thread::spawn(move || {
            let playing = Arc::new(());
            while let Ok(first) = streams.recv() {
                let builder = DeviceSinkBuilder::from_default_device().map(|it| it.with_error_callback(|_| ()));
                let Ok(mut device) = builder.and_then(|it| it.open_sink_or_fallback()) else { return };
                device.log_on_drop(false);
                let mut next = Ok(first);
                while next.is_ok()
                    || next.as_ref().err() == Some(&RecvTimeoutError::Timeout) && Arc::strong_count(&playing) > 1
                {
                    next.into_iter()
                        .for_each(|stream| device.mixer().add(Stream { _playing: playing.clone(), ..stream }));
                    next = streams.recv_timeout(LINGERING);
                }
            }
        });
        Self(sender)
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
        _ = self.0.send(Stream { more: Box::new(more), ready: Vec::new().into_iter(), _playing: Arc::default() });
    }
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.ready.next().or_else(|| {
            self.ready = (self.more)().into_iter();
            self.ready.next()
        })
    }
}

impl Source for Stream {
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
