//! The chosen battle or lesson in the menu: its picture, its briefing, and the house rules as switches.

use bevy::prelude::*;
use bevy_egui::{
    egui,
    egui::{Frame, Image, Panel, ScrollArea, Sense, Ui, vec2},
};

use super::{MenuRequest, catalogue::Listing};
use crate::{
    engine::{
        bot::Skill,
        rules::Rules,
        save::RuleBook,
        scenario::{Army, Setting},
    },
    ui,
    ui::{
        Settings, finger, seating_form,
        theme::{BRASS, CREAM, DIM, italic, plain, title},
        widgets,
    },
};

pub fn picture(ui: &mut Ui, listing: &mut Listing, room: egui::Vec2) {
    let (place, _) = ui.allocate_exact_size(room, Sense::hover());
    if let Some(picture) = listing.picture(ui.ctx(), room.x) {
        let size = picture.size_vec2() * (room / picture.size_vec2()).min_elem();
        Image::new(picture).corner_radius(3).paint_at(ui, egui::Rect::from_center_size(place.center(), size));
    }
}

pub(super) fn show(
    ui: &mut Ui,
    (listing, book): (&mut Listing, &RuleBook),
    settings: &mut ResMut<Settings>,
    asked: &mut Option<MenuRequest>,
) {
    let (setting, is_lesson) = (listing.scenario.battle.setting.clone(), listing.scenario.is_lesson());
    Panel::bottom("terms").show_separator_line(false).resizable(false).frame(Frame::NONE).show(ui, |ui| {
        ui.add_space(10.0);
        egui::Sides::new().shrink_left().truncate().show(
            ui,
            |ui| ui.label(title(&setting.title, 34.0, CREAM)),
            |ui| {
                if ui.button("Share").on_hover_text("Make a page that opens on this in a friend's browser.").clicked() {
                    *asked = Some(MenuRequest::Share);
                }
                ui::copy_button(ui, &setting.title, &Rules::with(listing.switches.iter().cloned()));
            },
        );
        let rules = Rules::with(listing.switches.iter().cloned());
        ScrollArea::vertical().max_height(190.0).show(ui, |ui| {
            ui::rules_in_force(ui, &listing.scenario.battle.scenario, &rules);
            ui.label(plain(&setting.about).size(17.0));
        });
        ui.add_space(8.0);
        widgets::dark_card(ui, |ui| {
            widgets::columns::<3>(ui, |ui, column| match column {
                // A lesson's script is written for its own rules.
                0 => {
                    _ = ui.add_enabled_ui(!is_lesson, |ui| {
                        ui.spacing_mut().item_spacing.y = 3.0;
                        ui.label(title("House rules", 22.0, BRASS));
                        ui::switches_form(ui, &mut listing.switches, book, setting.rule_set);
                    })
                }
                1 if listing.computer.is_some() => skill(ui, &mut listing.skill),
                1 => {
                    let mut chosen = settings.clone();
                    ui.add_enabled_ui(!is_lesson, |ui| seating_form(ui, &mut chosen.seating));
                    settings.set_if_neq(chosen);
                }
                _ => {
                    let label = if is_lesson { "Watch the lesson" } else { "Begin the battle" };
                    ui.add_enabled_ui(!is_lesson, |ui| opponent(ui, &setting, &mut listing.computer));
                    let button = widgets::brass_button(label, vec2(ui.available_width() - 40.0, 56.0));
                    if ui.vertical_centered(|ui| ui.add(button)).inner.clicked() {
                        *asked = Some(MenuRequest::Start);
                    }
                    let (edit, width) = (
                        if listing.source.path.is_some() { "Edit" } else { "Edit a copy" },
                        ui.available_width() - 40.0,
                    );
                    if ui.vertical_centered(|ui| widgets::wide_button(ui, edit, width)).inner.clicked() {
                        *asked = Some(MenuRequest::Edit);
                    }
                }
            });
        });
    });
    picture(ui, listing, ui.available_size());
}

fn skill(ui: &mut Ui, skill: &mut Skill) {
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.label(title("How the computer plays", 22.0, BRASS));
    ui.radio_value(skill, Skill::Quick, "Quick, and easier to beat");
    ui.radio_value(skill, Skill::Strong, "Strong: it thinks ahead");
    ui.label(italic("It sees only what its own army knows, and so do you.").color(DIM));
}

fn opponent(ui: &mut Ui, setting: &Setting, computer: &mut Option<Army>) {
    let words = |army: Option<Army>| {
        army.map_or("Two people play".to_owned(), |army| format!("Computer: {}", setting.armies[army].name))
    };
    let height = finger::at_least(ui, 34.0) + 20.0 - ui.spacing().item_spacing.y;
    let (place, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let place = place.shrink2(vec2(20.0, 0.0)).translate(vec2(0.0, 8.0));
    let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(place));
    let list = egui::ComboBox::from_id_salt("opponent").width(place.width()).truncate().selected_text(words(*computer));
    let list = list.show_ui(ui, |ui| {
        [None].into_iter().chain(Army::BOTH.map(Some)).for_each(|it| _ = ui.selectable_value(computer, it, words(it)))
    });
    list.response.on_hover_text("The computer can play either army. It sees only what that army knows.");
}
