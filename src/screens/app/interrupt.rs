//! Ctrl+C in the terminal, or a request to terminate, closes the window. Bevy's own handler would not wake it.

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use crate::engine::machine::signals;

pub fn plugin(app: &mut App) {
    let window = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    // With no handler, the signal ends the process by itself.
    _ = signals::on_interrupt(move || {
        TerminalCtrlCHandlerPlugin::gracefully_exit();
        _ = window.send_event(WinitUserEvent::WakeUp);
    });
    app.add_systems(Update, TerminalCtrlCHandlerPlugin::exit_on_flag);
}
