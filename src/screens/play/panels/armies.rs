//! The roster of each army, as far as the seat at the screen knows it.

use bevy_egui::egui::Ui;

use super::briefing;
use crate::{
    engine::{prose, rules::State, scenario::Army, umpire::Piece},
    screens::play::{context::PanelContext, dialogs::SidePage, intent::Intent},
    ui::{
        finger, theme,
        theme::{AMBER, BRASS, CREAM, DIM, SMALL, bold, colour, italic, plain, title},
        widgets,
    },
};

pub fn page(ui: &mut Ui, panel: &mut PanelContext, page: &mut SidePage) {
    briefing::frame(ui, "Back to the battle", page, |ui| {
        ui.label(italic("Click a unit to find it on the table.").color(DIM));
        widgets::columns::<2>(ui, |ui, column| roster(ui, panel, Army::BOTH[column]));
    });
}

fn roster(ui: &mut Ui, panel: &mut PanelContext, army: Army) {
    let (view, setting) = (panel.view, panel.view.setting());
    ui.label(title(&setting.armies[army].name, 25.0, colour(theme::livery(setting, army).light)));
    ui.label(plain(prose::score(view, army)).size(SMALL));
    let mut units: Vec<_> =
        view.roll().filter(|it| it.army == army && it.leads.is_none() && it.due.is_none()).collect();
    units.sort_by_key(|it| (it.is_blank(), it.command().is_none(), it.command()));
    for group in units.chunk_by(|a, b| (a.is_blank(), a.command()) == (b.is_blank(), b.command())) {
        let unled = if group[0].is_blank() { "Not yet seen" } else { "Under no command" };
        ui.label(italic(group[0].command().map_or(unled, |it| &setting.command(it).name)).color(BRASS));
        group.iter().for_each(|&unit| row(ui, panel, unit));
    }
    for (nth, line) in prose::arrivals(view, army).into_iter().enumerate() {
        (nth == 0).then(|| ui.label(italic("Still to come").color(BRASS)));
        ui.label(plain(line).size(SMALL).color(DIM));
    }
}

fn row(ui: &mut Ui, panel: &mut PanelContext, unit: Piece) {
    let (name, is_lost) = (prose::piece(panel.view, unit.id), unit.condition.state == State::Eliminated);
    let tint = if panel.hand.pieces.contains(&unit.id) { AMBER } else { CREAM };
    let label = if is_lost { plain(&name).color(DIM).strikethrough() } else { bold(&name).color(tint) };
    let standing = plain(prose::standing(unit)).size(SMALL).color(DIM);
    let row = ui
        .push_id(unit.id, |ui| {
            finger::row(ui, |ui| ui.horizontal(|ui| widgets::entry(ui, label.size(SMALL), standing)))
        })
        .inner;
    panel.on_click(
        &row.response.on_hover_text(prose::explain_piece(panel.view, unit).lines.join("\n")),
        Intent::Find(unit.id),
    );
}
