//! A sound that has been decoded. It stays on the disk, so that a long one takes no memory and any part is found at once.

use std::{
    io,
    io::{BufWriter, Write},
    ops::Range,
    path::PathBuf,
    time::Duration,
};

use ebur128::{EbuR128, Mode};
use rubato::{Fft, FixedSync, Resampler, audioadapter_buffers::direct::InterleavedSlice};

use super::{RATE, StereoFrame};
use crate::engine::machine::{storage, storage::ScratchFile};

/// In LUFS. Every voice is brought to it, so that an author's clips and the narrator's lines match.
const LOUDNESS: f64 = -18.0;
const MOST_GAIN: f64 = 10.0;
const CHUNK: usize = 1024;

#[derive(Debug)]
pub struct Clip {
    /// Sixteen bits a sample, in one channel or two.
    samples: PathBuf,
    channels: usize,
    frames: usize,
    gain: f32,
    /// Set if the samples go when the clip does.
    _temporary: Option<ScratchFile>,
}

/// Takes frames at any rate.
pub struct ClipWriter {
    file: BufWriter<ScratchFile>,
    /// With the frames that are waiting for it, and how many of its first are only its delay.
    resampler: Option<(Fft<f32>, Vec<StereoFrame>, usize)>,
    meter: EbuR128,
    rate: u32,
    taken: usize,
}

impl Clip {
    /// Samples in one channel, as [`Self::to_mono`] gives them.
    pub fn kept_in(samples: PathBuf) -> Option<Self> {
        let frames = storage::size(&samples).ok()?? as usize / 2;
        Some(Self { samples, channels: 1, frames, gain: 1.0, _temporary: None })
    }

    pub fn path(&self) -> &std::path::Path {
        &self.samples
    }

    pub fn length(&self) -> Duration {
        Duration::from_secs(self.frames as u64) / RATE
    }

    pub fn to_mono(&self) -> io::Result<Vec<u8>> {
        let mut all = vec![[0.0; 2]; self.frames];
        self.add_to(&mut all, 0..self.frames)?;
        Ok(all.iter().flat_map(|[left, right]| sixteen_bits((left + right) / 2.0)).collect())
    }

    pub(super) fn add_to(&self, mix: &mut [StereoFrame], frames: Range<usize>) -> io::Result<()> {
        let size = 2 * self.channels;
        let bytes = storage::read_part(&self.samples, (frames.start * size) as u64, (frames.len() * size) as u64)?;
        let gain = self.gain / 32_768.0;
        for (mixed, own) in mix.iter_mut().zip(bytes.chunks_exact(size)) {
            mixed[0] += f32::from(i16::from_le_bytes([own[0], own[1]])) * gain;
            mixed[1] += f32::from(i16::from_le_bytes([own[size - 2], own[size - 1]])) * gain;
        }
        Ok(())
    }
}

impl ClipWriter {
    pub fn new(rate: u32) -> io::Result<Self> {
        let meter = EbuR128::new(2, rate, Mode::I | Mode::HISTOGRAM).map_err(io::Error::other)?;
        let resampler = (rate != RATE)
            .then(|| Fft::new(rate as usize, RATE as usize, CHUNK, 2, FixedSync::Input))
            .transpose()
            .map_err(io::Error::other)?;
        let resampler = resampler.map(|it| (it.output_delay(), it)).map(|(delay, it)| (it, Vec::new(), delay));
        Ok(Self { file: BufWriter::new(ScratchFile::new()?), resampler, meter, rate, taken: 0 })
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    pub fn length(&self) -> Duration {
        Duration::from_secs(self.taken as u64) / self.rate
    }

    pub fn write(&mut self, frames: &[StereoFrame]) -> io::Result<()> {
        self.taken += frames.len();
        self.meter.add_frames_f32(frames.as_flattened()).map_err(io::Error::other)?;
        self.resample(frames)
    }

    pub fn finish(mut self) -> io::Result<Clip> {
        // Silence pushes the last of it through the resampler.
        self.resample(&vec![[0.0; 2]; self.rate as usize / 4 + 4 * CHUNK])?;
        let loudness = self.meter.loudness_global().ok().filter(|it| it.is_finite());
        let gain = loudness.map_or(1.0, |it| 10_f64.powf((LOUDNESS - it) / 20.0).min(MOST_GAIN)) as f32;
        self.file.flush()?;
        let file = self.file.into_inner().map_err(io::IntoInnerError::into_error)?;
        let frames = (self.taken as u64 * u64::from(RATE) / u64::from(self.rate)) as usize;
        Ok(Clip { samples: file.path().to_owned(), channels: 2, frames, gain, _temporary: Some(file) })
    }

    fn resample(&mut self, frames: &[StereoFrame]) -> io::Result<()> {
        let bytes =
            |frames: &[StereoFrame]| frames.as_flattened().iter().flat_map(|&it| sixteen_bits(it)).collect::<Vec<_>>();
        let Some((resampler, waiting, delay)) = &mut self.resampler else { return self.file.write_all(&bytes(frames)) };
        waiting.extend_from_slice(frames);
        let (mut made, mut used) = (vec![[0.0; 2]; resampler.output_frames_max()], 0);
        while let Some(chunk) = waiting.get(used..used + resampler.input_frames_next()) {
            let input = InterleavedSlice::new(chunk.as_flattened(), 2, chunk.len()).map_err(io::Error::other)?;
            let room = made.len();
            let mut output = InterleavedSlice::new_mut(made.as_flattened_mut(), 2, room).map_err(io::Error::other)?;
            let (read, written) = resampler.process_into_buffer(&input, &mut output, None).map_err(io::Error::other)?;
            let skipped = written.min(*delay);
            self.file.write_all(&bytes(&made[skipped..written]))?;
            (used, *delay) = (used + read, *delay - skipped);
        }
        waiting.drain(..used);
        Ok(())
    }
}

pub(super) fn sixteen_bits(sample: f32) -> [u8; 2] {
    ((sample * 32_767.0) as i16).to_le_bytes()
}
