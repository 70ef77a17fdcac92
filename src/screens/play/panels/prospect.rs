//! The odds of the attack or the fire that is being aimed.

use bevy_egui::egui::Ui;

use crate::{
    screens::play::context::PanelContext,
    ui::{odds, widgets},
};

/// They are worked on the screen's own view, so they show no more than it does. None if nothing is aimed.
pub fn card(ui: &mut Ui, panel: &PanelContext) -> Option<()> {
    let (view, aim, planning) = (panel.view, panel.preview.aim.as_ref()?, panel.preview.view()?);
    let (attacker, defender) = (planning.on_table(panel.hand.single()?)?, view.on_table(aim.target?)?);
    let is_a_volley = aim.plans.is_empty() && attacker.condition.has_stands();
    if !is_a_volley {
        odds::card(ui, view, &view.forecast_new_attack(attacker, defender).ok()?, aim.refusal.is_some());
        return Some(());
    }
    let others = view.progress().aims().filter(|other| other.target == Some(defender.id) && other.piece != attacker.id);
    let shooters: Vec<_> = others.map(|other| other.piece).chain([attacker.id]).collect();
    aim.refusal.is_none().then(|| {
        widgets::card(ui, |ui| {
            widgets::heading(ui, "The volley", "Click to aim here");
            odds::volley(ui, view, &shooters, defender);
        })
    })
}
