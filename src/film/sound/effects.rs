//! The sounds of the table, made from noise and sine waves.

use std::{f32::consts::TAU, sync::LazyLock};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use strum::VariantArray;

use super::RATE;
use crate::render::table::TableSound;

const SECOND: f32 = RATE as f32;

static ALL: LazyLock<Vec<Vec<f32>>> = LazyLock::new(|| TableSound::VARIANTS.iter().map(|&sound| make(sound)).collect());

/// In one channel.
pub fn samples(sound: TableSound) -> &'static [f32] {
    &ALL[sound as usize]
}

/// Times are in seconds and pitches in hertz. A `decay` is the time in which a sound falls to a third.
struct Synth {
    samples: Vec<f32>,
    chance: Xoshiro256PlusPlus,
}

fn make(sound: TableSound) -> Vec<f32> {
    let mut synth = Synth { samples: Vec::new(), chance: Xoshiro256PlusPlus::seed_from_u64(sound as u64) };
    match sound {
        TableSound::Wood => synth.slide().knock(0.2, 430.0, 1.0).peak(0.1),
        TableSound::Hooves => synth.gallop().peak(0.12),
        TableSound::Dice => synth.throw().peak(0.15),
        TableSound::Chit => synth.rattle().peak(0.08),
        TableSound::Marker => {
            synth.knock(0.0, 1250.0, 0.5).noise(0.03, [1500.0, 6000.0], 0.04, 0.2).knock(0.17, 880.0, 1.0).peak(0.12)
        }
        TableSound::Musketry => synth.volley().peak(0.2),
        TableSound::Gun => synth
            .noise(0.0, [200.0, 3000.0], 0.03, 0.8)
            .noise(0.0, [30.0, 220.0], 0.22, 5.0)
            .tone(0.0, 58.0, 0.16, 0.6)
            .peak(0.3),
        TableSound::Drum => synth.roll().peak(0.13),
        TableSound::Bugle => synth.call().peak(0.09),
    }
}

impl Synth {
    /// The whole sound, with its loudest sample at that height.
    fn peak(&self, peak: f32) -> Vec<f32> {
        let loudest = self.samples.iter().fold(f32::EPSILON, |most, it| most.max(it.abs()));
        self.samples.iter().map(|it| it * peak / loudest).collect()
    }

    /// `wave` is given the time since `start`.
    fn add(&mut self, start: f32, length: f32, mut wave: impl FnMut(f32) -> f32) -> &mut Self {
        let (first, count) = ((start * SECOND) as usize, (length * SECOND) as usize);
        self.samples.resize(self.samples.len().max(first + count), 0.0);
        self.samples[first..first + count]
            .iter_mut()
            .enumerate()
            .for_each(|(nth, sample)| *sample += wave(nth as f32 / SECOND));
        self
    }

    fn tone(&mut self, start: f32, pitch: f32, decay: f32, strength: f32) -> &mut Self {
        self.add(start, decay * 6.0, |time| (TAU * pitch * time).sin() * (-time / decay).exp() * strength)
    }

    /// Between those two pitches.
    fn noise(&mut self, start: f32, band: [f32; 2], decay: f32, strength: f32) -> &mut Self {
        let (mut chance, mut filtered) = (Xoshiro256PlusPlus::seed_from_u64(self.chance.random()), [0.0; 3]);
        let [low, high] = band.map(|pitch| 1.0 - (-TAU * pitch / SECOND).exp());
        self.add(start, decay * 6.0, |time| {
            filtered[0] += (chance.random_range(-1.0..1.0) - filtered[0]) * high;
            filtered[1] += (filtered[0] - filtered[1]) * high;
            filtered[2] += (filtered[1] - filtered[2]) * low;
            (filtered[1] - filtered[2]) * (time / 0.001).min(1.0) * (-time / decay).exp() * strength
        })
    }

    /// Something hard on something hard, whose overtones are not in tune.
    fn knock(&mut self, start: f32, pitch: f32, strength: f32) -> &mut Self {
        let decay = 6.0 / pitch;
        self.tone(start, pitch, decay, strength).tone(start, pitch * 2.76, decay * 0.6, strength * 0.5).noise(
            start,
            [pitch, pitch * 6.0],
            0.004,
            strength,
        )
    }

    fn slide(&mut self) -> &mut Self {
        (0..8_u8)
            .for_each(|nth| _ = self.noise(f32::from(nth) * 0.02, [700.0, 3200.0], 0.03, 0.03 * f32::from(nth + 1)));
        self
    }

    fn gallop(&mut self) -> &mut Self {
        for (stride, (beat, strength)) in
            (0..3_u8).flat_map(|stride| [(0.0, 0.6), (0.08, 0.7), (0.165, 1.0)].map(|it| (stride, it)))
        {
            let (start, pitch) = (f32::from(stride) * 0.32 + beat, self.chance.random_range(260.0..340.0));
            self.knock(start, pitch, strength).noise(start, [60.0, 400.0], 0.025, strength * 2.0);
        }
        self
    }

    /// Each die bounces lower and sooner.
    fn throw(&mut self) -> &mut Self {
        for _ in 0..3 {
            let (mut start, mut gap, mut strength) =
                (self.chance.random_range(0.0..0.08), self.chance.random_range(0.12..0.17), 1.0);
            for _ in 0..6 {
                let pitch = self.chance.random_range(1500.0..2600.0);
                self.knock(start, pitch, strength).tone(start, 210.0, 0.012, strength * 0.4);
                (start, gap, strength) = (start + gap, gap * 0.72, strength * 0.68);
            }
        }
        self
    }

    fn rattle(&mut self) -> &mut Self {
        for _ in 0..9 {
            let (start, pitch) = (self.chance.random_range(0.0..0.26), self.chance.random_range(900.0..1500.0));
            self.knock(start, pitch, 0.3);
        }
        self.knock(0.42, 700.0, 1.0)
    }

    fn volley(&mut self) -> &mut Self {
        for _ in 0..18 {
            let start = self.chance.random_range(0.0_f32..0.8).powi(2);
            self.noise(start, [500.0, 4500.0], 0.012, 1.0).noise(start, [90.0, 700.0], 0.07, 0.8);
        }
        self
    }

    fn roll(&mut self) -> &mut Self {
        for (start, strength) in [(0.0, 0.4), (0.045, 0.45), (0.09, 0.5), (0.135, 0.6), (0.2, 1.0), (0.46, 1.0)] {
            self.tone(start, 175.0, 0.045, strength * 0.6).noise(start, [1200.0, 7000.0], 0.05, strength);
        }
        self
    }

    /// On a bugle's own notes.
    fn call(&mut self) -> &mut Self {
        for (start, length, pitch) in [
            (0.0, 0.2, 392.0),
            (0.22, 0.2, 523.3),
            (0.44, 0.2, 659.3),
            (0.66, 0.32, 784.0),
            (1.0, 0.14, 659.3),
            (1.16, 0.75, 523.3),
        ] {
            self.add(start, length, |time| {
                let swell = (time / 0.03).min(1.0) * ((length - time) / 0.06).min(1.0);
                let overtone = |nth: u8| {
                    (TAU * pitch * f32::from(nth) * time).sin() * swell.powi(nth.into()).max(swell * 0.3)
                        / f32::from(nth).powf(1.2)
                };
                (1..7).map(overtone).sum()
            });
        }
        self
    }
}
