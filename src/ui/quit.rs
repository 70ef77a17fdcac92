//! Ctrl+Q and Cmd+Q ask to close the window, as its close button does, so that an unsaved game is warned of.

use bevy::{
    prelude::*,
    window::{PrimaryWindow, RequestRedraw, WindowCloseRequested},
};

use super::keys::Keyboard;

pub fn plugin(app: &mut App) {
    if !crate::engine::machine::IS_A_BROWSER {
        app.add_systems(Update, listen);
    }
}

fn listen(
    mut keyboard: Keyboard,
    window: Single<Entity, With<PrimaryWindow>>,
    (mut closings, mut redraw): (MessageWriter<WindowCloseRequested>, MessageWriter<RequestRedraw>),
) {
    if keyboard.strokes().iter().any(|it| it.is_press && !it.is_repeat && it.commanding && it.is("q", KeyCode::KeyQ)) {
        closings.write(WindowCloseRequested { window: *window });
        redraw.write(RequestRedraw);
    }
}
