//! The battle log, newest line first.

use bevy_egui::{
    egui,
    egui::{Align, Layout, Rect, ScrollArea, Ui, vec2},
};

use super::{
    dice, finger, signs, theme,
    theme::{BRASS, CREAM, DARK_CARD, DIM, INK, SMALL, bold, colour, plain, title},
    widgets,
};
use crate::{
    engine::{
        prose::{LogLine, RolledDie},
        scenario::Setting,
    },
    render::paint::Art,
};

/// In points.
const DIE: f32 = 23.0;
const DIE_GAP: f32 = 4.0;
/// Any more would leave too little room for the words.
const MOST_DICE_BESIDE: usize = 3;

/// A log with less height than this shares it with no other card.
pub const ROOMY: f32 = 180.0;

/// Its heading, and its latest entry or two.
pub fn least_height(ui: &Ui) -> f32 {
    100.0 + 2.0 * finger::growth(ui, 24.0)
}

/// Fills the room that is left. Returns the moment of a line that was clicked.
pub fn card(ui: &mut Ui, setting: &Setting, lines: &[LogLine]) -> Option<usize> {
    widgets::dark_card(ui, |ui| {
        let (turn, top) = (turn_picker(ui, lines), ui.cursor().top());
        let mut clicked = None;
        let list = ScrollArea::vertical().id_salt("log").auto_shrink(false).min_scrolled_height(0.0);
        list.max_height(ui.max_rect().bottom() - top).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let mut has_worked_example = false;
            for line in lines.iter().rev().filter(|line| line.turn.max(1) + 1 >= turn && line.turn <= turn) {
                // A whole army's maneuver rolls would fill the log with the same sum, so only the newest is written out.
                let is_folded = line.is_plain_maneuver && std::mem::replace(&mut has_worked_example, true);
                let detail = if is_folded { "" } else { &line.detail };
                let row = finger::row(ui, |ui| row(ui, setting, line, detail));
                hide_if_cut_off(ui, row.response.rect, row.inner);
                let tip = |ui: &mut Ui| {
                    if is_folded {
                        ui.label(&line.detail);
                    }
                    ui.label("Click to see the table at this moment.");
                };
                if row.response.on_hover_ui(tip).clicked() {
                    clicked = Some(line.moment);
                }
            }
        });
        clicked
    })
}

/// The heading, with the turn from which the log reads back. It follows the game until another is picked.
fn turn_picker(ui: &mut Ui, lines: &[LogLine]) -> u16 {
    let latest = lines.last().map_or(0, |line| line.turn);
    let memory = egui::Id::new(("log turn", latest));
    let mut turn = ui.data(|data| data.get_temp(memory)).unwrap_or(latest);
    ui.horizontal(|ui| {
        ui.label(title("Battle log", 22.0, BRASS));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().button_padding = vec2(8.0, 1.0);
            if latest > 1 {
                turn += u16::from(
                    ui.add_enabled(turn < latest, finger::button(ui, "›")).on_hover_text("A later turn").clicked(),
                );
                ui.label(theme::italic(format!("Turn {turn}")).color(DIM));
                turn -= u16::from(
                    ui.add_enabled(turn > 1, finger::button(ui, "‹")).on_hover_text("An earlier turn").clicked(),
                );
            }
        });
    });
    ui.data_mut(|data| data.insert_temp(memory, turn));
    turn
}

/// So that the list ends on a whole entry, or on its headline. The topmost is kept, however long it is.
fn hide_if_cut_off(ui: &Ui, row: Rect, headline: Rect) {
    let seen = ui.clip_rect();
    if row.bottom() > seen.bottom() && row.top() > seen.top() + DIE {
        let top = if headline.bottom() <= seen.bottom() { headline.bottom() } else { row.top() };
        ui.painter().rect_filled(row.with_min_y(top), 0.0, DARK_CARD);
    }
}

/// Returns the place of its headline.
fn row(ui: &mut Ui, setting: &Setting, line: &LogLine, detail: &str) -> Rect {
    let (beside, beneath): (&[_], &[_]) =
        if line.dice.len() <= MOST_DICE_BESIDE { (&line.dice, &[]) } else { (&[], &line.dice) };
    ui.separator();
    let entry = ui.horizontal_top(|ui| {
        if let Some(army) = line.army {
            signs::emblem(ui, army, colour(theme::livery(setting, army).light));
        }
        ui.vertical(|ui| {
            let headline = ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = DIE_GAP;
                let width = ui.available_width() - (DIE + DIE_GAP) * beside.len() as f32;
                ui.vertical(|ui| {
                    ui.set_width(width);
                    ui.label(bold(&line.headline).size(SMALL).color(if line.army.is_some() { CREAM } else { BRASS }));
                });
                beside.iter().for_each(|&rolled| dice::die(ui, rolled, DIE, INK));
            });
            if !detail.is_empty() || !beneath.is_empty() {
                finger::running_text(ui, |ui| particulars(ui, line.secret, beneath, detail));
            }
            headline.response.rect
        })
    });
    entry.inner.inner
}

pub fn particulars(ui: &mut Ui, secret: bool, rolled_dice: &[RolledDie], detail: &str) {
    ui.spacing_mut().item_spacing.x = DIE_GAP;
    if secret {
        signs::art(ui, Art::named("badge-eye"), 20.0).on_hover_text("The other army does not know this.");
    }
    rolled_dice.iter().for_each(|&rolled| dice::die(ui, rolled, DIE, INK));
    ui.label(plain(detail).size(SMALL).color(DIM));
}
