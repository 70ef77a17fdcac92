//! On a screen that is touched, everything that is pressed grows to suit a finger.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext,
    egui::{
        self, Align, Atom, Button, InnerResponse, Label, Response, Sense, Spacing, TextEdit, Ui, UiBuilder, Widget,
        WidgetInfo, WidgetText, WidgetType,
    },
};

use crate::render::table::TableCamera;

/// In the window's logical pixels.
pub const FINGERTIP: f32 = 40.0;
/// In points. A small phone has no room for more.
const LARGEST: f32 = 60.0;

/// The player points with a finger.
#[derive(Resource, Default)]
pub struct TouchScreen;

pub fn plugin(app: &mut App) {
    app.add_systems(Last, (notice_a_touch, grow_targets.run_if(resource_exists::<TouchScreen>)).chain());
}

/// It waits for the finger to lift, so that nothing moves from under it.
fn notice_a_touch(mut commands: Commands, touches: Res<Touches>) {
    if touches.any_just_released() {
        commands.init_resource::<TouchScreen>();
    }
}

fn grow_targets(mut contexts: Query<&mut EguiContext>, mut cameras: Query<&mut TableCamera>) {
    for mut context in &mut contexts {
        let context = context.get_mut();
        let least = (FINGERTIP / context.zoom_factor()).ceil().min(LARGEST);
        if context.global_style().spacing.interact_size.y != least {
            context.all_styles_mut(|style| style.spacing.interact_size = egui::Vec2::splat(least));
            context.request_repaint();
        }
    }
    cameras.iter_mut().filter(|camera| !camera.is_touched).for_each(|mut camera| camera.is_touched = true);
}

pub fn is_touched(ui: &Ui) -> bool {
    at_least(ui, 0.0) > Spacing::default().interact_size.y
}

/// How fast a number changes as it is dragged. A finger that drags across one means to scroll, so it is only typed.
pub fn drag_speed(ui: &Ui, speed: impl Into<f64>) -> f64 {
    if is_touched(ui) { 0.0 } else { speed.into() }
}

/// That many points, or more if a finger needs it.
pub fn at_least(ui: &Ui, points: f32) -> f32 {
    points.max(ui.ctx().global_style().spacing.interact_size.y)
}

/// How much taller a row of that height is for a finger.
pub fn growth(ui: &Ui, points: f32) -> f32 {
    at_least(ui, points) - points
}

pub fn size(ui: &Ui, width: f32, height: f32) -> egui::Vec2 {
    egui::vec2(at_least(ui, width), at_least(ui, height))
}

/// For the buttons and choices that follow.
pub fn set_row_height(ui: &mut Ui, points: f32) {
    ui.spacing_mut().interact_size.y = at_least(ui, points);
}

pub fn add_sized(ui: &mut Ui, [width, height]: [f32; 2], widget: impl Widget) -> Response {
    ui.add_sized(size(ui, width, height), widget)
}

/// For a label so short that its button would be too narrow.
pub fn button(ui: &Ui, label: impl Into<WidgetText>) -> Button<'static> {
    Button::new((Atom::grow(), label.into(), Atom::grow())).gap(0.0).min_size(size(ui, 0.0, 0.0))
}

/// A whole row that can be pressed.
pub fn row<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    let row = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        ui.set_min_size(size(ui, ui.available_width(), 0.0));
        set_row_height(ui, 0.0);
        contents(ui)
    });
    // This tells screen readers, and tests, where it is.
    row.response.widget_info(|| WidgetInfo::new(WidgetType::Other));
    row
}

pub fn line(ui: &mut Ui, words: Label) -> Response {
    row(ui, |ui| ui.horizontal(|ui| ui.add(words))).response
}

/// Words and signs that wrap. There is nothing to press, so its rows stay close.
pub fn running_text<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let text = ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = Spacing::default().interact_size.y;
        ui.horizontal_wrapped(contents).inner
    });
    text.inner
}

pub fn text_area<'t>(ui: &Ui, text: &'t mut String) -> TextEdit<'t> {
    TextEdit::multiline(text).min_size(size(ui, 0.0, 0.0))
}

/// A field of one line, which egui makes only as tall as its text.
pub fn text_field<'t>(ui: &Ui, text: &'t mut String) -> TextEdit<'t> {
    TextEdit::singleline(text).min_size(size(ui, 0.0, 0.0)).vertical_align(Align::Center)
}
