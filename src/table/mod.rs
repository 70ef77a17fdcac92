//! The table on screen: its map, its sprites, its camera and its animation. It holds one seat's view and no more.

mod beat;
mod lens;
mod sprites;
mod stage;
mod texture;
mod tiles;

pub use beat::Beat;
use bevy::prelude::*;
pub use lens::Lens;
pub use sprites::Ghosts;
pub use stage::{Clash, Stage, Tempo};

/// The order of work in a frame. The panels come after, and what they ask for is acted on in the next.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Act,
    Animate,
    Aim,
    Draw,
}

/// On every entity that goes when the table is cleared.
#[derive(Component)]
struct OnTable;

/// The table shows for as long as there is a [`Stage`] and a [`Lens`].
pub fn plugin(app: &mut App) {
    let phases = (Phase::Act, Phase::Animate, Phase::Aim, Phase::Draw);
    app.configure_sets(Update, phases.chain().distributive_run_if(resource_exists::<Stage>));
    app.add_plugins((lens::plugin, stage::plugin, tiles::plugin, sprites::plugin));
    app.add_observer(clear);
}

/// Triggered to take the table away.
#[derive(Event)]
pub struct ClearTable;

fn clear(_: On<ClearTable>, mut commands: Commands, shown: Query<Entity, With<OnTable>>) {
    shown.iter().for_each(|entity| commands.entity(entity).despawn());
    commands.remove_resource::<Stage>();
    commands.remove_resource::<Lens>();
    commands.insert_resource(tiles::Tiles::default());
    commands.insert_resource(sprites::Textures::default());
    commands.insert_resource(Ghosts::default());
}
