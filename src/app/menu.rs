//! The menu: Continue, each battle with its picture and briefing, and the house rules as switches.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Frame, Image, Margin, Panel, ScrollArea, Sense, Ui, UiBuilder, vec2},
};
use egui_file_dialog::FileDialog;

use super::{Start, catalogue::Listing};
use crate::{
    play::Screen,
    prose::counted,
    rules::Switch,
    save::{Document, Folders, SavedGame, locate},
    scenario::{BuiltIn, Overrides},
    text::{Faults, Source},
    ui::{
        self, Notices, Pass, Settings, seating_form, settings_form,
        theme::{BRASS, CREAM, DARK_CARD, DESK, DIM, EDGE, SMALL, italic, plain, title},
        widgets,
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<LastOpened>().add_message::<Request>().add_systems(OnEnter(Screen::Menu), enter);
    app.add_systems(OnExit(Screen::Menu), |mut commands: Commands| commands.remove_resource::<Menu>());
    app.add_systems(Update, act.run_if(resource_exists::<Menu>));
    app.add_systems(EguiPrimaryContextPass, show.in_set(Pass::Screen).run_if(resource_exists::<Menu>));
}

#[derive(Resource)]
struct Menu {
    listings: Vec<Listing>,
    chosen: usize,
    autosaves: Vec<SavedGame>,
    named_saves: Vec<SavedGame>,
    dialog: Option<Dialog>,
    files: FileDialog,
}

#[derive(Clone, Copy, PartialEq)]
enum Dialog {
    Saves,
    Settings,
}

#[derive(Message)]
enum Request {
    Start,
    Open(PathBuf),
    TerrainTable,
    Quit,
}

/// The name of the last thing opened, so that the menu comes back to it.
#[derive(Resource, Default)]
struct LastOpened(String);

fn enter(mut commands: Commands, folders: Res<Folders>, last: Res<LastOpened>) {
    let listing = |source: Source| match Document::read(source.clone(), &Overrides::default()) {
        Ok(Document::Scenario(scenario)) => Some(Listing::new(scenario, source)),
        _ => None,
    };
    let listings: Vec<_> = BuiltIn::all().into_iter().map(BuiltIn::source).filter_map(listing).collect();
    commands.insert_resource(Menu {
        chosen: listings.iter().position(|listing| listing.source.name == last.0).unwrap_or(0),
        listings,
        autosaves: folders.autosaves(),
        named_saves: folders.named_saves(),
        dialog: None,
        files: widgets::file_dialog("Open a battle, a lesson or a save")
            .add_file_filter_extensions("Vedette files", vec!["ron"])
            .default_file_filter("Vedette files"),
    });
}

fn act(
    mut commands: Commands,
    mut requests: MessageReader<Request>,
    (mut menu, mut notices): (ResMut<Menu>, ResMut<Notices>),
    (folders, settings): (Res<Folders>, Res<Settings>),
    mut exit: MessageWriter<AppExit>,
) {
    let Some(request) = requests.read().last() else { return };
    commands.insert_resource(LastOpened(menu.listings[menu.chosen].source.name.clone()));
    let opened = match request {
        Request::Start => menu.listings[menu.chosen].open(settings.seating).map(Some),
        Request::Open(path) => menu.open(path, &folders, &settings),
        Request::TerrainTable => return commands.set_state(Screen::TerrainTable),
        Request::Quit => {
            exit.write(AppExit::Success);
            return;
        }
    };
    match opened {
        Ok(start) => start.into_iter().for_each(|start| commands.queue(start)),
        Err(faults) => notices.tell("That cannot be opened", faults),
    }
}

impl Menu {
    /// A save opens at once. A scenario joins the list, so that its house rules can be set.
    fn open(&mut self, path: &Path, folders: &Folders, settings: &Settings) -> Result<Option<Start>, Faults> {
        let source = locate(path)?;
        match Document::read(source.clone(), &Overrides::default())? {
            Document::Scenario(scenario) => {
                self.listings.insert(0, Listing::new(scenario, source));
                self.chosen = 0;
                Ok(None)
            }
            save => Ok(Some(Start::new(save, None, settings.seating)?.resumed_from(path, folders))),
        }
    }
}

fn show(
    mut contexts: EguiContexts,
    mut menu: ResMut<Menu>,
    mut settings: ResMut<Settings>,
    mut requests: MessageWriter<Request>,
) -> Result {
    let (context, menu, mut asked) = (contexts.ctx_mut()?, &mut *menu, None);
    let (mut screen, frame) = (ui::screen(context), Frame::new().fill(DESK).inner_margin(Margin::same(26)));
    let left = Panel::left("list").exact_size(450.0).resizable(false).show_separator_line(false);
    left.frame(frame).show(&mut screen, |ui| list(ui, menu, &mut asked));
    let central = egui::CentralPanel::default().frame(frame.inner_margin(Margin { left: 0, ..Margin::same(26) }));
    central.show(&mut screen, |ui| briefing(ui, &mut menu.listings[menu.chosen], &mut settings, &mut asked));
    let closed = match menu.dialog {
        Some(Dialog::Settings) => widgets::dialog(context, "Settings", 520.0, |ui| settings_form(ui, &mut settings)),
        Some(Dialog::Saves) => widgets::dialog(context, "Saved games", 620.0, |ui| saves(ui, menu, &mut asked)),
        None => false,
    };
    menu.dialog.take_if(|_| closed || asked.is_some());
    menu.files.update(context);
    if let Some(request) = asked.or(menu.files.take_picked().map(Request::Open)) {
        requests.write(request);
        context.request_repaint();
    }
    Ok(())
}

fn list(ui: &mut Ui, menu: &mut Menu, asked: &mut Option<Request>) {
    ui.label(title("Vedette", 64.0, BRASS));
    ui.label(italic("A tabletop for horse-and-musket wargames").size(18.0).color(DIM));
    ui.add_space(14.0);
    let latest = menu.autosaves.first();
    let button = widgets::brass_if(ui, latest.is_some(), "Continue", vec2(ui.available_width(), 44.0));
    ui.label(italic(latest.map_or("No game to continue yet.".to_owned(), describe)).color(DIM));
    if let Some(game) = latest.filter(|_| button.clicked()) {
        *asked = Some(Request::Open(game.path.clone()));
    }
    ui.add_space(10.0);
    Panel::bottom("foot").show_separator_line(false).resizable(false).frame(Frame::NONE).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 9.0;
            for (label, dialog) in [("Saved games", Dialog::Saves), ("Settings", Dialog::Settings)] {
                menu.dialog = ui.button(label).clicked().then_some(dialog).or(menu.dialog);
            }
            if ui.button("Open a file").clicked() {
                menu.files.pick_file();
            }
            if ui.button("Quit").clicked() {
                *asked = Some(Request::Quit);
            }
        });
    });
    let lessons = shelves(ui, menu, asked);
    ScrollArea::vertical().id_salt(lessons).show(ui, |ui| {
        for (index, listing) in
            menu.listings.iter_mut().enumerate().filter(|(_, it)| it.scenario.is_lesson() == lessons)
        {
            let entry =
                ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| entry(ui, listing, index == menu.chosen));
            if entry.response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                menu.chosen = index;
            }
        }
    });
}

/// The list shows the battles or the lessons, whichever the chosen one is among. Returns whether it is the lessons.
fn shelves(ui: &mut Ui, menu: &mut Menu, asked: &mut Option<Request>) -> bool {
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
            *asked = Some(Request::TerrainTable);
        }
    });
    is_lesson(menu)
}

fn entry(ui: &mut Ui, listing: &mut Listing, chosen: bool) {
    let lit = chosen || ui.response().hovered();
    widgets::tinted_card(ui, if chosen { EDGE } else { DARK_CARD }, if lit { BRASS } else { EDGE }, |ui| {
        ui.horizontal(|ui| {
            picture(ui, listing, vec2(88.0, 54.0));
            ui.vertical(|ui| {
                ui.label(title(&listing.scenario.battle.setting.title, 23.0, CREAM));
                ui.label(italic(summary(listing)).color(DIM));
            });
        });
    });
}

fn summary(listing: &Listing) -> String {
    let battle = &listing.scenario.battle;
    let (rules, units) =
        (battle.setting.rule_set, battle.recruits.iter().filter(|recruit| recruit.leads.is_none()).count());
    if listing.scenario.is_lesson() {
        format!("A lesson in {rules:?}")
    } else {
        format!("{rules:?}: {units} units, {} turns", battle.setting.turns)
    }
}

fn picture(ui: &mut Ui, listing: &mut Listing, room: egui::Vec2) {
    let (place, _) = ui.allocate_exact_size(room, Sense::hover());
    if let Some(picture) = listing.picture(ui.ctx(), room.x) {
        let size = picture.size_vec2() * (room / picture.size_vec2()).min_elem();
        Image::new(picture).corner_radius(3).paint_at(ui, egui::Rect::from_center_size(place.center(), size));
    }
}

fn briefing(ui: &mut Ui, listing: &mut Listing, settings: &mut ResMut<Settings>, asked: &mut Option<Request>) {
    let (setting, is_lesson) = (listing.scenario.battle.setting.clone(), listing.scenario.is_lesson());
    Panel::bottom("terms").show_separator_line(false).resizable(false).frame(Frame::NONE).show(ui, |ui| {
        ui.add_space(10.0);
        ui.label(title(&setting.title, 34.0, CREAM));
        ScrollArea::vertical().max_height(120.0).show(ui, |ui| ui.label(plain(&setting.about).size(17.0)));
        ui.add_space(8.0);
        widgets::dark_card(ui, |ui| {
            widgets::columns::<3>(ui, |ui, column| match column {
                // A lesson's script is written for its own rules.
                0 => _ = ui.add_enabled_ui(!is_lesson, |ui| switches(ui, &mut listing.switches)),
                1 => {
                    let mut chosen = settings.clone();
                    ui.add_enabled_ui(!is_lesson, |ui| seating_form(ui, &mut chosen.seating));
                    settings.set_if_neq(chosen);
                }
                _ => {
                    let label = if is_lesson { "Watch the lesson" } else { "Begin the battle" };
                    ui.add_space(54.0);
                    let button = widgets::brass_button(label, vec2(ui.available_width() - 40.0, 56.0));
                    if ui.vertical_centered(|ui| ui.add(button)).inner.clicked() {
                        *asked = Some(Request::Start);
                    }
                }
            });
        });
    });
    picture(ui, listing, ui.available_size());
}

fn switches(ui: &mut Ui, on: &mut Vec<Switch>) {
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.label(title("House rules", 22.0, BRASS));
    let in_families = Switch::ALL.into_iter().filter(|rule| rule.refines().is_none());
    let in_families = in_families
        .flat_map(|rule| Switch::ALL.into_iter().filter(move |&it| it == rule || it.refines() == Some(rule)));
    for switch in in_families {
        let mut checked = on.contains(&switch);
        ui.horizontal(|ui| {
            ui.add_space(if switch.refines().is_some() { 26.0 } else { 0.0 });
            let label = plain(switch.name()).size(if switch.refines().is_some() { SMALL } else { 17.0 });
            let matters = switch.refines().is_none_or(|rule| on.contains(&rule));
            if ui.add_enabled(matters, egui::Checkbox::new(&mut checked, label)).on_hover_text(switch.about()).changed()
            {
                on.retain(|&other| other != switch);
                on.extend(checked.then_some(switch));
            }
        });
    }
}

fn saves(ui: &mut Ui, menu: &Menu, asked: &mut Option<Request>) {
    for (heading, games) in [("Saved by name", &menu.named_saves), ("Autosaves", &menu.autosaves)] {
        ui.label(title(heading, 22.0, BRASS));
        if games.is_empty() {
            ui.label(italic("None yet.").color(DIM));
        }
        for game in games {
            if widgets::wide_button(ui, describe(game), ui.available_width()).clicked() {
                *asked = Some(Request::Open(game.path.clone()));
            }
        }
    }
}

fn describe(game: &SavedGame) -> String {
    let minutes = game.written.elapsed().unwrap_or_default().as_secs() / 60;
    let age = match minutes {
        0 => return format!("{}, just now", game.name),
        1..60 => counted(minutes, "minute"),
        60..1440 => counted(minutes / 60, "hour"),
        _ => counted(minutes / 1440, "day"),
    };
    format!("{}, {age} ago", game.name)
}
