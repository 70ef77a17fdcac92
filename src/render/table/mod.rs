//! A table on screen: its map, its sprites, its camera and its animation. Each holds one seat's view and no more.

mod animation;
mod backdrop;
mod camera;
mod cameras;
mod fight;
#[cfg(not(target_family = "wasm"))]
pub mod requirements;
mod sounds;
mod sprites;
mod stage;
mod texture;
mod tiles;

pub use animation::EventAnimation;
use bevy::{camera::visibility::RenderLayers, prelude::*};
pub use camera::{CameraMove, CameraPlace, TableCamera};
pub use fight::BlocksRound;
pub use sounds::TableSound;
pub use sprites::{TextureKey, painted_sprite, texture_key};
pub use stage::{ReducedMotion, Stage, Tempo};

use crate::render::paint::{Ghosts, Map};

/// The order of work in a frame. The panels come after, and what they ask for is acted on in the next.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Act,
    Animate,
    Aim,
    Draw,
}

pub fn plugin(app: &mut App) {
    app.configure_sets(Update, (Phase::Act, Phase::Animate, Phase::Aim, Phase::Draw).chain());
    app.add_plugins((cameras::plugin, stage::plugin, tiles::plugin, sprites::plugin));
}

/// Tables that show at once are numbered from 0.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub usize);

impl Slot {
    /// Each table's camera sees only its own sprites.
    fn layer(self) -> RenderLayers {
        RenderLayers::layer(self.0 + 1)
    }
}

#[derive(Component)]
#[relationship(relationship_target = Sprites)]
struct OnTable(Entity);

#[derive(Component, Default)]
#[relationship_target(relationship = OnTable, linked_spawn)]
struct Sprites(Vec<Entity>);

/// Takes every table away.
pub fn clear(world: &mut World) {
    let tables: Vec<_> = world.query_filtered::<Entity, With<Slot>>().iter(world).collect();
    tables.into_iter().for_each(|table| _ = world.despawn(table));
}

/// A table shows once its [`TableCamera`] has a frame. Despawning it takes all its sprites away.
pub fn table(stage: Stage, slot: Slot) -> impl Bundle {
    let camera = TableCamera::new(Map::sheet_of(stage.view().setting()));
    (
        stage,
        camera,
        slot,
        Ghosts::default(),
        tiles::Tiles::default(),
        backdrop::Painter::default(),
        sprites::Textures::default(),
        sprites::Names::default(),
    )
}
