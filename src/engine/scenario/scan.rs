//! A PNG, JPEG or WebP of the author's own map.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    io::Cursor,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult, Limits, RgbaImage, metadata::Orientation};

use crate::engine::{
    geometry::Point,
    machine::storage,
    ron::{Source, named_within},
    rules::Inches,
};

const MOST_BYTES: u64 = 512 << 20;
const MOST_PIXELS: u32 = 16_384;
/// A larger picture is halved before it is kept, which quarters its memory.
const KEPT_PIXELS: u32 = 8192;
const SMALLEST_LEVEL: u32 = 256;

pub struct Scan {
    pub path: PathBuf,
    /// The file as it was read, so that it can be copied even once it has gone.
    pub bytes: Vec<u8>,
    pub fingerprint: u64,
    /// The picture's height over its width, the right way up.
    shape: f64,
    levels: OnceLock<Result<Vec<RgbaImage>, String>>,
}

impl Scan {
    /// The start of the name that a copy of the picture is given.
    pub const PREFIX: &str = "map-";

    /// The picture that a file names.
    pub fn beside(source: &Source, name: &str) -> Result<Arc<Self>, String> {
        let scan = named_within(source.folder(), name).and_then(|path| Self::read(&path));
        scan.map_err(|why| format!("the picture \"{name}\" cannot be used: {why}"))
    }

    /// Looks no further than the header. The pixels are unpacked when they are first wanted.
    pub fn read(path: &Path) -> Result<Arc<Self>, String> {
        if storage::size(path).map_err(|error| error.to_string())?.is_none_or(|size| size > MOST_BYTES) {
            return Err(format!("it is not a file of at most {} MB", MOST_BYTES >> 20));
        }
        let bytes = storage::read(path, MOST_BYTES).map_err(|error| error.to_string())?;
        if let Some(kind) = unread_kind(&bytes) {
            return Err(format!("it is {kind}, which Vedette does not read. Save it as a PNG, a JPEG or a WebP"));
        }
        let header = |mut decoder: Box<dyn ImageDecoder + '_>| Ok((decoder.dimensions(), decoder.orientation()?));
        let ((width, height), orientation) = decoder(&bytes)
            .and_then(header)
            .map_err(|error| format!("it is not a sound PNG, JPEG or WebP ({error})"))?;
        if width.max(height) > MOST_PIXELS || width.min(height) == 0 {
            return Err(format!("it is {width} x {height} pixels, and the limit is {MOST_PIXELS} a side"));
        }
        let is_on_its_side = matches!(
            orientation,
            Orientation::Rotate90 | Orientation::Rotate270 | Orientation::Rotate90FlipH | Orientation::Rotate270FlipH
        );
        let shape = (f64::from(height) / f64::from(width)).powi(if is_on_its_side { -1 } else { 1 });
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        Ok(Arc::new(Self {
            path: path.to_owned(),
            bytes,
            fingerprint: hasher.finish(),
            shape,
            levels: OnceLock::new(),
        }))
    }

    pub fn size_at(&self, width: Inches) -> Point {
        Point::new(1.0, self.shape) * width.0
    }

    /// A file name that no other picture has.
    pub fn unique_name(&self) -> String {
        let ending = image::guess_format(&self.bytes).map_or("jpg", |format| format.extensions_str()[0]);
        format!("{}{:012x}.{ending}", Self::PREFIX, self.fingerprint >> 16)
    }

    /// The picture at ever smaller sizes, each half the last, with its alpha multiplied in.
    pub fn levels(&self) -> Result<&[RgbaImage], &str> {
        let unpacked = || unpack(&self.bytes).map_err(|error| format!("the picture is damaged ({error})"));
        self.levels.get_or_init(unpacked).as_deref().map_err(String::as_str)
    }
}

/// What a file is, if it is a picture in a format that is not read.
fn unread_kind(bytes: &[u8]) -> Option<String> {
    // The image library does not know these three by sight.
    let others =
        [(0, "%PDF", "PDF"), (4, "ftyphei", "HEIC"), (4, "ftypmif1", "HEIC"), (0, "<svg", "SVG"), (0, "<?xml", "SVG")];
    let is_at = |at: usize, sign: &str| bytes.get(at..).is_some_and(|rest| rest.starts_with(sign.as_bytes()));
    let other = others.into_iter().find(|&(at, sign, _)| is_at(at, sign)).map(|(.., name)| name.to_owned());
    let known = || image::guess_format(bytes).ok().filter(|format| !format.reading_enabled());
    other.or_else(|| known().map(|format| format!("{format:?}").to_uppercase())).map(|name| format!("in {name} format"))
}

fn decoder(bytes: &[u8]) -> ImageResult<Box<dyn ImageDecoder + '_>> {
    let (mut reader, mut limits) = (ImageReader::new(Cursor::new(bytes)).with_guessed_format()?, Limits::default());
    limits.max_alloc = Some(2 << 30);
    reader.limits(limits);
    Ok(Box::new(reader.into_decoder()?))
}

fn unpack(bytes: &[u8]) -> ImageResult<Vec<RgbaImage>> {
    let longest = |image: &DynamicImage| image.width().max(image.height());
    let halved = |image: &DynamicImage| image.thumbnail_exact(image.width().div_ceil(2), image.height().div_ceil(2));
    let mut decoder = decoder(bytes)?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    if longest(&image) > KEPT_PIXELS {
        image = halved(&image);
    }
    image.apply_orientation(orientation);
    let levels = std::iter::successors(Some(image), |last| (longest(last) > SMALLEST_LEVEL).then(|| halved(last)));
    Ok(levels.map(premultiplied).collect())
}

fn premultiplied(image: DynamicImage) -> RgbaImage {
    let (is_opaque, mut image) = (!image.has_alpha(), image.into_rgba8());
    for pixel in image.as_chunks_mut::<4>().0.iter_mut().take_while(|_| !is_opaque).filter(|pixel| pixel[3] < 255) {
        (0..3).for_each(|channel| pixel[channel] = (u16::from(pixel[channel]) * u16::from(pixel[3]) / 255) as u8);
    }
    image
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn webp_is_read_and_other_formats_are_named() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map.webp");
        image::RgbImage::new(40, 30).save(&path).unwrap();
        let scan = Scan::read(&path).unwrap();
        assert!(scan.levels().unwrap()[0].width() == 40 && scan.unique_name().ends_with(".webp"));
        for (start, name) in
            [(&b"GIF89a"[..], "GIF"), (b"II*\0", "TIFF"), (b"%PDF-1.7", "PDF"), (b"\0\0\0\x18ftypheic", "HEIC")]
        {
            storage::write(&path, start).unwrap();
            assert!(Scan::read(&path).err().unwrap().starts_with(&format!("it is in {name} format")));
        }
    }
}
