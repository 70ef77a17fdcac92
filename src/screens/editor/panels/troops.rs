//! The forms for units and commands.

use bevy_egui::egui::Ui;

use super::{EditorContext, fields, fields::row};
use crate::{
    engine::{
        draft::ScenarioItem,
        prose::counted,
        rules::{Arm, Formation, Quality, RuleSet},
        scenario::{Army, Force, Scenario, Unit},
    },
    screens::editor::EditorIntent,
    ui::widgets,
};

const ARMS: [Arm; 5] = [Arm::Infantry, Arm::Cavalry, Arm::Artillery, Arm::HorseArtillery, Arm::Baggage];

pub fn unit(ui: &mut Ui, scenario: &mut Scenario, army: Army, nth: usize) {
    let (rules, commands, name) = (scenario.rules, commands(scenario.force(army)), scenario.force(army).name.clone());
    let unit = &mut scenario.force_mut(army).units[nth];
    widgets::heading(ui, unit.arm.name(), &name);
    row(ui, "Name", |ui| fields::optional_text(ui, &mut unit.name, &unit.id));
    let (mut arm, arms) = (unit.arm, ARMS.into_iter().filter(|&arm| arm != Arm::Baggage || rules == RuleSet::Blocks));
    if row(ui, "Arm", |ui| fields::choice(ui, &mut arm, arms.map(|arm| (arm, arm.name().to_owned())))) {
        unit.change_arm(arm, rules);
    }
    row(ui, "Quality", |ui| fields::few(ui, &mut unit.quality, Quality::ALL.map(|it| (it, it.name()))));
    row(ui, "Command", |ui| fields::choice(ui, &mut unit.command, commands));
    row(ui, "Arrives", |ui| arrival(ui, unit));
    let formations = formations(unit.arm, rules, unit.formation);
    row(ui, "Formation", |ui| fields::choice(ui, &mut unit.formation, formations));
    if rules == RuleSet::Brigades && unit.arm.can_attack() {
        row(ui, "Stands", |ui| {
            fields::usually(ui, &mut unit.stands, 0, 1..=16, "");
            fields::number(ui, &mut unit.lost, 0..=15, " lost");
        });
    }
    row(ui, "Tags", |ui| fields::tags(ui, &mut unit.tags));
    row(ui, "Facing", |ui| fields::bearing(ui, &mut unit.facing));
    fields::place(ui, "At", &mut unit.at);
    ui.horizontal_wrapped(|ui| states(ui, unit, rules));
}

/// Units of one army are changed all at once.
pub fn together(ui: &mut Ui, scenario: &mut Scenario, things: &[ScenarioItem]) {
    let units = things
        .iter()
        .filter_map(|&thing| if let ScenarioItem::Unit(army, nth) = thing { Some((army, nth)) } else { None });
    let Some((army, first)) = units.clone().next().filter(|&(army, _)| units.clone().all(|(other, _)| other == army))
    else {
        return;
    };
    let force = scenario.force_mut(army);
    let (was, mut now) = (force.units[first].clone(), force.units[first].clone());
    let is_alike = |alike: fn(&Unit, &Unit) -> bool| units.clone().all(|(_, nth)| alike(&force.units[nth], &was));
    let (mut quality, mut command) = (
        is_alike(|a, b| a.quality == b.quality).then_some(was.quality),
        is_alike(|a, b| a.command == b.command).then(|| was.command.clone()),
    );
    row(ui, "Quality", |ui| fields::few(ui, &mut quality, Quality::ALL.map(|it| (Some(it), it.name()))));
    row(ui, "Command", |ui| {
        fields::choice(ui, &mut command, commands(force).into_iter().map(|(it, name)| (Some(it), name)))
    });
    row(ui, "Arrives", |ui| arrival(ui, &mut now));
    for (_, nth) in units {
        let unit = &mut force.units[nth];
        (unit.quality, unit.command) =
            (quality.unwrap_or(unit.quality), command.clone().unwrap_or(unit.command.take()));
        unit.arrives = if now.arrives == was.arrives { unit.arrives } else { now.arrives };
    }
}

fn arrival(ui: &mut Ui, unit: &mut Unit) {
    ui.label("on turn");
    fields::usually(ui, &mut unit.arrives, 1, 1..=999, "");
}

fn commands(force: &Force) -> Vec<(Option<String>, String)> {
    let own = force.commands.iter().map(|it| (Some(it.id.clone()), it.name.clone().unwrap_or_else(|| it.id.clone())));
    [(None, "None".to_owned())].into_iter().chain(own).collect()
}

/// The usual one is left out of the file, unless the file already spells it out.
fn formations(arm: Arm, rules: RuleSet, now: Option<Formation>) -> Vec<(Option<Formation>, String)> {
    use Formation::{Column, DoubleLine, Limbered, Line, Packed, Unlimbered, Unpacked};
    let all: &[_] = match (rules, arm) {
        (RuleSet::Blocks, Arm::Baggage) => &[Packed, Unpacked, Column],
        (RuleSet::Blocks, _) => &[Line, Column],
        _ if arm.is_artillery() => &[Unlimbered, Limbered],
        _ => &[Line, DoubleLine, Column],
    };
    let name = |formation| if formation == DoubleLine { "Double line".to_owned() } else { format!("{formation:?}") };
    all.iter().map(|&it| (Some(it).filter(|_| it != all[0] || now == Some(it)), name(it))).collect()
}

/// One that does not apply shows only if it is set, so that it can be cleared.
fn states(ui: &mut Ui, unit: &mut Unit, rules: RuleSet) {
    let (is_block, is_battery) = (rules == RuleSet::Blocks, rules == RuleSet::Brigades && unit.arm.is_artillery());
    let (is_brigade, mut is_damaged) = (!is_block && !is_battery, unit.lost > 0);
    for (applies, label, state) in [
        (is_block, "Spent", &mut unit.spent),
        (is_block, "Dug in", &mut unit.improved),
        (is_brigade && unit.arm == Arm::Cavalry, "Dismounted", &mut unit.dismounted),
        (is_brigade, "Disordered", &mut unit.disordered),
        (is_battery, "Light guns", &mut unit.light),
        (is_battery, "Silenced", &mut unit.silenced),
        (!is_block, "Low on ammunition", &mut unit.low_on_ammunition),
        (unit.arm.is_artillery(), "Stuck fast", &mut unit.immobilized),
    ] {
        (applies || *state).then(|| ui.checkbox(state, label));
    }
    if (is_battery || is_block && is_damaged) && ui.checkbox(&mut is_damaged, "Damaged").changed() {
        unit.lost = is_damaged.into();
    }
}

pub fn command(ui: &mut Ui, panel: &mut EditorContext, scenario: &mut Scenario, army: Army, nth: usize) {
    let Force { name, commands, units, .. } = scenario.force_mut(army);
    let command = &mut commands[nth];
    widgets::heading(ui, "Command", name);
    row(ui, "Name", |ui| fields::optional_text(ui, &mut command.name, &command.id));
    row(ui, "Rating", |ui| fields::number(ui, &mut command.rating, 0..=6, " of 6"));
    row(ui, "Tags", |ui| fields::tags(ui, &mut command.tags));
    fields::place(ui, "At", &mut command.at);
    let own = units.iter().enumerate().filter(|(_, unit)| unit.command.as_ref() == Some(&command.id));
    let all: Vec<_> =
        own.map(|(nth, _)| ScenarioItem::Unit(army, nth)).chain([ScenarioItem::Command(army, nth)]).collect();
    let button = row(ui, "", |ui| ui.button(format!("Select with its {}", counted(all.len() as u64 - 1, "unit"))));
    panel.on_click(&button, EditorIntent::Select(all));
}
