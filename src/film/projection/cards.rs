//! The words and the bars that are laid over the table.

use bevy_egui::egui::{Align2, Color32, Rect, pos2, vec2};

use crate::{
    engine::{prose, scenario::Bar},
    film::timeline::Card,
    render::paint::Font,
    ui::{
        canvas::{Canvas, Typeface},
        theme::{BRASS, CREAM, DESK, DIM, EDGE, TEAL, veil},
    },
};

const BAR_ROW: f32 = 74.0;
const KEY_ROW: f32 = 44.0;

/// `size` is that of a caption in this picture.
pub fn paint(body: &Canvas, card: &Card, opacity: f32, size: f32) {
    let (faded, width) = (|tint| veil(tint, opacity), (body.size.x - 60.0).min(1180.0));
    let is_written = card.kicker.is_empty();
    let title =
        Typeface(Font::Title, if is_written { 50.0 } else { 68.0 }, faded(if is_written { BRASS } else { CREAM }));
    let heading = [(&card.kicker, Typeface(Font::Title, 32.0, faded(BRASS)), 46.0), (&card.title, title, 180.0)];
    let words = Typeface(
        Font::Plain,
        size * if card.bars.is_empty() && is_written { 1.05 } else { 0.88 },
        faded(if is_written { CREAM } else { DIM }),
    );
    let rows =
        heading.into_iter().skip(is_written.into()).chain(card.lines.iter().map(|line| (line, words, 7.0 * size)));
    let rows: Vec<_> = rows
        .map(|(text, style, most)| (text, style, body.height_of(vec2(width - 80.0, most), text, style) + 14.0, most))
        .collect();
    let chart = if card.bars.is_empty() { 0.0 } else { KEY_ROW + BAR_ROW * card.bars.len() as f32 + 10.0 };
    let canvas = body.fitted(vec2(width, rows.iter().map(|row| row.2).sum::<f32>() + chart + 64.0));
    canvas.rect(canvas.whole(), 8.0, faded(DESK), (0.0, DESK));
    canvas.rect(canvas.whole().shrink(10.0), 4.0, Color32::TRANSPARENT, (1.5, faded(BRASS)));
    let mut top = 32.0;
    for (nth, (text, style, height, most)) in rows.into_iter().enumerate() {
        canvas.paragraph(
            Rect::from_center_size(pos2(width / 2.0, top + height / 2.0), vec2(width - 80.0, most)),
            text,
            style,
        );
        top += height;
        if nth == usize::from(!is_written) && chart > 0.0 {
            bars(&canvas.part(Rect::from_min_size(pos2(44.0, top), vec2(width - 88.0, chart))), &card.bars, opacity);
            top += chart;
        }
    }
}

fn bars(chart: &Canvas, bars: &[Bar], opacity: f32) {
    let tints = [Color32::from_rgb(0xB8, 0x9B, 0x6E), TEAL.lerp_to_gamma(CREAM, 0.3)].map(|it| veil(it, opacity));
    let (left, length, words) =
        (chart.size.x * 0.42, chart.size.x * 0.58 - 100.0, |font| Typeface(font, 26.0, veil(CREAM, opacity)));
    for ((name, tint), x) in ["Without the rule", "With it"].into_iter().zip(tints).zip([left, left + 260.0]) {
        chart.fill(Rect::from_min_size(pos2(x, 9.0), vec2(22.0, 22.0)), tint);
        chart.text(pos2(x + 32.0, 20.0), Align2::LEFT_CENTER, name, words(Font::Italic), 220.0);
    }
    for (bar, row) in bars.iter().zip(0_u8..) {
        let top = KEY_ROW + BAR_ROW * f32::from(row);
        chart.paragraph(
            Rect::from_min_size(pos2(0.0, top), vec2(left - 16.0, BAR_ROW - 8.0)),
            &bar.label,
            words(Font::Plain),
        );
        for (side, chance) in [bar.without, bar.with].into_iter().enumerate() {
            let (y, x_of) = (top + 17.0 + 30.0 * side as f32, |share: f64| left + length * share as f32);
            let part = |share: f64| Rect::from_x_y_ranges(left..=x_of(share), y - 12.0..=y + 12.0);
            chart.fill(part(1.0), veil(EDGE, opacity));
            chart.fill(part(chance), tints[side]);
            bar.intervals
                .into_iter()
                .for_each(|both| chart.line(both[side].map(|end| pos2(x_of(end), y)), (3.0, veil(CREAM, opacity))));
            chart.text(pos2(chart.size.x, y), Align2::RIGHT_CENTER, &prose::percent(chance), words(Font::Bold), 92.0);
        }
    }
}

/// Large enough to be read in a list of videos.
pub fn thumbnail_title(screen: &Canvas, title: &str) {
    let (room, style) = (vec2(screen.size.x - 100.0, 300.0), Typeface(Font::Title, 124.0, CREAM));
    let band = screen.whole().with_min_y(screen.size.y - screen.height_of(room, title, style) - 56.0);
    screen.fill(band, DESK);
    screen.fill(band.with_max_y(band.top() + 7.0), BRASS);
    screen.paragraph(Rect::from_center_size(band.center(), room), title, style);
}
