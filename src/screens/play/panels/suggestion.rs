//! Suggest, in a game against the computer.

use bevy_egui::egui::{Button, Ui};

use crate::{
    engine::umpire::{Decision, Order},
    screens::play::{context::PanelContext, intent::Intent},
    ui::{
        theme::{DARK_CARD, DIM, SMALL, TEAL, italic, plain},
        widgets,
    },
};

pub fn card(ui: &mut Ui, panel: &mut PanelContext) {
    let is_to_choose = matches!(panel.view.decision(), Decision::Move(_) | Decision::Fire(_));
    if !is_to_choose
        || panel.session.computer().is_none()
        || panel.session.waits_for_computer().is_some()
        || panel.session.is_looking_back()
    {
        return;
    }
    let Some(advice) = &panel.opinion.advice else {
        ui.horizontal(|ui| {
            let button = ui.add_enabled(
                panel.is_live() && !panel.opinion.is_thinking(),
                Button::new(plain("Suggest").size(SMALL)),
            );
            panel.on_click(&button, Intent::Suggest);
            ui.label(
                italic(if panel.opinion.is_thinking() { "Thinking…" } else { "What would the computer do here?" })
                    .color(DIM),
            );
        });
        return;
    };
    widgets::tinted_card(ui, DARK_CARD, TEAL, |ui| {
        ui.label(plain(&advice.words).size(SMALL));
        let intent = if advice.order == Order::EndMove { Intent::EndMove } else { Intent::Order(advice.order.clone()) };
        panel.on_sure_click(&ui.add_enabled(panel.is_live(), Button::new(plain("Do that").size(SMALL))), intent);
    });
}
