//! News and hints. They have room of their own, so that they never cover a piece: a strip under the table in a battle
//! that has hints, and otherwise a card at the side, which leaves the table all the height.

use bevy_egui::egui::{Align, Color32, Frame, Label, Layout, ScrollArea, Ui, UiBuilder, vec2};

use super::{context::PanelContext, intent::Intent};
use crate::{
    engine::prose,
    ui::{
        finger, log, theme,
        theme::{BRASS, CREAM, DARK_CARD, DIM, EDGE, SMALL, TEAL, bold, colour, italic, plain, title},
        widgets,
    },
};

pub const HEIGHT: f32 = 78.0;

pub fn has_a_strip(panel: &PanelContext) -> bool {
    !panel.view.setting().hints.is_empty()
}

fn has_news(panel: &PanelContext) -> bool {
    panel.session.is_looking_back() || panel.stage.news().is_some()
}

/// It stands above the log, which says the same if there is no room for both. Returns whether there is any news.
pub fn side_card(ui: &mut Ui, panel: &mut PanelContext) -> bool {
    let Some(line) = panel.stage.news().filter(|_| !has_a_strip(panel)) else { return false };
    let room = ui.available_height() - log::ROOMY;
    if room < HEIGHT {
        return true;
    }
    let edge = line.army.map_or(BRASS, |army| colour(theme::livery(panel.view.setting(), army).light));
    widgets::tinted_card(ui, DARK_CARD, edge, |ui| {
        ScrollArea::vertical().id_salt("news").max_height(room).show(ui, |ui| {
            ui.label(bold(&line.headline).size(18.0).color(CREAM));
            finger::running_text(ui, |ui| log::particulars(ui, line.secret, &line.dice, &line.detail));
        });
    });
    true
}

/// Only while the player is looking back, and there is no strip to hold it.
pub fn way_back(ui: &mut Ui, panel: &mut PanelContext) {
    if panel.session.is_looking_back() && !has_a_strip(panel) {
        news(ui, panel);
    }
}

pub fn strip(ui: &mut Ui, panel: &mut PanelContext) {
    let (whole, has_news) = (ui.max_rect(), has_news(panel));
    let share = match (has_news, panel.hint) {
        (true, Some(_)) => 0.4,
        (true, None) => 1.0,
        (false, _) => 0.0,
    };
    let (left, right) = whole.split_left_right_at_fraction(share);
    has_news.then(|| ui.scope_builder(UiBuilder::new().max_rect(left.shrink2(vec2(3.0, 0.0))), |ui| news(ui, panel)));
    if let Some(text) = panel.hint {
        ui.scope_builder(UiBuilder::new().max_rect(right.shrink2(vec2(3.0, 0.0))), |ui| {
            card(ui, TEAL, TEAL, |ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    panel.on_click(&ui.add(finger::button(ui, italic("Hide")).frame(false)), Intent::DismissHint);
                    let is_for_a_mouse = finger::is_touched(ui) && text.to_lowercase().contains("point at");
                    let text = format!("{text}{}", if is_for_a_mouse { " To point, hold a finger there." } else { "" });
                    let size = if has_news {
                        SMALL - 1.0
                    } else if is_for_a_mouse {
                        16.0
                    } else {
                        18.0
                    };
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(plain(text).size(size).color(CREAM)).wrap())
                    });
                });
            })
        });
    } else if !has_news {
        aims(ui, panel);
    }
}

/// The strip keeps its room, so that the table does not jump. With nothing new to say, it says how the battle is won.
fn aims(ui: &mut Ui, panel: &PanelContext) {
    let words = prose::how_it_is_won(panel.view);
    card(ui, DARK_CARD, EDGE, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(title("How it is won", 20.0, BRASS));
        ui.add(Label::new(plain(words).size(SMALL).color(DIM)).wrap());
    });
}

fn news(ui: &mut Ui, panel: &mut PanelContext) {
    if panel.session.is_looking_back() {
        let button =
            ui.vertical_centered(|ui| ui.add(widgets::brass_button("Back to the present", vec2(240.0, 38.0)))).inner;
        panel.on_click(&button, Intent::Cancel);
    } else if let Some(news) = panel.stage.news() {
        let edge = news.army.map_or(BRASS, |army| colour(theme::livery(panel.view.setting(), army).light));
        card(ui, DARK_CARD, edge, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(bold(&news.headline).size(18.0).color(CREAM)).truncate());
            finger::running_text(ui, |ui| log::particulars(ui, news.secret, &news.dice, &news.detail));
        });
    }
}

fn card(ui: &mut Ui, fill: Color32, edge: Color32, contents: impl FnOnce(&mut Ui)) {
    ui.set_clip_rect(ui.max_rect());
    Frame::new().fill(fill).stroke((1.5, edge)).corner_radius(6).inner_margin(vec2(14.0, 3.0)).show(ui, |ui| {
        ui.set_min_size(ui.available_size());
        contents(ui);
    });
}
