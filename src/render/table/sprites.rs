//! A sprite for each figure of the scene.

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;
use tiny_skia::Pixmap;

use super::{OnTable, Phase, Slot, Stage, TableCamera, texture::image_of};
use crate::{
    engine::{
        geometry::{Bounds, Point},
        scenario::Setting,
    },
    render::paint::{Ghosts, Look, PlaceNames, PlacedSprite, SpriteId},
};

/// Sprites are painted about twice as fine as the screen, so that they stay smooth when turned.
const OVERSAMPLING: f64 = 1.5;
const LARGEST_TEXTURE: f64 = 2048.0;
const SPARE_TEXTURES: usize = 100;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show_figures.in_set(Phase::Draw));
}

/// The `nth` figure of one thing.
#[derive(Component, Clone, Copy, PartialEq, Eq, Hash)]
struct Part(SpriteId, usize);

/// A look, and the power of √2 that is its pixels an inch.
pub type TextureKey = (Look, i32);

#[derive(Component, Default)]
pub struct Textures(HashMap<TextureKey, Option<(Handle<Image>, Bounds)>>);

/// The names of places, and the map that they were worked out for.
#[derive(Component, Default)]
pub struct Names(Option<Arc<Setting>>, PlaceNames);

impl Textures {
    fn get(&mut self, key: &TextureKey, images: &mut Assets<Image>) -> Option<(Handle<Image>, Bounds)> {
        let paint = || painted_sprite(key).map(|(pixmap, bounds)| (images.add(image_of(pixmap)), bounds));
        self.0.entry(key.clone()).or_insert_with(paint).clone()
    }
}

/// With the part of its figure that it covers.
pub fn painted_sprite((look, fineness): &TextureKey) -> Option<(Pixmap, Bounds)> {
    let drawing = look.drawing();
    drawing.rasterise(2_f64.sqrt().powi(*fineness).min(LARGEST_TEXTURE / drawing.bounds().size().max_element()))
}

pub fn texture_key(figure: &PlacedSprite, camera: &TableCamera) -> TextureKey {
    let needed = camera.pixels_per_inch() * figure.scale.max_element() * OVERSAMPLING;
    (figure.look.clone(), (needed.log2() * 2.0).ceil() as i32)
}

type TableQuery<'a> =
    (Entity, &'a Slot, Ref<'a, Stage>, Ref<'a, TableCamera>, Ref<'a, Ghosts>, &'a mut Textures, &'a mut Names);

fn show_figures(
    mut commands: Commands,
    mut tables: Query<TableQuery>,
    mut images: ResMut<Assets<Image>>,
    shown: Query<(Entity, &Part, &OnTable)>,
) {
    for (table, slot, stage, camera, ghosts, mut textures, mut names) in &mut tables {
        if !camera.has_frame() || !(stage.is_changed() || camera.is_changed() || ghosts.is_changed()) {
            continue;
        }
        let setting = stage.view().setting();
        if names.0.as_ref().is_none_or(|last| !Arc::ptr_eq(last, setting)) {
            *names = Names(Some(setting.clone()), PlaceNames::of(setting));
        }
        let figures = stage.scene(&camera).figures(&ghosts, &names.1);
        let keys: Vec<_> = figures.iter().map(|figure| texture_key(figure, &camera)).collect();
        let own = shown.iter().filter(|(.., on)| on.0 == table);
        let (mut entities, mut counts): (HashMap<_, _>, HashMap<_, _>) =
            (own.map(|(entity, &part, _)| (part, entity)).collect(), default());
        for (order, (figure, key)) in figures.iter().zip(&keys).enumerate() {
            let Some((image, bounds)) = textures.get(key, &mut images) else { continue };
            let part = Part(figure.of, *counts.entry(figure.of).and_modify(|count| *count += 1).or_insert(0));
            let entity =
                entities.remove(&part).unwrap_or_else(|| commands.spawn((part, OnTable(table), slot.layer())).id());
            commands.entity(entity).insert(sprite_of(figure, image, bounds, order));
        }
        entities.into_values().for_each(|entity| commands.entity(entity).despawn());
        if textures.0.len() > keys.len() + SPARE_TEXTURES || camera.is_changed() && !camera.is_gliding() {
            textures.0.retain(|key, _| keys.contains(key));
        }
    }
}

fn sprite_of(figure: &PlacedSprite, image: Handle<Image>, bounds: Bounds, order: usize) -> impl Bundle {
    let size = Some((bounds.size() * figure.scale).as_vec2());
    let sprite = Sprite { image, custom_size: size, color: Color::WHITE.with_alpha(figure.opacity), ..default() };
    let centre = figure.at + Point::from_angle(figure.angle).rotate(bounds.centre() * figure.scale);
    let place = Transform::from_translation(centre.as_vec2().extend(order as f32 * 0.01));
    (sprite, place.with_rotation(Quat::from_rotation_z(figure.angle as f32)))
}
