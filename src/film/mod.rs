//! From events to a film: `sound` and `speech` make what is heard, `timeline` cuts the shots,
//! `projection` paints a moment, and `export` writes the files.

mod checksum;
mod ffmpeg;

pub mod sound;

pub mod speech;

pub mod timeline;

pub mod projection;

pub mod export;

#[cfg(test)]
mod tests;
