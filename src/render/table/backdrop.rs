//! The whole map at low resolution and with no secret on it, for wherever a tile is not ready.

use std::sync::Arc;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
    window::RequestRedraw,
};

use super::{
    OnTable, Slot, Stage,
    texture::image_of,
    tiles::{Tiles, sprite_over},
};
use crate::{
    engine::{geometry::Point, scenario::Setting},
    render::paint::Map,
};

const PIXELS: f64 = 640.0;

#[derive(Component)]
pub struct Backdrop;

#[derive(Component, Default)]
pub struct Painter {
    of: Option<Arc<Setting>>,
    painting: Option<Task<Option<Image>>>,
    sprite: Option<Entity>,
}

/// The first is waited for, unless it has a picture to unpack. After an edit, the tiles come first.
pub fn paint(
    mut commands: Commands,
    mut tables: Query<(Entity, &Slot, &Stage, &mut Tiles, &mut Painter)>,
    mut images: ResMut<Assets<Image>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    for (view, slot, stage, mut tiles, mut painter) in &mut tables {
        let (setting, is_first) = (stage.view().setting(), painter.of.is_none());
        let is_stale = painter.of.as_ref().is_none_or(|of| !Arc::ptr_eq(of, setting));
        painter.painting.take_if(|_| is_stale);
        let mut painted = None;
        if is_stale && (is_first || tiles.complete && tiles.is_current(stage)) {
            let map = tiles.map_painter.unscouted_map(stage.view());
            let scale = PIXELS / map.sheet.size().max_element();
            let pixels = (map.sheet.size() * scale).round().max(Point::ONE).as_uvec2().to_array();
            let paint = move || map.paint(map.sheet, scale, pixels).map(image_of);
            painter.of = Some(setting.clone());
            if is_first && setting.picture.is_none() {
                painted = Some(paint());
            } else {
                painter.painting = Some(AsyncComputeTaskPool::get().spawn(async move { paint() }));
            }
        }
        (painted.is_some() || painter.painting.is_some()).then(|| redraw.write(RequestRedraw));
        let Some(image) = painted.or_else(|| check_ready(painter.painting.as_mut()?)) else { continue };
        painter.painting = None;
        let sprite = image.map(|image| sprite_over(images.add(image).into(), Map::sheet_of(setting), -900.0));
        let sprite = sprite.map(|sprite| commands.spawn((Backdrop, sprite, OnTable(view), slot.layer())).id());
        std::mem::replace(&mut painter.sprite, sprite).into_iter().for_each(|old| commands.entity(old).despawn());
    }
}

/// Software rendering would pay for it even beneath the tiles.
pub fn hide(mut backdrops: Query<(&mut Visibility, &OnTable), With<Backdrop>>, tables: Query<&Tiles>) {
    for (mut seen, on) in &mut backdrops {
        let is_covered = tables.get(on.0).is_ok_and(|tiles| tiles.complete);
        seen.set_if_neq(if is_covered { Visibility::Hidden } else { Visibility::Inherited });
    }
}
