//! How the battle is won, and how it stands.

use bevy_egui::egui::{Sides, Ui};

use crate::{
    engine::{prose, scenario::Army, umpire::View},
    ui::{
        signs, theme,
        theme::{BRASS, DIM, SMALL, bold, colour, plain, title},
        widgets,
    },
};

pub fn card(ui: &mut Ui, view: View) {
    if !view.is_match() {
        return;
    }
    let (setting, [objectives, outright]) = (view.setting(), prose::words_for(view.setting().rule_set).winning(view));
    let points = view.score();
    widgets::dark_card(ui, |ui| {
        ui.spacing_mut().item_spacing = [5.0, 1.0].into();
        let score = |ui: &mut Ui| {
            for army in Army::BOTH.into_iter().rev().filter(|_| !setting.objectives.is_empty()) {
                let tint = colour(theme::livery(setting, army).light);
                ui.label(bold(format!("{} {}", setting.armies[army].name, points[army])).size(SMALL).color(tint));
                signs::emblem(ui, army, tint);
            }
        };
        Sides::new().show(ui, |ui| ui.label(title("To win", 20.0, BRASS)), score);
        ui.label(plain(format!("{objectives} {outright}")).size(SMALL).color(DIM));
    });
}
