//! The curtain that hides the table while players change places. It draws on the shared view alone.

use bevy_egui::egui::{Label, Rect, Sense, Ui, UiBuilder, vec2};

use super::prompt;
use crate::{
    engine::scenario::Army,
    render::paint::Art,
    screens::play::{context::PanelContext, intent::Intent},
    ui::{
        log, signs, theme,
        theme::{CREAM, DIM, colour, italic, title},
        widgets,
    },
};

pub fn show(ui: &mut Ui, panel: &mut PanelContext, army: Army) {
    let (setting, whole) = (panel.view.setting(), ui.max_rect());
    let [own, other] = [army, army.enemy()].map(|army| &setting.armies[army].name);
    let livery = theme::livery(setting, army);
    let band = Rect::from_min_size(whole.min + vec2(0.0, whole.height() * 0.06), vec2(whole.width(), 230.0));
    ui.painter().rect_filled(band, 0.0, colour(livery.dark));
    for edge in [band.top() + 8.0, band.bottom() - 8.0] {
        ui.painter().hline(band.x_range(), edge, (1.5, theme::BRASS));
    }
    let column = Rect::from_x_y_ranges(
        whole.center().x - 260.0..=whole.center().x + 260.0,
        band.top() + 26.0..=whole.bottom() - 30.0,
    );
    ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
        ui.vertical_centered(|ui| {
            signs::art(ui, Art::uniformed("hq-*", army, setting.armies[army].colour), 64.0);
            ui.add(Label::new(title(&format!("{own} to move"), 56.0, CREAM)).extend());
            ui.label(italic(format!("The {other} player looks away now.")).size(20.0).color(DIM));
            ui.allocate_exact_size(vec2(0.0, (band.bottom() + 26.0 - ui.cursor().top()).max(0.0)), Sense::hover());
            let ready = ui.add(widgets::brass_button(&format!("{own} player is ready"), vec2(340.0, 52.0)));
            panel.on_sure_click(&ready, Intent::Ready);
            ui.add_space(26.0);
        });
        if let Some(chit) = panel.view.progress().cup.drawn {
            widgets::dark_card(ui, |ui| {
                prompt::drawn_chit(ui, panel, chit);
                prompt::alter_buttons(ui, panel);
            });
        }
        // What both have just seen, in case the curtain fell before they had taken it in.
        if panel.stage.log().len() > 2 && ui.available_height() > 100.0 {
            log::card(ui, setting, panel.stage.log()).inspect(|&moment| panel.intents.push(Intent::LookBack(moment)));
        }
    });
}
