//! The editor's shortcuts.

use bevy::{input::keyboard::Key, prelude::*};

use super::{DraftDisplay, EditorIntent, panels::EditorDialogs};
use crate::{
    render::table::Phase,
    ui::{keys::Keyboard, save_dialog::SaveRequest},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, listen.before(Phase::Act).run_if(resource_exists::<DraftDisplay>));
}

fn listen(mut keyboard: Keyboard, dialogs: Res<EditorDialogs>, mut intents: MessageWriter<EditorIntent>) {
    let strokes = keyboard.strokes();
    intents.write_batch(keyboard.pan(&strokes).filter(|_| !dialogs.has_keys).map(EditorIntent::Look));
    for stroke in strokes.into_iter().filter(|stroke| stroke.is_press) {
        intents.write_batch(match stroke.key {
            _ if stroke.is_save() => {
                Some(EditorIntent::File(if stroke.shifted { SaveRequest::SaveAs } else { SaveRequest::Save }))
            }
            _ if dialogs.has_keys => None,
            Key::Escape => Some(EditorIntent::Cancel),
            Key::Enter => Some(EditorIntent::Finish),
            Key::Delete | Key::Backspace => Some(EditorIntent::Delete),
            _ if stroke.is_undo() => Some(EditorIntent::Undo),
            _ if stroke.is_redo() => Some(EditorIntent::Redo),
            _ if stroke.commanding && stroke.is("d", KeyCode::KeyD) => Some(EditorIntent::Duplicate),
            _ if stroke.commanding && stroke.is("a", KeyCode::KeyA) => Some(EditorIntent::SelectAll),
            _ => stroke.turn().map(EditorIntent::Turn).or(stroke.look().map(EditorIntent::Look)),
        });
    }
}
