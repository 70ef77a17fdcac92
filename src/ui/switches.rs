//! The house rules as tick boxes.

use bevy_egui::egui::{Checkbox, Ui};

use super::theme::{SMALL, plain};
use crate::rules::Switch;

/// Returns the one that was clicked, and whether it is now on.
pub fn switches(ui: &mut Ui, on: &[Switch]) -> Option<(Switch, bool)> {
    let heads = Switch::ALL.into_iter().filter(|rule| rule.refines().is_none());
    let in_families =
        heads.flat_map(|rule| Switch::ALL.into_iter().filter(move |&it| it == rule || it.refines() == Some(rule)));
    let row = |switch: Switch| {
        let mut checked = on.contains(&switch);
        let row = ui.horizontal(|ui| {
            ui.add_space(if switch.refines().is_some() { 26.0 } else { 0.0 });
            let label = plain(switch.name()).size(if switch.refines().is_some() { SMALL } else { 17.0 });
            let matters = switch.refines().is_none_or(|rule| on.contains(&rule));
            ui.add_enabled(matters, Checkbox::new(&mut checked, label)).on_hover_text(switch.about()).changed()
        });
        row.inner.then_some((switch, checked))
    };
    in_families.filter_map(row).last()
}

pub fn switches_form(ui: &mut Ui, on: &mut Vec<Switch>) {
    if let Some((switch, is_on)) = switches(ui, on) {
        on.retain(|&other| other != switch);
        on.extend(is_on.then_some(switch));
    }
}
