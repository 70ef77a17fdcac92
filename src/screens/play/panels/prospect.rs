//! The odds of the attack or the fire that is being aimed.

use bevy_egui::egui::Ui;

use super::Desk;
use crate::{
    engine::rules::{Arm, RuleSet},
    ui::{
        odds::{
            Prospect, {self},
        },
        reckoning, widgets,
    },
};

/// They are worked on the screen's own view, so they show no more than it does. None if nothing is aimed.
pub fn card(ui: &mut Ui, desk: &Desk) -> Option<()> {
    let (table, aim, planning) = (desk.table, desk.sights.aim.as_ref()?, desk.sights.table()?);
    let (attacker, defender) = (planning.on_table(desk.hand.single()?)?, table.on_table(aim.target?)?);
    let unknown_beneath = table.markers_under(defender).any(|marker| marker.number.is_none());
    let (unscouted, refused) =
        (unknown_beneath || aim.plans.iter().any(|plan| !plan.unknown.is_empty()), aim.refusal.is_some());
    let (pieces, fires) = ([attacker, defender], aim.plans.is_empty());
    match table.setting().rule_set {
        _ if defender.is_unpacked() || attacker.arm() == Some(Arm::Baggage) => return None,
        RuleSet::Blocks => {
            let matchup = if fires {
                table.bombardment(attacker, defender)
            } else {
                table.prospective_matchup(attacker, defender)
            };
            odds::card(ui, &Prospect { table, pieces, matchup, unscouted, refused });
        }
        RuleSet::Brigades if fires && refused => return None,
        RuleSet::Brigades if fires => widgets::card(ui, |ui| {
            let aims = table.progress().aims();
            let others = aims.filter(|other| other.target == Some(defender.id) && other.piece != attacker.id);
            widgets::heading(ui, "The volley", "Click to aim here");
            reckoning::volley_odds(
                ui,
                table,
                &others.map(|other| other.piece).chain([attacker.id]).collect::<Vec<_>>(),
                defender,
            );
        }),
        RuleSet::Brigades => reckoning::melee_odds(ui, table, pieces, unscouted),
    }
    Some(())
}
