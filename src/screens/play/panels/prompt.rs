//! What the game is waiting for, and what can be done about it.

use bevy_egui::{
    egui,
    egui::{Button, Ui, vec2},
};

use crate::{
    engine::{
        prose,
        rules::{Arm, Degrees},
        scenario::CommandId,
        umpire::{Answer, Chit, Decision, Order, Question, Topic},
    },
    screens::play::{
        context::PanelContext,
        demonstration::cards,
        dialogs::{Dialogs, Open},
        hand::Grip,
        intent::Intent,
    },
    ui::{
        keys::TURN_STEP,
        signs, theme,
        theme::{BRASS, CREAM, DARK_CARD, DIM, SMALL, TEAL, bold, colour, italic, plain, title},
        widgets,
    },
};

pub fn card(ui: &mut Ui, panel: &mut PanelContext, dialogs: &mut Dialogs) {
    let view = panel.view;
    match view.decision() {
        _ if panel.session.is_looking_back() => {
            plain_card(ui, "Looking back", "This is how the table stood. Esc returns to the present.")
        }
        Decision::Question(question) => widgets::tinted_card(ui, DARK_CARD, BRASS, |ui| ask(ui, panel, question)),
        Decision::Move(chit) => widgets::dark_card(ui, |ui| {
            drawn_chit(ui, panel, chit);
            ui.label(plain(advice(panel)).size(SMALL).color(DIM));
            alter_buttons(ui, panel);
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

fn plain_card(ui: &mut Ui, heading: &str, text: &str) {
    widgets::dark_card(ui, |ui| {
        widgets::heading(ui, heading, "");
        ui.label(plain(text).size(SMALL).color(DIM));
    });
}

/// Shows the drawn chit, and those that are still in the cup.
pub fn drawn_chit(ui: &mut Ui, panel: &PanelContext, chit: Chit) {
    let (view, setting) = (panel.view, panel.view.setting());
    ui.horizontal(|ui| {
        signs::chit(ui, setting, chit, 46.0).on_hover_text("Who moves now.");
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 0.0);
            ui.add(egui::Label::new(title(&prose::chit(view, chit), 24.0, BRASS)).truncate());
            ui.horizontal_wrapped(|ui| {
                let waiting = &view.progress().cup.waiting;
                let note = match chit {
                    Chit::Whole(_) => "Its half of the turn",
                    Chit::Breakthrough(..) => "A breakthrough: half a move",
                    _ if waiting.is_empty() => "The last chit of the turn",
                    _ => "Still in the cup ",
                };
                ui.label(italic(note).color(DIM));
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
        _ if panel.session.is_the_computers_move() => "The computer is moving. A click skips the animation.",
        _ if !panel.stage.is_ready() => "A click skips the animation.",
        _ if hand.is_aiming() && hand.pieces.len() > 1 => {
            "Click where they should go together. Q and E wheel them. Esc cancels."
        }
        _ if hand.is_aiming() && piece.is_some_and(|piece| piece.leads.is_some()) => {
            "Click where it should go. Esc cancels."
        }
        _ if hand.is_aiming() && piece.is_some_and(|piece| piece.is_battery() && piece.condition.has_stands()) => {
            "Limbered guns move, and unlimbered ones only turn. They fire once every move is made."
        }
        Some(arm) if hand.is_aiming() && arm.is_artillery() => {
            "Click a spot to move, or an enemy to bombard. Q and E turn. Esc cancels."
        }
        Some(Arm::Baggage) if hand.is_aiming() => "Click a spot to move, or unpack it below. Esc cancels.",
        _ if hand.is_aiming() => "Click a spot to move, or an enemy to attack. Shift adds a waypoint; Q and E turn.",
        _ if hand.grip == Grip::Resting && panel.preview.replacing => {
            "Drag it again or turn it, pick another piece, or press End move."
        }
        _ if view.pieces().any(|piece| view.has_orders_left(piece)) => {
            "Drag a piece, or click it and then where it goes. Press End move when you are done."
        }
        _ => "Every piece has moved. Press End move.",
    }
}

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
        ui.label(italic("Alter the order:").color(DIM));
        for id in able {
            let command = setting.command(id);
            let waits = view.progress().cup.drawn == Some(Chit::Of(id));
            let (verb, effect) = if waits { ("waits", "goes back in the cup") } else { ("now", "moves now instead") };
            let button = Button::new(plain(format!("{} {verb}", command.name)).size(SMALL))
                .fill(colour(theme::livery(setting, command.army).dark));
            let tip = format!(
                "Roll a die. On {} or less, {} {effect}. Each HQ has one try a turn.",
                command.rating, command.name
            );
            panel.on_sure_click(
                &ui.add_enabled(panel.stage.is_still(), button).on_hover_text(tip),
                Intent::Order(Order::Alter { command: id }),
            );
        }
    });
}

fn works_buttons(ui: &mut Ui, panel: &mut PanelContext) {
    let view = panel.view;
    let mover = view.progress().cup.drawn.map(|chit| chit.army(view.setting()));
    for &(marker, _) in
        view.progress().unsettled_works.iter().filter(|(_, finder)| mover.is_none_or(|army| army == *finder))
    {
        let Some(works) = view.works().find(|works| works.found_at == Some(marker)) else { continue };
        ui.horizontal(|ui| {
            ui.label(plain(format!("Turn the {}", works.it.kind.name())).size(SMALL));
            for (label, turn) in [("Left", Degrees(-TURN_STEP.0)), ("Right", TURN_STEP)] {
                let order = Order::TurnWorks { marker, facing: works.it.bearing() + turn };
                let button = ui.add_enabled(panel.is_live() && view.check(&order).is_ok(), Button::new(label));
                panel.on_click(&button.on_hover_text("You may turn them until your next order."), Intent::Order(order));
            }
        });
    }
}

fn ask(ui: &mut Ui, panel: &mut PanelContext, question: &Question) {
    let view = panel.view;
    let name = |piece| prose::piece(view, piece);
    let (heading, text) = match question.topic {
        Topic::Ditch { piece, .. } => {
            let price = prose::words_for(view.setting().rule_set).pressing_on(view.rules());
            (
                "Recoil or press on?",
                format!("{} may fall back out of range, or finish the charge {price}.", name(piece)),
            )
        }
        Topic::Breakthrough { piece } => {
            ("Break through?", format!("{} may make a half move, which may be one more charge.", name(piece)))
        }
        Topic::Trail { .. } => {
            ("Where does it run?", "Roll for the trail's two ends, or run it between the two towns.".to_owned())
        }
        Topic::Support { .. } => (
            "Send in support?",
            "A friend behind may step into the empty place, and go on with any fight there.".to_owned(),
        ),
        Topic::NextAttacker { defender, .. } => {
            ("Who goes in next?", format!("They fight {} one after another.", name(defender)))
        }
    };
    widgets::heading(ui, heading, &view.setting().armies[question.army].name);
    ui.label(plain(text).size(SMALL));
    for answer in question.topic.answers() {
        let label = match answer {
            Answer::Recoil => "Recoil".to_owned(),
            Answer::PressOn => "Press on".to_owned(),
            Answer::Roll => "Roll for it".to_owned(),
            Answer::Link => "Link the towns".to_owned(),
            Answer::BreakThrough => "Break through".to_owned(),
            Answer::Decline => "No, stay back".to_owned(),
            Answer::Piece(piece) => prose::piece_among(view, piece, &question.topic.answers()),
        };
        let button =
            ui.add_enabled_ui(panel.is_live(), |ui| widgets::wide_button(ui, bold(label), ui.available_width())).inner;
        panel.on_sure_click(&button, Intent::Order(Order::Answer(answer)));
    }
}

pub fn hint(ui: &mut Ui, panel: &mut PanelContext) {
    let Some(text) = panel.hint else { return };
    widgets::tinted_card(ui, TEAL, TEAL, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let hide = egui::Sides::new()
            .show(ui, |ui| ui.label(title("Hint", 20.0, CREAM)), |ui| ui.add(Button::new(italic("Hide")).frame(false)))
            .1;
        ui.label(plain(text).size(SMALL).color(CREAM));
        panel.on_click(&hide, Intent::DismissHint);
    });
}
