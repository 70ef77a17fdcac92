//! The exact odds of an attack, with each modifier named.

use bevy_egui::egui::{Align2, Color32, Rect, Sense, Ui, pos2, vec2};

use super::{
    theme::{
        INK, OCHRE, SMALL, SOFT_INK, TEAL, TEXT, TRACK, bold, font, italic, plain, {self},
    },
    widgets,
};
use crate::{
    engine::{
        prose,
        rules::{
            Arm, Odds, Side,
            blocks::{Combat, Fate, Matchup},
        },
        umpire::{Piece, View},
    },
    render::paint::Font,
};

/// An attack that is being considered.
pub struct Prospect<'w> {
    pub table: View<'w>,
    pub pieces: [Piece<'w>; 2],
    pub matchup: Matchup,
    /// It runs over, or ends on, ground that this seat does not know.
    pub unscouted: bool,
    pub refused: bool,
}

pub fn card(ui: &mut Ui, prospect: &Prospect) {
    let Prospect { table, pieces, ref matchup, unscouted, refused } = *prospect;
    let combat = &table.rules().blocks.combat;
    let names = pieces.map(|piece| prose::piece(table, piece.id));
    let tints = pieces.map(|piece| theme::army_colour(table.setting(), piece.army));
    let (heading, note) = match pieces[Side::Attacker].arm() {
        _ if matchup.bombardment => ("Bombardment", "Only the guns roll"),
        Some(Arm::Cavalry) => ("The charge", "First round"),
        _ => ("The attack", "First round"),
    };
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::heading(ui, heading, if refused { "Not possible now" } else { note });
        if pieces.iter().any(Piece::is_blank) {
            ui.label(italic("A blank block counts as fresh Regular infantry.").color(SOFT_INK));
        }
        if unscouted {
            widgets::entry(ui, plain("Unscouted ground").color(OCHRE), italic("not counted").color(OCHRE));
        }
        for side in [Side::Defender, Side::Attacker].into_iter().filter(|&side| matchup.dice(side.other(), combat) > 0)
        {
            ui.separator();
            let whose = if side == Side::Defender { "your" } else { "their" };
            let verb = if combat.dice == 1 { "hits" } else { "hit" };
            let needs =
                format!("{whose} {} {verb} on {}+", prose::dice(combat.dice), matchup.hits_on(side.other(), combat));
            widgets::entry(ui, bold(&names[side]).color(tints[side]), italic(needs));
            factors(ui, matchup, side, combat);
            let outcomes = matchup.next_round(side, combat);
            outcomes.into_iter().for_each(|(fate, chance)| bar(ui, label(fate, matchup, side), chance, tints[side]));
        }
        if !matchup.bombardment {
            holding(ui, table, pieces, matchup.to_the_end(combat));
        }
    });
}

pub fn holding(ui: &mut Ui, table: View, pieces: [Piece; 2], odds: Odds) {
    ui.separator();
    ui.label(italic("Fought to the end, who holds the spot").color(SOFT_INK));
    for (piece, chance) in pieces.into_iter().zip(odds.holds) {
        bar(ui, &prose::piece(table, piece.id), chance, theme::army_colour(table.setting(), piece.army));
    }
    if odds.neither > 0.0 {
        bar(ui, "Neither", odds.neither, SOFT_INK);
    }
}

/// All that bears on the hits that `side` suffers.
fn factors(ui: &mut Ui, matchup: &Matchup, side: Side, combat: &Combat) {
    for modifier in matchup.modifiers(side.other(), combat) {
        widgets::entry(ui, plain(prose::cause(modifier.cause)).size(SMALL), bold(prose::signed(modifier.value)));
    }
    for (name, effect) in prose::resilience(&matchup.fighters[side], combat) {
        widgets::entry(ui, plain(name).size(SMALL).color(TEAL), bold(effect).size(SMALL).color(TEAL));
    }
}

fn label(fate: Fate, matchup: &Matchup, side: Side) -> &'static str {
    if fate == Fate::Unharmed && matchup.fighters[side].spent { "No worse" } else { prose::fate(fate) }
}

pub fn bar(ui: &mut Ui, label: &str, chance: f64, tint: Color32) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 19.0), Sense::hover());
    let track =
        Rect::from_x_y_ranges(row.left() + 128.0..=row.right() - 66.0, row.center().y - 6.5..=row.center().y + 6.5);
    let painter = ui.painter();
    widgets::paint_cut_short(
        painter,
        row.left_center(),
        label,
        font(Font::Plain, TEXT),
        INK,
        track.left() - row.left() - 4.0,
    );
    painter.rect_filled(track, 2.0, TRACK);
    painter.rect_filled(
        Rect::from_min_max(track.min, pos2(track.left() + track.width() * chance as f32, track.bottom())),
        2.0,
        tint,
    );
    painter.text(
        row.right_center(),
        Align2::RIGHT_CENTER,
        format!("{:.1}%", chance * 100.0),
        font(Font::Bold, TEXT),
        INK,
    );
}
