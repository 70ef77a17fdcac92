//! Vedette: a gridless tabletop for horse-and-musket wargames.
//!
//! The product is the `vedette` program, and its commands and files are the stable surface.
//! Each module imports only those listed before it; `docs/architecture.md` has the picture.

// The engine also serves the screens, so without them some of it has no caller.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod engine;

#[cfg(feature = "gui")]
mod render;

#[cfg(feature = "gui")]
mod ui;

#[cfg(feature = "gui")]
mod film;

#[cfg(feature = "gui")]
mod screens;

mod cli;

#[cfg(feature = "gui")]
mod workloads;

pub use cli::main;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub use workloads::workloads;
