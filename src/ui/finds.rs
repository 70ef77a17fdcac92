//! The numbers that a marker could hide, as buttons to choose from.

use bevy_egui::{
    egui,
    egui::{Button, Grid, Response, Ui, Vec2, vec2},
};

use super::{
    finger, theme,
    theme::{CREAM, INK, SMALL, TEAL, plain},
};
use crate::engine::{
    prose,
    rules::{Find, HIGHEST_NUMBER, MarkerGround, Rules},
};

/// Every number that a marker on that ground could hide, two to a row. Returns the one that was clicked.
pub fn number_grid(ui: &mut Ui, rules: &Rules, ground: MarkerGround, is_chosen: impl Fn(u8) -> bool) -> Option<u8> {
    let (size, mut clicked) = (vec2((ui.available_width() - 4.0) / 2.0, 26.0), None);
    Grid::new("numbers").spacing([4.0, 4.0]).show(ui, |ui| {
        ui.spacing_mut().button_padding = vec2(6.0, 2.0);
        for number in 1..=HIGHEST_NUMBER {
            let cell = (number, rules.variable_terrain.find(ground, number), ground);
            clicked = find_button(ui, size, cell, is_chosen(number)).clicked().then_some(number).or(clicked);
            (number % 2 == 0).then(|| ui.end_row());
        }
    });
    clicked
}

/// A number of the terrain table, and what it finds on that ground.
fn find_button(ui: &mut Ui, size: Vec2, (number, find, ground): (u8, Find, MarkerGround), is_chosen: bool) -> Response {
    let words = format!("{}{number}  {}", if is_chosen { "✔ " } else { "" }, prose::find(find, ground));
    let (text, fill) = if is_chosen { (CREAM, TEAL) } else { (INK, theme::swatch(find).lerp_to_gamma(CREAM, 0.4)) };
    let button = Button::new((plain(&words).size(SMALL).color(text), egui::Atom::grow()));
    finger::add_sized(ui, size.into(), button.truncate().fill(fill)).on_hover_text(words)
}
