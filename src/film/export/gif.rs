//! GIF, with no other program. One palette serves the whole film, and each frame holds only what has changed.

use std::io;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Frame, Repeat};

use super::{Encoder, Error, ExportJob, Recorder};
use crate::{
    engine::{machine::storage::Staged, scenario::Army},
    render::paint::palette::{AMBER, BRASS, CREAM, DESK, DIM, EDGE, INK, Livery, SOFT_INK, TEAL},
};

/// The index that leaves a pixel as it was.
const UNCHANGED: u8 = 255;
/// The palette is learnt from about so many pixels of each of so many frames.
const SAMPLED_PIXELS: usize = 30_000;
const SAMPLED_FRAMES: u32 = 8;

pub struct Gif<'a> {
    /// It holds only what has yet to go to the file.
    encoder: Option<gif::Encoder<Vec<u8>>>,
    file: &'a mut Staged,
    palette: Palette,
    width: usize,
    fps: u64,
    /// The indices on screen.
    showing: Vec<u8>,
    /// Held back until it is known how long it lasts.
    last: Frame<'static>,
    frames: u64,
    /// In hundredths of a second.
    written: u64,
}

struct Palette {
    colours: Vec<[u8; 3]>,
    /// By the top six bits of each channel, filled in as they are met.
    nearest: Vec<u8>,
}

impl<'a> Gif<'a> {
    pub fn open(job: &ExportJob, file: &'a mut Staged) -> Result<Self, Error> {
        let (mut recorder, mut sample) = (Recorder::new(job, None), Vec::new());
        for nth in 0..SAMPLED_FRAMES {
            let frame = recorder.draw(job.span.start + (job.span.end - job.span.start) * nth / SAMPLED_FRAMES).rgba;
            sample.extend(frame.chunks(4).step_by((frame.len() / 4 / SAMPLED_PIXELS) | 1).flatten());
        }

        let (palette, [width, height]) = (Palette::learn(job, &sample), job.size.0.map(|side| side as u16));
        let table: Vec<_> = palette.colours.iter().flatten().copied().chain([0; 3]).collect();
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &table).map_err(failed)?;
        encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
        let (showing, last) = (vec![UNCHANGED; usize::from(width) * usize::from(height)], Frame::default());
        Ok(Self {
            encoder: Some(encoder),
            file,
            palette,
            width: width.into(),
            fps: job.fps.into(),
            showing,
            last,
            frames: 0,
            written: 0,
        })
    }

    /// Times are rounded from the start, so that the error never adds up.
    fn write_last(&mut self) -> Result<(), Error> {
        let due = (self.frames * 100 + self.fps / 2) / self.fps;
        while let Some(encoder) = self.encoder.as_mut().filter(|_| self.written < due) {
            self.last.delay = u16::try_from(due - self.written).unwrap_or(u16::MAX);
            encoder.write_frame(&self.last).map_err(failed)?;
            self.file.write(&std::mem::take(encoder.get_mut()))?;
            self.written += u64::from(self.last.delay);
        }
        Ok(())
    }

    /// The least rectangle that holds every change, if there is one.
    fn changes(&mut self, rgba: &[u8]) -> Option<Frame<'static>> {
        let (mut changes, mut columns, mut rows) =
            (vec![UNCHANGED; self.showing.len()], [usize::MAX, 0], [usize::MAX, 0]);
        for (at, (pixel, showing)) in rgba.as_chunks::<4>().0.iter().zip(&mut self.showing).enumerate() {
            let index = self.palette.index_of([pixel[0], pixel[1], pixel[2]]);
            if index != *showing {
                let (row, column) = (at / self.width, at % self.width);
                (*showing, changes[at]) = (index, index);
                (columns, rows) = ([columns[0].min(column), columns[1].max(column + 1)], [rows[0].min(row), row + 1]);
            }
        }
        let lines = changes.chunks(self.width).take(rows[1]).skip(rows[0]);
        (rows[1] > 0).then(|| Frame {
            left: columns[0] as u16,
            top: rows[0] as u16,
            width: (columns[1] - columns[0]) as u16,
            height: (rows[1] - rows[0]) as u16,
            buffer: lines.map(|line| &line[columns[0]..columns[1]]).collect::<Vec<_>>().concat().into(),
            transparent: Some(UNCHANGED),
            dispose: DisposalMethod::Keep,
            ..Frame::default()
        })
    }
}

impl Encoder for Gif<'_> {
    fn frame(&mut self, frame: super::Frame) -> Result<(), Error> {
        if let Some(next) = self.changes(frame.rgba) {
            self.write_last()?;
            self.last = next;
        }
        self.repeat()
    }

    fn repeat(&mut self) -> Result<(), Error> {
        self.frames += 1;
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Error> {
        self.write_last()?;
        let end = self.encoder.take().map(gif::Encoder::into_inner).transpose().map_err(failed)?;
        Ok(self.file.write(&end.unwrap_or_default())?)
    }
}

impl Palette {
    /// The panels' and the armies' own colours are kept exactly, whether or not the sample caught them.
    fn learn(job: &ExportJob, sample: &[u8]) -> Self {
        let liveries = Army::BOTH.map(|army| Livery::of(job.film.setting.armies[army].colour));
        let tints = liveries.into_iter().flat_map(|livery| [livery.main, livery.pale]);
        let mut colours: Vec<_> =
            tints.chain([DESK, EDGE, BRASS, CREAM, DIM, INK, SOFT_INK, AMBER, TEAL]).map(|tint| tint.rgb).collect();
        let mut nearest = vec![UNCHANGED; 1 << 18];
        (0..).zip(&colours).for_each(|(index, &colour)| nearest[Self::cell_of(colour)] = index);
        colours.extend(
            NeuQuant::new(1, usize::from(UNCHANGED) - colours.len(), sample).color_map_rgb().as_chunks::<3>().0,
        );
        Self { colours, nearest }
    }

    fn index_of(&mut self, colour: [u8; 3]) -> u8 {
        let known = &mut self.nearest[Self::cell_of(colour)];
        if *known == UNCHANGED {
            let middle = colour.map(|channel| i32::from(channel & !3 | 2));
            let gap = |other: &[u8; 3]| (0..3).map(|nth| (middle[nth] - i32::from(other[nth])).pow(2)).sum::<i32>();
            *known =
                (0..UNCHANGED).zip(&self.colours).min_by_key(|(_, other)| gap(other)).map_or(0, |(index, _)| index);
        }
        *known
    }

    fn cell_of([red, green, blue]: [u8; 3]) -> usize {
        usize::from(red >> 2) << 12 | usize::from(green >> 2) << 6 | usize::from(blue >> 2)
    }
}

fn failed(error: gif::EncodingError) -> Error {
    Error::Io(if let gif::EncodingError::Io(error) = error { error } else { io::Error::other(error) })
}
