//! What the game is waiting for, and what can be done about it.

use bevy::prelude::ResMut;
use bevy_egui::{
    egui,
    egui::{Button, Ui, vec2},
};

use super::question;
use crate::{
    engine::{
        prose,
        rules::{Arm, Degrees},
        scenario::CommandId,
        umpire::{Chit, Decision, Order},
    },
    screens::play::{
        context::PanelContext,
        demonstration::cards,
        dialogs::{Dialogs, Open},
        hand::{Grip, free_to_move},
        intent::Intent,
    },
    ui::{
        Settings, finger,
        keys::TURN_STEP,
        signs, theme,
        theme::{AMBER, BRASS, CREAM, DARK_CARD, DIM, SMALL, colour, italic, plain, title},
        widgets,
    },
};

pub fn card(ui: &mut Ui, panel: &mut PanelContext, dialogs: &mut Dialogs, settings: &mut ResMut<Settings>) {
    let view = panel.view;
    match view.decision() {
        _ if panel.session.is_looking_back() => plain_card(ui, "Looking back", "This is how the table stood."),
        Decision::Question(question) => {
            widgets::tinted_card(ui, DARK_CARD, BRASS, |ui| question::ask(ui, panel, question))
        }
        Decision::Move(_) if !panel.unused.is_empty() => {
            widgets::tinted_card(ui, DARK_CARD, AMBER, |ui| unused(ui, panel, settings))
        }
        Decision::Move(chit) => widgets::card(ui, |ui| {
            drawn_chit(ui, panel, chit);
            let rolls = if let (Chit::Whole(army), true) = (chit, panel.hand.pieces.is_empty()) {
                prose::maneuver_rolls(view, army) + " "
            } else {
                String::new()
            };
            ui.label(plain(format!("{rolls}{}", advice(panel)).trim()).size(SMALL));
            if panel.camera.is_touched && !panel.hand.pieces.is_empty() {
                buttons_for_a_finger(ui, panel);
            } else {
                alter_buttons(ui, panel);
            }
            works_buttons(ui, panel);
        }),
        Decision::Over(outcome) => widgets::dark_card(ui, |ui| {
            widgets::heading(ui, &prose::headline(view, outcome), "");
            ui.label(plain(prose::reason(view, outcome)).size(SMALL).color(DIM));
            if widgets::wide_button(ui, "Show the result", ui.available_width()).clicked() {
                dialogs.open = Open::Ending;
            }
        }),
        Decision::Free if !view.is_match() => widgets::dark_card(ui, |ui| {
            cards::prompt(ui, panel);
            works_buttons(ui, panel);
        }),
        Decision::Fire(_) | Decision::Combat(_) | Decision::Free => {}
    }
}

fn unused(ui: &mut Ui, panel: &mut PanelContext, settings: &mut ResMut<Settings>) {
    widgets::heading(ui, "Before you end the move", "");
    for &chance in panel.unused.iter().take(3) {
        let line =
            finger::line(ui, egui::Label::new(plain(prose::unused_chance(panel.view, chance)).size(SMALL)).wrap());
        panel.on_click(&line.on_hover_text("Click to take it in hand."), Intent::Select(vec![chance.piece()]));
    }
    ui.label(plain("Press End move again to go on without.").size(SMALL).color(DIM));
    let mut is_unwanted = !settings.warns_of_unused_chances;
    if ui.checkbox(&mut is_unwanted, plain("Do not warn me again").size(SMALL)).changed() {
        settings.warns_of_unused_chances = !is_unwanted;
    }
}

fn plain_card(ui: &mut Ui, heading: &str, text: &str) {
    widgets::dark_card(ui, |ui| {
        widgets::heading(ui, heading, "");
        ui.label(plain(text).size(SMALL).color(DIM));
    });
}

/// Shows the drawn chit, and those that are still in the cup.
pub fn drawn_chit(ui: &mut Ui, panel: &PanelContext, chit: Chit) {
    let (view, setting, (main, quiet)) = (panel.view, panel.view.setting(), widgets::inks(ui));
    ui.horizontal(|ui| {
        signs::chit(ui, setting, chit, 46.0).on_hover_text("Who moves now.");
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 0.0);
            ui.add(egui::Label::new(title(&prose::chit(view, chit), 24.0, main)).truncate());
            finger::running_text(ui, |ui| {
                let waiting = &view.progress().cup.waiting;
                let note = match chit {
                    Chit::Whole(_) => "Its half of the turn",
                    Chit::Breakthrough(..) => "A breakthrough: half a move",
                    _ if waiting.is_empty() => "The last chit of the turn",
                    _ => "Still in the cup ",
                };
                ui.label(italic(note).color(quiet));
                for &chit in waiting {
                    signs::chit(ui, setting, chit, 24.0).on_hover_text(prose::chit(view, chit));
                }
            });
        });
    });
}

fn advice(panel: &PanelContext) -> &'static str {
    let (view, hand) = (panel.view, panel.hand);
    let piece = hand.single().and_then(|piece| view.on_table(piece));
    match piece.and_then(|piece| piece.arm()) {
        _ if panel.is_computer_thinking && panel.stage.is_still() => "The computer is thinking…",
        _ if panel.session.is_the_computers_move() => "The computer is moving. A click skips the animation.",
        _ if !panel.stage.is_ready() => "A click skips the animation.",
        _ if hand.is_aiming() && panel.camera.is_touched => match hand.lays_waypoints {
            true => "Tap each waypoint. Then turn Waypoints off, and tap where it should end.",
            false => "Tap where to go or whom to attack, or hold there to see what would happen. The brass knob turns.",
        },
        _ if hand.is_aiming() && hand.pieces.len() > 1 => {
            "Click where they should go together. Drag the brass knob, or press Q and E, to wheel them."
        }
        _ if hand.is_aiming() && piece.is_some_and(|piece| piece.leads.is_some()) => {
            "Click where it should go. Esc cancels."
        }
        _ if hand.is_aiming() && piece.is_some_and(|piece| piece.is_battery() && piece.condition.has_stands()) => {
            "Guns fire by themselves once every move is made, if they are unlimbered and face an enemy. Click a spot to move them."
        }
        Some(arm) if hand.is_aiming() && arm.is_artillery() => {
            "Click a spot to move, or an enemy to bombard. Q and E turn. Esc cancels."
        }
        Some(Arm::Baggage) if hand.is_aiming() => "Click a spot to move, or unpack it below. Esc cancels.",
        _ if hand.is_aiming() => "Click a spot to move, or an enemy to attack. Q and E turn. Esc cancels.",
        _ if hand.grip == Grip::Resting && panel.preview.replacing => {
            "Drag it again or turn it, pick another piece, or press End move."
        }
        _ if free_to_move(view).len() > 1 => "Drag a piece to move or attack, or drag Move all. Then press End move.",
        _ if view.pieces().any(|piece| view.has_orders_left(piece)) => {
            "Drag a piece to move or attack. Then press End move."
        }
        _ => "Every piece has moved. Press End move.",
    }
}

/// They stand for Esc and Shift.
fn buttons_for_a_finger(ui: &mut Ui, panel: &mut PanelContext) {
    ui.horizontal(|ui| {
        panel.on_click(&ui.button("Put down"), Intent::Cancel);
        if panel.hand.is_aiming() && panel.hand.single().is_some() {
            panel.on_click(
                &ui.add(Button::new("Waypoints").selected(panel.hand.lays_waypoints)),
                Intent::ToggleWaypoints,
            );
        }
    });
}

/// More than this fold into a menu.
const MOST_ALTER_BUTTONS: usize = 3;

/// A button for each HQ that may still try, and never a prompt.
pub fn alter_buttons(ui: &mut Ui, panel: &mut PanelContext) {
    let (view, setting) = (panel.view, panel.view.setting());
    let is_ours = |&command: &CommandId| panel.session.computer() != Some(setting.command(command).army);
    let commands = (0..setting.commands.len()).map(CommandId::new).filter(is_ours);
    let able: Vec<_> = commands.filter(|&command| view.check(&Order::Alter { command }).is_ok()).collect();
    if able.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing) = (vec2(7.0, 2.0), vec2(4.0, 4.0));
        let is_short = able.len() <= MOST_ALTER_BUTTONS;
        let mut buttons = |ui: &mut Ui| able.iter().for_each(|&command| alter_button(ui, panel, command));
        if is_short {
            ui.label(italic("Or roll to change who moves:").color(widgets::inks(ui).1));
            buttons(ui);
        } else {
            ui.menu_button(plain("Roll to change who moves ⏷").size(SMALL), buttons);
        }
    });
}

fn alter_button(ui: &mut Ui, panel: &mut PanelContext, id: CommandId) {
    let (view, setting) = (panel.view, panel.view.setting());
    let command = setting.command(id);
    let waits = view.progress().cup.drawn == Some(Chit::Of(id));
    let (verb, effect) = if waits { ("waits", "goes back in the cup") } else { ("now", "moves now instead") };
    let button = Button::new(plain(format!("{} {verb}", command.name)).size(SMALL).color(CREAM))
        .fill(colour(theme::livery(setting, command.army).dark));
    let tip = format!(
        "Roll a die. On {} or less ({}), {} {effect}. Each HQ has one try a turn.",
        command.rating,
        prose::percent(f64::from(command.rating.min(6)) / 6.0),
        command.name
    );
    panel.on_sure_click(
        &ui.add_enabled(panel.stage.is_still(), button).on_hover_text(tip),
        Intent::Order(Order::Alter { command: id }),
    );
}

fn works_buttons(ui: &mut Ui, panel: &mut PanelContext) {
    let view = panel.view;
    let mover = view.progress().cup.drawn.map(|chit| chit.army(view.setting()));
    for &(marker, _) in
        view.progress().unsettled_works.iter().filter(|(_, finder)| mover.is_none_or(|army| army == *finder))
    {
        let Some(works) = view.works().find(|works| works.found_at == Some(marker)) else { continue };
        let words =
            format!("Your army has just found {}. Until your next order, you may turn them:", works.it.kind.name());
        ui.label(plain(words).size(SMALL));
        ui.horizontal(|ui| {
            for (label, turn) in [("Left", Degrees(-TURN_STEP.0)), ("Right", TURN_STEP)] {
                let order = Order::TurnWorks { marker, facing: works.it.bearing() + turn };
                let button = ui.add_enabled(panel.is_live() && view.check(&order).is_ok(), Button::new(label));
                panel.on_click(&button, Intent::Order(order));
            }
        });
    }
}
