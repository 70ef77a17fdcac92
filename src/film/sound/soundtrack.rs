//! All that is heard in a film. Any stretch of it is a pure function of the time, so a seek is exact.

use std::{io, ops::Range, sync::Arc, time::Duration};

use super::{Clip, StereoFrame, effects, frames_in};
use crate::render::table::TableSound;

/// Under a voice, the table is this much quieter.
const DUCKED: f32 = 0.35;

#[derive(Clone, Default)]
pub struct Soundtrack {
    /// They never overlap.
    pub voices: Vec<(Range<Duration>, Arc<Clip>)>,
    pub effects: Vec<(Duration, TableSound)>,
}

impl Soundtrack {
    pub fn is_empty(&self) -> bool {
        self.voices.is_empty() && self.effects.is_empty()
    }

    /// Frames before its start, and after its end, are silent.
    pub fn mix(&self, frames: Range<i64>) -> io::Result<Vec<StereoFrame>> {
        let mut mix = vec![[0.0; 2]; (frames.end - frames.start).max(0) as usize];
        // Where a sound is in the mix, and which part of it that is.
        let overlap = |start: i64, end: i64| {
            let (from, to) = (start.max(frames.start), end.min(frames.end));
            (from < to).then(|| ((from - frames.start) as usize, (from - start) as usize..(to - start) as usize))
        };
        for (span, clip) in &self.voices {
            if let Some((at, part)) = overlap(frames_in(span.start), frames_in(span.end)) {
                clip.add_to(&mut mix[at..], part)?;
            }
        }
        for &(time, sound) in &self.effects {
            let (start, samples) = (frames_in(time), effects::samples(sound));
            let Some((at, part)) = overlap(start, start + samples.len() as i64) else { continue };
            let until = time + Duration::from_secs(1);
            let gain =
                if self.voices.iter().any(|(span, _)| span.start < until && time < span.end) { DUCKED } else { 1.0 };
            for ([left, right], sample) in mix[at..].iter_mut().zip(&samples[part]) {
                (*left, *right) = (*left + sample * gain, *right + sample * gain);
            }
        }
        Ok(mix)
    }
}
