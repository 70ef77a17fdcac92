//! The cards that give the odds of an attack or a volley, with each modifier named.

use bevy_egui::egui::{Color32, Ui};

use super::{
    odds_bar, theme,
    theme::{OCHRE, SMALL, SOFT_INK, TEAL, bold, italic, plain},
    widgets,
};
use crate::engine::{
    prose,
    prose::{Chances, SideOfAFight},
    rules::{
        Modifier, Side,
        blocks::{BlocksFight, Fate},
        brigades::FireResult,
    },
    scenario::PieceId,
    umpire::{Fight, Forecast, Piece, Uncounted, View},
};

/// The card of odds for an attack that is being aimed.
pub fn card(ui: &mut Ui, view: View, forecast: &Forecast, is_refused: bool) {
    let Forecast { pieces, ref fight, .. } = *forecast;
    let heading = if pieces[Side::Attacker].is_mounted() { "The charge" } else { "The attack" };
    let (heading, note) = match fight {
        _ if fight.is_a_bombardment() => ("Bombardment", "Only the guns roll"),
        Fight::Blocks(_) => (heading, "First round"),
        Fight::Melee(_) => (heading, "The melee"),
    };
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::heading(ui, heading, if is_refused { "Not possible now" } else { note });

        for side in Side::BOTH {
            let SideOfAFight { roll, modifiers, defences } = SideOfAFight::of(fight, side);
            name_row(ui, view, pieces[side], roll.unwrap_or_default());
            if let (Fight::Melee(_), Side::Attacker, Some(words)) = (fight, side, prose::joint_attack(view, pieces)) {
                ui.label(italic(words).color(TEAL));
            }
            modifiers.iter().for_each(|modifier| modifier_row(ui, modifier));
            defences.into_iter().for_each(|defence| defence_row(ui, defence));
            if let Fight::Blocks(fight) = fight {
                next_round(ui, fight, side, tint(view, pieces[side]));
            }
        }
        if fight.is_a_bombardment() { uncounted(ui, &forecast.uncounted) } else { holding(ui, view, forecast) }
    });
}

/// With the supports, the other attackers and the fire that will count, and a word of what cannot be known.
pub fn holding(ui: &mut Ui, view: View, forecast: &Forecast) {
    let whole = view.whole_odds(forecast.pieces);
    let forecast = Forecast {
        odds: whole.as_ref().map_or(forecast.odds, |it| it.odds),
        fight: forecast.fight.clone(),
        uncounted: forecast.uncounted.iter().copied().filter(|&it| it != Uncounted::OtherAttackers).collect(),
        ..*forecast
    };
    ui.separator();
    ui.label(italic("Fought to the end, who holds the spot").color(SOFT_INK));
    let are_several = whole.as_ref().is_some_and(|it| !it.joining.is_empty());
    for (name, army, chance) in Chances::of(view, &forecast).shares {
        // The chance is then not that block's own, but its side's.
        let name = army.filter(|_| are_several).map_or(name, |army| view.setting().armies[army].name.clone());
        odds_bar::row(ui, &name, chance, army.map_or(SOFT_INK, |army| theme::army_colour(view.setting(), army)));
    }
    whole.inspect(|whole| _ = ui.label(italic(prose::counted_in(view, whole)).color(TEAL)));
    uncounted(ui, &forecast.uncounted);
}

/// A volley on one line: its target, and the chances of a loss and of disorder. Its tip has the rest.
pub fn volley_in_brief(ui: &mut Ui, view: View, shooters: &[PieceId], target: Piece) {
    let Some((_, firing)) = view.volley(shooters, target) else { return };
    let chance = |counts: fn(&FireResult) -> bool| {
        firing.odds().into_iter().filter(|(it, _)| counts(it)).fold(0.0, |sum, (_, chance)| sum + chance * 100.0)
    };
    let chances = format!("disorder {:.0}%, a loss {:.0}%", chance(|it| it.disorders), chance(|it| it.stands > 0));
    widgets::entry(
        ui,
        bold(prose::piece(view, target.id)).size(SMALL).color(tint(view, target)),
        plain(chances).size(SMALL),
    )
    .on_hover_ui(|ui| widgets::card(ui, |ui| volley(ui, view, shooters, target)));
}

/// The odds of so many units' fire on one target.
pub fn volley(ui: &mut Ui, view: View, shooters: &[PieceId], target: Piece) {
    let Some((shares, firing)) = view.volley(shooters, target) else { return };
    let volley = &firing.volley;
    let firers: Vec<_> = shares.iter().filter_map(|share| view.piece(share.piece)).collect();
    name_row(ui, view, target, format!("faces {}", prose::fire_points(volley.points)));
    for (share, &firer) in shares.iter().zip(&firers) {
        widgets::entry(
            ui,
            plain(prose::piece(view, firer.id)).size(SMALL).color(tint(view, firer)),
            plain(share.points.to_string()).size(SMALL),
        );
        for multiplier in prose::multipliers(share, view.rules()) {
            ui.label(italic(multiplier).color(SOFT_INK));
        }
    }
    volley.modifiers.iter().for_each(|modifier| modifier_row(ui, modifier));
    prose::defences_under_fire(&firing).into_iter().for_each(|defence| defence_row(ui, defence));
    if let Some(&chief) = firers.first() {
        uncounted(ui, &view.uncounted_in_fire(chief, target));
    }
    for (effect, chance) in firing.odds() {
        odds_bar::row(ui, &prose::effect(effect, target.is_battery()), chance, tint(view, target));
    }
}

pub fn uncounted(ui: &mut Ui, all: &[Uncounted]) {
    for &what in all {
        ui.label(italic(prose::uncounted(what)[0]).color(OCHRE));
    }
}

pub fn modifier_row(ui: &mut Ui, modifier: &Modifier) {
    widgets::entry(ui, plain(modifier.name()).size(SMALL), bold(prose::signed(modifier.amount)));
}

/// What the next round may do to the block on that side.
fn next_round(ui: &mut Ui, fight: &BlocksFight, side: Side, tint: Color32) {
    if fight.dice(side.other()) == 0 {
        return;
    }
    if fight.cornered[side] {
        widgets::entry(ui, plain("No room to retreat").size(SMALL), bold("a retreat eliminates it").size(SMALL));
    }
    for (fate, chance) in fight.next_round(side) {
        let is_no_worse = fate == Fate::Unharmed && fight.matchup.fighters[side].spent;
        odds_bar::row(ui, if is_no_worse { "No worse" } else { prose::fate(fate) }, chance, tint);
    }
}

fn name_row(ui: &mut Ui, view: View, piece: Piece, note: String) {
    ui.separator();
    widgets::entry(ui, bold(prose::piece(view, piece.id)).color(tint(view, piece)), italic(note));
}

fn defence_row(ui: &mut Ui, (name, effect): (String, String)) {
    // A clause's effect can be too long to share a line with its name.
    if name.len() + effect.len() > 36 {
        ui.label(plain(format!("{name}: {effect}")).size(SMALL).color(TEAL));
    } else {
        widgets::entry(ui, plain(name).size(SMALL).color(TEAL), bold(effect).size(SMALL).color(TEAL));
    }
}

fn tint(view: View, piece: Piece) -> Color32 {
    theme::army_colour(view.setting(), piece.army)
}
