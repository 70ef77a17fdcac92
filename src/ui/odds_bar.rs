//! Chances as bars, for the window's cards and for the strip under a film.

use bevy_egui::egui::{Align2, Color32, Rect, Ui, pos2};

use super::{
    canvas::{Canvas, Typeface},
    theme,
    theme::{INK, OCHRE, SOFT_INK, TEXT, TRACK},
};
use crate::{
    engine::{prose, prose::Chances, umpire::View},
    render::paint::{Font, bar_segments},
};

/// One chance on a line of a card: its name, its bar and its figure.
pub fn row(ui: &mut Ui, label: &str, chance: f64, tint: Color32) {
    let canvas = Canvas::allocate(ui, 19.0, 1.0);
    let whole = canvas.whole();
    canvas.text(whole.left_center(), Align2::LEFT_CENTER, label, Typeface(Font::Plain, TEXT, INK), 124.0);
    bar(&canvas, Rect::from_x_y_ranges(128.0..=whole.right() - 66.0, 3.0..=16.0), &[(chance, tint)]);
    canvas.text(
        whole.right_center(),
        Align2::RIGHT_CENTER,
        &prose::percent(chance),
        Typeface(Font::Bold, TEXT, INK),
        64.0,
    );
}

/// All the chances in one bar, with each army's at its own end.
pub fn strip(canvas: &Canvas, view: View, chances: &Chances) {
    let (left, right, tint) = (20.0, canvas.size.x - 20.0, |army| theme::army_colour(view.setting(), army));
    let (middle, third) = (canvas.size.x / 2.0, (right - left) * 0.33);
    canvas.line([pos2(left, 1.0), pos2(right, 1.0)], (1.2, TRACK));
    let parts: Vec<_> = chances.shares.iter().map(|&(_, army, chance)| (chance, army.map_or(TRACK, tint))).collect();
    bar(canvas, Rect::from_x_y_ranges(left..=right, 34.0..=42.0), &parts);
    for (nth, (name, army, chance)) in chances.shares.iter().enumerate() {
        let percent = prose::percent(*chance);
        let Some(tint) = army.map(tint) else {
            canvas.text(
                pos2(middle, 54.0),
                Align2::CENTER_CENTER,
                &format!("{name} {percent}"),
                Typeface(Font::Plain, 18.0, INK),
                third,
            );
            continue;
        };
        // The figure has its own place, so that a long name never pushes it out.
        let (x, anchor, inward) =
            if nth == 0 { (left, Align2::LEFT_CENTER, 1.0) } else { (right, Align2::RIGHT_CENTER, -1.0) };
        let figure =
            canvas.text(pos2(x, 18.0), anchor, &percent, Typeface(Font::Bold, 21.0, tint), third).width() + 8.0;
        canvas.text(pos2(x + inward * figure, 18.0), anchor, name, Typeface(Font::Plain, 20.0, tint), third - figure);
    }
    canvas.text(
        pos2(middle, 18.0),
        Align2::CENTER_CENTER,
        chances.heading,
        Typeface(Font::Italic, 19.0, SOFT_INK),
        third,
    );
    if let Some(&what) = chances.uncounted.first() {
        canvas.text(
            pos2(left, 54.0),
            Align2::LEFT_CENTER,
            prose::uncounted(what)[1],
            Typeface(Font::Italic, 18.0, OCHRE),
            third * 1.15,
        );
    }
}

fn bar(canvas: &Canvas, place: Rect, parts: &[(f64, Color32)]) {
    canvas.rect(place, 2.0, TRACK, (0.0, TRACK));
    for (segment, &(_, tint)) in bar_segments(place.width().into(), parts.iter().map(|part| part.0)).zip(parts) {
        let [from, to] = [segment.start, segment.end].map(|along| place.left() + along as f32);
        canvas.rect(Rect::from_x_y_ranges(from..=to, place.y_range()), 2.0, tint, (0.0, tint));
    }
}
