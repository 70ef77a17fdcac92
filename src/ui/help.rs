//! The keys, and the rules in force.

use bevy_egui::egui::{Context, Grid, Ui};

use super::{
    canvas::Canvas,
    terrain_table::TerrainTable,
    theme::{BRASS, CREAM, DIM, SMALL, bold, plain, title},
    widgets,
};
use crate::engine::{prose, rules::Rules, umpire::View};

const KEYS: [(&str, &str); 14] = [
    ("Drag, or click and click", "Move a piece. Aim at an enemy to attack"),
    ("Shift + click", "Add a waypoint"),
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

/// Returns whether the player has closed it.
pub fn dialog(context: &Context, view: View) -> bool {
    widgets::dialog(context, "Keys and rules", 1240.0, |ui| {
        widgets::columns::<2>(ui, |ui, column| {
            if column == 0 {
                keys(ui);
                house_rules(ui, &view.setting().title, view.rules());
            } else {
                section(ui, "The game in brief");
                prose::primer(view).iter().for_each(|(topic, text)| paragraph(ui, topic, text));
            }
        });
        if view.rules().variable_terrain.on {
            section(ui, "What lies under a marker");
            TerrainTable { rules: view.rules(), focus: None, lit: None, ink: CREAM }
                .paint(&Canvas::allocate(ui, 440.0, 0.7));
        }
    })
}

fn keys(ui: &mut Ui) {
    section(ui, "Keys");
    Grid::new("keys").spacing([16.0, 3.0]).show(ui, |ui| {
        for (keys, effect) in KEYS {
            ui.label(bold(keys).size(SMALL));
            ui.label(plain(effect).size(SMALL).color(DIM));
            ui.end_row();
        }
    });
}

fn house_rules(ui: &mut Ui, battle: &str, rules: &Rules) {
    section(ui, "House rules in force");
    prose::house_rules(rules).iter().for_each(|(name, sentences)| paragraph(ui, name, &sentences.join(" ")));
    if rules.switches.is_empty() {
        ui.label(plain("None.").color(DIM));
    }
    super::switches::copy_button(ui, battle, rules);
}

fn section(ui: &mut Ui, heading: &str) {
    ui.add_space(6.0);
    ui.label(title(heading, 23.0, BRASS));
}

fn paragraph(ui: &mut Ui, topic: &str, text: &str) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = [5.0, 0.0].into();
        ui.label(bold(format!("{topic}.")).size(SMALL).color(CREAM));
        ui.label(plain(text).size(SMALL).color(DIM));
    });
}
