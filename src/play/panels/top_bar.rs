//! The battle, the turn, whose decision it is, and the buttons that are always in the same place.

use bevy_egui::egui::{Align, Button, Frame, Label, Layout, Sense, Ui, vec2};

use super::{Desk, Dialogs, SIDE_WIDTH, dialogs::Open};
use crate::{
    play::intent::Intent,
    prose,
    scenario::Army,
    ui::{
        theme::{self, BRASS, CREAM, DARK_CARD, EDGE, bold, colour, plain, title},
        widgets,
    },
    umpire::{Decision, Order, View},
};

const HEIGHT: f32 = 36.0;

pub fn show(ui: &mut Ui, desk: &mut Desk, dialogs: &mut Dialogs) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let can_end = desk.is_live() && matches!(desk.table.decision(), Decision::Move(_));
        let end = widgets::brass_if(ui, can_end, "End move", vec2(SIDE_WIDTH - 126.0, HEIGHT));
        desk.on_click(
            &end.on_hover_text("Finish this move. Pieces that have no orders stay where they are."),
            Intent::Order(Order::EndMove),
        );
        let undo = ui
            .add_enabled_ui(desk.is_live() && desk.session.can_undo(), |ui| {
                ui.add_sized([96.0, HEIGHT], Button::new("Undo"))
            })
            .inner;
        let undo = undo
            .on_hover_text("Take back the last order (Ctrl+Z).")
            .on_disabled_hover_text("A die or a discovery cannot be undone.");
        desk.on_click(&undo, Intent::Undo);
        ui.add_space(12.0);
        whose(ui, desk.table);
        ui.add_space(12.0);
        turn(ui, desk.table);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if ui
                .add_sized([72.0, HEIGHT], Button::new("Menu"))
                .on_hover_text("Save, settings, or leave the battle.")
                .clicked()
            {
                dialogs.open = Open::Menu;
            }
            if ui
                .add_sized([66.0, HEIGHT], Button::new("Help"))
                .on_hover_text("The keys, and the rules in force (F1).")
                .clicked()
            {
                dialogs.open = Open::Help;
            }
            let replay = ui.add_sized([80.0, HEIGHT], Button::new("Replay"));
            desk.on_click(&replay.on_hover_text("Watch the game so far, or export it as a video."), Intent::Replay);
            ui.add_space(8.0);
            ui.add(Label::new(title(&desk.table.setting().title, 26.0, CREAM)).truncate());
        });
    });
}

fn whose(ui: &mut Ui, table: View) {
    let setting = table.setting();
    let of = |army: Army, doing: &str| (Some(army), format!("{} to {doing}", setting.armies[army].name));
    let (army, text) = match table.decision() {
        Decision::Move(chit) => of(chit.army(setting), "move"),
        Decision::Question(question) => of(question.army, "decide"),
        Decision::Fire(phase) => of(phase.army, "fire"),
        Decision::Combat(_) => (None, "Combat: both players".to_owned()),
        Decision::Over(outcome) => (outcome.winner, prose::headline(table, outcome)),
        Decision::Free => (None, if table.is_match() { "The umpire" } else { "Demonstration" }.to_owned()),
    };
    let livery = army.map(|army| theme::livery(setting, army));
    let (fill, edge) = livery.map_or((DARK_CARD, BRASS), |livery| (colour(livery.main), colour(livery.light)));
    Frame::new().fill(fill).stroke((1.0, edge)).corner_radius(6).inner_margin(vec2(14.0, 0.0)).show(ui, |ui| {
        ui.label(bold(text).size(19.0).color(CREAM));
        army.inspect(|&army| widgets::emblem(ui, army, CREAM));
    });
}

fn turn(ui: &mut Ui, table: View) {
    const MOST_PIPS: u16 = 12;
    let (setting, turn) = (table.setting(), table.progress().turn);
    if !table.is_match() {
        return;
    }
    if let Some(time) = prose::time_of_day(table) {
        ui.label(plain(time).size(18.0));
        ui.add_space(12.0);
    }
    for pip in (1..=setting.turns).rev().filter(|_| setting.turns <= MOST_PIPS) {
        let (place, _) = ui.allocate_exact_size(vec2(6.0, 10.0), Sense::hover());
        ui.painter().circle_filled(place.center(), 4.2, if pip <= turn { BRASS } else { EDGE });
    }
    ui.label(plain(format!("Turn {turn} of {}", setting.turns)).size(18.0));
}
