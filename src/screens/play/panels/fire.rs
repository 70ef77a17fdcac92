//! A fire phase: every proposed volley with its odds, and the one button that fires them.

use bevy_egui::egui::{Button, Ui, vec2};

use crate::{
    engine::{
        prose,
        umpire::{FirePhase, Order},
    },
    screens::play::{context::PanelContext, intent::Intent},
    ui::{
        odds,
        theme::{SMALL, SOFT_INK, italic, plain},
        widgets,
    },
};

pub fn card(ui: &mut Ui, panel: &mut PanelContext, phase: &FirePhase) {
    let view = panel.view;
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::heading(ui, &format!("{} fire", view.setting().armies[phase.army].name), "");
        let fire = widgets::brass_if(ui, panel.is_live(), "Fire", vec2(ui.available_width(), 34.0));
        panel.on_sure_click(&fire, Intent::Order(Order::Fire));
        ui.label(
            italic("Each arrow is a unit's target. Press Fire, or first click a unit and another enemy.")
                .color(SOFT_INK),
        );
        for aim in &phase.aims {
            let name = prose::piece(view, aim.piece);
            if aim.target.is_none() {
                ui.label(italic(format!("{name}: holding fire")));
            } else if panel.hand.single() == Some(aim.piece) {
                let hold = ui.add(Button::new(plain(format!("Hold fire: {name}")).size(SMALL)));
                let hold = hold.on_hover_text("A unit that is low on ammunition recovers by not firing for a turn.");
                panel.on_click(&hold, Intent::Order(Order::HoldFire { piece: aim.piece }));
            }
        }
        let volleys = phase.volleys();
        let show = if volleys.len() > 1 { odds::volley_in_brief } else { odds::volley };
        for (target, shooters) in volleys {
            view.on_table(target).inspect(|&target| show(ui, view, &shooters, target));
        }
    });
}
