//! The volleys and melees of Brigades: their odds before, and each modifier afterwards.

use bevy_egui::egui::{Color32, Ui};

use super::{
    dice, odds,
    theme::{
        OCHRE, SMALL, SOFT_INK, TEAL, bold, italic, plain, {self},
    },
    widgets,
};
use crate::{
    engine::{
        prose::{
            Pip, {self},
        },
        rules::{
            Die, Shelter, Side,
            brigades::{Factor, Volley},
        },
        scenario::PieceId,
        umpire::{Event, Piece, Share, View},
    },
    render::table::Beat,
};

fn tint_of(table: View, piece: PieceId) -> Color32 {
    table.piece(piece).map_or(SOFT_INK, |piece| theme::army_colour(table.setting(), piece.army))
}

fn name_row(ui: &mut Ui, table: View, piece: PieceId, note: impl Into<String>) {
    ui.separator();
    widgets::entry(ui, bold(prose::piece(table, piece)).color(tint_of(table, piece)), italic(note));
}

fn factor_rows(ui: &mut Ui, factors: &[Factor]) {
    factors.iter().for_each(|it| {
        _ = widgets::entry(ui, plain(prose::factor(it.reason)).size(SMALL), bold(prose::signed(it.value)))
    });
}

fn shelter_row(ui: &mut Ui, shelter: Option<Shelter>) {
    if let Some(shelter) = shelter {
        let saves = format!("saves {}", prose::counted(shelter.hits_ignored, "stand"));
        widgets::entry(
            ui,
            plain(prose::capitalised(shelter.kind.name())).size(SMALL).color(TEAL),
            bold(saves).size(SMALL).color(TEAL),
        );
    }
}

fn volley_rows(ui: &mut Ui, table: View, target: PieceId, shares: &[Share], volley: &Volley) {
    name_row(ui, table, target, format!("under fire {}", volley.points));
    for share in shares {
        let from = format!("{}{}", prose::piece(table, share.piece), prose::multipliers(share));
        widgets::entry(
            ui,
            plain(from).size(SMALL).color(tint_of(table, share.piece)),
            plain(share.points.to_string()).size(SMALL),
        );
    }
    factor_rows(ui, &volley.factors);
    shelter_row(ui, volley.shelter);
}

/// The odds of so many units' fire on one target.
pub fn volley_odds(ui: &mut Ui, table: View, shooters: &[PieceId], target: Piece) {
    let Some((shares, volley)) = table.volley(shooters, target) else { return };
    volley_rows(ui, table, target.id, &shares, &volley);
    for (effect, chance) in volley.odds(&table.rules().brigades.fire) {
        odds::bar(ui, &prose::effect(effect, target.is_battery()), chance, tint_of(table, target.id));
    }
}

/// The odds of an attack that is being aimed.
pub fn melee_odds(ui: &mut Ui, table: View, pieces: [Piece; 2], unscouted: bool) {
    let (rules, melee) = (&table.rules().brigades, table.prospective_melee(pieces[0], pieces[1]));
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::heading(ui, if pieces[0].is_mounted() { "The charge" } else { "The attack" }, "Before any fire");
        if unscouted {
            widgets::entry(ui, plain("Unscouted ground").color(OCHRE), italic("not counted").color(OCHRE));
        }
        for side in Side::BOTH {
            let factors = melee.factors(side, rules);
            name_row(ui, table, pieces[side].id, format!("D10 {}", prose::signed(Factor::total(0, &factors) as i8)));
            factor_rows(ui, &factors);
        }
        shelter_row(ui, melee.shelter());
        odds::holding(ui, table, pieces, melee.odds(rules));
    });
}

/// The volley or melee that was last rolled.
pub fn result(ui: &mut Ui, table: View, rolled: &Event, beat: Option<&Beat>) {
    let share = beat.filter(|beat| beat.event == *rolled).map_or(1.0, Beat::share);
    let die = |ui: &mut Ui, face: u8, nth: usize, tint: Color32, words: String| {
        ui.horizontal(|ui| {
            dice::die(ui, dice::tumbling(Pip { face, missed: false, die: Die::D10 }, nth, share), 40.0, tint);
            ui.label(bold(if share > 0.44 { words } else { String::new() }));
        });
    };
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        match *rolled {
            Event::VolleyFired { ref shares, target, ref volley, face, effect } => {
                widgets::heading(ui, "Volley", "");
                volley_rows(ui, table, target, shares, volley);
                let result = prose::effect(effect, table.piece(target).is_some_and(|it| it.is_battery()));
                die(
                    ui,
                    face,
                    0,
                    SOFT_INK,
                    format!("makes {}: {result}", volley.roll(face, &table.rules().brigades.fire)),
                );
            }
            Event::MeleeRolled { pieces, faces, ref factors, .. } => {
                let totals = Side::BOTH.map(|side| Factor::total(faces[side], &factors[side]));
                widgets::heading(ui, "Melee", "");
                for side in Side::BOTH {
                    name_row(ui, table, pieces[side], ["attacker", "defender"][side]);
                    factor_rows(ui, &factors[side]);
                    let verdict = match table.rules().brigades.melee.lead_of(side, totals) {
                        0 => ", a tie".to_owned(),
                        margin @ 1.. => format!(", wins by {margin}"),
                        _ => String::new(),
                    };
                    die(
                        ui,
                        faces[side],
                        side as usize,
                        tint_of(table, pieces[side]),
                        format!("makes {}{verdict}", totals[side]),
                    );
                }
            }
            _ => {}
        }
    });
}
