//! The demonstration table's cards: what to do next, and what is under a marker.

use bevy_egui::egui::{Ui, vec2};

use crate::{
    engine::{
        prose,
        rules::RuleSet,
        umpire::{Order, Seat},
    },
    screens::play::{context::PanelContext, hand::Tool, intent::Intent},
    ui::{
        finds,
        theme::{DIM, SMALL, SOFT_INK, italic, plain},
        widgets,
    },
};

/// The demonstration's prompt, with a button for each combat that is waiting to be fought.
pub fn prompt(ui: &mut Ui, panel: &mut PanelContext) {
    let (view, is_recording) = (panel.view, panel.demonstration.is_some_and(|it| it.is_recording));
    widgets::heading(ui, if is_recording { "Recording" } else { "Demonstration table" }, "");
    let advice = match panel.hand.tool {
        Tool::Arrow => "Drag from the arrow's tail to its head.",
        Tool::Ring => "Click what is to be ringed.",
        _ if view.markers().any(|marker| marker.number.is_none()) => {
            "Drag either army's pieces, in any order, and onto an enemy to attack. Click a marker to set its number."
        }
        _ => "Drag either army's pieces, in any order, and onto an enemy to attack.",
    };
    ui.label(plain(advice).size(SMALL).color(DIM));
    for contact in view.progress().contacts.iter().take(3) {
        let fight = |to_the_end| Intent::Order(Order::Fight { piece: contact.attacker, to_the_end });
        let [attacker, defender] = contact.pieces().map(|piece| prose::piece(view, piece));
        ui.label(plain(format!("{attacker} against {defender}")));
        ui.horizontal(|ui| {
            let width = (ui.available_width() - 8.0) / 2.0;
            panel.on_click(&widgets::brass_if(ui, panel.is_live(), "Fight it out", vec2(width, 32.0)), fight(true));
            if view.setting().rule_set == RuleSet::Blocks {
                panel.on_click(&widgets::wide_button(ui, "One round", width), fight(false));
            }
        });
    }
}

pub fn marker(ui: &mut Ui, panel: &mut PanelContext) {
    let Some((marker, game)) = panel.hand.marker.zip(panel.session.demonstration()) else { return };
    let (view, truth) = (panel.view, game.view(Seat::Umpire).marker(marker));
    widgets::card(ui, |ui| {
        widgets::heading(ui, &prose::capitalised(&prose::marker_place(view, marker)), "Marker");
        if truth.known_to != [false; 2] {
            ui.label(italic("It has been found. Undo or Rewind turns it face down again.").color(SOFT_INK));
            return;
        }
        ui.label(italic("Choose what it hides. It stays face down.").color(SOFT_INK));
        let chosen = finds::number_grid(ui, view.rules(), truth.site.ground, |number| truth.number == Some(number));
        panel.intents.extend(chosen.map(|number| Intent::Order(Order::FixMarker { marker, number })));
    });
}
