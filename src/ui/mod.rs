//! The look of the panels, and the parts that several screens share. Like the table, they read only a view.

mod alphabets;
pub mod blocks_round;
pub mod board;
pub mod canvas;
pub mod chalk;
pub mod chance_graph;
pub mod dice;
#[cfg_attr(target_family = "wasm", path = "file_picker.rs")]
mod file_browser;
pub mod finds;
pub mod finger;
pub mod guard;
pub mod help;
pub mod hit_track;
pub mod inputs;
pub mod keys;
pub mod log;
mod notice;
pub mod odds;
pub mod odds_bar;
mod quirks;
mod quit;
pub mod rolls;
pub mod save_dialog;
pub mod terrain_table;

pub mod rule_form;
mod settings;
pub mod signs;
pub mod state_key;
mod switches;
pub mod theme;
pub mod widgets;

pub use alphabets::Alphabets;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
pub use file_browser::FileBrowser;
pub use notice::Notices;
pub use quirks::{fits_window, screen};
pub use settings::{Settings, seating_form, settings_form};
pub use switches::{copy_button, rule_list, rules_in_force, switches, switches_form};

/// The order of drawing within egui's pass.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pass {
    Screen,
    Dialogs,
    Notices,
    /// Mends the text that the others have drawn.
    Letters,
}

pub fn plugin(app: &mut App) {
    app.configure_sets(EguiPrimaryContextPass, (Pass::Screen, Pass::Dialogs, Pass::Notices, Pass::Letters).chain());
    app.add_plugins((
        quirks::plugin,
        theme::plugin,
        finger::plugin,
        alphabets::plugin,
        guard::plugin,
        quit::plugin,
        settings::plugin,
        notice::plugin,
        save_dialog::plugin,
        rule_form::plugin,
    ));
}
