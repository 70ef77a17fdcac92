//! Pixels, and the arithmetic on them. Two channels are worked at once, in one number.

use std::sync::atomic::{AtomicU64, Ordering};

use tiny_skia::Pixmap;

use crate::engine::geometry::Point;

/// Red in its lowest byte and alpha in its highest, with the colours multiplied by the alpha.
pub type Pixel = u32;

/// A whole, for the shares that pixels are scaled and mixed by.
pub const WHOLE: u32 = 256;
const EVEN: u32 = 0x00FF_00FF;

#[derive(Clone)]
pub struct Texture {
    pub width: usize,
    pub height: usize,
    pub texels: Vec<[u8; 4]>,
    /// No two textures have the same.
    pub serial: u64,
}

impl Texture {
    pub fn new([width, height]: [usize; 2], rgba: &[u8]) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self { width, height, texels: rgba.as_chunks().0.to_vec(), serial: MADE.fetch_add(1, Ordering::Relaxed) }
    }

    pub fn of_pixmap(pixmap: &Pixmap) -> Self {
        Self::new([pixmap.width() as usize, pixmap.height() as usize], pixmap.data())
    }

    pub fn size(&self) -> Point {
        Point::new(self.width as f64, self.height as f64)
    }

    pub fn row(&self, y: usize) -> &[[u8; 4]] {
        &self.texels[y * self.width..][..self.width]
    }

    pub fn paste(&mut self, part: &Self, [left, top]: [usize; 2]) {
        (0..part.height)
            .for_each(|y| self.texels[(top + y) * self.width + left..][..part.width].copy_from_slice(part.row(y)));
    }

    /// Clear beyond its edges.
    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> Pixel {
        let is_inside = (x as usize) < self.width && (y as usize) < self.height;
        if is_inside {
            Pixel::from_le_bytes(self.texels[(y as usize).wrapping_mul(self.width).wrapping_add(x as usize)])
        } else {
            0
        }
    }

    /// Between four texels. The place is in 65,536ths of one, from the first's centre.
    #[inline(always)]
    pub fn smoothly_at(&self, x: i32, y: i32) -> Pixel {
        let (left, top) = (x >> 16, y >> 16);
        let (right, bottom) = (left.wrapping_add(1), top.wrapping_add(1));
        let (a, b, c, d) = (self.at(left, top), self.at(right, top), self.at(left, bottom), self.at(right, bottom));
        if a == b && c == d && a == c {
            return a;
        }
        let across = (x >> 8 & 0xFF) as u32;
        mix(mix(a, b, across), mix(c, d, across), (y >> 8 & 0xFF) as u32)
    }
}

/// From the first to the second, by a share of [`WHOLE`].
#[inline(always)]
pub fn mix(from: Pixel, to: Pixel, share: u32) -> Pixel {
    let rest = WHOLE.wrapping_sub(share);
    let even = (from & EVEN).wrapping_mul(rest).wrapping_add((to & EVEN).wrapping_mul(share));
    let odd = (from >> 8 & EVEN).wrapping_mul(rest).wrapping_add((to >> 8 & EVEN).wrapping_mul(share));
    even >> 8 & EVEN | odd & !EVEN
}

#[inline(always)]
pub fn scaled(pixel: Pixel, share: u32) -> Pixel {
    (pixel & EVEN).wrapping_mul(share) >> 8 & EVEN | (pixel >> 8 & EVEN).wrapping_mul(share) & !EVEN
}

/// The frame stays opaque.
#[inline(always)]
pub fn lay(pixel: Pixel, on: &mut [u8; 4]) {
    match pixel >> 24 {
        0 => {}
        255 => *on = pixel.to_le_bytes(),
        alpha => {
            *on = (pixel.wrapping_add(scaled(Pixel::from_le_bytes(*on), WHOLE.wrapping_sub(alpha))) | 0xFF00_0000)
                .to_le_bytes()
        }
    }
}
