//! The key to the marks on the table, the score, and the ways to the briefing and the rosters.

use bevy_egui::egui::{Button, Label, Sides, Ui, vec2};

use crate::{
    engine::{
        prose,
        scenario::Army,
        umpire::{Decision, View},
    },
    screens::play::dialogs::SidePage,
    ui::{
        signs, state_key, theme,
        theme::{SMALL, bold, colour, italic, plain},
        widgets,
    },
};

pub fn card(ui: &mut Ui, view: View, page: &mut SidePage) {
    if !view.is_match() {
        return;
    }
    let aim = prose::how_it_is_won(view);
    widgets::dark_card(ui, |ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding) = (vec2(5.0, 3.0), vec2(6.0, 1.0));
        // A combat's card needs the room, and names what it shows.
        (!matches!(view.decision(), Decision::Combat(_))).then(|| state_key::show(ui, view));
        for (army, (label, opens)) in
            Army::BOTH.into_iter().zip([("Briefing", SidePage::Briefing), ("Armies", SidePage::Armies)])
        {
            let tint = colour(theme::livery(view.setting(), army).light);
            let score = |ui: &mut Ui| {
                signs::emblem(ui, army, tint);
                let words = format!("{}: {}", view.setting().armies[army].name, prose::score(view, army));
                ui.add(Label::new(bold(words).size(SMALL).color(tint)).truncate()).on_hover_text(&aim);
            };
            let button = |ui: &mut Ui| ui.add(Button::new(plain(label).size(SMALL)).min_size(vec2(70.0, 0.0)));
            if Sides::new().shrink_left().show(ui, score, button).1.clicked() {
                *page = opens;
            }
            prose::near_to_breaking(view, army).map(|words| ui.label(italic(words).size(SMALL).color(tint)));
        }
    });
}
