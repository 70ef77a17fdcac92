//! The window.

mod crash;
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(not(target_family = "wasm"))]
mod interrupt;
#[cfg(target_family = "wasm")]
mod page;
mod sound;

use std::time::Duration;

use bevy::{
    app::PluginGroupBuilder,
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    time::{TimeSystems, TimeUpdateStrategy},
    window::RequestRedraw,
    winit::{UpdateMode, WinitSettings},
};

#[cfg(not(target_family = "wasm"))]
pub use self::desktop::run;
use super::{Start, menu, shared_rule, sharing, terrain_table};
use crate::{
    engine::{
        machine::{storage::FileLock, time::Instant},
        save::{Folders, RuleBook},
    },
    film::projection,
    render::table,
    screens::{Screen, Seeds, editor, lab, play, player},
    ui,
    ui::Notices,
};

/// Shaders compile in the first frames, so the window cannot sleep until so many have been drawn.
const WARM_UP_FRAMES: u32 = 12;

fn bevy_plugins(window: Window) -> PluginGroupBuilder {
    let window = Window { title: "Vedette".to_owned(), ..window };
    DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: String::new(), ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
}

/// The lock must be held for as long as the window is open.
fn claim_the_window(app: &mut App, folders: &Folders) -> Option<FileLock> {
    let lock = FileLock::on(&folders.window()).ok()?;
    if lock.is_none() {
        let advice =
            "You can use both. Each game keeps an autosave of its own, so neither window can spoil the other's.";
        app.world_mut().resource_mut::<Notices>().warn("Vedette is open in another window", advice);
    }
    lock
}

fn assemble(bevy: PluginGroupBuilder, folders: Folders, start: Option<Start>) -> App {
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    let mut app = App::new();
    app.add_plugins((bevy, sound::plugin));
    app.insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep });
    app.add_systems(First, read_the_clock.before(TimeSystems));
    add_screens(&mut app, folders, start);
    app
}

/// Bevy would go by when the last frame ended. After a sleep that is long ago, and a tap would seem a long press.
fn read_the_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
}

/// All of the program but its window.
pub(super) fn add_screens(app: &mut App, folders: Folders, start: Option<Start>) {
    app.init_state::<Screen>().init_resource::<RuleBook>().init_resource::<Seeds>().insert_resource(folders);
    app.add_plugins((
        ui::plugin,
        table::plugin,
        projection::plugin,
        crash::plugin,
        sharing::plugin,
        shared_rule::plugin,
    ));
    app.add_plugins((play::plugin, player::plugin, editor::plugin, lab::plugin, menu::plugin, terrain_table::plugin))
        .add_systems(Update, warm_up);
    if let Some(start) = start {
        app.world_mut().commands().queue(start);
        app.world_mut().flush();
    }
}

fn warm_up(mut frames: Local<u32>, screen: Res<State<Screen>>, mut redraw: MessageWriter<RequestRedraw>) {
    *frames = if screen.is_changed() { 0 } else { frames.saturating_add(1) };
    if *frames < WARM_UP_FRAMES {
        redraw.write(RequestRedraw);
    }
}
