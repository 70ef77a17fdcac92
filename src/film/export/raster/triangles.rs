//! Filling egui's triangles. A pixel belongs to the one that holds its centre, and egui feathers the edges itself.

use bevy::math::{Vec2, Vec4};
use bevy_egui::egui::{
    Color32, Mesh, Pos2, TextureId,
    ecolor::{gamma_from_linear, linear_f32_from_gamma_u8},
    epaint::{Vertex, WHITE_UV},
};

use super::{
    Target,
    texture::{Pixel, Texture, lay, scaled},
};

pub(super) fn paint(mesh: &Mesh, texture: &Texture, target: &mut Target) {
    let are_letters = mesh.texture_id == TextureId::default();
    for corners in mesh.indices.as_chunks::<3>().0 {
        let mut corners = corners.map(|nth| mesh.vertices[nth as usize]);
        corners.sort_by(|a, b| a.pos.y.total_cmp(&b.pos.y).then(a.pos.x.total_cmp(&b.pos.x)));
        let (clip, ys) = (target.clip, [corners[0].pos.y, corners[2].pos.y]);
        let [top, bottom] = ys.map(|y| ((y - 0.5).ceil() as i32).clamp(clip.min.y, clip.max.y));
        if top < bottom {
            fill(corners, top..bottom, (texture, are_letters), target);
        }
    }
}

/// The corners are in order from the top.
fn fill(
    corners: [Vertex; 3],
    rows: std::ops::Range<i32>,
    (texture, are_letters): (&Texture, bool),
    target: &mut Target,
) {
    let ([a, b, c], clip) = (corners.map(|it| it.pos), target.clip);
    let area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    if area.abs() < 1e-6 {
        return;
    }
    // A value at the first corner, and how it changes with each pixel across and down.
    let plane = |[first, second, third]: [Vec4; 3]| {
        let (to_b, to_c) = (second - first, third - first);
        [first, (to_b * (c.y - a.y) - to_c * (b.y - a.y)) / area, (to_c * (b.x - a.x) - to_b * (c.x - a.x)) / area]
    };
    let is_plain = are_letters && corners.iter().all(|it| it.uv == WHITE_UV);
    let is_even = corners.iter().all(|it| it.color == corners[0].color);
    let (tints, size) = (plane(corners.map(|it| tint(it.color))), texture.size().as_vec2());
    let texels = plane(corners.map(|it| (Vec2::new(it.uv.x, it.uv.y) * size).extend(0.0).extend(0.0)));
    let flat = packed(tints[0]);
    for y in rows {
        let middle = y as f32 + 0.5;
        let meets = |from: Pos2, to: Pos2| from.x + (to.x - from.x) * (middle - from.y) / (to.y - from.y);
        let (long, short) = (meets(a, c), if middle < b.y { meets(a, b) } else { meets(b, c) });
        let [first, last] =
            [long.min(short), long.max(short)].map(|x| ((x - 0.5).ceil() as i32).clamp(clip.min.x, clip.max.x));
        let at_the_start =
            |[value, across, down]: [Vec4; 3]| value + across * (first as f32 + 0.5 - a.x) + down * (middle - a.y);
        let row = target.row(y, first..last);
        if is_plain && is_even {
            row.iter_mut().for_each(|pixel| lay(flat, pixel));
            continue;
        }
        let (mut tint, mut texel) = (at_the_start(tints), at_the_start(texels));
        for pixel in row {
            let colour = match (is_plain, are_letters) {
                (true, _) => packed(tint),
                (_, true) => scaled(flat, (texture.at(texel.x as i32, texel.y as i32) >> 24) * 256 / 255),
                _ => {
                    let found =
                        texture.smoothly_at(((texel.x - 0.5) * 65_536.0) as i32, ((texel.y - 0.5) * 65_536.0) as i32);
                    packed(Vec4::from_array(found.to_le_bytes().map(f32::from)) * tint / 255.0)
                }
            };
            lay(colour, pixel);
            (tint, texel) = (tint + tints[1], texel + texels[1]);
        }
    }
}

/// The window blends in linear light, which is how a see-through colour has been multiplied. A frame is blended as it is stored.
fn tint(colour: Color32) -> Vec4 {
    let alpha = f32::from(colour.a());
    let channel = |value: u8| match colour.a() {
        0 => 0.0,
        255 => f32::from(value),
        _ => gamma_from_linear((linear_f32_from_gamma_u8(value) * 255.0 / alpha).min(1.0)) * alpha,
    };
    Vec4::new(channel(colour.r()), channel(colour.g()), channel(colour.b()), alpha)
}

#[inline(always)]
fn packed(colour: Vec4) -> Pixel {
    let alpha = (colour.w + 0.5) as u8;
    Pixel::from_le_bytes([(colour.x as u8).min(alpha), (colour.y as u8).min(alpha), (colour.z as u8).min(alpha), alpha])
}
