//! The game screen's shortcuts.

use bevy::{input::keyboard::Key, prelude::*};

use super::{dialogs::SidePage, hand::free_to_move, intent::Intent, session::Session};
use crate::{
    engine::umpire::{Decision, Order, View},
    render::table::{Phase, Stage},
    screens::play::{dialogs::Dialogs, intent::DemoIntent},
    ui::keys::Keyboard,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, listen.before(Phase::Act).run_if(resource_exists::<Session>));
}

/// What the brass button would do. A question has no answer that is safe to give by habit.
fn go_on(view: View) -> Option<Intent> {
    match view.decision() {
        Decision::Move(_) => Some(Intent::EndMove),
        Decision::Fire(_) => Some(Intent::Order(Order::Fire)),
        Decision::Combat(contact) => Some(Intent::Order(Order::Fight { piece: contact.attacker, to_the_end: false })),
        _ => None,
    }
}

fn listen(
    mut keyboard: Keyboard,
    (session, stage): (Res<Session>, Single<&Stage>),
    mut dialogs: ResMut<Dialogs>,
    mut intents: MessageWriter<Intent>,
) {
    let strokes = keyboard.strokes();
    intents.write_batch(keyboard.pan(&strokes).filter(|_| !dialogs.has_keys).map(Intent::Look));
    for stroke in strokes {
        let is_new = stroke.is_press && !stroke.is_repeat;
        intents.write_batch(match stroke.key {
            Key::Tab if !stroke.is_press => Some(Intent::Peek(None)),
            Key::F1 if is_new => {
                dialogs.toggle_help();
                None
            }
            _ if !stroke.is_press || dialogs.has_keys => None,
            Key::Tab if is_new => Some(Intent::Peek(session.decider())),
            Key::Escape | Key::Enter if dialogs.page != SidePage::Orders => {
                dialogs.page = SidePage::Orders;
                None
            }
            Key::Escape => Some(Intent::Cancel),
            Key::Enter if is_new && stage.is_ready() => go_on(stage.view()),
            _ if is_new && !stroke.commanding && stroke.is("n", KeyCode::KeyN) => Some(Intent::SelectNext),
            _ if is_new && !stroke.commanding && stroke.is("g", KeyCode::KeyG) => {
                Some(Intent::Select(free_to_move(stage.view()).iter().map(|it| it.id).collect()))
            }
            Key::Space if !stage.is_still() => Some(Intent::Skip),
            _ if stroke.is_undo() => Some(Intent::Undo),
            _ if stroke.is_redo() => Some(Intent::Direct(DemoIntent::Redo)),
            _ if stroke.is_save() => Some(Intent::Direct(DemoIntent::Save)),
            _ if is_new && !stroke.commanding && stroke.is("m", KeyCode::KeyM) => Some(Intent::ToggleRuler),
            _ => stroke.turn().map(Intent::Turn).or(stroke.look().map(Intent::Look)),
        });
    }
}
