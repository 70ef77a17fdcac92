//! Vedette: a gridless tabletop for horse-and-musket wargames.
//!
//! The product is the `vedette` program, and its commands and files are the stable surface.
//! Each module imports only those listed before it; `docs/architecture.md` has the picture.

// The engine serves both the screens and the commands, so without either some of it has no caller.
#![cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code, unused_imports))]

mod engine;

#[cfg(feature = "gui")]
mod render;

#[cfg(feature = "gui")]
mod ui;

#[cfg(feature = "gui")]
mod film;

#[cfg(feature = "gui")]
mod screens;

#[cfg(not(target_family = "wasm"))]
mod cli;

#[cfg(all(feature = "gui", not(target_family = "wasm")))]
mod workloads;

#[cfg(not(target_family = "wasm"))]
pub use cli::main;
#[cfg(all(feature = "gui", not(target_family = "wasm")))]
#[doc(hidden)]
pub use workloads::workloads;
