//! The editor's shortcuts.

use bevy::{input::keyboard::Key, prelude::*};

use super::{Intent, Showing, panels::Dialogs};
use crate::{
    render::table::Phase,
    ui::{filing::Filing, keys::Keyboard},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, listen.before(Phase::Act).run_if(resource_exists::<Showing>));
}

fn listen(mut keyboard: Keyboard, dialogs: Res<Dialogs>, mut intents: MessageWriter<Intent>) {
    let strokes = keyboard.strokes();
    intents.write_batch(keyboard.pan(&strokes).filter(|_| !dialogs.has_keys).map(Intent::Look));
    for stroke in strokes.into_iter().filter(|stroke| stroke.is_press) {
        intents.write_batch(match stroke.key {
            _ if stroke.is_save() => Some(Intent::File(if stroke.shifted { Filing::SaveAs } else { Filing::Save })),
            _ if dialogs.has_keys => None,
            Key::Escape => Some(Intent::Cancel),
            Key::Enter => Some(Intent::Finish),
            Key::Delete | Key::Backspace => Some(Intent::Delete),
            _ if stroke.is_undo() => Some(Intent::Undo),
            _ if stroke.is_redo() => Some(Intent::Redo),
            _ if stroke.commanding && stroke.is("d", KeyCode::KeyD) => Some(Intent::Duplicate),
            _ if stroke.commanding && stroke.is("a", KeyCode::KeyA) => Some(Intent::SelectAll),
            _ => stroke.turn().map(Intent::Turn).or(stroke.look().map(Intent::Look)),
        });
    }
}
