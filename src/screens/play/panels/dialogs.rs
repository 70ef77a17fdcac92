//! The game screen's dialogs.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Context, Key, Ui};

use super::ending;
use crate::{
    engine::{
        machine::{IS_A_BROWSER, storage},
        prose,
        save::Folders,
        scenario::Army,
        umpire::{Decision, Order},
    },
    screens::{
        Screen,
        play::{
            Seating,
            context::PanelContext,
            demonstration::figures,
            intent::Intent,
            panels::{Dialogs, Open},
        },
    },
    ui::{
        Settings, finger,
        guard::ClickedOnPurpose,
        help, keys,
        rule_form::RuleDraft,
        seating_form, settings_form,
        theme::{AMBER, DIM, italic, plain},
        widgets,
    },
};

pub fn show(
    context: &Context,
    panel: &mut PanelContext,
    dialogs: &mut Dialogs,
    (settings, work): (&mut ResMut<Settings>, &mut RuleDraft),
    folders: &Folders,
) {
    let is_over = matches!(panel.view.decision(), Decision::Over(_)) && panel.is_live();
    if is_over && !std::mem::replace(&mut dialogs.ending_shown, true) {
        dialogs.open = Open::Ending;
    }
    let closed = match dialogs.open {
        Open::Nothing => false,
        Open::Help => help::dialog(context, panel.view),
        Open::Figures => figures::dialog(context, panel, work),
        Open::Ending => ending::dialog(context, panel),
        Open::Menu => widgets::dialog(context, "Menu", 560.0, |ui| menu(ui, panel, dialogs, settings, folders)),
        Open::Sitting(seating) => widgets::dialog(context, "Do you both agree?", 480.0, |ui| {
            let (name, effect) = prose::seating(seating);
            ui.label(plain(format!(
                "{effect} What has been seen cannot be unseen, and both logs will tell of the change."
            )));
            if ui.button(format!("Yes: {}", name.to_lowercase())).clicked_on_purpose() {
                panel.intents.push(Intent::Sit(seating));
                dialogs.open = Open::Nothing;
            }
        }),
        Open::Conceding(army) => widgets::dialog(context, "Give up the field?", 460.0, |ui| {
            let name = &panel.view.setting().armies[army].name;
            ui.label(plain(format!("The {name} army loses, and the battle ends. This cannot be undone.")));
            if ui.button("Concede").clicked_on_purpose() {
                panel.intents.push(Intent::Order(Order::Concede(army)));
                dialogs.open = Open::Nothing;
            }
        }),
    };
    if closed {
        dialogs.open = Open::Nothing;
    }
    dialogs.has_keys = dialogs.open != Open::Nothing || keys::are_taken(context);
}

fn menu(
    ui: &mut Ui,
    panel: &mut PanelContext,
    dialogs: &mut Dialogs,
    settings: &mut ResMut<Settings>,
    folders: &Folders,
) {
    ui.spacing_mut().item_spacing.y = 10.0;
    ui.horizontal(|ui| {
        let field = ui.add(
            finger::text_field(ui, &mut dialogs.save_name)
                .hint_text("A name for this game")
                .desired_width(380.0)
                .margin(6),
        );
        let (name, entered) =
            (dialogs.save_name.trim(), field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)));
        // Enter never overwrites: that takes a click on a button that says so.
        let taken = !name.is_empty() && storage::exists(&folders.named_save(name));
        let button = ui.add_enabled(!name.is_empty(), Button::new(if taken { "Replace that save" } else { "Save" }));
        if button.clicked_on_purpose() || entered && !name.is_empty() && !taken {
            panel.intents.push(Intent::SaveAs(name.to_owned()));
            dialogs.open = Open::Nothing;
        }
    });
    if panel.session.is_autosave_failing() {
        ui.label(
            plain("The autosave is failing. A whole path, such as ~/game.ron, saves somewhere else.").color(AMBER),
        );
    } else if panel.view.is_match() {
        ui.label(
            italic("The game also saves itself after every order. Continue, on the main menu, reopens it.").color(DIM),
        );
    }
    if panel.view.is_match() && panel.session.computer().is_none() {
        ui.separator();
        let mut seating = panel.session.seating();
        seating_form(ui, &mut seating);
        let has_secrets = panel.view.progress().outcome.is_none() && panel.session.seating() != Seating::OpenTable;
        match seating {
            _ if seating == panel.session.seating() => {}
            Seating::SideBySide | Seating::OpenTable if has_secrets => dialogs.open = Open::Sitting(seating),
            _ => panel.intents.push(Intent::Sit(seating)),
        }
    }
    ui.separator();
    settings_form(ui, settings);
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        panel.on_sure_click(&ui.button("Main menu"), Intent::Leave(Screen::Menu));
        if !IS_A_BROWSER {
            panel.on_sure_click(&ui.button("Quit"), Intent::Quit);
        }
        let is_going_on = panel.view.is_match() && panel.view.progress().outcome.is_none();
        for army in Army::BOTH.into_iter().filter(|&army| is_going_on && Some(army) != panel.session.computer()) {
            if ui.button(format!("Concede: {}", panel.view.setting().armies[army].name)).clicked() {
                dialogs.open = Open::Conceding(army);
            }
        }
    });
}
