//! A combat's one panel.

use bevy_egui::egui::{Ui, vec2};

use super::fire;
use crate::{
    engine::{
        prose,
        rules::Side,
        scenario::Army,
        umpire::{Contact, Decision, Order},
    },
    screens::play::{context::PanelContext, intent::Intent, panels::View},
    ui::{
        blocks_round, odds, rolls, theme,
        theme::{SMALL, SOFT_INK, italic, plain},
        widgets,
    },
};

/// Returns whether there is any fighting to show.
pub fn card(ui: &mut Ui, panel: &mut PanelContext) -> bool {
    let view = panel.view;
    if let Decision::Fire(phase) = view.decision() {
        fire::card(ui, panel, phase);
        return true;
    }
    // A volley or a melee has nothing to decide, so it shows only while it is the latest thing.
    if let Some(rolled) = panel.stage.brigades_roll() {
        rolls::card(ui, view, rolled, panel.stage.animation());
        return true;
    }
    if view.units().any(|unit| unit.condition.has_stands()) {
        return false;
    }
    let open = if let Decision::Combat(contact) = view.decision() { Some(contact) } else { None };
    // The last dice of a bombardment, or of a lesson's combat, give way to the next piece picked.
    let is_a_shelling = panel.stage.blocks_round().is_some_and(|it| it.matchup.bombardment);
    let is_current =
        open.is_some() || !panel.stage.is_still() || !panel.hand.is_aiming() && (is_a_shelling || !view.is_match());
    let blocks_round = panel.stage.blocks_round().filter(|_| is_current);
    if open.is_none() && blocks_round.is_none() {
        return false;
    }
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::heading(
            ui,
            if blocks_round.is_some_and(|blocks_round| blocks_round.matchup.bombardment) {
                "Bombardment"
            } else {
                "Combat"
            },
            &open.filter(|it| it.rounds > 0).map(|it| format!("Round {}", it.rounds)).unwrap_or_default(),
        );
        // The buttons come first, so that they stay put from round to round.
        open.inspect(|contact| buttons(ui, panel, contact));
        blocks_round.inspect(|blocks_round| blocks_round::show(ui, view, blocks_round, panel.stage.animation()));
        open.filter(|_| panel.stage.is_still()).inspect(|contact| chances(ui, view, contact));
    });
    open.is_some() || !panel.stage.is_still()
}

fn buttons(ui: &mut Ui, panel: &mut PanelContext, contact: &Contact) {
    let (view, width) = (panel.view, (ui.available_width() - 6.0) / 2.0);
    ui.spacing_mut().item_spacing = vec2(6.0, 3.0);
    ui.spacing_mut().button_padding.x = 4.0;
    ui.add_enabled_ui(panel.is_live(), |ui| {
        let fight = |to_the_end| Intent::Order(Order::Fight { piece: contact.attacker, to_the_end });
        ui.horizontal(|ui| {
            panel.on_sure_click(
                &ui.add(widgets::brass_button("Fight on", vec2(width, 32.0))).on_hover_text("One more round."),
                fight(false),
            );
            panel.on_sure_click(
                &widgets::wide_button(ui, "Fight to the end", width).on_hover_text("Until one of them goes."),
                fight(true),
            );
        });
        ui.horizontal(|ui| {
            let (mut pieces, computer) = (contact.pieces().map(|piece| view.on_table(piece)), panel.session.computer());
            // Each army's button keeps its place from one fight to the next.
            pieces.sort_by_key(|piece| piece.map(|it| it.army == Army::Second));
            for piece in pieces.into_iter().flatten().filter(|piece| Some(piece.army) != computer) {
                let (order, tint) =
                    (Order::BreakOff { piece: piece.id }, theme::army_colour(view.setting(), piece.army));
                let label =
                    plain(format!("Break off: {}", view.setting().armies[piece.army].name)).size(SMALL).color(tint);
                let verdict = view.check(&order);
                let button = ui.add_enabled_ui(verdict.is_ok(), |ui| widgets::wide_button(ui, label, width)).inner;
                let tip = format!(
                    "{} retreats {}, and the fight is over. The attacker chooses first.",
                    prose::piece(view, piece.id),
                    view.rules().blocks.retreat
                );
                let why_not = verdict.err().map_or(tip.clone(), |refusal| refusal.to_string());
                panel.on_sure_click(&button.on_hover_text(tip).on_disabled_hover_text(why_not), Intent::Order(order));
            }
        });
    });
}

fn chances(ui: &mut Ui, view: View, contact: &Contact) {
    let [Some(attacker), Some(defender)] = contact.pieces().map(|piece| view.on_table(piece)) else { return };
    if let Ok(forecast) = view.forecast(attacker, defender) {
        odds::holding(ui, view, &forecast);
        let risks = Side::BOTH.map(|side| {
            format!("{} {:.0}%", prose::piece(view, forecast.pieces[side].id), forecast.odds.eliminated[side] * 100.0)
        });
        ui.label(italic(format!("Risk of elimination: {}.", risks.join(", "))).color(SOFT_INK));
    }
}
