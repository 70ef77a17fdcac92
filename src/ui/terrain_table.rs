//! The terrain table: what each marker's number finds on each ground. Help, the menu and the films all draw this one.

use bevy_egui::egui::{Align2, Color32, Rect, pos2, vec2};

use super::{
    canvas::{Canvas, Typeface},
    theme::{AMBER, CREAM, INK, swatch},
};
use crate::{
    engine::{
        prose,
        rules::{Find, HIGHEST_NUMBER, MarkerGround, Rules},
    },
    render::paint::Font,
};

/// The width of the numbers at the left, and of a column that shows only its colours.
const NUMBERS: f32 = 44.0;
const NARROW: f32 = 59.0;

pub struct TerrainTable<'a> {
    pub rules: &'a Rules,
    /// If there is one, only this column is spelt out.
    pub focus: Option<MarkerGround>,
    pub lit: Option<(MarkerGround, u8)>,
    /// The colour of the headings and the numbers.
    pub ink: Color32,
}

impl TerrainTable<'_> {
    /// Fills the canvas, and returns where each cell went.
    pub fn paint(&self, canvas: &Canvas) -> Vec<(MarkerGround, u8, Rect)> {
        let (row, columns) = (canvas.size.y / f32::from(HIGHEST_NUMBER + 1), MarkerGround::ALL.len() as f32);
        for number in 1..=HIGHEST_NUMBER {
            let (centre, is_lit) =
                (pos2(20.0, row * (f32::from(number) + 0.5)), self.lit.is_some_and(|(_, lit)| lit == number));
            if is_lit {
                canvas.circle(centre, 19.0, AMBER, (2.0, INK));
            }
            canvas.text(
                centre,
                Align2::CENTER_CENTER,
                &number.to_string(),
                Typeface(Font::Bold, 22.0, if is_lit { INK } else { self.ink }),
                36.0,
            );
        }
        let (mut left, mut cells) = (NUMBERS, Vec::new());
        for ground in MarkerGround::ALL {
            let (width, is_spelt_out) = match self.focus {
                None => ((canvas.size.x - NUMBERS) / columns, true),
                Some(focus) if focus == ground => (canvas.size.x - NUMBERS - NARROW * (columns - 1.0), true),
                Some(_) => (NARROW, false),
            };
            let style =
                if is_spelt_out { Typeface(Font::Bold, 24.0, self.ink) } else { Typeface(Font::Plain, 18.0, self.ink) };
            canvas.text(
                pos2(left + width / 2.0, row / 2.0),
                Align2::CENTER_CENTER,
                &format!("{ground:?}"),
                style,
                width - 2.0,
            );
            for number in 1..=HIGHEST_NUMBER {
                let place = Rect::from_min_size(pos2(left, row * f32::from(number)), vec2(width, row)).shrink(1.5);
                let find = self.rules.variable_terrain.find(ground, number);
                let words = if is_spelt_out { prose::capitalised(&prose::find(find, ground)) } else { String::new() };
                cell(canvas, place, find, &words, self.lit == Some((ground, number)));
                cells.push((ground, number, place));
            }
            left += width;
        }
        cells
    }
}

/// A cell with no words is paler.
pub fn cell(canvas: &Canvas, place: Rect, find: Find, words: &str, is_lit: bool) {
    let fill = swatch(find).lerp_to_gamma(CREAM, if words.is_empty() { 0.55 } else { 0.35 });
    let (fill, edge, font) = if is_lit { (AMBER, 3.0, Font::Bold) } else { (fill, 0.0, Font::Plain) };
    canvas.rect(place, 4.0, fill, (edge, INK));
    canvas.text(place.center(), Align2::CENTER_CENTER, words, Typeface(font, 21.0, INK), place.width() - 16.0);
}
