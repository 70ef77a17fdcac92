//! The widget for one figure, by the shape of its value.

use bevy_egui::egui::{Button, Checkbox, ComboBox, DragValue, Ui};
use serde_json::{Value, json};

use crate::{
    engine::{prose, rules::FigureValues},
    ui::{
        finger,
        theme::{DIM, SMALL, plain},
    },
};

pub fn field(ui: &mut Ui, name: &str, value: &mut Value) {
    match value {
        Value::Bool(is_on) => _ = ui.add(Checkbox::without_text(is_on)),
        Value::Number(_) => number(ui, value),
        Value::Object(parts) => {
            for (name, value) in parts {
                ui.push_id(name, |ui| ui.horizontal_wrapped(|ui| part(ui, name, value)));
            }
        }
        Value::Array(rows) => list(ui, name, rows),
        Value::String(_) | Value::Null => word(ui, name, value),
    }
}

fn number(ui: &mut Ui, value: &mut Value) {
    let (mut figure, is_whole) = (value.as_f64().unwrap_or_default(), !value.is_f64());
    let drag = DragValue::new(&mut figure)
        .speed(finger::drag_speed(ui, if is_whole { 0.05 } else { 0.01 }))
        .update_while_editing(false)
        .max_decimals(if is_whole { 0 } else { 3 })
        .custom_formatter(|it, _| ((it * 1e3).round() / 1e3).to_string());
    // A box does not move to the next line by itself.
    if ui.layout().main_wrap && ui.available_size_before_wrap().x < ui.spacing().interact_size.x {
        ui.end_row();
    }
    if ui.add(drag).on_hover_text("Drag it, or click and type.").changed() && figure.is_finite() {
        *value = if is_whole { json!(figure.round() as i64) } else { json!(figure) };
    }
}

fn part(ui: &mut Ui, name: &str, value: &mut Value) {
    ui.label(plain(words(name)).size(SMALL).color(DIM));
    let Some((meaning, instead)) = FigureValues::absence(name) else { return field(ui, name, value) };
    (!value.is_null()).then(|| number(ui, value));
    if ui.checkbox(&mut value.is_null(), plain(meaning).size(SMALL)).changed() {
        *value = if value.is_null() { instead } else { Value::Null };
    }
}

fn list(ui: &mut Ui, name: &str, entries: &mut Vec<Value>) {
    let what = if entries.first().is_some_and(Value::is_object) { "row" } else { "figure" };
    for (nth, entry) in entries.iter_mut().enumerate() {
        if entry.is_object() {
            (nth > 0).then(|| ui.separator());
            ui.push_id(nth, |ui| field(ui, name, entry));
        } else {
            field(ui, name, entry);
        }
    }
    // A line of numbers may have no room left.
    ui.layout().is_horizontal().then(|| ui.end_row());
    ui.horizontal(|ui| {
        let button = |sign| Button::new(plain(format!("{sign} {what}")).size(SMALL));
        if ui.add(button('+')).on_hover_text(format!("Add a {what} like the last.")).clicked() {
            entries.extend(entries.last().map(FigureValues::next_after));
        }
        if ui.add_enabled(entries.len() > 1, button('-')).on_hover_text(format!("Remove the last {what}.")).clicked() {
            entries.pop();
        }
    });
}

fn word(ui: &mut Ui, name: &str, value: &mut Value) {
    let shown = |it: &Value| plain(words(it.as_str().unwrap_or("None"))).size(SMALL);
    match FigureValues::choices(name) {
        choices if choices.is_empty() => _ = ui.label(shown(value)),
        choices => {
            ComboBox::from_id_salt(name).selected_text(shown(value)).show_ui(ui, |ui| {
                choices.into_iter().for_each(|choice| _ = ui.selectable_value(value, choice.clone(), shown(&choice)))
            });
        }
    }
}

pub fn words(name: &str) -> String {
    prose::capitalised(&prose::spaced(name))
}
