//! Menus, search boxes and lists of words.

use bevy_egui::egui::{
    Button, Key, PopupCloseBehavior, Response, ScrollArea, Ui,
    containers::menu::{MenuButton, MenuConfig},
};

use super::{finger, theme::BRASS, widgets};

/// A button whose menu stays open until it is closed, or the user clicks elsewhere.
pub fn menu(ui: &mut Ui, button: Button, contents: impl FnOnce(&mut Ui)) {
    staying_open(ui, button, contents);
}

/// A plus sign that opens a menu. `name` is its tip.
pub fn plus_menu(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let plus = finger::button(ui, " + ").stroke((1.0, BRASS));
    widgets::name(&staying_open(ui, plus, contents).on_hover_text(name), name);
}

fn staying_open(ui: &mut Ui, button: Button, contents: impl FnOnce(&mut Ui)) -> Response {
    MenuButton::from_button(button)
        .config(MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside))
        .ui(ui, |ui| scrolling(ui, contents))
        .0
}

/// For a menu that may be taller than the screen.
pub fn scrolling<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let tallest = ui.ctx().content_rect().height() * 0.9;
    ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).show(ui, contents).inner
}

/// A click puts the item in the list, or takes it out. Returns whether it was clicked.
pub fn toggle_in<T: PartialEq>(ui: &mut Ui, list: &mut Vec<T>, item: T, label: String) -> bool {
    let is_in = list.contains(&item);
    let is_clicked = ui.selectable_label(is_in, label).clicked();
    match (is_clicked, is_in) {
        (true, true) => list.retain(|other| *other != item),
        (true, false) => list.push(item),
        (false, _) => {}
    }
    is_clicked
}

/// Returns what has been typed, once Enter is pressed.
pub fn entered_word(ui: &mut Ui, hint: &str) -> Option<String> {
    let id = ui.id().with(hint);
    let mut typed = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_default();
    let field = ui.add(finger::text_field(ui, &mut typed).hint_text(hint).desired_width(180.0).char_limit(60));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    let word = is_entered.then(|| std::mem::take(&mut typed).trim().to_owned());
    ui.data_mut(|data| data.insert_temp(id, typed));
    word.filter(|word| !word.is_empty())
}

pub fn split_at_commas(typed: &str) -> Vec<String> {
    typed.split(',').map(str::trim).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// A field for words with commas between them. What is being typed is kept as it is until the field is left.
pub fn word_list(ui: &mut Ui, hint: &str, words: &mut Vec<String>) -> Response {
    let id = ui.id().with((hint, "being typed"));
    let mut typed = ui
        .data(|data| data.get_temp::<String>(id))
        .filter(|it| split_at_commas(it) == *words)
        .unwrap_or_else(|| words.join(", "));
    let field = ui.add(finger::text_field(ui, &mut typed).hint_text(hint).desired_width(130.0).char_limit(60));
    if field.changed() {
        *words = split_at_commas(&typed);
    }
    ui.data_mut(|data| data.insert_temp(id, typed));
    field
}

/// Returns what has been typed in it.
pub fn search_box(ui: &mut Ui, hint: &str) -> String {
    let id = ui.id().with(hint);
    let mut typed = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_default();
    ui.add(finger::text_field(ui, &mut typed).hint_text(hint).desired_width(f32::INFINITY).margin(4));
    ui.data_mut(|data| data.insert_temp(id, typed.clone()));
    typed.trim().to_owned()
}

pub fn has_each_word(text: &str, search: &str) -> bool {
    let text = text.to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| text.contains(word))
}
