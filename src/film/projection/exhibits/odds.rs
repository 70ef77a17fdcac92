//! Exact odds, as one bar.

use bevy_egui::egui::{Align2, Rect, pos2};

use super::tint;
use crate::{
    engine::umpire::View,
    film::{
        projection::canvas::{Canvas, Type},
        timeline::Chances,
    },
    render::paint::Font,
    ui::theme::{INK, SOFT_INK, TRACK},
};

pub fn paint(canvas: &Canvas, table: View, chances: &Chances) {
    let (left, right) = (20.0, canvas.size.x - 20.0);
    let (middle, third) = (canvas.size.x / 2.0, (right - left) * 0.33);
    canvas.line([pos2(left, 1.0), pos2(right, 1.0)], (1.2, TRACK));
    let mut from = left;
    for (nth, (name, army, chance)) in chances.shares.iter().enumerate() {
        let to = from + (right - left) * *chance as f32;
        canvas.fill(
            Rect::from_x_y_ranges(from..=(to - 1.5).max(from), 34.0..=42.0),
            army.map_or(TRACK, |army| tint(table, army)),
        );
        from = to;
        let percent = format!("{:.1}%", chance * 100.0);
        let Some(style) = army.map(|army| Type(Font::Bold, 21.0, tint(table, army))) else {
            canvas.text(
                pos2(middle, 54.0),
                Align2::CENTER_CENTER,
                &format!("{name} {percent}"),
                Type(Font::Plain, 18.0, INK),
                third,
            );
            continue;
        };
        // The figure has its own place, so that a long name never pushes it out.
        let (x, anchor, inward) =
            if nth == 0 { (left, Align2::LEFT_CENTER, 1.0) } else { (right, Align2::RIGHT_CENTER, -1.0) };
        let figure = canvas.text(pos2(x, 18.0), anchor, &percent, style, third).width() + 8.0;
        canvas.text(pos2(x + inward * figure, 18.0), anchor, name, Type(Font::Plain, 20.0, style.2), third - figure);
    }
    canvas.text(pos2(middle, 18.0), Align2::CENTER_CENTER, chances.heading, Type(Font::Italic, 19.0, SOFT_INK), third);
}
