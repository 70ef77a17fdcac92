//! The D10s of Brigades, each with its modifiers and its result. The window and the films both draw these rows.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Rect, Ui, pos2, vec2};

use super::{
    canvas::{Canvas, Typeface},
    dice::tumbling,
    theme,
    theme::{INK, SOFT_INK, TEAL, TRACK},
    widgets,
};
use crate::{
    engine::{
        prose::{BrigadesRoll, RolledDie},
        rules::Die,
        umpire::{Event, View},
    },
    render::{paint::Font, table::EventAnimation},
};

const ROW: f32 = 96.0;
const LINE: f32 = 25.0;
/// The left of the words, beside the die.
const MARGIN: f32 = 96.0;

/// The window's card for the volley or melee that was last rolled.
pub fn card(ui: &mut Ui, view: View, rolled: &Event, animation: Option<&EventAnimation>) {
    let rolling = animation.filter(|animation| animation.event == *rolled).map_or(1.0, EventAnimation::share);
    widgets::card(ui, |ui| {
        let rolls = BrigadesRoll::all_in(view, rolled);
        widgets::heading(ui, if rolls.len() > 1 { "Melee" } else { "Volley" }, "");
        for (nth, roll) in rolls.iter().enumerate() {
            let lines = roll.modifiers.len() + usize::from(roll.saving.is_some()) + 1;
            let canvas = Canvas::allocate(ui, (40.0 + LINE * lines as f32).max(ROW), 0.7);
            row(&canvas, view, roll, nth, rolling);
        }
    });
}

/// A film's card, with as many of the latest rolls as it has room for.
pub fn exhibit(card: &Canvas, view: View, heading: &str, rolls: &[Arc<BrigadesRoll>], rolling: f32) {
    const WIDTH: f32 = 640.0;
    let ((top, most), height) = (if card.is_tall() { (64.0, 5) } else { (0.0, 2) }, ROW + LINE);
    let (earlier, rolls) = rolls.split_at(rolls.len().saturating_sub(most));
    let card = card.fitted(vec2(WIDTH, top + height * rolls.len().max(2) as f32));
    if top > 0.0 {
        let more = if earlier.is_empty() { String::new() } else { format!(", after {} more", earlier.len()) };
        card.text(
            pos2(WIDTH / 2.0, 24.0),
            Align2::CENTER_CENTER,
            &format!("{heading}{more}"),
            Typeface(Font::Title, 38.0, INK),
            WIDTH,
        );
    }
    for (nth, roll) in rolls.iter().enumerate() {
        // Both dice of a melee fall together, and a volley's alone.
        let is_falling = nth + 1 == rolls.len() || roll.army != rolls[rolls.len() - 1].army;
        let place = Rect::from_min_size(pos2(0.0, top + height * nth as f32), vec2(WIDTH, height));
        row(&card.part(place), view, roll, nth, if is_falling { rolling } else { 1.0 });
    }
}

/// The modifiers share lines if the row is too low to give each its own.
fn row(canvas: &Canvas, view: View, roll: &BrigadesRoll, nth: usize, rolling: f32) {
    let (tint, right, has_settled) =
        (theme::army_colour(view.setting(), roll.army), canvas.size.x - 10.0, rolling > 0.5);
    canvas.die(
        pos2(46.0, 44.0),
        68.0,
        tumbling(RolledDie { face: roll.face, missed: false, die: Die::D10 }, nth % 2, rolling),
        tint,
    );
    canvas.text(
        pos2(MARGIN, 20.0),
        Align2::LEFT_CENTER,
        &roll.heading,
        Typeface(Font::Bold, 24.0, tint),
        right - MARGIN - 185.0,
    );
    let room = (((canvas.size.y - 39.0) / LINE) as usize).saturating_sub(1 + usize::from(roll.saving.is_some())).max(1);
    let modifiers = roll
        .modifiers
        .chunks(roll.modifiers.len().div_ceil(room).max(1))
        .map(|some| (some.join(", "), Typeface(Font::Italic, 21.0, SOFT_INK)));
    let total = has_settled.then(|| (format!("{}. Got {}", roll.needed, roll.total), Typeface(Font::Plain, 21.0, INK)));
    let saving = roll.saving.clone().filter(|_| has_settled).map(|saving| (saving, Typeface(Font::Bold, 21.0, TEAL)));
    for (line, (words, style)) in (0_u8..).zip(modifiers.chain(total).chain(saving)) {
        canvas.text(pos2(MARGIN, 50.0 + LINE * f32::from(line)), Align2::LEFT_CENTER, &words, style, right - MARGIN);
    }
    if has_settled {
        canvas.text(pos2(right, 20.0), Align2::RIGHT_CENTER, &roll.result, Typeface(Font::Bold, 24.0, INK), 175.0);
    }
    if nth > 0 {
        canvas.line([pos2(MARGIN, -3.0), pos2(right, -3.0)], (1.2, TRACK));
    }
}
