//! The card for the author's own map.

use bevy_egui::egui::{Align2, Rect, Ui, vec2};

use super::{EditorContext, EditorDialogs, fields, fields::row};
use crate::{
    engine::{
        geometry::Point,
        rules::Inches,
        scenario::{Picture, Scenario},
    },
    screens::editor::{EditorIntent, picture::PictureLoading},
    ui::{
        board,
        theme::{BRASS, DARK_CARD, DIM, SMALL, italic, plain},
        widgets,
    },
};

/// The distance between the two points, in the map's own units.
pub struct Scale {
    apart: f64,
    units_an_inch: f64,
    fits_table: bool,
    /// Where on the table the two points belong.
    places: [Point; 2],
}

impl Default for Scale {
    fn default() -> Self {
        Self { apart: 12.0, units_an_inch: 1.0, fits_table: true, places: [Point::ZERO, Point::X * 12.0] }
    }
}

pub fn card(ui: &mut Ui, panel: &mut EditorContext, scenario: &mut Scenario, dialogs: &mut EditorDialogs) {
    widgets::dark_card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 5.0;
        widgets::heading(ui, "Your own map", "");
        let Some(picture) = &mut scenario.picture else {
            ui.label(
                plain("Lay a PNG, a JPEG or a WebP under the table, and trace your terrain over it.")
                    .size(SMALL)
                    .color(DIM),
            );
            return ui.button("Choose a picture…").clicked().then(|| dialogs.picture.ask_which());
        };
        ui.radio_value(&mut picture.tracing, true, "Only trace over it");
        ui.radio_value(&mut picture.tracing, false, "Keep it as the map");
        let effect = match picture.tracing {
            true => "Players see the painted terrain, and not the picture.",
            false => "Players see the picture, with your terrain lightly tinted on it.",
        };
        ui.label(italic(effect).color(DIM));
        row(ui, "Width", |ui| fields::number(ui, &mut picture.width.0, 1.0..=Picture::WIDEST, "\""));
        fields::place(ui, "Corner", &mut picture.at);
        row(ui, "Turned", |ui| fields::number(ui, &mut picture.turn.0, -180.0..=180.0, "°"));
        ui.horizontal(|ui| {
            ui.button("Another…").clicked().then(|| dialogs.picture.ask_which());
            ui.button("Drop the picture").clicked().then(|| scenario.picture = None)
        })
        .inner
    });
    if panel.edited.scan().is_some() {
        widgets::tinted_card(ui, DARK_CARD, BRASS, |ui| scale(ui, panel, &mut dialogs.scale));
    }
}

fn scale(ui: &mut Ui, panel: &mut EditorContext, scale: &mut Scale) {
    ui.spacing_mut().item_spacing.y = 5.0;
    widgets::heading(ui, "Its scale", "");
    if panel.state.is_scaled && panel.state.scale_bar.is_empty() {
        let next = "The scale is set. Now pick a kind of terrain and trace it, or click two points to scale it again.";
        ui.label(plain(next).size(SMALL));
        return;
    } else if panel.state.scale_bar.len() < 2 {
        let which = if panel.state.scale_bar.is_empty() {
            "Click the first of two points"
        } else {
            "Now click the second of the points"
        };
        ui.label(plain(format!("{which} whose distance you know. Zoom in to be exact.")).size(SMALL));
        return;
    }
    row(ui, "They are", |ui| fields::number(ui, &mut scale.apart, 0.01..=1e7, " apart"));
    row(ui, "At", |ui| fields::number(ui, &mut scale.units_an_inch, 0.01..=1e7, " to the inch"));
    let apart = Inches(scale.apart / scale.units_an_inch);
    ui.label(italic(format!("In inches, yards or anything else. On the table that is {apart}.")).color(DIM));
    ui.checkbox(&mut scale.fits_table, "Fit the table to the picture");
    let button = ui.add(widgets::brass_button("Set the scale", vec2(ui.available_width(), 34.0)));
    panel.on_click(&button, EditorIntent::ScalePicture { apart, fits_table: scale.fits_table });
    ui.label(italic("Or say where on the table they belong, which turns the picture too.").color(DIM));
    for (label, place) in ["The first", "The second"].into_iter().zip(&mut scale.places) {
        ui.push_id(label, |ui| fields::place(ui, label, place));
    }
    panel.on_click(&ui.button("Line it up"), EditorIntent::LineUpPicture(scale.places));
}

pub fn waiting(ui: &Ui, frame: Rect, unpacking: &PictureLoading) {
    board::floating(ui, "unpacking", Align2::CENTER_CENTER, frame.center(), |ui| {
        ui.set_width(420.0);
        let name = unpacking.path.file_name().unwrap_or_default().to_string_lossy();
        widgets::tinted_card(ui, DARK_CARD, BRASS, |ui| {
            ui.label(plain(format!("Reading {name}… A large scan takes a few seconds.")))
        });
    });
}
