//! The keys, and the rules in force.

use bevy_egui::egui::{Context, Grid, Ui};

use super::{
    canvas::Canvas,
    finger,
    terrain_table::TerrainTable,
    theme::{BRASS, CREAM, DIM, SMALL, bold, plain, title},
    widgets,
};
use crate::{
    engine::{prose, prose::ReferenceTable, rules::Rules, umpire::View},
    ui::theme::italic,
};

const KEYS: [(&str, &str); 18] = [
    ("Drag, or click and click", "Move a piece. Aim at an enemy to attack"),
    ("Aim just behind a friend", "Move up in support"),
    ("Drag “Move all”, or G", "Move the whole command in formation"),
    ("N", "Take the next piece that has still to move"),
    ("Enter", "End the move, fire, or fight on"),
    ("Shift + click", "Add a waypoint, to choose the way yourself"),
    ("Q, E, or the handle", "Set the facing"),
    ("Drag on open ground", "Select several pieces, to move together"),
    ("Esc or right-click", "Cancel"),
    ("Ctrl + Z", "Undo, back to the last die or discovery"),
    ("Click or Space", "Skip an animation"),
    ("Wheel, pinch, + and −", "Zoom"),
    ("Two fingers, right-drag", "Pan"),
    ("W, A, S, D or the arrows", "Pan"),
    ("Home", "Fit the table"),
    ("M", "Measure"),
    ("Hold Tab", "Peek at your secrets, when side by side"),
    ("F1", "This page"),
];

const TOUCHES: [(&str, &str); 8] = [
    ("Drag, or tap and tap", "Move a piece. Aim at an enemy to attack"),
    ("Hold a finger on anything", "Have it explained, or see an attack's odds"),
    ("Aim just behind a friend", "Move up in support"),
    ("Drag “Move all”", "Move the whole command in formation"),
    ("Drag the brass knob", "Set the facing"),
    ("Drag on open ground", "Select several pieces, to move together"),
    ("Tap the table", "Skip an animation"),
    ("Two fingers", "Zoom and pan"),
];

#[derive(Clone, Copy, Default, PartialEq)]
enum HelpPage {
    #[default]
    Keys,
    Tables,
    Markers,
}

/// Returns whether the player has closed it.
pub fn dialog(context: &Context, view: View) -> bool {
    widgets::dialog(context, "Keys and rules", 1240.0, |ui| {
        let mut page = ui.data(|data| data.get_temp(ui.id())).unwrap_or_default();
        ui.horizontal(|ui| {
            ui.selectable_value(&mut page, HelpPage::Keys, "The game in brief");
            ui.selectable_value(&mut page, HelpPage::Tables, "Tables");
            view.rules()
                .variable_terrain
                .on
                .then(|| ui.selectable_value(&mut page, HelpPage::Markers, "Under a marker"));
        });
        ui.data_mut(|data| data.insert_temp(ui.id(), page));
        match page {
            HelpPage::Tables => tables(ui, view),
            HelpPage::Markers if view.rules().variable_terrain.on => {
                _ = TerrainTable { rules: view.rules(), focus: None, lit: None, ink: CREAM }
                    .paint(&Canvas::allocate(ui, 440.0, 0.7))
            }
            _ => widgets::columns::<2>(ui, |ui, column| {
                if column == 0 {
                    keys(ui);
                    house_rules(ui, &view.setting().title, view.rules());
                } else {
                    section(ui, "The rules");
                    prose::primer(view).iter().for_each(|(topic, text)| paragraph(ui, topic, text));
                }
            }),
        }
    })
}

fn tables(ui: &mut Ui, view: View) {
    let all = prose::reference_tables(view);
    widgets::columns::<2>(ui, |ui, column| {
        for ReferenceTable { title, rows } in all.iter().skip(column).step_by(2) {
            section(ui, title);
            let width = ui.available_width();
            for (nth, row) in rows.iter().enumerate() {
                ui.horizontal_top(|ui| {
                    for (place, cell) in row.iter().enumerate() {
                        let text = if nth == 0 {
                            italic(cell).color(BRASS)
                        } else {
                            plain(cell).size(SMALL).color(if place == 0 { CREAM } else { DIM })
                        };
                        ui.vertical(|ui| {
                            ui.set_width(if place + 1 < row.len() {
                                width * if row.len() > 2 { 0.17 } else { 0.24 }
                            } else {
                                ui.available_width()
                            });
                            ui.label(text)
                        });
                    }
                });
            }
        }
    });
}

fn keys(ui: &mut Ui) {
    let (heading, all) = if finger::is_touched(ui) { ("Touch", &TOUCHES[..]) } else { ("Keys", &KEYS[..]) };
    section(ui, heading);
    Grid::new("keys").spacing([16.0, 3.0]).min_row_height(18.0).show(ui, |ui| {
        for &(keys, effect) in all {
            ui.label(bold(keys).size(SMALL));
            ui.label(plain(effect).size(SMALL).color(DIM));
            ui.end_row();
        }
    });
}

pub fn house_rules(ui: &mut Ui, battle: &str, rules: &Rules) {
    section(ui, "House rules in force");
    prose::house_rules(rules).iter().for_each(|(name, sentences)| paragraph(ui, name, &sentences.join(" ")));
    if rules.switches.is_empty() {
        ui.label(plain("None.").color(DIM));
    }
    super::switches::copy_button(ui, battle, rules);
}

pub fn section(ui: &mut Ui, heading: &str) {
    ui.add_space(6.0);
    ui.label(title(heading, 23.0, BRASS));
}

fn paragraph(ui: &mut Ui, topic: &str, text: &str) {
    finger::running_text(ui, |ui| {
        ui.spacing_mut().item_spacing = [5.0, 0.0].into();
        ui.label(bold(format!("{topic}.")).size(SMALL).color(CREAM));
        ui.label(plain(text).size(SMALL).color(DIM));
    });
}
