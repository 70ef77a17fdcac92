//! What the marks beside a unit mean.

use bevy_egui::egui::{Sense, Ui, Vec2};
use strum::VariantArray;

use super::{
    signs,
    theme::{AMBER, CREAM, DIM, SMALL, plain},
};
use crate::render::paint::StateMark;

/// It explains only those marks that `is_wanted` passes.
pub fn show(ui: &mut Ui, is_wanted: impl Fn(StateMark) -> bool) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for mark in StateMark::VARIANTS.iter().copied().filter(|&mark| is_wanted(mark)) {
            let (chip, _) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
            ui.painter().rect_filled(chip, 6.0, if mark.is_a_warning() { AMBER } else { CREAM });
            signs::paint_art(ui.painter(), mark.art(), chip.center(), 13.0);
            ui.label(plain(mark.name()).size(SMALL - 1.0).color(DIM));
            ui.add_space(3.0);
        }
    });
}
