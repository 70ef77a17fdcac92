//! Every figure of the rules, under its heading, with those that a rule changes picked out.

use bevy_egui::egui::{CollapsingHeader, Label, RichText, Sides, Ui};
use serde_json::Value;

use super::field::{field, words};
use crate::{
    engine::{
        prose,
        rules::{FigurePath, FigureValues, FiguresPatch, Rules},
    },
    ui::{
        finger, inputs,
        theme::{BRASS, CREAM, SMALL, bold, plain},
        widgets,
    },
};

/// The headings, and the group of figures under each. One that has its own is left out of the group that holds it.
const PAGES: [(&str, &str); 8] = [
    ("Fortifications", "fortifications"),
    ("Combat in Blocks", "blocks.combat"),
    ("The terrain table", "variable_terrain.table"),
    ("Variable Terrain", "variable_terrain"),
    ("Ground and works", "ground"),
    ("Moves and ranges in Blocks", "blocks"),
    ("Brigades", "brigades"),
    ("Moving, under either", "movement"),
];

/// A figure's path and its new value, or None to leave it as usual.
type FigureEdit = (Vec<String>, Option<Value>);

/// `others` are the rules that it is laid over.
pub fn show(ui: &mut Ui, patch: &FiguresPatch, others: &Rules) -> Option<FigureEdit> {
    let standing = FigureValues::of(&patch.laid_over(others));
    let mut form = FigureForm { usual: FigureValues::of(others), standing, changed: patch.figures(), edit: None };
    let search = inputs::search_box(ui, "Search the figures");
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.y) = (3.0, 1.0);
    finger::set_row_height(ui, 24.0);
    ui.spacing_mut().indent = 16.0;
    if search.is_empty() {
        for (heading, path) in PAGES {
            form.group(ui, bold(heading), &path.split('.').map(str::to_owned).collect());
        }
    } else {
        form.matches(ui, &search);
    }
    let changed = patch.figures().into_iter().zip(prose::figure_changes(patch, others));
    for (nth, (path, sentence)) in changed.enumerate() {
        (nth == 0).then(|| ui.separator());
        ui.horizontal(|ui| {
            if ui.add(finger::button(ui, plain("×").size(SMALL))).on_hover_text("Leave it as usual.").clicked() {
                form.edit = Some((path, None));
            }
            ui.add(Label::new(plain(sentence).size(SMALL).color(BRASS)).wrap());
        });
    }
    form.edit
}

struct FigureForm {
    usual: FigureValues,
    standing: FigureValues,
    changed: Vec<Vec<String>>,
    edit: Option<FigureEdit>,
}

impl FigureForm {
    fn group(&mut self, ui: &mut Ui, heading: RichText, path: &Vec<String>) {
        let is_changed = self.changed.iter().any(|figure| figure.starts_with(path));

        let header = CollapsingHeader::new(heading.color(if is_changed { BRASS } else { CREAM })).id_salt(path);
        header.show(ui, |ui| {
            for member in self.standing.members(path) {
                let label = plain(words(member.last().map_or("", String::as_str))).size(SMALL);
                match self.standing.members(&member).is_empty() {
                    true => _ = ui.push_id(member.clone(), |ui| self.figure(ui, label, member)),
                    false if PAGES.iter().any(|(_, page)| *page == member.join(".")) => {}
                    false => self.group(ui, label, &member),
                }
            }
        });
    }

    /// Every figure that has each of these words in its name, its path or its description.
    fn matches(&mut self, ui: &mut Ui, search: &str) {
        let is_a_match = |path: &&FigurePath| {
            let said = format!(
                "{} {} {}",
                prose::figure_name(path),
                path.join(" ").replace('_', " "),
                FigureValues::about(path).unwrap_or_default()
            );
            inputs::has_each_word(&said, search)
        };
        let found: Vec<_> = FigureValues::every_figure().iter().filter(is_a_match).collect();
        found.is_empty().then(|| ui.label(plain("No figure has those words.").size(SMALL)));
        for path in found {
            let rule_set =
                ["blocks", "brigades"].contains(&path[0].as_str()).then(|| format!(" ({})", words(&path[0])));
            let label =
                prose::capitalised(prose::figure_name(path).trim_start_matches("the ")) + &rule_set.unwrap_or_default();
            ui.push_id(path, |ui| self.figure(ui, plain(label).size(SMALL), path.clone()));
        }
    }

    fn figure(&mut self, ui: &mut Ui, label: RichText, path: Vec<String>) {
        let (mut value, is_changed) = (self.standing.at(&path).clone(), self.changed.contains(&path));
        let (name, has_parts) = (path.last().map_or("", String::as_str), value.is_object() || value.is_array());
        let label = label.color(if is_changed { BRASS } else { CREAM });
        let tip =
            || format!("{}\n\nIn a rule's file: {}", FigureValues::about(&path).unwrap_or_default(), path.join("."));
        let (_, is_reset) = Sides::new().shrink_left().truncate().show(
            ui,
            |ui| ui.label(label).on_hover_text(tip()),
            |ui| {
                if !has_parts {
                    widgets::name(&ui.scope(|ui| field(ui, name, &mut value)).response, &path.join("."));
                }
                is_changed && ui.button(plain("Reset").size(SMALL)).clicked()
            },
        );
        has_parts.then(|| ui.indent("parts", |ui| field(ui, name, &mut value)));
        if is_reset || value != *self.standing.at(&path) {
            let value = Some(value).filter(|value| !is_reset && value != self.usual.at(&path));
            self.edit = Some((path, value));
        }
    }
}
