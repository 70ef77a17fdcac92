//! The rows and fields that every form is made of. None changes a value that it only shows, however odd that is.

use std::ops::RangeInclusive;

use crate::{engine::prose, ui::finger};
use bevy_egui::egui::{Align, ComboBox, DragValue, Key, Label, Layout, Response, Ui, emath::Numeric, vec2};
use std::fmt::Debug;
use strum::VariantArray;

use crate::{
    engine::{geometry::Point, rules::Bearing},
    ui::{
        inputs,
        theme::{DIM, SMALL, plain},
        widgets,
    },
};

const LABEL_WIDTH: f32 = 84.0;
const HEIGHT: f32 = 27.0;
const FURTHEST: f64 = 2400.0;

pub fn row<R>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.push_id(label, |ui| {
        let spacing = ui.spacing_mut();
        (spacing.button_padding, spacing.item_spacing.x) = (vec2(8.0, 3.0), 5.0);
        finger::set_row_height(ui, HEIGHT);
        ui.horizontal(|ui| {
            ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, HEIGHT), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_width(LABEL_WIDTH);
                ui.add(Label::new(plain(label).size(SMALL).color(DIM)).truncate());
            });
            contents(ui)
        })
    });
    row.inner.inner
}

pub fn text(ui: &mut Ui, text: &mut String, hint: &str) -> Response {
    ui.add(finger::text_field(ui, text).hint_text(hint).desired_width(f32::INFINITY).margin(4))
}

pub fn optional_text(ui: &mut Ui, value: &mut Option<String>, hint: &str) {
    let mut typed = value.clone().unwrap_or_default();
    if text(ui, &mut typed, hint).changed() {
        *value = Some(typed).filter(|typed| !typed.is_empty());
    }
}

/// For what other things refer to. It is returned only once it is typed in full, and only if `objection` has none.
pub fn whole_text(ui: &mut Ui, now: &str, objection: impl Fn(&str) -> Option<&'static str>) -> Option<String> {
    let id = ui.id().with("being typed");
    let mut typed = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| now.to_owned());
    let field = text(ui, &mut typed, "");
    let why_not = objection(typed.trim()).filter(|_| typed != now);
    why_not.inspect(|&why| field.show_tooltip_text(why));
    if field.has_focus() && !widgets::is_pressed_outside(&field) {
        ui.data_mut(|data| data.insert_temp(id, typed));
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id));
    let is_dropped = typed == now || why_not.is_some() || ui.input(|input| input.key_pressed(Key::Escape));
    (!is_dropped).then(|| typed.trim().to_owned())
}

pub fn number<T: Numeric>(ui: &mut Ui, value: &mut T, range: RangeInclusive<T>, suffix: &str) -> Response {
    let field = DragValue::new(value).range(range).clamp_existing_to_range(false).update_while_editing(false);
    ui.add(
        field
            .speed(finger::drag_speed(ui, 0.05))
            .max_decimals(if T::INTEGRAL { 0 } else { 2 })
            .custom_formatter(plainly)
            .suffix(suffix),
    )
}

/// A number with no trailing zeros.
fn plainly(number: f64, _: RangeInclusive<usize>) -> String {
    ((number * 100.0).round() / 100.0).to_string()
}

/// It stays left out of the file for as long as it has its usual value.
pub fn usually<T: Numeric>(ui: &mut Ui, value: &mut Option<T>, usual: T, range: RangeInclusive<T>, suffix: &str) {
    let mut shown = value.unwrap_or(usual);
    if number(ui, &mut shown, range, suffix).changed() {
        *value = Some(shown).filter(|&it| it != usual);
    }
}

pub fn place(ui: &mut Ui, label: &str, at: &mut Point) {
    row(ui, label, |ui| {
        number(ui, &mut at.x, -FURTHEST..=FURTHEST, "\" east");
        number(ui, &mut at.y, -FURTHEST..=FURTHEST, "\" north");
    });
}

pub fn bearing(ui: &mut Ui, bearing: &mut Bearing) {
    let mut degrees = bearing.degrees();
    let field = DragValue::new(&mut degrees).range(-720.0..=720.0).update_while_editing(false);
    if ui.add(field.max_decimals(1).custom_formatter(plainly).suffix("°")).changed() {
        *bearing = degrees.into();
    }
}

pub fn flag(ui: &mut Ui, value: &mut Option<bool>, label: &str) -> Response {
    let mut is_on = value.unwrap_or(false);
    let tick = ui.checkbox(&mut is_on, label);
    if tick.changed() {
        *value = is_on.then_some(true);
    }
    tick
}

/// A drop-down list. Returns whether the value has changed.
pub fn choice<T: Clone + PartialEq>(ui: &mut Ui, value: &mut T, all: impl IntoIterator<Item = (T, String)>) -> bool {
    let (all, was): (Vec<_>, _) = (all.into_iter().collect(), value.clone());
    let shown = all.iter().find(|(it, _)| it == value).map_or("…", |(_, name)| name);
    let list =
        ComboBox::from_id_salt("choice").width(ui.available_width()).height(460.0).truncate().selected_text(shown);
    list.show_ui(ui, |ui| all.iter().for_each(|(it, name)| _ = ui.selectable_value(value, it.clone(), name)));
    *value != was
}

/// Side by side, for a few short names. Returns whether the value has changed.
pub fn few<T: Clone + PartialEq>(ui: &mut Ui, value: &mut T, all: impl IntoIterator<Item = (T, &'static str)>) -> bool {
    ui.spacing_mut().button_padding.x = 6.0;
    let was = value.clone();
    all.into_iter().for_each(|(it, name)| _ = ui.selectable_value(value, it, plain(name).size(SMALL)));
    *value != was
}

/// Words for house rules to test, with commas between them.
pub fn tags(ui: &mut Ui, tags: &mut Vec<String>) {
    if let Some(typed) = whole_text(ui, &tags.join(", "), |typed| {
        (typed.matches(',').count() >= 100).then_some("That is too many tags.")
    }) {
        *tags = inputs::split_at_commas(&typed);
    }
}

pub fn each_by_name<T: VariantArray + Copy + Debug>() -> impl Iterator<Item = (T, String)> {
    T::VARIANTS.iter().map(|&it| (it, prose::capitalised(&prose::spaced(&format!("{it:?}")))))
}
