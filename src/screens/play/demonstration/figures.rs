//! The lab's form, on the demonstration table.

use bevy_egui::egui::{Context, vec2};

use crate::{
    engine::{
        rules::{Rules, Switch},
        umpire::Order,
    },
    screens::play::{context::PanelContext, intent::Intent},
    ui::{
        rule_form::{RuleContext, RuleDraft},
        widgets,
    },
};

/// Returns whether it is done with.
pub fn dialog(context: &Context, panel: &mut PanelContext, work: &mut RuleDraft) -> bool {
    // An earlier try of the same rule gives way to this one.
    let is_a_try = |switch: &Switch| matches!(switch, Switch::Own(rule) if rule.name == work.rule.name);
    let (tries, others): (Vec<_>, Vec<_>) = panel.view.rules().switches.iter().cloned().partition(is_a_try);
    let (others, mut is_tried) = (Rules::with(others), false);
    let is_closed = widgets::dialog(context, "A house rule of your own", 470.0, |ui| {
        work.heading(ui);
        let height = (context.content_rect().height() - 330.0).max(120.0);
        let context = RuleContext { others: &others, rule_set: panel.view.setting().rule_set, battles: &[] };
        ui.allocate_ui(vec2(ui.available_width(), height), |ui| work.body(ui, &context));
        let is_ready = panel.is_live() && work.is_ready();
        is_tried = widgets::brass_if(ui, is_ready, "Try it on this table", vec2(ui.available_width(), 36.0)).clicked();
    });
    if is_tried && tries != [work.switch()] {
        let flips = tries.into_iter().map(|switch| (switch, false)).chain([(work.switch(), true)]);
        panel.intents.extend(flips.map(|(switch, on)| Intent::Order(Order::Flip { switch, on })));
    }
    is_closed || is_tried
}
