//! Laying pictures and triangles on a frame, and only where the frame has changed.

mod pictures;
mod texture;
mod triangles;

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
    sync::Arc,
};

use bevy::math::{DAffine2, IRect, IVec2, Vec2};
use bevy_egui::egui::{Mesh, Rect};

pub use self::texture::Texture;
use self::{pictures::CachedPicture, texture::Pixel};
use crate::{engine::geometry::Point, render::paint::palette::DESK};

/// The frame is compared with the last in cells of this size. The height is even, as video's colour needs.
const CELL: IVec2 = IVec2::new(64, 32);

/// One thing on a frame.
pub struct Item {
    look: Material,
    /// In pixels, and already clipped.
    bounds: IRect,
    /// Items that look the same have the same.
    fingerprint: u64,
}

enum Material {
    Picture(CachedPicture),
    Mesh(Mesh, Arc<Texture>),
}

pub struct Rasterizer {
    size: IVec2,
    pixels: Vec<[u8; 4]>,
    /// A fingerprint of all that lies on each cell.
    cells: Vec<u64>,
    changed: Vec<Range<usize>>,
}

/// The part of a canvas that may be painted on.
struct Target<'a> {
    pixels: &'a mut [[u8; 4]],
    width: usize,
    clip: IRect,
}

impl Target<'_> {
    fn row(&mut self, y: i32, columns: Range<i32>) -> &mut [[u8; 4]] {
        let start = y as usize * self.width;
        &mut self.pixels[start + columns.start as usize..start + columns.end.max(columns.start) as usize]
    }
}

impl Item {
    /// It has no see-through part, and is not turned. `placement` is from its texels to the frame's pixels.
    pub fn of_tile(texture: Arc<Texture>, placement: DAffine2, opacity: f32, clip: IRect) -> Self {
        Self::of_picture(CachedPicture { texture, placement, opacity, is_tile: true }, clip)
    }

    pub fn of_sprite(texture: Arc<Texture>, placement: DAffine2, opacity: f32, clip: IRect) -> Self {
        Self::of_picture(CachedPicture { texture, placement, opacity, is_tile: false }, clip)
    }

    fn of_picture(picture: CachedPicture, clip: IRect) -> Self {
        let size = picture.texture.size();
        let corners = [Point::ZERO, size, size.with_x(0.0), size.with_y(0.0)]
            .map(|it| picture.placement.transform_point2(it).as_vec2());
        // Tiles meet edge to edge, and a sprite's edge is soft.
        let bounds = around(corners, if picture.is_tile { 0.0 } else { 1.0 }).intersect(clip);
        let looks =
            (picture.texture.serial, picture.placement.to_cols_array().map(f64::to_bits), picture.opacity.to_bits());
        Self { fingerprint: fingerprint((looks, bounds)), look: Material::Picture(picture), bounds }
    }

    /// `scale` is the pixels to one of egui's points.
    pub fn of_mesh(mut mesh: Mesh, texture: Arc<Texture>, clip: Rect, scale: f32) -> Self {
        mesh.vertices.iter_mut().for_each(|vertex| vertex.pos = (vertex.pos.to_vec2() * scale).to_pos2());
        let clip = around([clip.min, clip.max].map(|it| Vec2::new(it.x, it.y) * scale), 0.0);
        let bounds = around(mesh.vertices.iter().map(|it| Vec2::new(it.pos.x, it.pos.y)), 1.0).intersect(clip);
        let looks: Vec<_> = mesh
            .vertices
            .iter()
            .flat_map(|it| {
                [it.pos.x, it.pos.y, it.uv.x, it.uv.y]
                    .map(f32::to_bits)
                    .into_iter()
                    .chain([Pixel::from_le_bytes(it.color.to_array())])
            })
            .collect();
        Self { fingerprint: fingerprint((looks, mesh.texture_id, bounds)), look: Material::Mesh(mesh, texture), bounds }
    }
}

impl Rasterizer {
    pub fn new([width, height]: [u32; 2]) -> Self {
        let size = IVec2::new(width as i32, height as i32);
        Self { size, pixels: vec![[0; 4]; size.element_product() as usize], cells: Vec::new(), changed: Vec::new() }
    }

    /// Returns the frame, and the rows of it that have been painted again.
    pub fn paint(&mut self, items: &[Item]) -> (&[u8], &[Range<usize>]) {
        let (count, whole) = ((self.size + CELL - 1) / CELL, IRect { min: IVec2::ZERO, max: self.size });
        let mut cells = vec![1_u64; count.element_product() as usize];
        for (item, bounds) in items.iter().map(|it| (it, it.bounds.intersect(whole))).filter(|it| !it.1.is_empty()) {
            let (first, last) = (bounds.min / CELL, (bounds.max - 1) / CELL);
            for y in first.y..=last.y {
                let row = &mut cells[(y * count.x + first.x) as usize..=(y * count.x + last.x) as usize];
                row.iter_mut().for_each(|cell| {
                    *cell = (cell.rotate_left(5) ^ item.fingerprint).wrapping_mul(0x9E37_79B9_7F4A_7C15)
                });
            }
        }
        let mut parts: Vec<IRect> = Vec::new();
        for y in 0..count.y {
            let differs = |x: &i32| self.cells.get((y * count.x + x) as usize) != cells.get((y * count.x + x) as usize);
            let changed: Vec<_> = (0..count.x).filter(differs).collect();
            for run in changed.chunk_by(|a, b| a + 1 == *b) {
                let part =
                    IRect { min: IVec2::new(run[0], y) * CELL, max: IVec2::new(run[run.len() - 1] + 1, y + 1) * CELL }
                        .intersect(whole);
                match parts
                    .iter_mut()
                    .find(|above| (above.min.x, above.max.x, above.max.y) == (part.min.x, part.max.x, part.min.y))
                {
                    Some(above) => above.max.y = part.max.y,
                    None => parts.push(part),
                }
            }
        }
        parts.iter().for_each(|&part| self.repaint(part, items));
        (self.cells, self.changed) = (cells, parts.iter().map(|it| it.min.y as usize..it.max.y as usize).collect());
        (self.pixels.as_flattened(), &self.changed)
    }

    fn repaint(&mut self, part: IRect, items: &[Item]) {
        let (mut target, [red, green, blue]) =
            (Target { pixels: &mut self.pixels, width: self.size.x as usize, clip: part }, DESK.rgb);
        let desk = vec![[red, green, blue, 255]; part.width() as usize];
        (part.min.y..part.max.y).for_each(|y| target.row(y, part.min.x..part.max.x).copy_from_slice(&desk));
        for item in items {
            target.clip = item.bounds.intersect(part);
            match &item.look {
                _ if target.clip.is_empty() => {}
                Material::Picture(picture) => picture.paint(&mut target),
                Material::Mesh(mesh, texture) => triangles::paint(mesh, texture, &mut target),
            }
        }
    }
}

/// The pixels whose centres are within those points' bounds, with a margin.
fn around(points: impl IntoIterator<Item = Vec2>, margin: f32) -> IRect {
    let (min, max) = points.into_iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), it| (min.min(it), max.max(it)));
    let [min, max] =
        [min - margin, max + margin].map(|corner| corner.clamp(Vec2::splat(-1e6), Vec2::splat(1e6)).round().as_ivec2());
    IRect { min, max: max.max(min) }
}

fn fingerprint(looks: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    looks.hash(&mut hasher);
    hasher.finish()
}
