//! What the marks beside a unit mean.

use bevy_egui::egui::{Painter, Rect, Sense, TextStyle, TextWrapMode, Ui, Vec2, WidgetText, vec2};
use strum::VariantArray;

use super::{
    finger, signs, theme,
    theme::{AMBER, CREAM, DIM, SMALL, colour, plain},
};
use crate::{
    engine::{
        rules::{Quality, State},
        scenario::Army,
        umpire::View,
    },
    render::paint::{Art, StateMark, palette, palette::GOLD},
};

/// It explains only what is on the table.
pub fn show(ui: &mut Ui, view: View) {
    let marks: Vec<_> = view.units().flat_map(|unit| StateMark::all_of(unit.condition)).collect();
    let has_a_spent_block =
        view.units().any(|unit| !unit.condition.has_stands() && unit.condition.state == State::Spent);
    let has_a_shield = view.units().any(|unit| view.defended_by(unit).is_some());
    let has_a_block = |quality: Quality| {
        view.units().any(|unit| !unit.condition.has_stands() && unit.identity.is_some_and(|it| it.quality == quality))
    };
    let signs = [
        (has_a_block(Quality::Elite), "elite", Art::tinted("mark-elite", GOLD)),
        (has_a_block(Quality::Militia), "militia", Art::tinted("mark-militia", palette::CREAM)),
        (has_a_shield, "fortified", Art::named("badge-fort")),
    ];
    if marks.is_empty() && !has_a_spent_block && signs.iter().all(|(is_there, ..)| !is_there) {
        return;
    }
    finger::running_text(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for mark in StateMark::VARIANTS.iter().filter(|mark| marks.contains(mark)) {
            entry(ui, mark.name(), |painter, chip| {
                painter.rect_filled(chip, 6.0, if mark.is_a_warning() { AMBER } else { CREAM });
                signs::paint_art(painter, mark.art(), chip.center(), 13.0);
            });
        }
        if has_a_spent_block {
            entry(ui, "pale is spent", |painter, chip| {
                for (army, up) in Army::BOTH.into_iter().zip([-4.0, 4.0]) {
                    let block = Rect::from_center_size(chip.center() + vec2(0.0, up), vec2(16.0, 6.0));
                    painter.rect_filled(block, 1.0, colour(theme::livery(view.setting(), army).pale));
                }
            });
        }
        for (_, meaning, art) in signs.into_iter().filter(|&(is_there, ..)| is_there) {
            entry(ui, meaning, |painter, chip| signs::paint_art(painter, art, chip.center(), 15.0));
        }
    });
}

fn entry(ui: &mut Ui, meaning: &str, paint: impl FnOnce(&Painter, Rect)) {
    let words = WidgetText::from(plain(meaning).size(SMALL - 1.0).color(DIM));
    let words = words.into_galley(ui, Some(TextWrapMode::Extend), f32::INFINITY, TextStyle::Body);
    // A mark and its meaning go to the next row together.
    if ui.available_size_before_wrap().x < words.size().x + 20.0 {
        ui.end_row();
    }
    let (chip, _) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
    paint(ui.painter(), chip);
    ui.label(words);
    ui.add_space(3.0);
}
