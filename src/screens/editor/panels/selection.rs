//! The card of whatever is selected, and what can be done to any of it.

use bevy_egui::egui::{Ui, vec2};

use super::{EditorContext, fields, fields::row, ground, troops};
use crate::{
    engine::{
        draft::{Edit, ScenarioItem},
        prose::counted,
        scenario::Scenario,
    },
    screens::editor::EditorIntent,
    ui::{
        finger,
        keys::TURN_STEP,
        theme::{DIM, SMALL, italic, plain},
        widgets,
    },
};

pub fn card(ui: &mut Ui, panel: &mut EditorContext, scenario: &mut Scenario, things: &[ScenarioItem]) {
    if things.iter().any(|thing| thing.points(scenario).is_none()) {
        return;
    }
    widgets::dark_card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 5.0;
        match *things {
            [ScenarioItem::Terrain(nth)] => ground::terrain(ui, &mut scenario.terrain[nth]),
            [ScenarioItem::Marker(nth)] => ground::marker(ui, panel, scenario, nth),
            [ScenarioItem::Objective(nth)] => ground::objective(ui, scenario, nth),
            [ScenarioItem::Unit(army, nth)] => troops::unit(ui, scenario, army, nth),
            [ScenarioItem::Command(army, nth)] => troops::command(ui, panel, scenario, army, nth),
            _ => {
                widgets::heading(ui, &counted(things.len() as u64, "thing"), "Selected");
                troops::together(ui, scenario, things);
            }
        }
        if let [thing] = *things {
            id(ui, panel, scenario, thing);
        }
        ui.separator();
        ui.horizontal_wrapped(|ui| buttons(ui, panel, things));
    });
    let whole = widgets::wide_button(ui, italic("Title, rules and armies").color(DIM), ui.available_width());
    panel.on_click(&whole, EditorIntent::Select(Vec::new()));
}

fn id(ui: &mut Ui, panel: &mut EditorContext, scenario: &Scenario, thing: ScenarioItem) {
    let Some(now) = thing.id(scenario) else { return };
    let objection =
        |id: &str| (id.is_empty() || thing.has_a_namesake(scenario, id)).then_some("It needs an id of its own.");
    let renamed = row(ui, "Id", |ui| fields::whole_text(ui, now, objection));
    renamed.into_iter().for_each(|id| panel.edit(Edit::Rename(thing, id)));
}

fn buttons(ui: &mut Ui, panel: &mut EditorContext, things: &[ScenarioItem]) {
    (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing) = (vec2(9.0, 4.0), vec2(4.0, 4.0));
    let has_troops = things.iter().any(|thing| thing.is_piece());
    let turns = matches!(things, [ScenarioItem::Unit(..)])
        || ScenarioItem::bounds(things, panel.edited.scenario()).size().max_element() > 0.0;
    for (is_offered, label, tip, intent) in [
        (turns, "⟲", "Turn left (Q)", EditorIntent::Turn(-TURN_STEP)),
        (turns, "⟳", "Turn right (E)", EditorIntent::Turn(TURN_STEP)),
        (true, "Duplicate", "Ctrl+D", EditorIntent::Duplicate),
        (true, "Delete", "Delete", EditorIntent::Delete),
        (
            has_troops,
            "Change sides",
            "Give them to the other army.",
            EditorIntent::Edit(Edit::ChangeSides(things.to_vec()), None),
        ),
    ] {
        if is_offered {
            panel.on_click(&ui.add(finger::button(ui, plain(label).size(SMALL))).on_hover_text(tip), intent);
        }
    }
}
