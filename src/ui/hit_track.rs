//! The hit track of Blocks, with each hit walking along it. The window and the films both draw this one.

use std::cmp::Ordering;

use bevy_egui::egui::{Align2, Color32, Rect, pos2, vec2};
use strum::VariantArray;

use super::{
    canvas::{Canvas, Typeface},
    theme::{CREAM, INK, SOFT_INK, TEAL, TRACK},
};
use crate::{
    engine::{
        prose,
        rules::{
            Side,
            blocks::{Fate, Hit, Notch, Walk},
        },
    },
    render::{
        paint::{Art, Font, palette},
        table::BlocksRound,
    },
};

pub const WIDTH: f32 = 404.0;
pub const HEIGHT: f32 = 132.0;
/// How much of the height the arrows take, at the top.
pub const ARROWS: f32 = 52.0;
/// The left and right of each notch.
const NOTCHES: [[f32; 2]; 4] = [[0.0, 76.0], [90.0, 166.0], [180.0, 268.0], [282.0, WIDTH]];

/// One block's track in one round.
pub struct HitTrack<'a> {
    blocks_round: &'a BlocksRound,
    side: Side,
    /// The hits that have been seen to land.
    pub hits: &'a [Hit],
}

impl<'a> HitTrack<'a> {
    /// Of the block on that side, once so many hits have landed on it.
    pub fn of(blocks_round: &'a BlocksRound, side: Side, landed: usize) -> Self {
        let hits = blocks_round.walks[side].as_ref().map_or(&[][..], |walk| &walk.hits);
        Self { blocks_round, side, hits: &hits[..landed.min(hits.len())] }
    }

    pub fn paint(&self, canvas: &Canvas, tint: Color32) {
        let (fighter, walk) =
            (self.blocks_round.matchup.fighters[self.side], self.blocks_round.walks[self.side].as_ref());
        let middle = |notch: Notch| f32::midpoint(NOTCHES[notch as usize][0], NOTCHES[notch as usize][1]);
        let mut now = fighter.notch();
        for (number, &hit) in (1..).zip(self.hits) {
            if let (Hit::Taken { to, weighted }, Some(walk)) = (hit, walk) {
                let weight = if weighted {
                    format!(", {}", prose::multiple(walk.first_hit_counts.into()))
                } else {
                    String::new()
                };
                arrow(canvas, middle(now) + 7.0, middle(to) - 7.0, &format!("Hit {number}{weight}"));
                now = to;
            }
        }
        let stands_firm =
            fighter.shelter.is_some_and(|it| it.ignores_retreat) || walk.is_some_and(|it| it.fate == Fate::Holds);
        Notch::VARIANTS
            .iter()
            .copied()
            .for_each(|notch| cell(canvas, notch, now, stands_firm && notch == Notch::Retreat, tint));
        self.note(canvas, walk, stands_firm && now == Notch::Retreat);
    }

    /// Whose track it is, or else whatever has spared them.
    fn note(&self, canvas: &Canvas, walk: Option<&Walk>, holds: bool) {
        let at = pos2(WIDTH / 2.0, ARROWS + 65.0);
        let spared = (1..)
            .zip(self.hits)
            .filter(|(_, hit)| matches!(hit, Hit::Absorbed(_) | Hit::Covered | Hit::Shrugged | Hit::Excused))
            .last();
        let (words, sign) = match spared.zip(walk) {
            _ if holds => ("Retreat ignored".to_owned(), Art::named("badge-fort")),
            Some(((number, &hit), walk)) => (
                format!("Hit {number} {}", prose::hit(hit, walk)),
                if matches!(hit, Hit::Shrugged | Hit::Excused) {
                    Art::tinted("mark-elite", palette::TEAL)
                } else {
                    Art::named("badge-fort")
                },
            ),
            None => {
                let words = match self.hits.last() {
                    Some(Hit::Lost) if self.blocks_round.matchup.bombardment => "Further hits do nothing".to_owned(),
                    _ => format!("Hits on {}", self.blocks_round.names[self.side]),
                };
                canvas.text(at, Align2::CENTER_CENTER, &words, Typeface(Font::Italic, 21.0, SOFT_INK), WIDTH);
                return;
            }
        };
        let words = canvas.text(
            at + vec2(14.0, 0.0),
            Align2::CENTER_CENTER,
            &words,
            Typeface(Font::Bold, 21.0, TEAL),
            WIDTH - 34.0,
        );
        canvas.art(sign, pos2(words.left() - 17.0, at.y), 27.0);
    }
}

/// A retreat that a fortification ignores is struck through.
fn cell(canvas: &Canvas, notch: Notch, now: Notch, is_struck: bool, tint: Color32) {
    let [left, right] = NOTCHES[notch as usize];
    let cell = Rect::from_x_y_ranges(left..=right, ARROWS..=ARROWS + 44.0);
    let (fill, font, ink) = match (notch.cmp(&now), is_struck) {
        (Ordering::Equal, _) => (if is_struck { TEAL } else { tint }, Font::Bold, CREAM),
        (_, true) => (CREAM, Font::Plain, TEAL),
        (Ordering::Less, _) => (TRACK, Font::Bold, INK),
        (Ordering::Greater, _) => (CREAM, Font::Plain, SOFT_INK),
    };
    canvas.rect(cell, 5.0, fill, (1.3, SOFT_INK));
    let word = canvas.text(
        cell.center(),
        Align2::CENTER_CENTER,
        &format!("{notch:?}"),
        Typeface(font, 20.0, ink),
        cell.width() - 6.0,
    );
    if is_struck {
        canvas.line([word.left_center(), word.right_center()], (1.6, ink));
    }
    if notch > Notch::Fresh {
        canvas.line(
            [(-10.0, -6.0), (-4.0, 0.0), (-10.0, 6.0)].map(|(x, y)| cell.left_center() + vec2(x, y)),
            (1.6, SOFT_INK),
        );
    }
}

/// An arrow that hops from one notch to another.
fn arrow(canvas: &Canvas, from: f32, to: f32, label: &str) {
    let hop = (0..=20_u8)
        .map(|step| f32::from(step) / 20.0)
        .map(|share| pos2(from + (to - from) * share, ARROWS - 4.0 - 25.0 * (1.0 - (2.0 * share - 1.0).powi(4))));
    canvas.line(hop.take(20), (2.4, INK));
    canvas.polygon([(1.0, -1.0), (-9.0, -12.0), (3.0, -16.0)].map(|(x, y)| pos2(to + x, ARROWS + y)), INK);
    canvas.text(
        pos2(f32::midpoint(from, to), 9.0),
        Align2::CENTER_CENTER,
        label,
        Typeface(Font::Bold, 20.0, INK),
        (to - from).max(80.0),
    );
}
