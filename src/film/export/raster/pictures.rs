//! Laying a texture on a frame.

use std::sync::Arc;

use bevy::math::DAffine2;

use super::{
    Target,
    texture::{Pixel, Texture, WHOLE, lay, mix, scaled},
};
use crate::engine::geometry::Point;

pub struct CachedPicture {
    pub texture: Arc<Texture>,
    /// From its texels to the frame's pixels.
    pub placement: DAffine2,
    pub opacity: f32,
    pub is_tile: bool,
}

impl CachedPicture {
    pub(super) fn paint(&self, target: &mut Target) {
        let (back, share) = (self.placement.inverse(), (self.opacity.clamp(0.0, 1.0) * WHOLE as f32) as u32);
        match self.is_tile {
            // A block that is turning over has no depth for an instant.
            _ if !back.is_finite() || share == 0 => {}
            true if share == WHOLE && self.placement.matrix2.x_axis.x == 1.0 => self.copy(target),
            true => self.stretch(back, share, target),
            false => self.turn(back, share, target),
        }
    }

    fn copy(&self, target: &mut Target) {
        let (clip, corner) = (target.clip, self.placement.translation.as_ivec2());
        for y in clip.min.y..clip.max.y {
            let texels =
                &self.texture.row((y - corner.y) as usize)[(clip.min.x - corner.x) as usize..][..clip.width() as usize];
            target.row(y, clip.min.x..clip.max.x).copy_from_slice(texels);
        }
    }

    /// Each row of texels is stretched once, however many rows of pixels are mixed from it.
    fn stretch(&self, back: DAffine2, share: u32, target: &mut Target) {
        let (clip, texture) = (target.clip, &*self.texture);
        let between = |place: f64, size: usize| {
            let place = (place - 0.5).clamp(0.0, size as f64 - 1.001);
            (place as usize, (place.fract() * f64::from(WHOLE)) as u32)
        };
        let texel_of = |x: i32, y: i32| back.transform_point2(Point::new(x.into(), y.into()) + 0.5);
        let columns: Vec<_> = (clip.min.x..clip.max.x).map(|x| between(texel_of(x, 0).x, texture.width)).collect();
        let stretch_row = |y: usize, into: &mut [Pixel]| {
            let row = texture.row(y);
            for (pixel, &(left, across)) in into.iter_mut().zip(&columns) {
                *pixel = mix(Pixel::from_le_bytes(row[left]), Pixel::from_le_bytes(row[left.wrapping_add(1)]), across);
            }
        };
        let (mut upper, mut lower, mut held) = (vec![0; columns.len()], vec![0; columns.len()], None);
        for y in clip.min.y..clip.max.y {
            let (top, down) = between(texel_of(0, y).y, texture.height);
            match held.replace(top) {
                Some(last) if last == top => {}
                last => {
                    if last.is_some_and(|last| last + 1 == top) {
                        std::mem::swap(&mut upper, &mut lower)
                    } else {
                        stretch_row(top, &mut upper)
                    }
                    stretch_row(top + 1, &mut lower);
                }
            }
            for ((pixel, &above), &below) in target.row(y, clip.min.x..clip.max.x).iter_mut().zip(&upper).zip(&lower) {
                let new = mix(above, below, down);
                *pixel = if share == WHOLE { new } else { mix(Pixel::from_le_bytes(*pixel), new, share) }.to_le_bytes();
            }
        }
    }

    fn turn(&self, back: DAffine2, share: u32, target: &mut Target) {
        let (clip, step, texture) = (target.clip, back.matrix2.x_axis, &*self.texture);
        let fixed = |value: f64| (value * 65_536.0) as i32;
        for y in clip.min.y..clip.max.y {
            let start = back.transform_point2(Point::new(0.5, f64::from(y) + 0.5)) - 0.5;
            // The columns in which each of the texel's coordinates is on the texture.
            let [across, down] = [0, 1].map(|axis| {
                let ends = [-1.0, texture.size()[axis]]
                    .map(|edge| (edge - start[axis]) / if step[axis] == 0.0 { 1e-12 } else { step[axis] });
                [ends[0].min(ends[1]), ends[0].max(ends[1])]
            });
            let [first, last] = [across[0].max(down[0]), across[1].min(down[1])]
                .map(|x| (x.ceil() as i32).clamp(clip.min.x, clip.max.x));
            let (du, dv) = (fixed(step.x), fixed(step.y));
            let (mut u, mut v) =
                (fixed(start.x + step.x * f64::from(first)), fixed(start.y + step.y * f64::from(first)));
            for pixel in target.row(y, first..last) {
                let texel = texture.smoothly_at(u, v);
                lay(if share == WHOLE { texel } else { scaled(texel, share) }, pixel);
                (u, v) = (u.wrapping_add(du), v.wrapping_add(dv));
            }
        }
    }
}
