//! The game screen. Panels and keys send [`Intent`]s, and one system acts on them.

mod act;
mod aim;
mod board;
mod chalk;
mod hand;
mod hints;
mod intent;
mod keys;
mod lesson;
mod overlay;
mod panels;
mod pointer;
mod session;

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use self::{hand::Hand, hints::Hints, intent::Intent, session::Session};
use crate::{
    paint::Map,
    save::{Folders, Game},
    script::Performance,
    table::{ClearTable, Lens},
};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Menu,
    Play,
}

/// Something to put on the table.
pub enum Opening {
    Game { game: Box<Game>, autosave: Option<PathBuf> },
    Lesson(Box<Performance>),
}

pub fn plugin(app: &mut App) {
    app.add_message::<Intent>().add_systems(OnExit(Screen::Play), leave);
    app.add_plugins((act::plugin, aim::plugin, hints::plugin, keys::plugin, panels::plugin));
}

impl Opening {
    /// A game that was opened from its autosave goes on saving there.
    pub fn resumed_from(mut self, path: &Path, folders: &Folders) -> Self {
        if let Self::Game { autosave, .. } = &mut self {
            *autosave = folders.is_autosave(path).then(|| path.to_owned());
        }
        self
    }
}

impl Command for Opening {
    type Out = ();

    fn apply(self, world: &mut World) {
        let (session, stage) = Session::open(self, world.resource());
        world.insert_resource(Lens::new(Map::sheet_of(stage.view().setting())));
        world.insert_resource(Hints::default());
        world.insert_resource(Hand::default());
        world.insert_resource(aim::Sights::default());
        world.insert_resource(panels::Dialogs::default());
        world.insert_resource(session);
        world.insert_resource(stage);
        world.resource_mut::<NextState<Screen>>().set(Screen::Play);
    }
}

fn leave(mut commands: Commands) {
    commands.remove_resource::<Session>();
    commands.trigger(ClearTable);
}
