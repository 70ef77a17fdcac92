//! The keyboard at a table. Movement keys go by position, and letter shortcuts by letter.

use bevy::{
    ecs::system::SystemParam,
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};
use bevy_egui::egui::Context;

use super::{FileBrowser, board::ZOOM_STEP};
use crate::{
    engine::{geometry::Point, rules::Degrees},
    render::table::CameraMove,
};

pub const TURN_STEP: Degrees = Degrees(15.0);
/// In points a second.
const PAN_SPEED: f64 = 700.0;
const COMMAND_KEYS: [KeyCode; 4] =
    [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];

#[derive(SystemParam)]
pub struct Keyboard<'w, 's> {
    inputs: MessageReader<'w, 's, KeyboardInput>,
    held: Res<'w, ButtonInput<KeyCode>>,
    time: Res<'w, Time>,
    /// Ctrl and Shift may go down and up within one slow frame, so they are followed through the messages.
    modifiers: Local<'s, (bool, bool)>,
}

pub struct Stroke {
    pub key: Key,
    pub is_press: bool,
    pub is_repeat: bool,
    pub commanding: bool,
    pub shifted: bool,
    place: KeyCode,
}

/// Whether a dialog or a text field has the keyboard, so that a table's shortcuts are off.
pub fn are_taken(context: &Context) -> bool {
    context.memory(|memory| memory.top_modal_layer().is_some() || memory.focused().is_some())
        || FileBrowser::any_is_open(context)
}

impl Keyboard<'_, '_> {
    pub fn strokes(&mut self) -> Vec<Stroke> {
        let ((commanding, shifted), mut strokes) = (&mut *self.modifiers, Vec::new());
        for input in self.inputs.read() {
            let (key, is_press) = (input.logical_key.clone(), input.state.is_pressed());
            match key {
                Key::Control | Key::Super | Key::Meta => *commanding = is_press,
                Key::Shift => *shifted = is_press,
                _ => {
                    let (is_repeat, place) = (input.repeat, input.key_code);
                    strokes.push(Stroke {
                        key,
                        is_press,
                        is_repeat,
                        commanding: *commanding,
                        shifted: *shifted,
                        place,
                    });
                }
            }
        }
        *commanding &= self.held.any_pressed(COMMAND_KEYS) || self.held.pressed(KeyCode::CapsLock);
        *shifted &= self.held.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
        strokes
    }

    /// `strokes` are this frame's. A letter that was part of a shortcut moves nothing.
    pub fn pan(&self, strokes: &[Stroke]) -> Option<CameraMove> {
        let ways = [
            ([KeyCode::KeyW, KeyCode::ArrowUp], Point::Y),
            ([KeyCode::KeyA, KeyCode::ArrowLeft], Point::X),
            ([KeyCode::KeyS, KeyCode::ArrowDown], Point::NEG_Y),
            ([KeyCode::KeyD, KeyCode::ArrowRight], Point::NEG_X),
        ];
        let pushed =
            ways.into_iter().filter(|&(keys, _)| self.held.any_pressed(keys) || self.held.any_just_pressed(keys));
        let way: Point = pushed.map(|(_, way)| way).sum();
        let is_a_shortcut = self.held.any_pressed(COMMAND_KEYS) || strokes.iter().any(|stroke| stroke.commanding);
        (way != Point::ZERO && !is_a_shortcut)
            .then(|| CameraMove::Pan(way * PAN_SPEED * self.time.delta_secs_f64().min(0.07)))
    }
}

impl Stroke {
    /// A layout with no Latin letters falls back on the keys' positions.
    pub fn is(&self, wanted: &str, place: KeyCode) -> bool {
        matches!(&self.key, Key::Character(it) if it.eq_ignore_ascii_case(wanted) || !it.is_ascii() && self.place == place)
    }

    pub fn is_undo(&self) -> bool {
        self.commanding && !self.shifted && self.is("z", KeyCode::KeyZ)
    }

    pub fn is_redo(&self) -> bool {
        self.commanding && (self.is("y", KeyCode::KeyY) || self.shifted && self.is("z", KeyCode::KeyZ))
    }

    pub fn is_save(&self) -> bool {
        self.commanding && self.is("s", KeyCode::KeyS)
    }

    pub fn turn(&self) -> Option<Degrees> {
        match self.place {
            KeyCode::KeyQ if !self.commanding => Some(-TURN_STEP),
            KeyCode::KeyE if !self.commanding => Some(TURN_STEP),
            _ => None,
        }
    }

    pub fn look(&self) -> Option<CameraMove> {
        match &self.key {
            _ if self.commanding => None,
            Key::Home => Some(CameraMove::Fit),
            Key::Character(sign) if sign == "+" || sign == "=" => {
                Some(CameraMove::Zoom { factor: ZOOM_STEP, about: None })
            }
            Key::Character(sign) if sign == "-" => Some(CameraMove::Zoom { factor: 1.0 / ZOOM_STEP, about: None }),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stroke(letter: &str, place: KeyCode, commanding: bool) -> Stroke {
        Stroke {
            key: Key::Character(letter.into()),
            is_press: true,
            is_repeat: false,
            commanding,
            shifted: false,
            place,
        }
    }

    #[test]
    fn on_other_layouts_shortcuts_go_by_letter_and_turning_by_position() {
        // On a French keyboard, Z is where W is on an English one, and A where Q is.
        assert!(stroke("z", KeyCode::KeyW, true).is_undo() && !stroke("w", KeyCode::KeyZ, true).is_undo());
        assert_eq!(stroke("a", KeyCode::KeyQ, false).turn(), Some(-TURN_STEP));
        assert_eq!(stroke("q", KeyCode::KeyA, false).turn(), None);
        assert!(stroke("я", KeyCode::KeyZ, true).is_undo());
    }

    #[test]
    fn a_text_field_or_a_file_dialog_takes_the_keys() {
        let taken_while = |show: &mut dyn FnMut(&mut bevy_egui::egui::Ui)| {
            let context = Context::default();
            (0..3).for_each(|_| context.run_ui(default(), &mut *show).drop_without_applying_deltas());
            are_taken(&context)
        };
        let mut files = FileBrowser::new("Which?");
        assert!(!taken_while(&mut |ui| _ = files.show(ui.ctx())));
        files.ask_which();
        assert!(taken_while(&mut |ui| _ = files.show(ui.ctx())));
        assert!(taken_while(&mut |ui| ui.text_edit_singleline(&mut String::new()).request_focus()));
    }
}
