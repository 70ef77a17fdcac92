//! Cards, buttons and small signs.

use std::path::Path;

use bevy_egui::egui::{
    self, Align, Align2, Button, Color32, ColorImage, Context, FontId, Frame, Id, Layout, Margin, Modal, Painter, Pos2,
    Rect, Response, RichText, Sense, Shape, Stroke, TextEdit, TextureHandle, TextureOptions, Ui, Vec2, WidgetText,
    pos2,
    text::{CCursor, CCursorRange, LayoutJob, TextWrapping},
    vec2,
};
use egui_file_dialog::FileDialog;
use tiny_skia::Pixmap;

use super::theme::{
    self, BRASS, CREAM, DARK_CARD, DIM, EDGE, INK, PAPER, SOFT_INK, TEAL, TRACK, colour, font, italic, title,
};
use crate::{
    paint::{Art, Font, palette::command_tint},
    prose,
    rules::{Find, HIGHEST_NUMBER, MarkerGround, Rules},
    scenario::{Army, Setting},
    umpire::Chit,
};

fn frame(fill: Color32) -> Frame {
    Frame::new().fill(fill).corner_radius(6).inner_margin(Margin::symmetric(14, 10))
}

/// For a panel. The desk shows through it, which costs nothing to draw.
pub fn bare(margin: Margin) -> Frame {
    Frame::new().inner_margin(margin)
}

fn filling<R>(ui: &mut Ui, frame: Frame, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let filled = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    });
    filled.inner
}

/// Ink on paper.
pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    filling(ui, frame(PAPER), |ui| {
        theme::widgets(&mut ui.visuals_mut().widgets, INK, [CREAM, TRACK], Color32::from_rgb(0xC9, 0xB6, 0x8C));
        (ui.visuals_mut().selection.bg_fill, ui.visuals_mut().selection.stroke) = (BRASS, Stroke::new(1.0, INK));
        contents(ui)
    })
}

pub fn dark_card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    tinted_card(ui, DARK_CARD, EDGE, contents)
}

pub fn tinted_card<R>(ui: &mut Ui, fill: Color32, edge: Color32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    filling(ui, frame(fill).stroke(Stroke::new(1.0, edge)), contents)
}

/// A card's title, with a note at the right. The note keeps its room, and a long title is cut short.
pub fn heading(ui: &mut Ui, text: &str, note: &str) {
    let on_paper = ui.visuals().text_color() == INK;
    let (main, quiet) = if on_paper { (INK, SOFT_INK) } else { (BRASS, DIM) };
    egui::Sides::new().height(28.0).shrink_left().truncate().show(
        ui,
        |ui| ui.label(title(text, 24.0, main)),
        |ui| ui.label(italic(note).color(quiet)),
    );
}

/// A label and its value, joined by dots.
pub fn entry(ui: &mut Ui, label: RichText, value: RichText) -> Response {
    let sides = egui::Sides::new().height(19.0).shrink_left().truncate();
    let (left, right) = sides.show(ui, |ui| ui.label(label), |ui| ui.label(value));
    let (from, to, y) = (left.rect.right() + 6.0, right.rect.left() - 6.0, left.rect.bottom() - 5.0);
    if to > from {
        ui.painter().extend(Shape::dotted_line(&[pos2(from, y), pos2(to, y)], SOFT_INK.gamma_multiply(0.6), 4.0, 0.6));
    }
    left | right
}

/// The button that a screen most expects.
pub fn brass_button(text: &str, size: Vec2) -> Button<'static> {
    Button::new((egui::Atom::grow(), title(text, 21.0, INK), egui::Atom::grow()))
        .fill(BRASS)
        .stroke(Stroke::NONE)
        .min_size(size)
}

/// A brass button, which is only an outline while it cannot be pressed.
pub fn brass_if(ui: &mut Ui, enabled: bool, text: &str, size: Vec2) -> Response {
    let outline = || {
        Button::new((egui::Atom::grow(), title(text, 21.0, ui.visuals().text_color()), egui::Atom::grow()))
            .min_size(size)
    };
    let button = if enabled { brass_button(text, size) } else { outline() };
    ui.add_enabled(enabled, button)
}

/// Equal columns, whose text is not stretched to fill them.
pub fn columns<const N: usize>(ui: &mut Ui, mut contents: impl FnMut(&mut Ui, usize)) {
    ui.columns(N, |columns| {
        columns.iter_mut().enumerate().for_each(|(nth, ui)| _ = ui.vertical(|ui| contents(ui, nth)))
    });
}

pub fn wide_button(ui: &mut Ui, text: impl Into<WidgetText>, width: f32) -> Response {
    ui.add(Button::new((egui::Atom::grow(), text.into(), egui::Atom::grow())).truncate().min_size(vec2(width, 32.0)))
}

/// Shows a dialog, and returns whether the player has closed it.
pub fn dialog(context: &Context, heading: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let border = frame(DARK_CARD).stroke(Stroke::new(1.0, BRASS)).inner_margin(22);
    let shown =
        Modal::new(Id::new(heading)).frame(border).backdrop_color(Color32::from_black_alpha(150)).show(context, |ui| {
            ui.set_width(width.min(context.content_rect().width() - 60.0));
            let closed = ui.horizontal(|ui| {
                ui.label(title(heading, 30.0, BRASS));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Close").clicked()).inner
            });
            ui.separator();
            let tallest = context.content_rect().height() - 130.0;
            egui::ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).show(ui, contents);
            closed.inner
        });
    shown.inner || shown.should_close()
}

pub fn file_dialog(title: &str) -> FileDialog {
    FileDialog::new()
        .title(title)
        .default_size([980.0, 520.0])
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
        .show_devices(false)
}

pub fn scenario_dialog(title: &str) -> FileDialog {
    file_dialog(title).add_file_filter_extensions("Vedette files", vec!["ron"]).default_file_filter("Vedette files")
}

/// Every number that a marker on that ground could hide, two to a row. Returns the one that was clicked.
pub fn number_grid(ui: &mut Ui, rules: &Rules, ground: MarkerGround, is_chosen: impl Fn(u8) -> bool) -> Option<u8> {
    let (size, mut clicked) = (vec2((ui.available_width() - 4.0) / 2.0, 26.0), None);
    egui::Grid::new("numbers").spacing([4.0, 4.0]).show(ui, |ui| {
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
    let button = Button::new((theme::plain(&words).size(theme::SMALL).color(text), egui::Atom::grow()));
    ui.add_sized(size, button.truncate().fill(fill)).on_hover_text(words)
}

/// Opens a dialog for saving, at that file's folder and with its name.
pub fn ask_where(dialog: &mut FileDialog, path: &Path) {
    let config = dialog.config_mut();
    config.initial_directory = path.ancestors().skip(1).find(|it| it.is_dir()).unwrap_or(Path::new(".")).to_owned();
    config.default_file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    dialog.save_file();
}

/// Whether the user has just turned from this to something else, which egui's focus tells only once the click is over.
pub fn is_pressed_outside(widget: &Response) -> bool {
    widget.ctx.input(|input| {
        input.pointer.any_pressed() && input.pointer.interact_pos().is_some_and(|at| !widget.rect.contains(at))
    })
}

/// So that typing replaces what a text field holds.
pub fn focus_on_all_of(field: &Response, text: &str) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(&field.ctx, field.id);
    field.request_focus();
}

pub fn texture(context: &Context, pixmap: &Pixmap) -> TextureHandle {
    let size = [pixmap.width() as usize, pixmap.height() as usize];
    context.load_texture("painted", ColorImage::from_rgba_premultiplied(size, pixmap.data()), TextureOptions::LINEAR)
}

/// One line of text from `left`, ending in an ellipsis if it is wider than `width`.
pub fn paint_cut_short(painter: &Painter, left: Pos2, text: &str, font: FontId, tint: Color32, width: f32) {
    let job = LayoutJob {
        wrap: TextWrapping::truncate_at_width(width),
        ..LayoutJob::simple_singleline(text.into(), font, tint)
    };
    let line = painter.layout_job(job);
    painter.galley(left - vec2(0.0, line.size().y / 2.0), line, tint);
}

/// Paints a sprite so many points high.
pub fn paint_art(painter: &Painter, art: Art, centre: Pos2, height: f32) {
    let (context, pixels) = (painter.ctx(), (height * painter.pixels_per_point() * 2.0).round() as u32);
    let id = Id::new((art, pixels));
    let known = context.data(|data| data.get_temp::<TextureHandle>(id));
    let Some(handle) = known.or_else(|| art.pixmap(pixels).map(|pixmap| texture(context, &pixmap))) else { return };
    let place = Rect::from_center_size(centre, handle.size_vec2() * height / pixels as f32);
    painter.image(handle.id(), place, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
    context.data_mut(|data| data.insert_temp(id, handle));
}

pub fn art(ui: &mut Ui, art: Art, height: f32) -> Response {
    let (place, response) =
        ui.allocate_exact_size(vec2((art.size().x / art.size().y) as f32 * height, height), Sense::hover());
    paint_art(ui.painter(), art, place.center(), height);
    response
}

/// A ring for the first army and a diamond for the second, so that colour is never the only sign.
pub fn paint_emblem(painter: &Painter, army: Army, centre: Pos2, radius: f32, tint: Color32) {
    let diamond = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| centre + way * radius * 1.15);
    painter.add(match army {
        Army::First => Shape::circle_stroke(centre, radius * 0.8, Stroke::new(radius * 0.4, tint)),
        Army::Second => Shape::convex_polygon(diamond.into(), tint, Stroke::NONE),
    });
}

pub fn emblem(ui: &mut Ui, army: Army, tint: Color32) {
    let (place, _) = ui.allocate_exact_size(vec2(14.0, 18.0), Sense::hover());
    paint_emblem(ui.painter(), army, place.center(), 6.0, tint);
}

/// A command's chit, so many points across.
pub fn chit(ui: &mut Ui, setting: &Setting, chit: Chit, size: f32) -> Response {
    let (place, response) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    let (army, painter, centre) = (chit.army(setting), ui.painter(), place.center());
    let livery = theme::livery(setting, army);
    painter.circle(centre, size / 2.0 - 1.0, colour(livery.main), Stroke::new(1.0, colour(livery.light)));
    match chit {
        Chit::Of(command) => {
            let initials = &setting.command(command).initials;
            painter.circle_filled(centre, size * 0.34, colour(command_tint(setting.rank_of(command))));
            let letters = font(Font::Bold, size * if initials.chars().count() > 1 { 0.36 } else { 0.46 });
            painter.text(centre, Align2::CENTER_CENTER, initials, letters, INK);
        }
        _ => paint_emblem(painter, army, centre, size * 0.25, CREAM),
    }
    response
}
