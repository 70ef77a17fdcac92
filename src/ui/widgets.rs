//! Cards, buttons and dialogs.

use bevy_egui::{
    egui,
    egui::{
        Align, Button, Color32, Context, FontId, Frame, Id, Layout, Margin, Modal, Painter, Pos2, Response, RichText,
        Shape, Stroke, TextEdit, Ui, Vec2, WidgetText, pos2,
        text::{CCursor, CCursorRange, LayoutJob, TextWrapping},
        vec2,
    },
};

use super::{
    finger, guard,
    guard::ClickedOnPurpose,
    theme,
    theme::{BRASS, CREAM, DARK_CARD, DIM, EDGE, INK, PAPER, SOFT_INK, TRACK, italic, title},
};

fn frame(fill: Color32) -> Frame {
    Frame::new().fill(fill).corner_radius(6).inner_margin(Margin::symmetric(14, 10))
}

/// For a panel. The desk shows through it, which costs nothing to draw.
pub fn bare(margin: Margin) -> Frame {
    Frame::new().inner_margin(margin)
}

/// The row of buttons across the top of a screen.
pub fn top_bar(screen: &Ui) -> egui::Panel {
    let panel = egui::Panel::top("top").exact_size(finger::at_least(screen, 36.0) + 16.0);
    panel.show_separator_line(false).frame(bare(Margin::symmetric(12, 8)))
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

/// The colours of a title and of a quiet note, on whichever kind of card this is.
pub fn inks(ui: &Ui) -> (Color32, Color32) {
    if ui.visuals().text_color() == INK { (INK, SOFT_INK) } else { (BRASS, DIM) }
}

/// A card's title, with a note at the right. The note keeps its room, and a long title is cut short.
pub fn heading(ui: &mut Ui, text: &str, note: &str) {
    let (main, quiet) = inks(ui);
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
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Close").clicked_on_purpose()).inner
            });
            ui.separator();
            let tallest = context.content_rect().height() - 130.0;
            egui::ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).show(ui, contents);
            closed.inner
        });
    // The second half of a double click would otherwise dismiss the dialog that the first half had opened.
    let backdrop = &shown.backdrop_response;
    let is_too_soon = !guard::has_been_seen(context, backdrop.id, backdrop.rect) && backdrop.clicked();
    shown.inner || !is_too_soon && shown.should_close()
}

/// Whether the user has just turned from this to something else, which egui's focus tells only once the click is over.
pub fn is_pressed_outside(widget: &Response) -> bool {
    widget.ctx.input(|input| {
        input.pointer.any_pressed() && input.pointer.interact_pos().is_some_and(|at| !widget.rect.contains(at))
    })
}

/// Gives a text field the keyboard, so that typing replaces what it holds.
pub fn select_all(context: &Context, field: Id, text: &str) {
    let mut state = TextEdit::load_state(context, field).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(context, field);
    context.memory_mut(|memory| memory.request_focus(field));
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

/// Tells screen readers, and tests, what a button is called when it has no text of its own.
pub fn name(button: &Response, label: &str) {
    button.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, button.enabled(), label));
}
