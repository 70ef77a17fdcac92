//! The lesson's list of steps, under a box for captions.

use std::ops::Range;

use bevy_egui::egui::{Align, DragValue, Frame, Id, Label, Layout, Margin, Panel, ScrollArea, Sense, Ui, vec2};

use super::{Demonstration, composer};
use crate::{
    engine::{
        draft::lesson,
        prose,
        prose::RolledDie,
        save::EditedScenario,
        scenario::{Scenario, Step},
    },
    render::paint::Font,
    screens::play::{
        context::PanelContext,
        intent::{DemoIntent, Intent},
    },
    ui::{
        dice, finger,
        guard::ClickedOnPurpose,
        save_dialog,
        theme::{AMBER, BRASS, CREAM, DARK_CARD, DIM, EDGE, INK, SMALL, bold, font, italic, plain},
        widgets,
    },
};

pub const WIDTH: f32 = 340.0;

/// `typed` is the caption that has not been added yet.
pub fn show(
    ui: &mut Ui,
    panel: &mut PanelContext,
    (demonstration, edited): (&Demonstration, &EditedScenario),
    typed: &mut String,
) {
    let (lesson, mut asked) = (edited.scenario(), Vec::new());
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            save_dialog::status(ui, edited);
            let mut title = lesson.title.clone();
            let field = finger::text_field(ui, &mut title).font(font(Font::Bold, 17.0)).text_color(BRASS).margin(3);
            let field = ui.add(field.hint_text("Its title").desired_width(f32::INFINITY));
            asked.extend(field.on_hover_text("The lesson's title").changed().then_some(DemoIntent::Retitle(title)));
        });
    });
    composer::show(ui, typed, &mut asked);
    let foot = Panel::bottom("lesson's foot").resizable(false).show_separator_line(false);
    foot.frame(Frame::new().outer_margin(Margin { top: 8, ..Margin::ZERO })).show(ui, |ui| {
        ui.add_enabled_ui(!lesson.script.is_empty(), |ui| buttons(ui, &mut asked));
    });
    ScrollArea::vertical().id_salt("steps").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let rows = lesson::rows(&lesson.script);
        let next = rows.iter().position(|steps| steps.end > demonstration.cursor);
        for (nth, steps) in rows.iter().enumerate() {
            if next == Some(nth) {
                cursor(ui, demonstration);
            }
            let row = StepRow {
                lesson,
                nth,
                steps: steps.clone(),
                is_last: nth + 1 == rows.len(),
                is_next: next == Some(nth),
            };
            ui.push_id(nth, |ui| row.show(ui, demonstration, &mut asked));
        }
        match next {
            None => cursor(ui, demonstration),
            Some(_) => {
                let end = widgets::wide_button(ui, italic("Go to the end"), ui.available_width());
                asked.extend(end.clicked().then_some(DemoIntent::Seek(lesson.script.len())));
            }
        }
    });
    panel.intents.extend(asked.into_iter().map(Intent::Direct));
}

fn buttons(ui: &mut Ui, asked: &mut Vec<DemoIntent>) {
    ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (5.0, 2.0);
        let width = (ui.available_width() - 10.0) / 3.0;
        for (label, tip, direction) in [
            ("Preview", "Watch it from the brass line, or from the start if that is at the end.", DemoIntent::Preview),
            ("Save", "Save it as a lesson (Ctrl+S).", DemoIntent::Save),
            ("Export", "Make a video of it.", DemoIntent::Export),
        ] {
            asked.extend(widgets::wide_button(ui, label, width).on_hover_text(tip).clicked().then_some(direction));
        }
    });
}

/// The list scrolls to it whenever it moves.
fn cursor(ui: &mut Ui, demonstration: &Demonstration) {
    let line = ui.horizontal(|ui| {
        ui.label(italic("New steps go here").color(BRASS));
        let rest = ui.available_rect_before_wrap();
        ui.painter().hline(rest.x_range(), rest.center().y, (2.0, BRASS));
    });
    let was =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(Id::new("cursor")), demonstration.cursor));
    if was != demonstration.cursor {
        ui.scroll_to_rect(line.response.rect.expand2(vec2(0.0, 40.0)), None);
    }
}

struct StepRow<'a> {
    lesson: &'a Scenario,
    nth: usize,
    steps: Range<usize>,
    is_next: bool,
    is_last: bool,
}

impl StepRow<'_> {
    fn show(&self, ui: &mut Ui, demonstration: &Demonstration, asked: &mut Vec<DemoIntent>) {
        let flaw = demonstration.flaws.iter().find(|flaw| flaw.step().is_some_and(|step| self.steps.contains(&step)));
        let row = finger::row(ui, |ui| {
            let edge = if flaw.is_some() {
                AMBER
            } else if ui.response().hovered() {
                DIM
            } else {
                DARK_CARD
            };
            let frame =
                Frame::new().fill(if self.is_next { EDGE } else { DARK_CARD }).stroke((1.0, edge)).corner_radius(4);
            frame.inner_margin(vec2(6.0, 3.0)).show(ui, |ui| {
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    self.buttons(ui, asked);
                    ui.with_layout(Layout::top_down(Align::Min), |ui| {
                        self.steps
                            .clone()
                            .rev()
                            .for_each(|nth| asked.extend(self.step(ui, nth).map(|it| DemoIntent::Reword(nth, it))));
                    });
                });
                flaw.inspect(|flaw| _ = ui.label(plain(prose::flaw(self.lesson, flaw)).size(SMALL).color(AMBER)));
            });
        });
        let row = row.response.on_hover_text("Click to see the table just before this, and to add steps there.");
        asked.extend(row.clicked().then_some(DemoIntent::Seek(self.steps.start)));
    }

    fn buttons(&self, ui: &mut Ui, asked: &mut Vec<DemoIntent>) {
        (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing.x) = (vec2(4.0, 2.0), 1.0);
        for (sign, tip, enabled, direction) in [
            ("✖", "Delete", true, DemoIntent::Delete(self.nth)),
            ("⏷", "Later", !self.is_last, DemoIntent::Exchange(self.nth)),
            ("⏶", "Earlier", self.nth > 0, DemoIntent::Exchange(self.nth.saturating_sub(1))),
        ] {
            let button = finger::button(ui, plain(sign).size(SMALL).color(DIM)).frame_when_inactive(false);
            asked.extend(ui.add_enabled(enabled, button).on_hover_text(tip).clicked_on_purpose().then_some(direction));
        }
    }

    /// Returns the step if the author has changed it.
    fn step(&self, ui: &mut Ui, nth: usize) -> Option<Step> {
        let (mut step, die) = (self.lesson.script[nth].clone(), self.lesson.rules.die());
        let words = |ui: &mut Ui, text: &mut String, face, tint, hint: &str| {
            let field =
                finger::text_area(ui, text).font(font(face, 16.0)).text_color(tint).hint_text(hint).return_key(None);
            ui.add(field.frame(Frame::NONE).desired_rows(1).desired_width(f32::INFINITY)).changed()
        };
        let is_changed = match &mut step {
            Step::Chapter(text) => words(ui, text, Font::Bold, BRASS, "The chapter's title"),
            Step::Say(text) | Step::Speak { text, .. } => {
                words(ui, text, Font::Italic, CREAM, "The umpire's own captions")
            }
            Step::Card { title, lines, .. } => {
                let is_retitled = words(ui, title, Font::Bold, BRASS, "The card's title");
                lines.iter_mut().fold(is_retitled, |any, line| words(ui, line, Font::Italic, CREAM, "") | any)
            }
            Step::Pause(seconds) => {
                let field = DragValue::new(seconds)
                    .range(0.0..=3600.0)
                    .clamp_existing_to_range(false)
                    .speed(finger::drag_speed(ui, 0.05));
                ui.add(field.max_decimals(1).prefix("Pause for ").suffix(" s")).changed()
            }
            Step::Dice(faces) => {
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
                    let turned = |face: &mut i64| {
                        let (place, button) = ui.allocate_exact_size(finger::size(ui, 21.0, 21.0), Sense::click());
                        dice::paint(ui.painter(), place, RolledDie { face: *face as u8, missed: false, die }, INK);
                        let is_clicked = button.on_hover_text("Click for the next face.").clicked();
                        is_clicked.then(|| *face = face.rem_euclid(die.faces.into()) + 1)
                    };
                    faces.iter_mut().filter_map(turned).count() > 0
                })
                .inner
            }
            other => {
                let text = prose::step(self.lesson, other);
                ui.add(
                    Label::new(if other.is_for_show() { plain(text).color(DIM) } else { bold(text) }.size(SMALL))
                        .wrap(),
                );
                false
            }
        };
        is_changed.then_some(step)
    }
}
