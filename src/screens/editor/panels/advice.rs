//! A line under the table on how to use the tool in hand.

use bevy_egui::egui::{Button, Label, Ui};

use super::EditorContext;
use crate::{
    engine::{draft::ScenarioItem, scenario::FeatureShape},
    screens::editor::{
        EditorIntent,
        state::{EditorGrip, EditorTool},
    },
    ui::theme::{AMBER, DIM, plain},
};

pub fn show(ui: &mut Ui, panel: &mut EditorContext) {
    if matches!(panel.state.grip, EditorGrip::Plotting(..)) {
        return plotting(ui, panel);
    }
    let (state, scenario) = (panel.state, panel.edited.scenario());
    if let Some(title) =
        state.set_aside.as_ref().filter(|_| state.tool == EditorTool::Select && panel.edited.draft.before().is_none())
    {
        let words = format!("Your unsaved work on “{title}” is kept. Open brings it back.");
        ui.centered_and_justified(|ui| ui.add(Label::new(plain(words).color(AMBER)).wrap()));
        return;
    }
    let is_a_shape = matches!(state.selection[..], [it @ ScenarioItem::Terrain(_)] if it.points(scenario).is_some_and(|it| it.len() > 1));
    let words = match state.tool {
        EditorTool::Terrain(kind) => match kind.figure() {
            FeatureShape::Outline => {
                "Drag across the ground that it covers, draw round it, or click its corners one by one."
            }
            FeatureShape::Line => "Draw it in one stroke, or click its bends one by one. It may run off the table.",
            FeatureShape::Spot => "Click on a river.",
        },
        EditorTool::Marker => {
            "Click in a field, a wood, a slope or a river, or in the open. The amber is the ground that it stands for."
        }
        EditorTool::Objective => "Click where the flag stands.",
        EditorTool::Unit(_) => "Click to place a unit, or drag to place it and face it. Choose its army under Troops.",
        EditorTool::Command => {
            "Click to place it. An army's first command takes all its units, and a new unit joins the nearest."
        }
        EditorTool::Picture if scenario.picture.is_none() => {
            "Choose a PNG, a JPEG or a WebP, of up to 16,384 pixels a side."
        }
        EditorTool::Picture => {
            "Click two points whose distance you know, such as the ends of the map's scale. Drag to slide the picture."
        }
        _ if is_a_shape && panel.camera.is_touched => return reshaping(ui, panel),
        _ if is_a_shape => {
            "Drag a white point to reshape it, or a brass one to add a point. Right-click a point to remove it."
        }
        _ if ScenarioItem::all(scenario).is_empty() => {
            "Pick a tool on the left and draw on the table, or press Quick battle for a map ready made."
        }
        _ if panel.camera.is_touched => {
            "Tap to select, and drag to move. Drag a box from bare paper for several. Pinch to zoom."
        }
        _ => {
            "Click to select, and drag to move. Shift+click, or drag a box from bare paper, for several. The wheel zooms."
        }
    };
    ui.centered_and_justified(|ui| ui.add(Label::new(plain(words).color(DIM)).wrap()));
}

fn reshaping(ui: &mut Ui, panel: &mut EditorContext) {
    ui.horizontal_centered(|ui| {
        let is_removing = panel.state.removes_a_point;
        panel.on_click(&ui.add(Button::new("Remove a point").selected(is_removing)), EditorIntent::ToggleRemoving);
        let words = if is_removing {
            "Tap the white point."
        } else {
            "Drag a white point to reshape it, or a brass one to add a point."
        };
        ui.label(plain(words).color(DIM));
    });
}

fn plotting(ui: &mut Ui, panel: &mut EditorContext) {
    ui.horizontal_centered(|ui| {
        ui.label(plain("Click each point in turn.").color(DIM));
        for (label, key, intent) in [
            ("Finish", "Enter, or a double click", EditorIntent::Finish),
            ("Take one back", "Backspace", EditorIntent::Delete),
            ("Cancel", "Esc", EditorIntent::Cancel),
        ] {
            panel.on_click(&ui.button(label).on_hover_text(key), intent);
        }
    });
}
