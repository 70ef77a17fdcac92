//! The window.

mod crash;
mod interrupt;
mod sound;

use std::time::Duration;

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    log::{Level, LogPlugin},
    prelude::*,
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin},
    window::{RequestRedraw, WindowResizeConstraints},
    winit::{UpdateMode, WinitPlugin, WinitSettings},
};

use super::{Start, menu, terrain_table};
use crate::{
    engine::{
        machine::storage::FileLock,
        save::{Folders, RuleBook},
    },
    film::projection,
    render::{
        table,
        table::{requirements, requirements::MissingRequirement},
    },
    screens::{Screen, Seeds, editor, lab, play, player},
    ui,
    ui::Notices,
};

/// Shaders compile in the first frames, so the window cannot sleep until so many have been drawn.
const WARM_UP_FRAMES: u32 = 12;

#[derive(Debug, thiserror::Error)]
pub enum AppError {
    #[error(transparent)]
    Unmet(#[from] MissingRequirement),
    #[error(transparent)]
    Crash(#[from] crash::Crash),
}

/// Opens the window on the menu, or on `start`, and returns when it closes.
pub fn run(folders: Folders, start: Option<Start>) -> Result<(), AppError> {
    requirements::display()?;
    requirements::adapter()?;
    let lock = FileLock::on(&folders.window());
    let mut app = assemble(folders.clone(), start, WinitPlugin::default());
    if let Ok(None) = lock {
        let advice =
            "You can use both. Each game keeps an autosave of its own, so neither window can spoil the other's.";
        app.world_mut().resource_mut::<Notices>().warn("Vedette is open in another window", advice);
    }
    Ok(crash::guard(&folders, || _ = app.run())?)
}

fn assemble(folders: Folders, start: Option<Start>, winit: WinitPlugin) -> App {
    let window = Window {
        title: "Vedette".to_owned(),
        name: Some("vedette".to_owned()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: 900.0, min_height: 520.0, ..default() },
        ..default()
    };
    let bevy = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(winit)
        .set(LogPlugin { level: Level::ERROR, filter: String::new(), ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        // It would keep the last frame back until the table next woke.
        .disable::<PipelinedRenderingPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    let mut app = App::new();
    app.add_plugins((bevy, interrupt::plugin, sound::plugin));
    app.insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep });
    add_screens(&mut app, folders, start);
    app
}

/// All of the program but its window.
pub(super) fn add_screens(app: &mut App, folders: Folders, start: Option<Start>) {
    app.init_state::<Screen>().init_resource::<RuleBook>().init_resource::<Seeds>().insert_resource(folders);
    app.add_plugins((ui::plugin, table::plugin, projection::plugin, crash::plugin));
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
