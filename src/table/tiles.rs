//! The map, painted in the background in tiles at exactly the screen's scale.

use std::collections::{HashMap, VecDeque};

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
    window::RequestRedraw,
};

use super::{Lens, OnTable, Phase, Stage, texture::image_of};
use crate::{
    geometry::{Bounds, Point},
    paint::{Cartographer, Map},
};

const TILE_PIXELS: u32 = 256;
/// Tiles kept beyond those on screen, a quarter of a megabyte each.
const SPARE_TILES: usize = 48;
const BACKDROP_PIXELS: f64 = 640.0;
/// Seconds for which the zoom must be still before the map is repainted for it.
const SETTLING: f32 = 0.12;
const FADING: f32 = 0.45;

pub fn plugin(app: &mut App) {
    app.init_resource::<Tiles>();
    let systems = (update_map, choose_tiles, paint_tiles, lay_tiles).chain();
    app.add_systems(
        Update,
        systems.in_set(Phase::Draw).run_if(|lens: Option<Res<Lens>>| lens.is_some_and(|it| it.has_frame())),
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

/// The whole map at low resolution and with no secret on it, for wherever a tile is not ready.
#[derive(Component)]
struct Backdrop;

#[derive(Resource, Default)]
pub struct Tiles {
    cartographer: Cartographer,
    /// With the stage's revision that it was drawn from.
    map: Option<(Map, u64)>,
    scale: f64,
    /// The lens's scale, and for how long it has had it.
    zooming: (f64, f32),
    wanted: Vec<TileKey>,
    painting: HashMap<TileKey, Task<Option<Image>>>,
    /// Oldest first.
    painted: VecDeque<(TileKey, Handle<Image>)>,
    /// The stage's count of cuts when tiles were last laid.
    cuts: u64,
    laid: u32,
}

fn bounds_of(place: IVec2, scale: f64) -> Bounds {
    let side = f64::from(TILE_PIXELS) / scale;
    Bounds { min: place.as_dvec2() * side, max: (place + 1).as_dvec2() * side }
}

fn sprite_over(image: Handle<Image>, bounds: Bounds, height: f32) -> impl Bundle {
    let sprite = Sprite { image, custom_size: Some(bounds.size().as_vec2()), ..default() };
    (sprite, Transform::from_translation(bounds.centre().as_vec2().extend(height)), OnTable)
}

fn update_map(mut commands: Commands, mut tiles: ResMut<Tiles>, stage: Res<Stage>, mut images: ResMut<Assets<Image>>) {
    if tiles.map.is_none() {
        let map = tiles.cartographer.unscouted_map(stage.view());
        let pixels = (map.sheet.size() * BACKDROP_PIXELS / map.sheet.size().max_element()).round().max(Point::ONE);
        if let Some(pixmap) =
            map.paint(map.sheet, BACKDROP_PIXELS / map.sheet.size().max_element(), pixels.as_uvec2().to_array())
        {
            commands.spawn((Backdrop, sprite_over(images.add(image_of(pixmap)), map.sheet, -900.0)));
        }
    }
    if tiles.map.as_ref().is_none_or(|&(_, revision)| revision != stage.revision()) {
        tiles.map = Some((tiles.cartographer.map(stage.view()), stage.revision()));
    }
}

fn choose_tiles(mut tiles: ResMut<Tiles>, lens: Res<Lens>, time: Res<Time>) {
    let (tiles, scale) = (&mut *tiles, lens.pixels_per_inch());
    tiles.zooming = (scale, if tiles.zooming.0 == scale { tiles.zooming.1 + time.delta_secs() } else { 0.0 });
    // Zooming far out at the old scale would call for a great many tiles.
    if tiles.zooming.1 > SETTLING || tiles.wanted.is_empty() || scale < tiles.scale / 2.0 {
        tiles.scale = scale;
    }
    let Some((map, _)) = &tiles.map else { return };
    let [first, last] =
        [lens.seen().min, lens.seen().max].map(|at| (at * tiles.scale / f64::from(TILE_PIXELS)).floor().as_ivec2());
    let places = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
    let key = |place| TileKey {
        scale: tiles.scale.to_bits(),
        place,
        fingerprint: map.fingerprint(bounds_of(place, tiles.scale)),
    };
    tiles.wanted = places.map(key).collect();
}

fn paint_tiles(mut tiles: ResMut<Tiles>, mut images: ResMut<Assets<Image>>) {
    let Tiles { map: Some((map, _)), scale, wanted, painting, painted, .. } = &mut *tiles else { return };
    painting.retain(|key, task| {
        let done = check_ready(task);
        let pending = done.is_none();
        painted.extend(done.flatten().map(|image| (*key, images.add(image))));
        pending && wanted.contains(key)
    });
    for &key in wanted.iter().filter(|key| painted.iter().all(|(done, _)| done != *key)) {
        painting.entry(key).or_insert_with(|| {
            let (map, scale) = (map.clone(), *scale);
            let paint = async move { map.paint(bounds_of(key.place, scale), scale, [TILE_PIXELS; 2]).map(image_of) };
            AsyncComputeTaskPool::get().spawn(paint)
        });
    }
    let mut surplus = painted.len().saturating_sub(wanted.len() + SPARE_TILES);
    painted.retain(|(key, _)| {
        let dropped = surplus > 0 && !wanted.contains(key);
        surplus -= usize::from(dropped);
        !dropped
    });
}

/// New tiles are laid over old ones, and fade in where the ground has changed.
fn lay_tiles(
    mut commands: Commands,
    mut tiles: ResMut<Tiles>,
    (stage, lens, time): (Res<Stage>, Res<Lens>, Res<Time>),
    mut laid: Query<(Entity, &mut Tile, &mut Sprite)>,
    mut backdrop: Query<&mut Visibility, With<Backdrop>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    // After a cut an old tile may hold another seat's secret, so it goes at once.
    let cut = std::mem::replace(&mut tiles.cuts, stage.cuts()) != stage.cuts();
    let is_whole = |key: &TileKey| laid.iter().any(|(_, tile, _)| tile.key == *key && tile.opacity >= 1.0);
    let complete = tiles.wanted.iter().all(is_whole);
    for key in tiles.wanted.clone().into_iter().filter(|key| laid.iter().all(|(_, tile, _)| tile.key != *key)) {
        let Some(image) = tiles.painted.iter().find(|(done, _)| *done == key).map(|(_, image)| image.clone()) else {
            continue;
        };
        let redrawn = !cut && laid.iter().any(|(_, old, _)| (old.key.scale, old.key.place) == (key.scale, key.place));
        tiles.laid += 1;
        let height = -800.0 + (tiles.laid % 70_000) as f32 * 0.01;
        let mut tile = commands.spawn((
            Tile { key, opacity: f32::from(!redrawn) },
            sprite_over(image, bounds_of(key.place, tiles.scale), height),
        ));
        tile.entry::<Sprite>().and_modify(move |mut sprite| sprite.color.set_alpha(f32::from(!redrawn)));
    }
    for (entity, mut tile, mut sprite) in &mut laid {
        if (complete || cut) && !tiles.wanted.contains(&tile.key) {
            commands.entity(entity).despawn();
        } else if tile.opacity < 1.0 {
            tile.opacity = (tile.opacity + time.delta_secs() / FADING).min(1.0);
            sprite.color.set_alpha(tile.opacity);
        }
    }
    backdrop
        .iter_mut()
        .for_each(|mut seen| _ = seen.set_if_neq(if complete { Visibility::Hidden } else { Visibility::Inherited }));
    if !complete || tiles.scale != lens.pixels_per_inch() {
        redraw.write(RequestRedraw);
    }
}
