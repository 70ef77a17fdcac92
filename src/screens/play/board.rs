//! The part of the window that shows the table: the mouse on it, and the few buttons over it.

use bevy_egui::{
    egui,
    egui::{Align2, Area, Id, Rect, Sense, Ui, vec2},
};

use super::{intent::Intent, overlay, pointer};
use crate::{
    engine::{scenario::Army, umpire::Seating},
    screens::play::desk::PanelContext,
    ui::{
        board,
        board::floating,
        guard, log, theme,
        theme::{BRASS, CREAM, DARK_CARD, colour, plain, title},
        widgets,
    },
};

/// Returns whether the pointer is over the table.
pub fn show(ui: &mut Ui, frame: Rect, desk: &mut PanelContext) -> bool {
    let touch = board::touch(ui, frame, desk.lens);
    desk.intents.extend(touch.gestures.into_iter().map(Intent::Gesture));
    desk.intents.extend(touch.is_right_click.then_some(Intent::Cancel));
    desk.intents.extend(touch.looks.into_iter().map(Intent::Look));
    overlay::paint(&ui.painter_at(frame), desk);
    pointer::label(ui.ctx(), frame, desk);
    tools(ui, frame, desk);
    banner(ui, frame, desk);
    touch.is_over_table
}

fn tools(ui: &Ui, frame: Rect, desk: &mut PanelContext) {
    let look = board::camera_buttons(ui, frame, |ui| {
        let ruler = ui.add(board::square_button("↔").selected(desk.hand.ruler.is_some()));
        desk.on_click(&ruler.on_hover_text("Measure (M)"), Intent::ToggleRuler);
    });
    desk.intents.extend(look.map(Intent::Look));
    if desk.session.seating() == Seating::SideBySide && desk.session.computer().is_none() {
        floating(ui, "peek", Align2::RIGHT_BOTTOM, frame.right_bottom() - vec2(8.0, 8.0), |ui| peek_buttons(ui, desk));
    }
}

fn peek_buttons(ui: &mut Ui, desk: &mut PanelContext) {
    ui.horizontal(|ui| {
        for army in Army::BOTH {
            let setting = desk.table.setting();
            let key = if desk.session.decider() == Some(army) { " (Tab)" } else { "" };
            let label = plain(format!("Hold to peek: {}{key}", setting.armies[army].name));
            let button = ui.add(egui::Button::new(label).fill(theme::army_colour(setting, army)).sense(Sense::drag()));
            let is_meant = guard::has_been_seen(ui.ctx(), button.id, button.rect);
            desk.intents.extend((is_meant && button.drag_started()).then_some(Intent::Peek(Some(army))));
            desk.intents.extend(button.drag_stopped().then_some(Intent::Peek(None)));
        }
    });
}

/// The latest news, or the way back to the present, or the offer of a recap.
fn banner(ui: &Ui, frame: Rect, desk: &mut PanelContext) {
    let top = frame.center_top() + vec2(0.0, 14.0);
    let mut offer = |name, label, intent| {
        floating(ui, name, Align2::CENTER_TOP, top, |ui| {
            desk.intents.extend(ui.add(widgets::brass_button(label, vec2(240.0, 38.0))).clicked().then_some(intent));
        });
    };
    if desk.session.is_looking_back() {
        offer("present", "Back to the present", Intent::Cancel);
    } else if let Some(news) = desk.stage.news() {
        let edge = news.army.map_or(BRASS, |army| colour(theme::livery(desk.table.setting(), army).light));
        let card =
            egui::Frame::new().fill(DARK_CARD).stroke((1.5, edge)).corner_radius(6).inner_margin(vec2(18.0, 8.0));
        let area = Area::new(Id::new(("news", &news.headline, &news.detail))).pivot(Align2::CENTER_TOP).fixed_pos(top);
        area.fade_in(false).interactable(false).show(ui.ctx(), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            card.show(ui, |ui| {
                ui.label(title(&news.headline, 25.0, CREAM));
                if !news.detail.is_empty() {
                    ui.horizontal(|ui| log::particulars(ui, news.secret, &news.dice, &news.detail));
                }
            });
        });
    } else if desk.session.offers_recap() && desk.stage.is_still() && !desk.hand.is_aiming() {
        offer("recap", "Replay what you missed", Intent::Recap);
    }
}
