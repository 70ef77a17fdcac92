//! The box in which a caption is typed, with the buttons that add a chapter or a pause.

use bevy_egui::egui::{Button, Frame, Id, Key, Ui, vec2};

use crate::{
    engine::scenario::Step,
    screens::play::intent::DemoIntent,
    ui::{
        finger,
        theme::{DARK_CARD, EDGE, SMALL, plain},
        widgets,
    },
};

/// In seconds.
const PAUSE: f64 = 2.0;

/// Words that are left in it become a caption as soon as the author turns to anything else.
pub fn show(ui: &mut Ui, typed: &mut String, asked: &mut Vec<DemoIntent>) {
    let (mut step, id) = (None, Id::new("caption"));
    let card = Frame::new().fill(DARK_CARD).stroke((1.0, EDGE)).corner_radius(5).inner_margin(6).show(ui, |ui| {
        let field =
            finger::text_area(ui, typed).id(id).hint_text("Type a caption for what you do next").return_key(None);
        let field = ui.add(field.desired_rows(2).desired_width(f32::INFINITY));
        let (words, is_entered) =
            (typed.trim().to_owned(), field.has_focus() && ui.input(|it| it.key_pressed(Key::Enter)));
        ui.horizontal(|ui| {
            (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing.x) = (vec2(6.0, 3.0), 4.0);
            let mut button =
                |label: &str, enabled| ui.add_enabled(enabled, Button::new(plain(label).size(SMALL))).clicked();
            let (says, has_words) = (button("Add caption", !words.is_empty()) || is_entered, !words.is_empty());
            let (opens, pauses) = (button("New chapter", true), button("Add pause", true));
            asked.extend(pauses.then_some(DemoIntent::Add(Step::Pause(PAUSE))));
            step = match (says && has_words, opens) {
                (true, _) => Some(Step::Say(words)),
                (_, true) => Some(Step::Chapter(if has_words { words } else { "A new chapter".to_owned() })),
                _ => None,
            };
        });
    });
    let is_left = widgets::is_pressed_outside(&card.response) && !typed.trim().is_empty();
    if let Some(step) = step.or(is_left.then(|| Step::Say(typed.trim().to_owned()))) {
        asked.push(DemoIntent::Add(step));
        typed.clear();
        ui.memory_mut(|memory| memory.surrender_focus(id));
    }
}
