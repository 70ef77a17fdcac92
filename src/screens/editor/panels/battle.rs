//! The battle as a whole, which shows while nothing is selected.

use bevy_egui::egui::{DragValue, Ui};

use super::{
    EditorContext, fields,
    fields::{each_by_name, row},
};
use crate::{
    engine::{
        draft::Edit,
        prose::counted,
        rules::RuleSet,
        scenario::{Army, Colour, Cue, Hint, Scenario},
    },
    screens::editor::{EditorIntent, Quick},
    ui,
    ui::{
        finger,
        theme::{BRASS, DARK_CARD, DIM, italic},
        widgets,
    },
};

const RULE_SETS: [(RuleSet, &str); 2] = [(RuleSet::Blocks, "Blocks"), (RuleSet::Brigades, "Brigades")];

pub fn cards(ui: &mut Ui, panel: &mut EditorContext, scenario: &mut Scenario) {
    if let Some(quick) = untouched(panel) {
        widgets::tinted_card(ui, DARK_CARD, BRASS, |ui| quick_battle(ui, panel, quick));
    }
    widgets::dark_card(ui, |ui| setup(ui, panel, scenario));
    widgets::dark_card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        widgets::heading(ui, "House rules", "");
        ui::switches_form(ui, &mut scenario.house_rules, panel.book, scenario.rules);
    });
    for army in Army::BOTH {
        ui.push_id(army, |ui| widgets::dark_card(ui, |ui| force(ui, panel, scenario, army)));
    }
    widgets::dark_card(ui, |ui| hints(ui, &mut scenario.hints));
}

/// A quick battle, for as long as it can be made afresh with nothing lost.
fn untouched(panel: &EditorContext) -> Option<Quick> {
    panel.state.quick.filter(|_| panel.edited.draft.before().is_none())
}

fn quick_battle(ui: &mut Ui, panel: &mut EditorContext, shown: Quick) {
    let mut wanted = shown;
    widgets::heading(ui, "Quick battle", "");
    ui.label(italic("Press Play, or change anything first.").color(DIM));
    ui.push_id("quick", |ui| row(ui, "Rules", |ui| fields::few(ui, &mut wanted.rules, RULE_SETS)));
    row(ui, "Seed", |ui| {
        let seed = DragValue::new(&mut wanted.seed).range(0..=u32::MAX).speed(0.0).update_while_editing(false);
        ui.add(seed).on_hover_text("The same seed always makes the same battle.");
        if ui.button("Another map").clicked() {
            panel.intents.push(EditorIntent::NewQuickBattle(wanted.rules));
        }
    });
    panel.intents.extend((wanted != shown).then_some(EditorIntent::Quick(wanted)));
}

fn setup(ui: &mut Ui, panel: &mut EditorContext, scenario: &mut Scenario) {
    let (mut rules, (turns, minutes)) = (scenario.rules, panel.showing.checked.setup.rules.turns(scenario.rules));
    ui.spacing_mut().item_spacing.y = 5.0;
    widgets::heading(ui, if scenario.script.is_empty() { "The battle" } else { "The lesson" }, "");
    row(ui, "Title", |ui| fields::text(ui, &mut scenario.title, ""));
    ui.add(
        finger::text_area(ui, &mut scenario.about)
            .hint_text("A few words for the menu")
            .desired_rows(2)
            .desired_width(f32::INFINITY),
    );
    if untouched(panel).is_none() && row(ui, "Rules", |ui| fields::few(ui, &mut rules, RULE_SETS)) {
        panel.edit(Edit::ChangeRules(rules));
    }
    row(ui, "Table", |ui| {
        fields::number(ui, &mut scenario.table.x, 1.0..=Scenario::LARGEST_TABLE, "\" wide");
        fields::number(ui, &mut scenario.table.y, 1.0..=Scenario::LARGEST_TABLE, "\" deep");
    });
    let mut scenery = panel.showing.battle().setting.scenery;
    if row(ui, "Scenery", |ui| fields::choice(ui, &mut scenery, each_by_name())) {
        scenario.scenery = Some(scenery);
    }
    row(ui, "Turns", |ui| {
        fields::usually(ui, &mut scenario.turns, turns, 1..=999, "");
        fields::usually(ui, &mut scenario.turn_minutes, minutes, 1..=1440, " minutes each");
    });
    row(ui, "Starts at", |ui| fields::optional_text(ui, &mut scenario.starts_at, "13:30, or no clock"));
    if scenario.rules == RuleSet::Blocks {
        let ways = [(None, "Allowed in lessons only"), (Some(true), "Allowed in games too"), (Some(false), "Never")];
        row(ui, "Digging in", |ui| {
            fields::choice(ui, &mut scenario.entrenching, ways.map(|(way, name)| (way, name.into())))
        });
    }
}

fn force(ui: &mut Ui, panel: &mut EditorContext, scenario: &mut Scenario, army: Army) {
    let (other, rules, force) = (scenario.force(army.enemy()).name.clone(), scenario.rules, scenario.force_mut(army));
    let heading = if army == Army::First { "First army" } else { "Second army" };
    ui.spacing_mut().item_spacing.y = 5.0;
    widgets::heading(ui, heading, &counted(force.units.len() as u64, "unit"));
    let objection = |name: &str| (name.is_empty() || name == other).then_some("Each army needs a name of its own.");
    let renamed = row(ui, "Name", |ui| fields::whole_text(ui, &force.name, objection));
    renamed.into_iter().for_each(|name| panel.edit(Edit::RenameArmy(army, name)));
    let (mut colour, colours) =
        (panel.showing.battle().setting.armies[army].colour, [Colour::Blue, Colour::Red, Colour::Grey, Colour::Green]);
    if row(ui, "Colour", |ui| fields::choice(ui, &mut colour, colours.map(|it| (it, format!("{it:?}"))))) {
        force.colour = Some(colour);
    }
    row(ui, "Flag", |ui| fields::choice(ui, &mut force.flag, each_by_name()));
    let mut uniform = panel.showing.battle().setting.armies[army].uniform;
    if rules == RuleSet::Brigades && row(ui, "Figures", |ui| fields::choice(ui, &mut uniform, each_by_name())) {
        force.uniform = Some(uniform);
    }
    match rules {
        RuleSet::Blocks => row(ui, "Wins with", |ui| {
            let is_set = force.wins_with.is_some();
            fields::usually(
                ui,
                &mut force.wins_with,
                0,
                0..=9999,
                if is_set { " points" } else { ": the higher score" },
            );
        }),
        RuleSet::Brigades => _ = ui.checkbox(&mut force.ferocious, "Ferocious in a charge"),
    }
}

fn hints(ui: &mut Ui, hints: &mut Vec<Hint>) {
    widgets::heading(ui, "Hints", "For new players");
    let mut nth = 0..;
    hints.retain_mut(|it| ui.push_id(nth.next(), |ui| hint(ui, it)).inner);
    if ui.button("Add a hint").clicked() {
        hints.push(Hint { when: Cue::Turn(1), text: String::new() });
    }
}

/// Returns whether it is to be kept.
fn hint(ui: &mut Ui, hint: &mut Hint) -> bool {
    let turn = if let Cue::Turn(turn) = hint.when { turn } else { 1 };
    let cues = [
        (Cue::Turn(turn), "A turn begins"),
        (Cue::Selected, "A piece is picked"),
        (Cue::Moved, "A piece has moved"),
        (Cue::Scouted, "A marker is scouted"),
        (Cue::Blundered, "A unit blunders"),
        (Cue::Attacked, "An attack arrives"),
        (Cue::Combat, "A combat opens"),
        (Cue::Fire, "A fire phase opens"),
    ];
    row(ui, "When", |ui| fields::choice(ui, &mut hint.when, cues.map(|(cue, name)| (cue, name.into()))));
    if let Cue::Turn(turn) = &mut hint.when {
        row(ui, "Turn", |ui| fields::number(ui, turn, 1..=999, ""));
    }
    ui.add(finger::text_area(ui, &mut hint.text).desired_rows(2).desired_width(f32::INFINITY));
    !ui.button("Remove").clicked()
}
