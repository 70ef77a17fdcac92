//! The menu's screen: its buttons and lists at the left, and the briefing at the right.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass, egui,
    egui::{Frame, Margin, Panel, ScrollArea, Ui, vec2},
};

use super::{Dialog, Menu, MenuRequest, briefing, catalogue::Listing, saved_games::SavesRequest};
use crate::{
    engine::{
        machine::IS_A_BROWSER,
        save::{RuleBook, StoredFile},
    },
    ui,
    ui::{
        Pass, Settings, finger, settings_form,
        theme::{BRASS, CREAM, DARK_CARD, DIM, EDGE, italic, title},
        widgets,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(Pass::Screen).run_if(resource_exists::<Menu>));
}

fn show(
    mut contexts: EguiContexts,
    mut menu: ResMut<Menu>,
    (mut settings, book): (ResMut<Settings>, Res<RuleBook>),
    mut requests: MessageWriter<MenuRequest>,
) -> Result {
    let (context, menu, mut asked) = (contexts.ctx_mut()?, &mut *menu, None);
    let (mut screen, frame) = (ui::screen(context), widgets::bare(Margin::same(26)));
    let left = Panel::left("list").exact_size(450.0).resizable(false).show_separator_line(false);
    left.frame(frame).show(&mut screen, |ui| list(ui, menu, &mut asked));
    let central = egui::CentralPanel::default().frame(frame.inner_margin(Margin { left: 0, ..Margin::same(26) }));
    central.show(&mut screen, |ui| {
        briefing::show(ui, (&mut menu.listings[menu.chosen], &book), &mut settings, &mut asked)
    });
    let closed = match &mut menu.dialog {
        Some(Dialog::Settings) => widgets::dialog(context, "Settings", 520.0, |ui| settings_form(ui, &mut settings)),
        Some(Dialog::Saves(saves)) => widgets::dialog(context, "Saved games", 820.0, |ui| {
            asked = saves.show(ui).map(|request| match request {
                SavesRequest::Open(path) => MenuRequest::Open(path),
                SavesRequest::Rename(game, name) => MenuRequest::RenameSave(game, name),
                SavesRequest::Delete(game) => MenuRequest::DeleteSave(game),
            })
        }),
        None => false,
    };
    menu.dialog.take_if(|_| closed || matches!(asked, Some(MenuRequest::Open(_))));
    if let Some(request) = asked.or(menu.files.show(context).map(MenuRequest::Open)) {
        requests.write(request);
        context.request_repaint();
    }
    Ok(())
}

fn list(ui: &mut Ui, menu: &mut Menu, asked: &mut Option<MenuRequest>) {
    ui.label(title("Vedette", 64.0, BRASS));
    ui.label(italic("A tabletop for horse-and-musket wargames").size(18.0).color(DIM));
    ui.add_space(14.0);
    if let Some(address) = &menu.shared
        && widgets::wide_button(ui, "Back to what you were sent", ui.available_width()).clicked()
    {
        *asked = Some(MenuRequest::OpenShared(address.clone()));
    }
    let latest = menu.autosaves.first();
    let button = widgets::brass_if(ui, latest.is_some(), "Continue", vec2(ui.available_width(), 44.0));
    ui.label(italic(latest.map_or("No game to continue yet.".to_owned(), StoredFile::with_its_age)).color(DIM));
    if let Some(game) = latest.filter(|_| button.clicked()) {
        *asked = Some(MenuRequest::Open(game.path.clone()));
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 2.0;
        let room = ui.available_width() - 16.0;
        let ways = [
            (
                if menu.has_recovery_files { "Editor (unsaved)" } else { "Editor" },
                "Make a battle or a lesson of your own.",
                MenuRequest::Editor,
            ),
            ("Quick battle", "A fresh, fair map with two armies.", MenuRequest::QuickBattle),
            ("Rule lab", "Write a house rule, and see what it does.", MenuRequest::Lab),
        ];
        for ((label, tip, request), share) in ways.into_iter().zip([0.4, 0.33, 0.27]) {
            if widgets::wide_button(ui, label, room * share).on_hover_text(tip).clicked() {
                *asked = Some(request);
            }
        }
    });
    ui.add_space(10.0);
    Panel::bottom("foot").show_separator_line(false).resizable(false).frame(Frame::NONE).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 9.0;
            if ui.button("Saved games").clicked() {
                *asked = Some(MenuRequest::ListSaves);
            }
            if ui.button("Settings").clicked() {
                menu.dialog = Some(Dialog::Settings);
            }
            if ui.button("Open a file").clicked() {
                menu.files.ask_which();
            }
            if !IS_A_BROWSER && ui.button("Quit").clicked() {
                *asked = Some(MenuRequest::Quit);
            }
        });
        #[cfg(target_family = "wasm")]
        ui.horizontal(|ui| {
            use crate::engine::machine::browser;
            let tip = "A browser may clear what it keeps. This downloads all your games, battles, rules and settings.";
            ui.button("Back up everything").on_hover_text(tip).clicked().then(browser::back_up);
            ui.button("Restore a backup")
                .on_hover_text("It replaces nothing that you have now.")
                .clicked()
                .then(browser::restore);
        });
    });
    let lessons = shelves(ui, menu, asked);
    ScrollArea::vertical().id_salt(lessons).show(ui, |ui| {
        for (index, listing) in
            menu.listings.iter_mut().enumerate().filter(|(_, it)| it.scenario.is_lesson() == lessons)
        {
            let entry = finger::row(ui, |ui| entry(ui, listing, index == menu.chosen));
            if entry.response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                menu.chosen = index;
            }
        }
    });
}

/// The list shows the battles or the lessons, whichever the chosen one is among. Returns whether it is the lessons.
fn shelves(ui: &mut Ui, menu: &mut Menu, asked: &mut Option<MenuRequest>) -> bool {
    let is_lesson = |menu: &Menu| menu.listings[menu.chosen].scenario.is_lesson();
    ui.horizontal(|ui| {
        for (name, lessons) in [("Battles", false), ("Lessons", true)] {
            let is_open = is_lesson(menu) == lessons;
            if ui.selectable_label(is_open, title(name, 23.0, if is_open { CREAM } else { BRASS })).clicked()
                && !is_open
            {
                menu.chosen = menu.listings.iter().position(|it| it.scenario.is_lesson() == lessons).unwrap_or(0);
            }
        }
        if ui.selectable_label(false, title("Terrain table", 23.0, BRASS)).clicked() {
            *asked = Some(MenuRequest::TerrainTable);
        }
    });
    is_lesson(menu)
}

fn entry(ui: &mut Ui, listing: &mut Listing, chosen: bool) {
    let lit = chosen || ui.response().hovered();
    widgets::tinted_card(ui, if chosen { EDGE } else { DARK_CARD }, if lit { BRASS } else { EDGE }, |ui| {
        ui.horizontal(|ui| {
            briefing::picture(ui, listing, vec2(88.0, 54.0));
            ui.vertical(|ui| {
                ui.label(title(&listing.scenario.battle.setting.title, 23.0, CREAM));
                ui.label(italic(summary(listing)).color(DIM));
            });
        });
    });
}

fn summary(listing: &Listing) -> String {
    let battle = &listing.scenario.battle;
    let (rules, units) = (
        battle.setting.rule_set,
        battle.listed_pieces.iter().filter(|listed_piece| listed_piece.leads.is_none()).count(),
    );
    if listing.scenario.is_lesson() {
        format!("A lesson in {rules:?}")
    } else {
        format!("{rules:?}: {units} units, {} turns", battle.setting.turns)
    }
}
