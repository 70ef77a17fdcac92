//! Files on the left, and on the right the ways to try the draft.

use bevy_egui::egui::{Align, Button, Label, Layout, Response, Ui, vec2};

use super::{EditorContext, EditorDialogs};
use crate::{
    engine::save::Folders,
    screens::editor::EditorIntent,
    ui::{
        save_dialog,
        save_dialog::SaveRequest,
        theme::{CREAM, title},
        widgets,
    },
};

const HEIGHT: f32 = 36.0;

pub fn show(ui: &mut Ui, panel: &mut EditorContext, dialogs: &mut EditorDialogs, folders: &Folders) {
    let (scenario, draft) = (panel.edited.scenario(), &panel.edited.draft);
    ui.spacing_mut().item_spacing.x = 6.0;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let (play, demonstrate) =
            if scenario.script.is_empty() { ("Play", "Demonstrate") } else { ("Watch", "The steps") };
        panel.on_click(&ui.add(widgets::brass_button(play, vec2(165.0, HEIGHT))), EditorIntent::Play);
        let tip = "Move both armies freely, set the dice, and record a lesson.";
        panel.on_click(&widgets::wide_button(ui, demonstrate, 165.0).on_hover_text(tip), EditorIntent::Demonstrate);
        ui.add_space(10.0);
        panel.on_click(&button(ui, "Redo", "Ctrl+Y", draft.after().is_some()), EditorIntent::Redo);
        panel.on_click(&button(ui, "Undo", "Ctrl+Z", draft.before().is_some()), EditorIntent::Undo);
        save_dialog::status(ui, panel.edited);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let kept = "Unsaved work is kept, and Open brings it back.";
            panel.on_click(&button(ui, "Main menu", kept, true), EditorIntent::Leave);
            panel.on_click(&button(ui, "New", &format!("An empty table. {kept}"), true), EditorIntent::New);
            if button(ui, "Open", "Your own files, unsaved work, or a copy of anything built in.", true).clicked() {
                dialogs.offer(folders);
            }
            if button(ui, "Quick battle", "A fresh, fair map with two armies.", true).clicked() {
                panel.intents.push(EditorIntent::NewQuickBattle(scenario.rules));
            }
            panel.on_click(
                &button(ui, "Save", "Even with faults (Ctrl+S).", true),
                EditorIntent::File(SaveRequest::Save),
            );
            panel.on_click(&button(ui, "Save as", "Ctrl+Shift+S", true), EditorIntent::File(SaveRequest::SaveAs));
            let tip = "Make a page that opens on this in a friend's browser.";
            panel.on_click(&button(ui, "Share", tip, true), EditorIntent::Share);
            ui.add_space(8.0);
            ui.add(Label::new(title(&scenario.title, 26.0, CREAM)).truncate());
        });
    });
}

fn button(ui: &mut Ui, label: &str, tip: &str, enabled: bool) -> Response {
    ui.add_enabled(enabled, Button::new(label).min_size(vec2(0.0, HEIGHT))).on_hover_text(tip)
}
