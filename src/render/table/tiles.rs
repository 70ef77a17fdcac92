//! The map, painted in the background in tiles at exactly the screen's scale.

use std::collections::{HashMap, VecDeque};

use bevy::{
    image::ImageSampler,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
    window::RequestRedraw,
};

use super::{OnTable, Phase, Slot, Stage, TableCamera, backdrop, texture::image_of};
use crate::{
    engine::geometry::{Bounds, Point},
    render::paint::{Map, MapPainter},
};

const TILE_PIXELS: u32 = 256;
/// Tiles kept beyond those on screen, a quarter of a megabyte each.
const SPARE_TILES: usize = 48;
/// Seconds for which the zoom, or an edit, must be still before the map is repainted for it.
const SETTLING: f32 = 0.12;
const FADING: f32 = 0.45;
/// How far a tile is stretched or shrunk before one of another scale is painted.
const STRETCH: f64 = 2.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (update_map, choose_tiles, paint_tiles, lay_tiles, backdrop::paint, backdrop::hide).chain().in_set(Phase::Draw),
    );
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct TileKey {
    /// The bits of its pixels an inch.
    scale: u64,
    place: IVec2,
    fingerprint: u64,
}

#[derive(Component)]
struct Tile {
    key: TileKey,
    opacity: f32,
}

#[derive(Component, Default)]
pub struct Tiles {
    pub(super) map_painter: MapPainter,
    /// The map, with the stage's revision that it was drawn from.
    map: Option<(Map, u64)>,
    scale: f64,
    /// The camera's scale, and for how long it has had it.
    zooming: (f64, f32),
    /// The stage's revision, and when it last changed.
    editing: (u64, f32),
    wanted: Vec<TileKey>,
    painting: HashMap<TileKey, Task<Option<Image>>>,
    /// Oldest first.
    painted: VecDeque<(TileKey, Handle<Image>)>,
    /// The stage's count of cuts when tiles were last laid.
    cuts: u64,
    laid: u32,
    /// Every tile that is wanted is laid.
    pub(super) complete: bool,
    /// The map differs from the last by an edit, which shows at once, and not by a find, which fades in.
    edited: bool,
}

fn bounds_of(place: IVec2, scale: f64) -> Bounds {
    let side = f64::from(TILE_PIXELS) / scale;
    Bounds { min: place.as_dvec2() * side, max: (place + 1).as_dvec2() * side }
}

pub(super) fn sprite_over(sprite: Sprite, bounds: Bounds, height: f32) -> impl Bundle {
    let sprite = Sprite { custom_size: Some(bounds.size().as_vec2()), ..sprite };
    (sprite, Transform::from_translation(bounds.centre().as_vec2().extend(height)))
}

/// The part of a tile that is on the sheet, on the table and in its pixels. The rest is desk, and not worth drawing.
fn cropped(place: IVec2, scale: f64, sheet: Bounds) -> (Bounds, Rect) {
    let (corner, side) = (bounds_of(place, scale).min, f64::from(TILE_PIXELS));
    let [low, high] = [(sheet.min - corner) * scale - 1.0, (sheet.max - corner) * scale + 1.0]
        .map(|pixel| pixel.round().clamp(Point::ZERO, Point::splat(side)));
    let [left, top, right, bottom] = [low.x, side - high.y, high.x, side - low.y].map(|pixels| pixels as f32);
    (Bounds { min: corner + low / scale, max: corner + high / scale }, Rect::new(left, top, right, bottom))
}

/// A map that is being edited is painted again only when the drag rests, which would otherwise crawl.
fn update_map(mut tables: Query<(&Stage, &mut Tiles)>, time: Res<Time<Real>>) {
    for (stage, mut tiles) in &mut tables {
        let (revision, still) = tiles.editing;
        tiles.editing = (stage.revision(), if revision == stage.revision() { still + time.delta_secs() } else { 0.0 });
        let is_edited = tiles.map.is_some() && !tiles.map_painter.has_drawn(stage.view().setting());
        if !tiles.is_current(stage) && (tiles.editing.1 > SETTLING || !is_edited) {
            tiles.map = Some((tiles.map_painter.map(stage.view()), stage.revision()));
            (tiles.edited, tiles.complete) = (is_edited, false);
        }
    }
}

impl Tiles {
    pub(super) fn is_current(&self, stage: &Stage) -> bool {
        self.map.as_ref().is_some_and(|&(_, revision)| revision == stage.revision())
    }

    /// A map cannot be repainted for every frame of a zoom, so tiles of a nearby scale stand in.
    fn scale_for(&self, camera: &TableCamera) -> f64 {
        let now = camera.pixels_per_inch();
        let will_do = |scale: &f64| (now / STRETCH..=now * STRETCH).contains(scale);
        match camera.bound_for() {
            Some(last) => [last, self.scale].into_iter().find(will_do).unwrap_or(now.log2().round().exp2()),
            // Zooming far out at the old scale would call for a great many tiles.
            None if self.zooming.1 > SETTLING || self.wanted.is_empty() || now < self.scale / STRETCH => now,
            None => self.scale,
        }
    }
}

fn choose_tiles(mut tables: Query<(&mut Tiles, &TableCamera)>, time: Res<Time>) {
    for (tiles, camera) in tables.iter_mut().filter(|(_, camera)| camera.has_frame()) {
        let (tiles, now) = (tiles.into_inner(), camera.pixels_per_inch());
        tiles.zooming = (now, if tiles.zooming.0 == now { tiles.zooming.1 + time.delta_secs() } else { 0.0 });
        tiles.scale = tiles.scale_for(camera);
        let (Some((map, _)), scale) = (&tiles.map, tiles.scale) else { continue };
        let [first, last] = [camera.seen().min.max(map.sheet.min), camera.seen().max.min(map.sheet.max)]
            .map(|at| (at * scale / f64::from(TILE_PIXELS)).floor().as_ivec2());
        let places = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
        let key =
            |place| TileKey { scale: scale.to_bits(), place, fingerprint: map.fingerprint(bounds_of(place, scale)) };
        tiles.wanted = places.map(key).collect();
    }
}

fn paint_tiles(mut tables: Query<(&mut Tiles, &TableCamera)>, mut images: ResMut<Assets<Image>>) {
    for (tiles, camera) in &mut tables {
        // Only a film's camera glides. Any other rests at its tiles' own scale, where filtering would only be slow.
        let sampler = if camera.bound_for().is_some() { ImageSampler::linear() } else { ImageSampler::nearest() };
        let Tiles { map: Some((map, _)), scale, wanted, painting, painted, .. } = tiles.into_inner() else { continue };
        painting.retain(|key, _| wanted.contains(key));
        let missing: Vec<_> = wanted.iter().filter(|key| painted.iter().all(|(done, _)| done != *key)).collect();
        for &&key in &missing {
            painting.entry(key).or_insert_with(|| {
                let (map, scale) = (map.clone(), *scale);
                let paint =
                    async move { map.paint(bounds_of(key.place, scale), scale, [TILE_PIXELS; 2]).map(image_of) };
                AsyncComputeTaskPool::get().spawn(paint)
            });
        }
        for key in missing {
            let Some(image) = painting.get_mut(key).and_then(check_ready) else { continue };
            painting.remove(key);
            painted.extend(image.map(|image| (*key, images.add(Image { sampler: sampler.clone(), ..image }))));
        }
        let mut surplus = painted.len().saturating_sub(wanted.len() + SPARE_TILES);
        painted.retain(|(key, _)| {
            let dropped = surplus > 0 && !wanted.contains(key);
            surplus -= usize::from(dropped);
            !dropped
        });
    }
}

/// New tiles are laid over old ones, and fade in where the ground has changed.
fn lay_tiles(
    mut commands: Commands,
    mut tables: Query<(Entity, &Slot, &Stage, &TableCamera, &mut Tiles)>,
    mut laid: Query<(Entity, &mut Tile, &mut Sprite, &OnTable)>,
    (time, mut redraw): (Res<Time>, MessageWriter<RequestRedraw>),
) {
    for (table, slot, stage, camera, mut tiles) in tables.iter_mut().filter(|(.., camera, _)| camera.has_frame()) {
        // After a cut an old tile may hold another seat's secret, so it goes at once.
        let cut = std::mem::replace(&mut tiles.cuts, stage.cuts()) != stage.cuts();
        let mut own: Vec<_> = laid.iter_mut().filter(|(.., on)| on.0 == table).collect();
        let mut complete = true;
        for key in tiles.wanted.clone() {
            if let Some((_, tile, ..)) = own.iter().find(|(_, tile, ..)| tile.key == key) {
                complete &= tile.opacity >= 1.0;
                continue;
            }
            let redrawn = !cut
                && !tiles.edited
                && own.iter().any(|(_, old, ..)| (old.key.scale, old.key.place) == (key.scale, key.place));
            let image = tiles.painted.iter().find(|(done, _)| *done == key).map(|(_, image)| image.clone());
            complete &= image.is_some() && !redrawn;
            let Some(image) = image else { continue };
            tiles.laid += 1;
            let (height, opacity) = (-800.0 + (tiles.laid % 70_000) as f32 * 0.01, f32::from(!redrawn));
            let (bounds, rect) = cropped(key.place, tiles.scale, Map::sheet_of(stage.view().setting()));
            let sprite = Sprite { image, rect: Some(rect), color: Color::WHITE.with_alpha(opacity), ..default() };
            let sprite = sprite_over(sprite, bounds, height);
            commands.spawn((Tile { key, opacity }, sprite, OnTable(table), slot.layer()));
        }
        for (entity, tile, sprite, _) in &mut own {
            if (complete || cut) && !tiles.wanted.contains(&tile.key) {
                commands.entity(*entity).despawn();
            } else if tile.opacity < 1.0 {
                tile.opacity = (tile.opacity + time.delta_secs() / FADING).min(1.0);
                sprite.color.set_alpha(tile.opacity);
            }
        }
        tiles.complete = complete;
        if !complete
            || !tiles.is_current(stage)
            || camera.bound_for().is_none() && tiles.scale != camera.pixels_per_inch()
        {
            redraw.write(RequestRedraw);
        }
    }
}
