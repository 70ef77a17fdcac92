//! The D10s of Brigades, each with its modifiers and its result.

use bevy_egui::egui::{Align2, Rect, pos2, vec2};

use super::tint;
use crate::{
    engine::{prose::Pip, rules::Die, umpire::View},
    film::{
        projection::canvas::{Canvas, Type},
        timeline::Roll,
    },
    render::paint::Font,
    ui::{
        dice::tumbling,
        theme::{INK, SOFT_INK, TRACK},
    },
};

const WIDTH: f32 = 640.0;
const ROW: f32 = 96.0;

pub fn paint(card: &Canvas, table: View, heading: &str, rolls: &[Roll], rolling: f32) {
    let (top, most) = if card.is_tall() { (64.0, 6) } else { (0.0, 2) };
    let (earlier, rolls) = rolls.split_at(rolls.len().saturating_sub(most));
    let card = card.fitted(vec2(WIDTH, top + ROW * rolls.len().max(2) as f32));
    if top > 0.0 {
        let more = if earlier.is_empty() { String::new() } else { format!(", after {} more", earlier.len()) };
        card.text(
            pos2(WIDTH / 2.0, 24.0),
            Align2::CENTER_CENTER,
            &format!("{heading}{more}"),
            Type(Font::Title, 38.0, INK),
            WIDTH,
        );
    }
    for (nth, roll) in rolls.iter().enumerate() {
        let row = card.part(Rect::from_min_size(pos2(0.0, top + ROW * nth as f32), vec2(WIDTH, ROW)));
        // Both dice of a melee fall together, and a volley's alone.
        let is_falling = nth + 1 == rolls.len() || rolls[nth].army != rolls[rolls.len() - 1].army;
        let (share, tint) = (if is_falling { rolling } else { 1.0 }, tint(table, roll.army));
        row.die(
            pos2(46.0, 44.0),
            68.0,
            tumbling(Pip { face: roll.face, missed: false, die: Die::D10 }, nth % 2, share),
            tint,
        );
        row.text(pos2(96.0, 20.0), Align2::LEFT_CENTER, &roll.who, Type(Font::Bold, 24.0, tint), 350.0);
        let a_line = if roll.modifiers.len() > 2 { roll.modifiers.len().div_ceil(2) } else { 2 };
        for (line, some) in (0_u8..).zip(roll.modifiers.chunks(a_line)) {
            let at = pos2(96.0, 50.0 + 25.0 * f32::from(line));
            row.text(at, Align2::LEFT_CENTER, &some.join(", "), Type(Font::Italic, 21.0, SOFT_INK), WIDTH - 104.0);
        }
        if share > 0.5 {
            row.text(pos2(WIDTH - 10.0, 20.0), Align2::RIGHT_CENTER, &roll.result, Type(Font::Bold, 24.0, INK), 175.0);
        }
        if nth > 0 {
            row.line([pos2(96.0, -3.0), pos2(WIDTH - 10.0, -3.0)], (1.2, TRACK));
        }
    }
}
