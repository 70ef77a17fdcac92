//! The demonstrator's tools, in a strip above the table.

use bevy_egui::egui::{Button, Popup, PopupCloseBehavior, Sense, Ui};

use super::Demonstration;
use crate::{
    engine::{prose::RolledDie, rules::Die, scenario::Step, umpire::Order},
    screens::play::{
        context::PanelContext,
        dialogs::Open,
        hand::Tool,
        intent::{DemoIntent, Intent},
    },
    ui::{
        dice, finger, inputs, switches,
        theme::{DIM, INK, italic, plain},
    },
};

const BUTTON: f32 = 32.0;
const MOST_DICE: usize = 12;

pub fn height(ui: &Ui) -> f32 {
    finger::at_least(ui, BUTTON) + 10.0
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext, demonstration: &Demonstration, dialog: &mut Open) {
    finger::set_row_height(ui, BUTTON);
    ui.spacing_mut().item_spacing.x = 6.0;
    ui.horizontal_centered(|ui| {
        let tip = match demonstration.is_recording {
            true => {
                "Go back to the table as this chapter began. Its house rules go back too, and its dice will fall again."
            }
            false => "Go back to the table as it was set, house rules and all. Its dice will fall again.",
        };
        let rewind = ui.add_enabled(demonstration.is_recording || demonstration.has_strayed(), Button::new("Rewind"));
        panel.on_click(&rewind.on_hover_text(tip), Intent::Direct(DemoIntent::Rewind));
        rules(ui, panel, demonstration, dialog);
        point_of_view(ui, panel, demonstration);
        ui.add_space(14.0);
        chalk(ui, panel, demonstration);
        ui.add_space(14.0);
        next_dice(ui, panel);
    });
}

fn rules(ui: &mut Ui, panel: &mut PanelContext, demonstration: &Demonstration, dialog: &mut Open) {
    let button = ui.button("House rules ⏷").on_hover_text("Turn one on or off, here and now.");
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let flipped = ui
            .add_enabled_ui(panel.is_live(), |ui| {
                switches(ui, &panel.view.rules().switches, panel.book, Some(panel.view.setting().rule_set))
            })
            .inner;
        panel.intents.extend(flipped.map(|(switch, on)| Intent::Order(Order::Flip { switch, on })));
        ui.separator();
        if ui.button("Change the figures…").on_hover_text("Write a rule of your own, and try it here.").clicked() {
            *dialog = Open::Figures;
            ui.close();
        }
    });
    let button = ui.add_enabled(demonstration.is_recording, Button::new("Compare ⏷"));
    let button = button
        .on_hover_text("From here to the chapter's end, the lesson shows each order without and with a rule.")
        .on_disabled_hover_text("Press Record first. Or compare all that you have done so far, under Replay.");
    Popup::menu(&button).show(|ui| {
        inputs::scrolling(ui, |ui| {
            for switch in panel.book.offered(&panel.view.rules().switches) {
                panel.on_click(&ui.button(switch.name()), Intent::Direct(DemoIntent::Add(Step::Compare(switch))));
            }
        })
    });
}

fn point_of_view(ui: &mut Ui, panel: &mut PanelContext, demonstration: &Demonstration) {
    let button = ui.add_enabled(demonstration.is_recording, Button::new("Show ⏷"));
    let button = button
        .on_hover_text("From here on, the lesson shows only what one army knows. You still see both.")
        .on_disabled_hover_text("Press Record first. Or watch as either army, under Replay.");
    Popup::menu(&button).show(|ui| {
        let armies = panel
            .view
            .setting()
            .armies
            .iter()
            .map(|it| (format!("What {} knows", it.name), Step::ShowAs(it.name.clone())));
        for (label, step) in armies.chain([("What either knows".to_owned(), Step::ShowAll)]) {
            panel.on_click(&ui.button(label), Intent::Direct(DemoIntent::Add(step)));
        }
    });
}

fn chalk(ui: &mut Ui, panel: &mut PanelContext, demonstration: &Demonstration) {
    ui.label(plain("Chalk").color(DIM));
    for (label, tip, tool) in
        [("Arrow", "Drag from its tail to its head.", Tool::Arrow), ("Ring", "Click what to ring.", Tool::Ring)]
    {
        let button = ui.add(Button::new(label).selected(panel.hand.tool == tool));
        panel.on_click(&button.on_hover_text(format!("{tip} Chalk stays until the next order.")), Intent::Toggle(tool));
    }
    let wipe = ui.add_enabled(!demonstration.chalk.is_empty() && !demonstration.is_recording, Button::new("Wipe"));
    panel.on_click(&wipe, Intent::Direct(DemoIntent::Wipe));
}

fn next_dice(ui: &mut Ui, panel: &mut PanelContext) {
    let (die, loaded) =
        (panel.view.setting().rule_set.die(), panel.session.demonstration().map(|game| game.loaded_dice()));
    let (loaded, mut wanted) = (loaded.unwrap_or_default(), None);
    ui.label(plain("Next dice").color(DIM));
    ui.spacing_mut().item_spacing.x = 3.0;
    for face in 1..=die.faces {
        let (place, button) = ui.allocate_exact_size(finger::size(ui, 28.0, 28.0), Sense::click());
        dice::paint(
            ui.painter(),
            place.expand(f32::from(button.hovered()) * 2.0),
            RolledDie { face, missed: false, die },
            INK,
        );
        let button =
            button.on_hover_text(format!("Add a {face} to the dice that fall next. The attacker's fall first."));
        wanted = (button.clicked() && loaded.len() < MOST_DICE).then(|| [&loaded[..], &[face]].concat()).or(wanted);
    }
    ui.add_space(10.0);
    if loaded.is_empty() {
        ui.label(italic("or leave them to chance").color(DIM));
    } else {
        wanted = ui.button("Clear").clicked().then(Vec::new).or(wanted);
        ui.add_space(6.0);
        // Dice are grouped by throw.
        let throw = if die == Die::D6 { panel.view.rules().blocks.combat.dice.max(1).into() } else { 1 };
        for faces in loaded[..loaded.len().min(MOST_DICE)].chunks(throw) {
            faces.iter().for_each(|&face| dice::die(ui, RolledDie { face, missed: false, die }, 22.0, INK));
            ui.add_space(if throw > 1 { 8.0 } else { 0.0 });
        }
        (loaded.len() > MOST_DICE).then(|| ui.label("…"));
    }
    panel.intents.extend(wanted.map(|faces| Intent::Order(Order::LoadDice(faces))));
}
