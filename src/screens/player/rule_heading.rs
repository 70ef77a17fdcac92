//! A shared rule's name and sentences, above its film.

use bevy_egui::egui::{Frame, Margin, Panel, ScrollArea, Ui, vec2};

use super::TryRule;
use crate::{
    engine::{
        prose,
        rules::{Rules, Switch},
    },
    ui::{
        theme::{BRASS, CREAM, DESK, plain, title},
        widgets,
    },
};

pub fn show(screen: &mut Ui, rule: &Switch) -> Option<TryRule> {
    let (frame, mut asked) = (Frame::new().fill(DESK).inner_margin(Margin::symmetric(16, 8)), None);
    let tallest = screen.available_height() * 0.18;
    Panel::top("rule").resizable(false).show_separator_line(false).frame(frame).show(screen, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.set_row_height(42.0);
            ui.label(title(rule.name(), 30.0, BRASS));
            ui.add_space(12.0);
            if ui
                .add(widgets::brass_button("Play it", vec2(140.0, 42.0)))
                .on_hover_text("A short battle against the computer.")
                .clicked()
            {
                asked = Some(TryRule::Play(rule.clone()));
            }
            if widgets::wide_button(ui, "Change it", 130.0)
                .on_hover_text("Open it in the lab, where Share sends it back.")
                .clicked()
            {
                asked = Some(TryRule::Change(rule.clone()));
            }
        });
        ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).show(ui, |ui| {
            for (_, sentences) in prose::house_rules(&Rules::with([rule.clone()])) {
                ui.label(plain(sentences.join(" ")).size(18.0).color(CREAM));
            }
        });
    });
    asked
}
