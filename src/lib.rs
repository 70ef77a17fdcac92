//! Vedette: a gridless tabletop for horse-and-musket wargames.
//!
//! The product is the `vedette` program, and its commands and files are the stable surface.
//! Each module imports only those listed before it; `docs/architecture.md` has the picture.

mod rules;

mod geometry;

mod text;

mod scenario;

mod umpire;

mod prose;

mod script;

mod bot;

mod draft;

mod save;

mod paint;

mod table;

mod ui;

mod film;

mod projection;

mod video;

mod play;

mod studio;

mod editor;

mod lab;

mod app;

mod cli;

mod workloads;

#[cfg(test)]
mod tests;

pub use cli::main;
#[doc(hidden)]
pub use workloads::workloads;
