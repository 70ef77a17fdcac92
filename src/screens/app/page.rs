//! The window in a browser, and all that the page calls.

use std::{path::Path, sync::Arc};

use bevy::{
    prelude::*,
    window::WindowResizeConstraints,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use bevy_egui::EguiContexts;
use wasm_bindgen::prelude::*;

use super::crash::Crash;
use crate::{
    engine::{
        bot::{NavGrid, Skill, play_out},
        machine::{background::serve, browser},
        save::{Folders, Game, LoadedScenario, locate},
        scenario::Overrides,
        umpire::{Mode, Seating},
    },
    screens::{Screen, Start, arrival, lab::StudyWork, menu, player::Speaking, rule_film::RuleFilm},
    ui::{Notices, finger::TouchScreen},
};

#[wasm_bindgen]
pub fn run() {
    let folders = Folders::of_user();
    std::panic::set_hook(Box::new(|panic| {
        browser::crashed(&Crash::noted(&panic.to_string(), &Folders::of_user()).to_string())
    }));
    let window = Window {
        canvas: Some("#table".to_owned()),
        fit_canvas_to_parent: true,
        resize_constraints: WindowResizeConstraints { min_width: 200.0, min_height: 200.0, ..default() },
        ..default()
    };
    let mut app =
        super::assemble(super::bevy_plugins(window), folders.clone(), browser::take_shared().map(Start::Address));
    // It is given up when the tab closes.
    std::mem::forget(super::claim_the_window(&mut app, &folders));
    let window = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let wake = Closure::<dyn Fn()>::new(move || _ = window.send_event(WinitUserEvent::WakeUp));
    browser::on_wake(wake.into_js_value().unchecked_ref());
    browser::is_touch_screen().then(|| app.init_resource::<TouchScreen>());
    app.add_systems(First, open_what_arrives);
    app.add_systems(Last, (browser::shown.run_if(run_once), ask_for_the_keyboard)).run();
}

/// What a worker does.
#[wasm_bindgen]
pub fn work(name: &str, input: &str) -> Option<String> {
    [serve::<StudyWork>, serve::<RuleFilm>, serve::<Speaking>].into_iter().find_map(|serve| serve(name, input))
}

/// The computer's game of a battle, so that it can be set beside the desktop's.
#[wasm_bindgen]
pub fn journal(battle: &str, seed: u32, is_strong: bool) -> Option<String> {
    let battle = LoadedScenario::read(locate(Path::new(battle)).ok()?, &Overrides::default()).ok()?;
    let players = [Skill::Quick, if is_strong { Skill::Strong } else { Skill::Quick }];
    let game =
        play_out(battle.setup(seed.into(), Mode::Match), players, &Arc::new(NavGrid::of(&battle.battle.setting)))
            .ok()?;
    Game::new(game, Seating::OpenTable).to_text().ok()
}

fn ask_for_the_keyboard(mut contexts: EguiContexts) {
    browser::set_typing(contexts.ctx_mut().is_ok_and(|context| context.text_edit_focused()));
}

/// A file that is dropped on another screen waits for the menu, so that no work is left in a hurry.
fn open_what_arrives(
    mut commands: Commands,
    screen: Res<State<Screen>>,
    mut notices: ResMut<Notices>,
    mut waiting: Local<Option<String>>,
) {
    if let Some(address) = browser::take_shared() {
        commands.run_system_cached_with(arrival::open, address);
    }
    if let Some(path) = browser::take_dropped() {
        (*screen != Screen::Menu)
            .then(|| notices.tell("That file will open from the main menu", "Go there when you are ready."));
        *waiting = Some(path);
    }
    if let Some(path) = waiting.take_if(|_| *screen == Screen::Menu) {
        commands.queue(menu::open_file(path.into()));
    }
}
