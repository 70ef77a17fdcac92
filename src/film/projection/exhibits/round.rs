//! A round of Blocks: the dice, what they needed and why, and each hit walking the track.

use bevy_egui::egui::{Align2, Pos2, Rect, pos2, vec2};

use super::{has_settled, tint};
use crate::{
    engine::{
        prose::{
            Pip, {self},
        },
        rules::{
            Die, Side,
            blocks::{Fate, Hit, Notch},
        },
        scenario::PieceId,
        umpire::View,
    },
    film::projection::canvas::{Canvas, Type},
    render::{
        paint::{Art, Font, palette},
        table::Clash,
    },
    ui::{
        dice::tumbling,
        theme::{CREAM, INK, SOFT_INK, TEAL, TRACK},
    },
};

const HEIGHT: f32 = 172.0;
const REPLY: f32 = 42.0;
/// The track's share of the width, at the right.
const TRACK_WIDTH: f32 = 404.0;
/// The left and right of each notch, within the track.
const NOTCHES: [[f32; 2]; 4] = [[0.0, 76.0], [90.0, 166.0], [180.0, 268.0], [282.0, 404.0]];

/// One side's dice, and what they do to the other.
struct Blow<'a> {
    table: View<'a>,
    clash: &'a Clash,
    side: Side,
    rolling: f32,
    /// Those that have been seen to land.
    hits: &'a [Hit],
}

pub fn paint(card: &Canvas, table: View, clash: &Clash, landing: Option<(PieceId, usize)>, rolling: f32) {
    let [attack, reply] = Side::BOTH.map(|side| {
        let landed = landing.filter(|&(piece, _)| piece == clash.pieces[side.other()]).map_or(usize::MAX, |it| it.1);
        let hits = clash.walks[side.other()].as_ref().map_or(&[][..], |walk| &walk.hits);
        Blow { table, clash, side, rolling, hits: &hits[..landed.min(hits.len())] }
    });
    let (width, replies) = (card.size.x.clamp(660.0, 780.0) - 32.0, !clash.throws[Side::Defender].faces.is_empty());
    let (gap, second) = match (replies, card.is_tall()) {
        (false, _) => (0.0, 0.0),
        (true, true) => (70.0, HEIGHT),
        (true, false) => (0.0, REPLY),
    };
    let card = card.fitted(vec2(width, HEIGHT + gap + second));
    let (first, rest) = card.whole().split_top_bottom_at_y(HEIGHT);
    attack.in_full(&card.part(first));
    if replies {
        card.line([rest.left_top(), rest.right_top()].map(|end| end + vec2(0.0, gap / 2.0)), (1.2, TRACK));
        let rest = card.part(rest.with_min_y(rest.top() + gap));
        if gap > 0.0 { reply.in_full(&rest) } else { reply.in_brief(&rest) }
    }
}

impl Blow<'_> {
    fn in_full(&self, canvas: &Canvas) {
        let (throw, room) = (&self.clash.throws[self.side], canvas.size.x - TRACK_WIDTH - 22.0);
        self.needs(canvas, pos2(0.0, 17.0), canvas.size.x);
        let (pitch, mut number) = ((room / throw.faces.len().max(3) as f32).min(84.0), 0);
        for (nth, pip) in self.pips().enumerate() {
            let centre = pos2(pitch * (nth as f32 + 0.5), 98.0);
            number += usize::from(!pip.missed);
            let is_absorbed = !pip.missed && matches!(self.hits.get(number - 1), Some(Hit::Absorbed(_)));
            let spots = if is_absorbed { TEAL } else { INK };
            canvas.die(centre, pitch - 7.0, pip, spots);
            let (label, style) = match pip.missed {
                true => ("Miss".to_owned(), Type(Font::Italic, 21.0, SOFT_INK)),
                false => (format!("Hit {number}"), Type(Font::Bold, 21.0, spots)),
            };
            if has_settled(self.rolling) {
                canvas.text(pos2(centre.x, 153.0), Align2::CENTER_CENTER, &label, style, pitch - 4.0);
            }
        }
        self.track(&canvas.part(canvas.whole().with_min_x(canvas.size.x - TRACK_WIDTH)));
    }

    fn in_brief(&self, canvas: &Canvas) {
        let (middle, count) = (canvas.size.y / 2.0, self.clash.throws[self.side].faces.len() as f32);
        self.pips()
            .enumerate()
            .for_each(|(nth, pip)| canvas.die(pos2(16.0 + 35.0 * nth as f32, middle), 32.0, pip, INK));
        let target = self.side.other();
        let fate = self.clash.walks[target].as_ref().map_or(Fate::Unharmed, |walk| walk.fate);
        let outcome = format!("{}: {}", self.clash.names[target], prose::fate(fate).to_lowercase());
        let style = Type(Font::Bold, 20.0, tint(self.table, self.clash.armies[target]));
        let outcome = if fate == Fate::Unharmed { "" } else { &outcome };
        let outcome = canvas.text(pos2(canvas.size.x, middle), Align2::RIGHT_CENTER, outcome, style, 230.0);
        self.needs(canvas, pos2(35.0 * count + 8.0, middle), outcome.left() - 12.0);
    }

    /// Who rolls, for what, and each modifier.
    fn needs(&self, canvas: &Canvas, at: Pos2, right: f32) {
        let (throw, style) =
            (&self.clash.throws[self.side], Type(Font::Bold, 22.0, tint(self.table, self.clash.armies[self.side])));
        let words = format!("{}: hits on {}+", self.clash.names[self.side], throw.hits_on);
        let name = canvas.text(
            at,
            Align2::LEFT_CENTER,
            &words,
            style,
            (right - at.x) * if throw.modifiers.is_empty() { 1.0 } else { 0.55 },
        );
        let each = throw.modifiers.iter().map(|it| format!("{} {}", prose::cause(it.cause), prose::signed(it.value)));
        let (why, at) = (each.collect::<Vec<_>>().join(", "), pos2(name.right() + 12.0, at.y));
        canvas.text(at, Align2::LEFT_CENTER, &why, Type(Font::Italic, 21.0, SOFT_INK), right - at.x);
    }

    fn track(&self, canvas: &Canvas) {
        let target = self.side.other();
        let (fighter, tint) = (self.clash.matchup.fighters[target], tint(self.table, self.clash.armies[target]));
        let middle = |notch: Notch| f32::midpoint(NOTCHES[notch as usize][0], NOTCHES[notch as usize][1]);
        let mut now = fighter.notch();
        for (number, &hit) in (1..).zip(self.hits) {
            if let Hit::Taken { to, doubled } = hit {
                arc(
                    canvas,
                    middle(now) + 7.0,
                    middle(to) - 7.0,
                    &format!("Hit {number}{}", if doubled { ", doubled" } else { "" }),
                );
                now = to;
            }
        }
        for (notch, [left, right]) in Notch::ALL.into_iter().zip(NOTCHES) {
            let cell = Rect::from_x_y_ranges(left..=right, 88.0..=132.0);
            let is_struck = notch == Notch::Retreat && fighter.shelter.is_some_and(|shelter| shelter.ignores_retreat);
            let (fill, font, ink) = match (notch.cmp(&now), is_struck) {
                (std::cmp::Ordering::Equal, _) => (if is_struck { TEAL } else { tint }, Font::Bold, CREAM),
                (_, true) => (CREAM, Font::Plain, TEAL),
                (std::cmp::Ordering::Less, _) => (TRACK, Font::Bold, INK),
                (std::cmp::Ordering::Greater, _) => (CREAM, Font::Plain, SOFT_INK),
            };
            canvas.rect(cell, 5.0, fill, (1.3, SOFT_INK));
            let word = canvas.text(
                cell.center(),
                Align2::CENTER_CENTER,
                &format!("{notch:?}"),
                Type(font, 20.0, ink),
                cell.width() - 6.0,
            );
            if is_struck {
                canvas.line([word.left_center(), word.right_center()], (1.6, ink));
            }
            if notch > Notch::Fresh {
                canvas.line(
                    [(-10.0, 104.0), (-4.0, 110.0), (-10.0, 116.0)].map(|(x, y)| pos2(left + x, y)),
                    (1.6, SOFT_INK),
                );
            }
        }
        self.note(canvas, now);
    }

    /// Whose track it is, and anything that has spared them.
    fn note(&self, canvas: &Canvas, now: Notch) {
        let (target, at) = (self.side.other(), pos2(TRACK_WIDTH / 2.0, 153.0));
        let spared = (1..).zip(self.hits).filter(|(_, hit)| matches!(hit, Hit::Absorbed(_) | Hit::Shrugged)).last();
        let holds =
            now == Notch::Retreat && self.clash.matchup.fighters[target].shelter.is_some_and(|it| it.ignores_retreat);
        let words = match spared {
            _ if holds => "Retreat ignored".to_owned(),
            Some((number, &hit)) => format!("Hit {number} {}", prose::hit(hit)),
            None => {
                let style = Type(Font::Italic, 21.0, SOFT_INK);
                canvas.text(
                    at,
                    Align2::CENTER_CENTER,
                    &format!("Hits on {}", self.clash.names[target]),
                    style,
                    TRACK_WIDTH,
                );
                return;
            }
        };
        let words = canvas.text(
            at + vec2(14.0, 0.0),
            Align2::CENTER_CENTER,
            &words,
            Type(Font::Bold, 21.0, TEAL),
            TRACK_WIDTH - 34.0,
        );
        let sign = if holds || matches!(spared, Some((_, Hit::Absorbed(_)))) {
            Art::named("badge-fort")
        } else {
            Art::tinted("mark-elite", palette::TEAL)
        };
        canvas.art(sign, pos2(words.left() - 17.0, at.y), 27.0);
    }

    fn pips(&self) -> impl Iterator<Item = Pip> {
        let throw = &self.clash.throws[self.side];
        let pip = |(nth, &face)| tumbling(Pip { face, missed: face < throw.hits_on, die: Die::D6 }, nth, self.rolling);
        throw.faces.iter().enumerate().map(pip)
    }
}

/// An arrow that hops from one notch to another.
fn arc(canvas: &Canvas, from: f32, to: f32, label: &str) {
    let hop = (0..=20_u8)
        .map(|step| f32::from(step) / 20.0)
        .map(|share| pos2(from + (to - from) * share, 84.0 - 25.0 * (1.0 - (2.0 * share - 1.0).powi(4))));
    canvas.line(hop.take(20), (2.4, INK));
    canvas.polygon([(1.0, 87.0), (-9.0, 76.0), (3.0, 72.0)].map(|(x, y)| pos2(to + x, y)), INK);
    canvas.text(
        pos2(f32::midpoint(from, to), 45.0),
        Align2::CENTER_CENTER,
        label,
        Type(Font::Bold, 20.0, INK),
        (to - from).max(80.0),
    );
}
