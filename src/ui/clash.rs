//! A round as it is fought: the dice, and each hit walking the track.

use bevy_egui::egui::{Align2, Color32, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use super::{
    dice, signs,
    theme::{
        CREAM, INK, SMALL, SOFT_INK, TEAL, TRACK, bold, font, italic, plain, {self},
    },
    widgets,
};
use crate::{
    engine::{
        prose::{
            Pip, {self},
        },
        rules::{
            Die, Side,
            blocks::{Fate, Hit, Notch},
        },
        umpire::{Event, View},
    },
    render::{
        paint::{Art, Font},
        table::{Beat, Clash},
    },
};

/// Each side has its own dice, and under them what the other's did to it.
pub fn show(ui: &mut Ui, table: View, clash: &Clash, beat: Option<&Beat>) {
    let rolling = beat.filter(|beat| matches!(beat.event, Event::RoundRolled { .. })).map_or(1.0, Beat::share);
    ui.spacing_mut().item_spacing.y = 3.0;
    for side in Side::BOTH {
        let (throw, tint) = (&clash.throws[side], theme::army_colour(table.setting(), clash.armies[side]));
        ui.separator();
        widgets::entry(
            ui,
            bold(&clash.names[side]).color(tint),
            italic(if side == Side::Attacker { "attacker" } else { "defender" }),
        );
        if !throw.faces.is_empty() {
            ui.horizontal_wrapped(|ui| {
                for (nth, &face) in throw.faces.iter().enumerate() {
                    dice::die(
                        ui,
                        dice::tumbling(Pip { face, missed: face < throw.hits_on, die: Die::D6 }, nth, rolling),
                        38.0,
                        tint,
                    );
                }
                let scored =
                    if rolling > 0.6 { format!(": {}", prose::counted(throw.hits(), "hit")) } else { String::new() };
                ui.label(plain(format!("needs {}+{scored}", throw.hits_on)));
            });
        }
        for modifier in &throw.modifiers {
            widgets::entry(ui, plain(prose::cause(modifier.cause)).size(SMALL), bold(prose::signed(modifier.value)));
        }
        if !clash.throws[side.other()].faces.is_empty() {
            let being_hit =
                |beat: &&Beat| matches!(beat.event, Event::HitsTaken { piece, .. } if piece == clash.pieces[side]);
            suffering(ui, clash, side, beat.filter(being_hit).map_or(usize::MAX, Beat::hits_landed), tint);
        }
    }
}

fn suffering(ui: &mut Ui, clash: &Clash, side: Side, landed: usize, tint: Color32) {
    let (fighter, walk) = (clash.matchup.fighters[side], clash.walks[side].as_ref());
    let hits = walk.map_or(&[][..], |walk| &walk.hits[..landed.min(walk.hits.len())]);
    let reached = hits.iter().rev().find_map(|hit| if let Hit::Taken { to, .. } = *hit { Some(to) } else { None });
    let holds = fighter.shelter.is_some_and(|shelter| shelter.ignores_retreat);
    track(ui, reached.unwrap_or(fighter.notch()), holds, tint);
    for (number, &hit) in (1..).zip(hits) {
        let text = format!("Hit {number}: {}", prose::hit(hit));
        ui.horizontal(|ui| match hit {
            Hit::Absorbed(_) => {
                signs::art(ui, Art::named("badge-fort"), 19.0);
                ui.label(bold(text).size(SMALL).color(TEAL))
            }
            Hit::Taken { to: Notch::Retreat, .. } if walk.is_some_and(|walk| walk.fate == Fate::Holds) => {
                ui.label(bold(format!("{text} ignored")).size(SMALL).color(TEAL))
            }
            _ => ui.label(plain(text).size(SMALL)),
        });
    }
}

/// A retreat that a fortification ignores is struck through.
fn track(ui: &mut Ui, now: Notch, holds: bool, tint: Color32) {
    const WIDTHS: [f32; 4] = [0.2, 0.21, 0.25, 0.34];
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::hover());
    let mut left = row.left();
    for (notch, share) in Notch::ALL.into_iter().zip(WIDTHS) {
        let cell = Rect::from_x_y_ranges(left..=left + row.width() * share, row.y_range()).shrink2(vec2(2.0, 1.0));
        left += row.width() * share;
        let struck = holds && notch == Notch::Retreat;
        let (fill, words) = match notch == now {
            true => (if struck { TEAL } else { tint }, CREAM),
            false => (
                if notch < now { TRACK } else { CREAM },
                if struck {
                    TEAL
                } else if notch < now {
                    INK
                } else {
                    SOFT_INK
                },
            ),
        };
        ui.painter().rect(cell, 4.0, fill, Stroke::new(1.0, SOFT_INK), StrokeKind::Inside);
        let letters = font(if notch == now { Font::Bold } else { Font::Plain }, SMALL);
        let text = ui.painter().text(cell.center(), Align2::CENTER_CENTER, format!("{notch:?}"), letters, words);
        if struck {
            ui.painter().line_segment([text.left_center(), text.right_center()], Stroke::new(1.2, words));
        }
    }
}
