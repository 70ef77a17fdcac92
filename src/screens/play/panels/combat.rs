//! A combat's one panel.

use bevy_egui::egui::{Ui, vec2};

use super::fire;
use crate::{
    engine::{
        prose,
        umpire::{Contact, Decision, Order},
    },
    screens::play::{desk::PanelContext, intent::Intent, panels::View},
    ui::{
        clash, odds, rolls, theme,
        theme::{SMALL, plain},
        widgets,
    },
};

/// Returns whether there is any fighting to show.
pub fn card(ui: &mut Ui, desk: &mut PanelContext) -> bool {
    let table = desk.table;
    if let Decision::Fire(phase) = table.decision() {
        fire::card(ui, desk, phase);
        return true;
    }
    // A volley or a melee has nothing to decide, so it shows only while it is the latest thing.
    if let Some(rolled) = desk.stage.reckoning() {
        rolls::card(ui, table, rolled, desk.stage.beat());
        return true;
    }
    if table.units().any(|unit| unit.condition.has_stands()) {
        return false;
    }
    let open = if let Decision::Combat(contact) = table.decision() { Some(contact) } else { None };
    // The last dice of a bombardment, or of a lesson's combat, give way to the next piece picked.
    let is_current = open.is_some() || !desk.stage.is_still() || !desk.hand.is_aiming();
    let clash = desk.stage.clash().filter(|_| is_current);
    if open.is_none() && clash.is_none() {
        return false;
    }
    widgets::card(ui, |ui| {
        widgets::heading(
            ui,
            if clash.is_some_and(|clash| clash.matchup.bombardment) { "Bombardment" } else { "Combat" },
            &open.filter(|it| it.rounds > 0).map(|it| format!("Round {}", it.rounds)).unwrap_or_default(),
        );
        // The buttons come first, so that they stay put from round to round.
        open.inspect(|contact| buttons(ui, desk, contact));
        clash.inspect(|clash| clash::show(ui, table, clash, desk.stage.beat()));
        open.filter(|_| desk.stage.is_still()).inspect(|contact| chances(ui, table, contact));
    });
    open.is_some() || !desk.stage.is_still()
}

fn buttons(ui: &mut Ui, desk: &mut PanelContext, contact: &Contact) {
    let (table, width) = (desk.table, (ui.available_width() - 6.0) / 2.0);
    ui.spacing_mut().item_spacing = vec2(6.0, 5.0);
    ui.spacing_mut().button_padding.x = 4.0;
    ui.add_enabled_ui(desk.is_live(), |ui| {
        let fight = |to_the_end| Intent::Order(Order::Fight { piece: contact.attacker, to_the_end });
        ui.horizontal(|ui| {
            desk.on_sure_click(
                &ui.add(widgets::brass_button("Fight on", vec2(width, 32.0))).on_hover_text("One more round."),
                fight(false),
            );
            desk.on_sure_click(
                &widgets::wide_button(ui, "Fight to the end", width).on_hover_text("Until one of them goes."),
                fight(true),
            );
        });
        ui.horizontal(|ui| {
            let (pieces, computer) = (contact.pieces().map(|piece| table.on_table(piece)), desk.session.computer());
            for piece in pieces.into_iter().flatten().filter(|piece| Some(piece.army) != computer) {
                let (order, tint) =
                    (Order::BreakOff { piece: piece.id }, theme::army_colour(table.setting(), piece.army));
                let label =
                    plain(format!("Break off: {}", table.setting().armies[piece.army].name)).size(SMALL).color(tint);
                let verdict = table.check(&order);
                let button = ui.add_enabled_ui(verdict.is_ok(), |ui| widgets::wide_button(ui, label, width)).inner;
                let tip = format!(
                    "{} retreats {}, and the fight is over. The attacker chooses first.",
                    prose::piece(table, piece.id),
                    table.rules().blocks.retreat
                );
                let why_not = verdict.err().map_or(tip.clone(), |refusal| refusal.to_string());
                desk.on_sure_click(&button.on_hover_text(tip).on_disabled_hover_text(why_not), Intent::Order(order));
            }
        });
    });
}

fn chances(ui: &mut Ui, table: View, contact: &Contact) {
    let [Some(attacker), Some(defender)] = contact.pieces().map(|piece| table.on_table(piece)) else { return };
    if let Ok(forecast) = table.forecast(attacker, defender) {
        odds::holding(ui, table, &forecast);
        odds::uncounted(ui, &forecast.uncounted);
    }
}
