//! The keyboard. Movement keys go by position, and letter shortcuts by letter.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

use super::{
    intent::{Intent, Look},
    panels::Dialogs,
    session::Session,
};
use crate::{
    geometry::Point,
    rules::Degrees,
    table::{Phase, Stage},
};

pub const TURN_STEP: Degrees = Degrees(15.0);
pub const ZOOM_STEP: f64 = 1.3;
/// In points a second.
const PAN_SPEED: f64 = 700.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (presses, holds).before(Phase::Act).run_if(resource_exists::<Session>));
}

fn presses(
    mut keys: MessageReader<KeyboardInput>,
    (held, mut commanding): (Res<ButtonInput<KeyCode>>, Local<bool>),
    (session, stage): (Res<Session>, Single<&Stage>),
    mut dialogs: ResMut<Dialogs>,
    mut intents: MessageWriter<Intent>,
) {
    // Ctrl may go down and up within one slow frame, so it is followed through the messages.
    for key in keys.read() {
        let pressed = key.state.is_pressed();
        let letter = if let Key::Character(letter) = &key.logical_key { letter.to_lowercase() } else { String::new() };
        // A layout with no Latin letters falls back on the keys' positions.
        let is = |wanted: &str, place: KeyCode| letter == wanted || !letter.is_ascii() && key.key_code == place;
        let intent = match (&key.logical_key, key.key_code) {
            (Key::Control | Key::Super | Key::Meta, _) => {
                *commanding = pressed;
                continue;
            }
            (Key::Tab, _) if !pressed => Intent::Peek(None),
            (Key::F1, _) if pressed && !key.repeat => {
                dialogs.toggle_help();
                continue;
            }
            _ if !pressed || dialogs.has_keys => continue,
            (Key::Tab, _) if !key.repeat => Intent::Peek(session.decider()),
            (Key::Escape, _) => Intent::Cancel,
            (Key::Home, _) => Intent::Look(Look::Fit),
            (Key::Space, _) if !stage.is_still() => Intent::Skip,
            _ if *commanding && is("z", KeyCode::KeyZ) => Intent::Undo,
            _ if *commanding => continue,
            (_, KeyCode::KeyQ) => Intent::Turn(-TURN_STEP),
            (_, KeyCode::KeyE) => Intent::Turn(TURN_STEP),
            _ if is("m", KeyCode::KeyM) && !key.repeat => Intent::ToggleRuler,
            _ if letter == "+" || letter == "=" => Intent::Look(Look::Zoom { factor: ZOOM_STEP, about: None }),
            _ if letter == "-" => Intent::Look(Look::Zoom { factor: 1.0 / ZOOM_STEP, about: None }),
            _ => continue,
        };
        intents.write(intent);
    }
    *commanding &= held.any_pressed([
        KeyCode::ControlLeft,
        KeyCode::ControlRight,
        KeyCode::SuperLeft,
        KeyCode::SuperRight,
        KeyCode::CapsLock,
    ]);
}

fn holds(held: Res<ButtonInput<KeyCode>>, dialogs: Res<Dialogs>, time: Res<Time>, mut intents: MessageWriter<Intent>) {
    let ways = [
        ([KeyCode::KeyW, KeyCode::ArrowUp], Point::Y),
        ([KeyCode::KeyA, KeyCode::ArrowLeft], Point::X),
        ([KeyCode::KeyS, KeyCode::ArrowDown], Point::NEG_Y),
        ([KeyCode::KeyD, KeyCode::ArrowRight], Point::NEG_X),
    ];
    let pushed = ways.into_iter().filter(|&(keys, _)| held.any_pressed(keys) || held.any_just_pressed(keys));
    let way: Point = pushed.map(|(_, way)| way).sum();
    if way != Point::ZERO && !dialogs.has_keys && !held.any_pressed([KeyCode::ControlLeft, KeyCode::ControlRight]) {
        intents.write(Intent::Look(Look::Pan(way * PAN_SPEED * time.delta_secs_f64().min(0.07))));
    }
}
