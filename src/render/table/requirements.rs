//! What drawing needs of the machine. Bevy would panic for want of either, so they are looked for first.

use bevy::tasks::block_on;

#[derive(Debug, thiserror::Error)]
pub enum MissingRequirement {
    #[cfg(all(unix, not(target_os = "macos")))]
    #[error("there is no display to open a window on ({0}). `vedette run` and `vedette record` work without one")]
    Display(String),
    #[error(
        "no graphics adapter was found. Install a Vulkan driver: on Debian, `mesa-vulkan-drivers` and `libvulkan1` \
         work even without a graphics card"
    )]
    Adapter,
}

pub fn adapter() -> Result<(), MissingRequirement> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()))
        .map(drop)
        .map_err(|_| MissingRequirement::Adapter)
}

#[cfg(all(unix, not(target_os = "macos")))]
pub fn display() -> Result<(), MissingRequirement> {
    x11rb::connect(None).map(drop).map_err(|error| MissingRequirement::Display(error.to_string()))
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
pub fn display() -> Result<(), MissingRequirement> {
    Ok(())
}
