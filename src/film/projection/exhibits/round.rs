//! A round of Blocks: the dice, what they needed and why, and each hit walking the track.

use bevy_egui::egui::{Align2, Pos2, pos2, vec2};

use super::{has_settled, tint};
use crate::{
    engine::{
        prose,
        prose::RolledDie,
        rules::{
            Die, Side,
            blocks::{Fate, Hit},
        },
        scenario::PieceId,
        umpire::View,
    },
    render::{paint::Font, table::BlocksRound},
    ui::{
        canvas::{Canvas, Typeface},
        dice::tumbling,
        hit_track,
        hit_track::HitTrack,
        theme::{INK, SOFT_INK, TEAL, TRACK},
    },
};

const HEIGHT: f32 = 172.0;
const REPLY: f32 = 42.0;

/// One side's dice, and what they do to the other.
struct SideOfRound<'a> {
    view: View<'a>,
    blocks_round: &'a BlocksRound,
    side: Side,
    rolling: f32,
    /// The other side's.
    track: HitTrack<'a>,
}

pub fn paint(card: &Canvas, view: View, blocks_round: &BlocksRound, landing: Option<(PieceId, usize)>, rolling: f32) {
    let [attack, reply] = Side::BOTH.map(|side| {
        let landed =
            landing.filter(|&(piece, _)| piece == blocks_round.pieces[side.other()]).map_or(usize::MAX, |it| it.1);
        SideOfRound { view, blocks_round, side, rolling, track: HitTrack::of(blocks_round, side.other(), landed) }
    });
    let (width, replies) =
        (card.size.x.clamp(660.0, 780.0) - 32.0, !blocks_round.throws[Side::Defender].faces.is_empty());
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

impl SideOfRound<'_> {
    fn in_full(&self, canvas: &Canvas) {
        let (throw, room) = (&self.blocks_round.throws[self.side], canvas.size.x - hit_track::WIDTH - 22.0);
        self.needs(canvas, pos2(0.0, 17.0), canvas.size.x);
        let (pitch, mut number) = ((room / throw.faces.len().max(3) as f32).min(84.0), 0);
        for (nth, rolled) in self.rolled_dice().enumerate() {
            let centre = pos2(pitch * (nth as f32 + 0.5), 98.0);
            number += usize::from(!rolled.missed);
            let is_absorbed =
                !rolled.missed && matches!(self.track.hits.get(number - 1), Some(Hit::Absorbed(_) | Hit::Covered));
            let spots = if is_absorbed { TEAL } else { INK };
            canvas.die(centre, pitch - 7.0, rolled, spots);
            let (label, style) = match rolled.missed {
                true => ("Miss".to_owned(), Typeface(Font::Italic, 21.0, SOFT_INK)),
                false => (format!("Hit {number}"), Typeface(Font::Bold, 21.0, spots)),
            };
            if has_settled(self.rolling) {
                canvas.text(pos2(centre.x, 153.0), Align2::CENTER_CENTER, &label, style, pitch - 4.0);
            }
        }
        let place = canvas.whole().with_min_x(canvas.size.x - hit_track::WIDTH).with_min_y(36.0);
        self.track.paint(&canvas.part(place), tint(self.view, self.blocks_round.armies[self.side.other()]));
    }

    fn in_brief(&self, canvas: &Canvas) {
        let (middle, count) = (canvas.size.y / 2.0, self.blocks_round.throws[self.side].faces.len() as f32);
        self.rolled_dice()
            .enumerate()
            .for_each(|(nth, rolled)| canvas.die(pos2(16.0 + 35.0 * nth as f32, middle), 32.0, rolled, INK));
        let target = self.side.other();
        let fate = self.blocks_round.walks[target].as_ref().map_or(Fate::Unharmed, |walk| walk.fate);
        let outcome = format!("{}: {}", self.blocks_round.names[target], prose::fate(fate).to_lowercase());
        let style = Typeface(Font::Bold, 20.0, tint(self.view, self.blocks_round.armies[target]));
        let outcome = if fate == Fate::Unharmed { "" } else { &outcome };
        let outcome = canvas.text(pos2(canvas.size.x, middle), Align2::RIGHT_CENTER, outcome, style, 230.0);
        self.needs(canvas, pos2(35.0 * count + 8.0, middle), outcome.left() - 12.0);
    }

    /// Who rolls, for what, and each modifier.
    fn needs(&self, canvas: &Canvas, at: Pos2, right: f32) {
        let (throw, style) = (
            &self.blocks_round.throws[self.side],
            Typeface(Font::Bold, 22.0, tint(self.view, self.blocks_round.armies[self.side])),
        );
        let words = format!("{}: hits on {}+", self.blocks_round.names[self.side], throw.hits_on);
        let name = canvas.text(
            at,
            Align2::LEFT_CENTER,
            &words,
            style,
            (right - at.x) * if throw.modifiers.is_empty() { 1.0 } else { 0.55 },
        );
        let each = throw.modifiers.iter().map(prose::modifier);
        let (why, at) = (each.collect::<Vec<_>>().join(", "), pos2(name.right() + 12.0, at.y));
        canvas.text(at, Align2::LEFT_CENTER, &why, Typeface(Font::Italic, 21.0, SOFT_INK), right - at.x);
    }

    fn rolled_dice(&self) -> impl Iterator<Item = RolledDie> {
        let throw = &self.blocks_round.throws[self.side];
        let rolled =
            |(nth, &face)| tumbling(RolledDie { face, missed: face < throw.hits_on, die: Die::D6 }, nth, self.rolling);
        throw.faces.iter().enumerate().map(rolled)
    }
}
