//! Bringing a soundtrack to the loudness that video sites expect, with no clipping.

use std::{
    io,
    io::Write,
    ops::Range,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use ebur128::{EbuR128, Mode};

use super::{RATE, Soundtrack, StereoFrame, clip::sixteen_bits, frames_in};

/// In LUFS.
const LOUDNESS: f64 = -16.0;
const NEAR_ENOUGH: f64 = 0.6;
const MOST_GAIN: f32 = 16.0;
/// It leaves room for what lossy encoding adds to a peak.
const CEILING: f32 = 0.72;
/// The limiter's gain is set every so many frames, and takes so many of those steps to fall or to recover.
const STEP: usize = 96;
const EASING: usize = 12;
const CHUNK: usize = STEP * 500;

/// Writes that stretch as raw samples. It stops early if it is cancelled.
pub fn master(
    track: &Soundtrack,
    span: Range<Duration>,
    out: &mut impl Write,
    cancelled: &AtomicBool,
) -> io::Result<()> {
    let frames = frames_in(span.start)..frames_in(span.end);
    let each_chunk = |gain: f32, take: &mut dyn FnMut(&[StereoFrame]) -> io::Result<()>| {
        let starts = frames.clone().step_by(CHUNK).take_while(|_| !cancelled.load(Ordering::Relaxed));
        starts
            .into_iter()
            .try_for_each(|start| take(&limited(track, start, gain)?[..CHUNK.min((frames.end - start) as usize)]))
    };
    // The limiter takes some of each rise back, so the gain is found by trying.
    let mut gain = 1.0;
    for _ in 0..4 {
        let mut meter = EbuR128::new(2, RATE, Mode::I | Mode::HISTOGRAM).map_err(io::Error::other)?;
        each_chunk(gain, &mut |chunk| meter.add_frames_f32(chunk.as_flattened()).map_err(io::Error::other))?;
        let lacking = meter.loudness_global().ok().filter(|it| it.is_finite()).map_or(0.0, |it| LOUDNESS - it);
        gain = (gain * 10_f32.powf(lacking as f32 / 20.0)).min(MOST_GAIN);
        if lacking.abs() < NEAR_ENOUGH {
            break;
        }
    }
    let mut bytes = vec![[0; 2]; CHUNK * 2];
    each_chunk(gain, &mut |chunk| {
        bytes.iter_mut().zip(chunk.as_flattened()).for_each(|(two, &sample)| *two = sixteen_bits(sample));
        out.write_all(bytes[..chunk.len() * 2].as_flattened())
    })?;
    out.flush()
}

/// One chunk, with the gain eased down round each peak that would pass the ceiling.
fn limited(track: &Soundtrack, start: i64, gain: f32) -> io::Result<Vec<StereoFrame>> {
    let margin = STEP * (EASING + 1);
    let mut mix = track.mix(start - margin as i64..start + (CHUNK + margin) as i64)?;
    let peak = |step: &[StereoFrame]| step.as_flattened().iter().fold(0.0_f32, |most, it| most.max(it.abs()));
    let allowed: Vec<_> = mix.chunks(STEP).map(|step| (CEILING / peak(step)).min(gain)).collect();
    // At the boundary before a step, which neither of its neighbours may pass.
    let eased = |nth: usize| {
        let by = |off: usize| allowed[nth - 1 - off].min(allowed[nth + off]);
        (0..EASING).map(|off| by(off) + (gain - by(off)) * off as f32 / EASING as f32).fold(gain, f32::min)
    };
    mix.truncate(margin + CHUNK);
    mix.drain(..margin);
    for (step, nth) in mix.chunks_mut(STEP).zip(EASING + 1..) {
        let (mut now, end) = (eased(nth), eased(nth + 1));
        let slope = (end - now) / STEP as f32;
        for [left, right] in step {
            (*left, *right, now) = (*left * now, *right * now, now + slope);
        }
    }
    Ok(mix)
}
