//! Sound: decoding an author's, making the table's, mixing them, and playing or mastering the mix.

mod clip;
mod decode;
mod device;
mod effects;
mod mastering;
mod output;
mod soundtrack;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use clip::{Clip, ClipWriter};
pub use decode::{SoundError, decode};
pub use device::{Playing, Speakers};
pub use mastering::master;
pub use soundtrack::Soundtrack;

/// Frames a second, throughout.
pub const RATE: u32 = 48_000;
/// What [`master`] writes, as ffmpeg's options.
pub const RAW: [&str; 6] = ["-f", "s16le", "-ar", "48000", "-ac", "2"];

/// Left and right, from -1 to 1.
pub type StereoFrame = [f32; 2];

fn frames_in(time: Duration) -> i64 {
    (time.as_secs_f64() * f64::from(RATE)).round() as i64
}
