//! The part of the window that shows the table: the mouse on it, and the few buttons over it.

use bevy_egui::{
    egui,
    egui::{Align2, Rect, Sense, Ui, vec2},
};

use super::{hand::Grip, intent::Intent, overlay, pointer};
use crate::{
    engine::{scenario::Army, umpire::Seating},
    screens::play::context::PanelContext,
    ui::{board, board::floating, finger, guard, theme, theme::plain},
};

/// In points: the column of buttons to the left of the table.
pub fn tools_width(ui: &Ui) -> f32 {
    finger::at_least(ui, board::BUTTON) + 10.0
}

/// Returns whether the pointer is over the table.
pub fn show(ui: &mut Ui, frame: Rect, panel: &mut PanelContext) -> bool {
    let touch = board::touch(ui, frame, panel.camera);
    panel.intents.extend(touch.gestures.into_iter().map(Intent::Gesture));
    let is_held = !matches!(panel.hand.grip, Grip::Resting | Grip::Aiming);
    panel.intents.extend((touch.is_right_click || touch.is_pinch && is_held).then_some(Intent::Cancel));
    panel.intents.extend(touch.looks.into_iter().map(Intent::Look));
    overlay::paint(&ui.painter_at(frame), panel);
    pointer::label(ui.ctx(), frame, panel);
    tools(ui, frame, panel);

    touch.is_over_table
}

fn tools(ui: &Ui, frame: Rect, panel: &mut PanelContext) {
    let look = board::camera_buttons(ui, frame.with_min_x(frame.left() - tools_width(ui)), |ui| {
        let ruler = ui.add(board::square_button(ui, "↔").selected(panel.hand.ruler.is_some()));
        panel.on_click(&ruler.on_hover_text("Measure (M)"), Intent::ToggleRuler);
    });
    panel.intents.extend(look.map(Intent::Look));
    if panel.session.seating() == Seating::SideBySide && panel.session.computer().is_none() {
        floating(ui, "peek", Align2::RIGHT_BOTTOM, frame.right_bottom() - vec2(8.0, 8.0), |ui| peek_buttons(ui, panel));
    }
}

fn peek_buttons(ui: &mut Ui, panel: &mut PanelContext) {
    ui.horizontal(|ui| {
        for army in Army::BOTH {
            let setting = panel.view.setting();
            let key = if panel.session.decider() == Some(army) { " (Tab)" } else { "" };
            let label = plain(format!("Hold to peek: {}{key}", setting.armies[army].name));
            let button = ui.add(egui::Button::new(label).fill(theme::army_colour(setting, army)).sense(Sense::drag()));
            let is_meant = guard::has_been_seen(ui.ctx(), button.id, button.rect);
            panel.intents.extend((is_meant && button.drag_started()).then_some(Intent::Peek(Some(army))));
            panel.intents.extend(button.drag_stopped().then_some(Intent::Peek(None)));
        }
    });
}
