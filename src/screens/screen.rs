//! Which screen the window shows.

use bevy::prelude::*;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Menu,
    Play,
    Player,
    Editor,
    Lab,
    TerrainTable,
}
