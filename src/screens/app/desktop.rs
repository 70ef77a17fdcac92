//! The window on a desktop.

use bevy::{
    app::TerminalCtrlCHandlerPlugin, prelude::*, render::pipelined_rendering::PipelinedRenderingPlugin,
    window::WindowResizeConstraints, winit::WinitPlugin,
};

use super::{crash, interrupt};
use crate::{
    engine::save::Folders,
    render::table::{requirements, requirements::MissingRequirement},
    screens::Start,
};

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
    let mut app = assemble(folders.clone(), start, WinitPlugin::default());
    let _lock = super::claim_the_window(&mut app, &folders);
    Ok(crash::guard(&folders, || _ = app.run())?)
}

pub(super) fn assemble(folders: Folders, start: Option<Start>, winit: WinitPlugin) -> App {
    let window = Window {
        name: Some("vedette".to_owned()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: 900.0, min_height: 520.0, ..default() },
        ..default()
    };
    // Pipelining would keep the last frame back until the table next woke.
    let bevy = super::bevy_plugins(window)
        .set(winit)
        .disable::<PipelinedRenderingPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    let mut app = super::assemble(bevy, folders, start);
    app.add_plugins(interrupt::plugin);
    app
}
