//! The menu: Continue, the ways into the editor, and the list of battles and lessons.

mod briefing;
mod catalogue;
mod panels;
mod saved_games;

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use self::{catalogue::Listing, saved_games::SavedGames};
use super::{Start, arrival, arrival::SharedAddress};
use crate::{
    engine::{
        ron::{Faults, Source},
        rules::{HouseRule, RuleSet, Switch},
        save::{Document, EditedScenario, Folders, Game, RuleBook, StoredFile, every_scenario, locate},
        scenario::Overrides,
    },
    screens::{
        Screen, Seeds,
        editor::{Editing, Quick},
    },
    ui::{FileBrowser, Notices, Settings},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<LastOpened>().add_message::<MenuRequest>().add_systems(OnEnter(Screen::Menu), enter);
    // The window may open on another screen.
    app.add_systems(Startup, shelve_rules.run_if(not(in_state(Screen::Menu))));
    app.add_systems(OnEnter(Screen::Menu), shelve_rules);
    app.add_systems(OnExit(Screen::Menu), |mut commands: Commands| commands.remove_resource::<Menu>());
    app.add_systems(Update, act.run_if(resource_exists::<Menu>));
    app.add_plugins(panels::plugin);
}

#[derive(Resource)]
struct Menu {
    listings: Vec<Listing>,
    chosen: usize,
    autosaves: Vec<StoredFile>,

    has_recovery_files: bool,
    /// The address of what a friend sent.
    shared: Option<String>,
    dialog: Option<Dialog>,
    files: FileBrowser,
}

enum Dialog {
    Saves(Box<SavedGames>),
    Settings,
}

#[derive(Message)]
enum MenuRequest {
    Start,
    Open(PathBuf),
    ListSaves,
    RenameSave(StoredFile, String),
    DeleteSave(StoredFile),
    TerrainTable,
    Editor,
    QuickBattle,
    Lab,
    /// The one that is chosen.
    Edit,
    Share,
    OpenShared(String),
    Quit,
}

/// The name of the last thing opened, so that the menu comes back to it.
#[derive(Resource, Default)]
struct LastOpened(String);

#[cfg(target_family = "wasm")]
pub fn open_file(path: PathBuf) -> impl Command<Out = ()> {
    |world: &mut World| _ = world.write_message(MenuRequest::Open(path))
}

fn shelve_rules(mut book: ResMut<RuleBook>, folders: Res<Folders>, mut notices: ResMut<Notices>) {
    book.refresh(&folders).into_iter().for_each(|faults| notices.tell("One of your rules is left out", faults));
}

fn enter(mut commands: Commands, folders: Res<Folders>, last: Res<LastOpened>, shared: Option<Res<SharedAddress>>) {
    let listing = |source: Source| match Document::read(source.clone(), &Overrides::default()) {
        Ok(Document::Scenario(scenario)) => Some(Listing::new(scenario, source)),
        _ => None,
    };
    // One of the user's own that has faults is left for the editor to list.
    let listings: Vec<_> = every_scenario(&folders).filter_map(listing).collect();
    commands.insert_resource(Menu {
        chosen: listings.iter().position(|listing| listing.source.name == last.0).unwrap_or(0),
        listings,
        autosaves: folders.autosaves(),

        has_recovery_files: !folders.recovery_files().is_empty(),
        shared: shared.map(|it| it.0.clone()),
        dialog: None,
        files: FileBrowser::of_vedette_files("Open a battle, a lesson, a save or a house rule"),
    });
}

fn act(
    mut commands: Commands,
    mut requests: MessageReader<MenuRequest>,
    (mut menu, mut book, mut notices): (ResMut<Menu>, ResMut<RuleBook>, ResMut<Notices>),
    (folders, settings, mut seeds): (Res<Folders>, Res<Settings>, ResMut<Seeds>),
    mut exit: MessageWriter<AppExit>,
) {
    let Some(request) = requests.read().last() else { return };
    commands.insert_resource(LastOpened(menu.listings[menu.chosen].source.name.clone()));
    let opened = match request {
        MenuRequest::Start => menu.listings[menu.chosen].open(&mut seeds, settings.seating).map(Some),
        MenuRequest::Open(path) => {
            menu.open(path, (&mut book, &mut notices), &folders).or_else(|faults| fall_back(path, faults, &mut notices))
        }
        MenuRequest::Editor => Ok(Some(Start::Edit(Editing::Resumed))),
        MenuRequest::QuickBattle => {
            Ok(Some(Start::Edit(Editing::Quick(Quick { rules: RuleSet::Blocks, seed: seeds.for_a_map() }))))
        }
        MenuRequest::Edit => EditedScenario::open(menu.listings[menu.chosen].source.clone())
            .map(|it| Some(Start::Edit(Editing::Opened(Box::new(it))))),
        MenuRequest::ListSaves => return menu.show_saves(SavedGames::list(&folders), &folders),
        MenuRequest::RenameSave(game, name) => {
            return menu.show_saves(SavedGames::after(game.rename_save(name), game, &folders), &folders);
        }
        MenuRequest::DeleteSave(game) => {
            return menu.show_saves(SavedGames::after(game.delete_save(), game, &folders), &folders);
        }
        MenuRequest::Share => return commands.insert_resource(menu.listings[menu.chosen].sharing()),
        MenuRequest::OpenShared(address) => return commands.run_system_cached_with(arrival::open, address.clone()),
        MenuRequest::Lab => return commands.set_state(Screen::Lab),
        MenuRequest::TerrainTable => return commands.set_state(Screen::TerrainTable),
        MenuRequest::Quit => {
            exit.write(AppExit::Success);
            return;
        }
    };
    match opened {
        Ok(start) => start.into_iter().for_each(|start| commands.queue(start)),
        Err(faults) => notices.warn("That cannot be opened", format_args!("{faults:#}")),
    }
}

/// A damaged save is left as it is, and the game goes on from the one before it.
fn fall_back(path: &Path, faults: Faults, notices: &mut Notices) -> Result<Option<Start>, Faults> {
    let Some((_, game)) = Game::before(path) else { return Err(faults) };
    notices.warn("That save is damaged", format!("{faults}\n\nThe one before it has been opened in its place."));
    Ok(Some(Start::of_game(Box::new(game))))
}

impl Menu {
    fn show_saves(&mut self, saves: SavedGames, folders: &Folders) {
        (self.dialog, self.autosaves) = (Some(Dialog::Saves(Box::new(saves))), folders.autosaves());
    }

    /// A save opens at once. A scenario joins the list, so that its house rules can be set.
    /// A house rule is turned on for the chosen battle.
    fn open(
        &mut self,
        path: &Path,
        (book, notices): (&mut RuleBook, &mut Notices),
        folders: &Folders,
    ) -> Result<Option<Start>, Faults> {
        let source = locate(path)?;
        if HouseRule::is_in(&source) {
            let (rule, listing) = (Switch::Own(HouseRule::read(&source)?), &mut self.listings[self.chosen]);
            let mut news = "Until you quit, it is under More rules, and in the Rule lab.".to_owned();
            if !listing.scenario.is_lesson() {
                listing.switches.extend((!listing.switches.contains(&rule)).then(|| rule.clone()));
                news = format!("It is now on for {}. {news}", listing.scenario.battle.setting.title);
            }
            notices.tell("That is a house rule", format!("{}. {news}", rule.name()));
            book.opened.push(rule);
            return Ok(None);
        }
        match Document::parse(source.clone(), &Overrides::default())? {
            Document::Scenario(scenario) => {
                self.listings.insert(0, Listing::new(scenario, source));
                self.chosen = 0;
                Ok(None)
            }
            Document::Save(game) => Ok(Some(Start::of_game(game).resumed_from(path, folders))),
        }
    }
}
