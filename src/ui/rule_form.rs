//! The form in which a house rule is written: every figure of the rules, with those that it changes picked out.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Button, Checkbox, CollapsingHeader, ComboBox, DragValue, RichText, Sides, TextEdit, Ui};
use serde_json::{Value, json};

use super::{
    Notices,
    theme::{AMBER, BRASS, CREAM, DIM, SMALL, bold, italic, plain},
};
use crate::{
    prose,
    rules::{HouseRule, Rules, Sheet, Switch},
    save::{Folders, RuleBook},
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

/// The rule that is being written. The lab and the demonstration table share it.
#[derive(Resource)]
pub struct Workpiece {
    pub rule: HouseRule,
    /// Why the last change was not made.
    objection: Option<String>,
    wants_saving: bool,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Workpiece::new(HouseRule::blank("My house rule"))).add_systems(Update, save);
}

fn save(mut work: ResMut<Workpiece>, mut book: ResMut<RuleBook>, folders: Res<Folders>, mut notices: ResMut<Notices>) {
    if std::mem::take(&mut work.wants_saving) {
        match book.keep(&mut work.rule, &folders) {
            Ok(path) => notices.tell("Saved", format!("{}\n\nThe menu offers it under More rules.", path.display())),
            Err(why) => notices.tell("The rule could not be saved", why),
        }
    }
}

impl Workpiece {
    pub fn new(rule: HouseRule) -> Self {
        Self { rule, objection: None, wants_saving: false }
    }

    pub fn switch(&self) -> Switch {
        Switch::Own(Arc::new(self.rule.clone()))
    }

    pub fn is_blank(&self) -> bool {
        self.rule.figures().is_empty()
    }

    /// Its name, its description, and the button that saves it.
    pub fn heading(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let name = TextEdit::singleline(&mut self.rule.name).hint_text("A name for the rule").char_limit(60);
            ui.add(name.desired_width(ui.available_width() - 90.0).margin(6));
            let save = ui.add_enabled(!self.is_blank() && !self.rule.name.trim().is_empty(), Button::new("Save"));
            if save.on_disabled_hover_text("A rule needs a name, and a figure that it changes.").clicked() {
                self.wants_saving = true;
                ui.ctx().request_repaint();
            }
        });
        let about = TextEdit::multiline(&mut self.rule.about).hint_text("What it does, in a sentence");
        ui.add(about.desired_rows(2).desired_width(f32::INFINITY));
        match &self.objection {
            Some(why) => ui.label(plain(why.replace('`', "")).size(SMALL).color(AMBER)),
            None if self.is_blank() => ui.label(italic("Change any figure below.").color(DIM)),
            None => {
                let count = prose::counted(self.rule.figures().len() as u64, "figure");
                ui.label(italic(format!("It changes {count}, shown in gold.")).color(DIM))
            }
        };
    }

    /// `others` are the rules that it is laid over.
    pub fn figures(&mut self, ui: &mut Ui, others: &Rules) {
        let (standing, changed) = (Sheet::of(&others.flipped(&self.switch(), true)), self.rule.figures());
        let mut form = Form { usual: Sheet::of(others), standing, changed, edit: None };
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.y) = (3.0, 1.0);
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().indent) = (24.0, 16.0);
        for (heading, path) in PAGES {
            form.group(ui, bold(heading), &path.split('.').map(str::to_owned).collect());
        }
        if let Some((path, value)) = form.edit {
            self.objection = self.rule.set(&path, value).err();
            ui.ctx().request_repaint();
        }
    }
}

struct Form {
    usual: Sheet,
    standing: Sheet,
    changed: Vec<Vec<String>>,
    /// A figure's new value, or None to leave it as usual.
    edit: Option<(Vec<String>, Option<Value>)>,
}

impl Form {
    fn group(&mut self, ui: &mut Ui, heading: RichText, path: &Vec<String>) {
        let is_changed = self.changed.iter().any(|figure| figure.starts_with(path));
        let starts_open = ["fortifications", "fortifications.fort"].contains(&path.join(".").as_str());
        let header = CollapsingHeader::new(heading.color(if is_changed { BRASS } else { CREAM })).id_salt(path);
        header.default_open(starts_open).show(ui, |ui| {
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

    fn figure(&mut self, ui: &mut Ui, label: RichText, path: Vec<String>) {
        let (mut value, is_changed) = (self.standing.at(&path).clone(), self.changed.contains(&path));
        let (name, has_parts) = (path.last().map_or("", String::as_str), value.is_object() || value.is_array());
        let label = label.color(if is_changed { BRASS } else { CREAM });
        let tip = || format!("{}\n\nIn a rule's file: {}", Sheet::about(&path).unwrap_or_default(), path.join("."));
        let (_, is_reset) = Sides::new().shrink_left().truncate().show(
            ui,
            |ui| ui.label(label).on_hover_text(tip()),
            |ui| {
                (!has_parts).then(|| field(ui, name, &mut value));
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

fn field(ui: &mut Ui, name: &str, value: &mut Value) {
    match value {
        Value::Bool(is_on) => _ = ui.add(Checkbox::without_text(is_on)),
        Value::Number(number) => {
            let (mut figure, is_whole) = (number.as_f64().unwrap_or_default(), !number.is_f64());
            let drag =
                DragValue::new(&mut figure).speed(if is_whole { 0.05 } else { 0.01 }).update_while_editing(false);
            let drag = ui.add(
                drag.max_decimals(if is_whole { 0 } else { 3 })
                    .custom_formatter(|it, _| ((it * 1e3).round() / 1e3).to_string()),
            );
            if drag.on_hover_text("Drag it, or click and type.").changed() && figure.is_finite() {
                *value = if is_whole { json!(figure.round() as i64) } else { json!(figure) };
            }
        }
        Value::Object(parts) => {
            for (name, part) in parts {
                let label = plain(words(name)).size(SMALL).color(DIM);
                ui.push_id(name, |ui| ui.horizontal_wrapped(|ui| (ui.label(label), field(ui, name, part))));
            }
        }
        Value::Array(rows) => {
            for (nth, row) in rows.iter_mut().enumerate() {
                (nth > 0 && row.is_object()).then(|| ui.separator());
                ui.push_id(nth, |ui| field(ui, name, row));
            }
            // A line of numbers may have no room left.
            ui.layout().is_horizontal().then(|| ui.end_row());
            ui.horizontal(|ui| {
                let small = |label: String| Button::new(plain(label).size(SMALL));
                let what = if rows.first().is_some_and(Value::is_object) { "row" } else { "figure" };
                if ui.add(small(format!("+ {what}"))).on_hover_text(format!("Add a copy of the last {what}.")).clicked()
                {
                    rows.extend(rows.last().cloned());
                }
                if ui
                    .add_enabled(rows.len() > 1, small(format!("- {what}")))
                    .on_hover_text(format!("Remove the last {what}."))
                    .clicked()
                {
                    rows.pop();
                }
            });
        }
        Value::String(_) | Value::Null => {
            let (choices, shown) =
                (Sheet::choices(name), |it: &Value| plain(words(it.as_str().unwrap_or("None"))).size(SMALL));
            if choices.is_empty() {
                ui.label(shown(value));
                return;
            }
            ComboBox::from_id_salt(name).selected_text(shown(value)).show_ui(ui, |ui| {
                choices.into_iter().for_each(|choice| _ = ui.selectable_value(value, choice.clone(), shown(&choice)))
            });
        }
    }
}

/// `hits_ignored` and `SunkenRoad`, as a label would have them.
fn words(name: &str) -> String {
    let spaced = name.chars().flat_map(|letter| match letter {
        '_' => vec![' '],
        'A'..='Z' => vec![' ', letter.to_ascii_lowercase()],
        _ => vec![letter],
    });
    prose::capitalised(spaced.collect::<String>().trim_start())
}
