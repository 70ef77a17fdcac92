//! From events to a film: `timeline` cuts the shots, `projection` paints a moment, and `export` writes the files.

pub mod timeline;

pub mod projection;

pub mod export;

#[cfg(test)]
mod tests;
