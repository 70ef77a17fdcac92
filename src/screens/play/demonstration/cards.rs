//! The demonstration table's cards: what to do next, and what is under a marker.

use bevy_egui::egui::{Ui, vec2};

use crate::{
    engine::{
        prose,
        rules::RuleSet,
        umpire::{Order, Seat},
    },
    screens::play::{desk::PanelContext, hand::Tool, intent::Intent},
    ui::{
        finds,
        theme::{DIM, SMALL, SOFT_INK, italic, plain},
        widgets,
    },
};

/// The demonstration's prompt, with a button for each combat that is waiting to be fought.
pub fn prompt(ui: &mut Ui, desk: &mut PanelContext) {
    let (table, is_recording) = (desk.table, desk.demonstration.is_some_and(|it| it.is_recording));
    widgets::heading(ui, if is_recording { "Recording" } else { "Demonstration table" }, "");
    let advice = match desk.hand.tool {
        Tool::Arrow => "Drag from the arrow's tail to its head.",
        Tool::Ring => "Click what is to be ringed.",
        _ if table.markers().any(|marker| marker.number.is_none()) => {
            "Drag either army's pieces, in any order, and onto an enemy to attack. Click a marker to set its number."
        }
        _ => "Drag either army's pieces, in any order, and onto an enemy to attack.",
    };
    ui.label(plain(advice).size(SMALL).color(DIM));
    for contact in table.progress().contacts.iter().take(3) {
        let fight = |to_the_end| Intent::Order(Order::Fight { piece: contact.attacker, to_the_end });
        let [attacker, defender] = contact.pieces().map(|piece| prose::piece(table, piece));
        ui.label(plain(format!("{attacker} against {defender}")));
        ui.horizontal(|ui| {
            let width = (ui.available_width() - 8.0) / 2.0;
            desk.on_click(&widgets::brass_if(ui, desk.is_live(), "Fight it out", vec2(width, 32.0)), fight(true));
            if table.setting().rule_set == RuleSet::Blocks {
                desk.on_click(&widgets::wide_button(ui, "One round", width), fight(false));
            }
        });
    }
}

pub fn marker(ui: &mut Ui, desk: &mut PanelContext) {
    let Some((marker, game)) = desk.hand.marker.zip(desk.session.demonstration()) else { return };
    let (table, truth) = (desk.table, game.view(Seat::Umpire).marker(marker));
    widgets::card(ui, |ui| {
        widgets::heading(ui, &prose::capitalised(&prose::marker_place(table, marker)), "Marker");
        if truth.known_to != [false; 2] {
            ui.label(italic("It has been found. Undo or Rewind turns it face down again.").color(SOFT_INK));
            return;
        }
        ui.label(italic("Choose what it hides. It stays face down.").color(SOFT_INK));
        let chosen = finds::number_grid(ui, table.rules(), truth.site.ground, |number| truth.number == Some(number));
        desk.intents.extend(chosen.map(|number| Intent::Order(Order::FixMarker { marker, number })));
    });
}
