//! The editor. Panels and keys send [`Intent`]s, one system acts on them, and the table shows the checked draft.

mod act;
mod display;
mod gestures;
mod intent;
mod keys;
mod overlay;
mod panels;
mod pick;
mod picture;
mod sketch;
mod state;

use bevy::prelude::*;

use self::{display::DraftDisplay, intent::EditorIntent, panels::EditorDialogs, state::EditorState};
use crate::{
    engine::{
        draft::quick_battle,
        rules::RuleSet,
        save::{EditedScenario, Folders},
        scenario::Scenario,
    },
    render::table,
    screens::Screen,
};

pub fn plugin(app: &mut App) {
    app.add_message::<EditorIntent>().add_systems(OnEnter(Screen::Editor), enter);
    app.add_plugins((act::plugin, keys::plugin, panels::plugin, picture::plugin, display::plugin));
}

/// Something to open in the editor. Whatever it replaces lives on in its recovery file.
pub enum Editing {
    /// Whatever was being edited last, or else an empty table.
    Resumed,
    Opened(Box<EditedScenario>),
    Quick(Quick),
}

/// What a quick battle is made from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quick {
    pub rules: RuleSet,
    pub seed: u64,
}

impl Command for Editing {
    type Out = ();

    fn apply(self, world: &mut World) {
        let quick = if let Self::Quick(quick) = self { Some(quick) } else { None };
        let is_asked_for = !matches!(self, Self::Resumed) || world.contains_resource::<EditedScenario>();
        let edited = match self {
            Self::Resumed => world.remove_resource().map_or_else(|| EditedScenario::new(Scenario::empty_table()), Ok),
            Self::Opened(edited) => Ok(*edited),
            Self::Quick(Quick { rules, seed }) => EditedScenario::new(quick_battle(rules, seed)),
        };
        let Ok(edited) = edited else { return };
        // Work that a crash left behind is offered at once, unless the author has asked for something else.
        let mut offered = world.resource::<Folders>().unsaved();
        offered.retain(|recovery_file| !is_asked_for || edited.would_be_replaced_by(recovery_file));
        let replaced = world.get_resource::<EditedScenario>().filter(|old| old.is_unsaved());
        let set_aside = replaced
            .map(|old| old.scenario().title.clone())
            .or(world.get_resource::<EditorState>().and_then(|it| it.set_aside.clone()).filter(|_| quick.is_some()));
        leave(world);
        world.insert_resource(EditorDialogs::new(offered));
        world.insert_resource(edited);
        world.insert_resource(EditorState { quick, set_aside, ..default() });
        NextState::set_if_neq(&mut world.resource_mut(), Screen::Editor);
    }
}

/// From a game or the player, it comes back to the same scenario.
fn enter(world: &mut World) {
    if !world.contains_resource::<EditorState>() {
        world.get_resource_mut::<EditedScenario>().and_then(|mut edited| edited.refresh());
        world.insert_resource(EditorDialogs::new(Vec::new()));
        world.init_resource::<EditorState>();
    }
}

fn leave(world: &mut World) {
    world.remove_resource::<EditorState>();
    world.remove_resource::<DraftDisplay>();
    world.remove_resource::<picture::PictureLoading>();
    table::clear(world);
}
