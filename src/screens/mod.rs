//! The window and its screens. Each module imports only those listed before it.

mod screen;

mod seeds;

pub mod play;

pub mod player;

pub mod editor;

pub mod lab;

mod start;

pub mod menu;

pub mod terrain_table;

pub mod app;

pub use screen::Screen;
pub use seeds::Seeds;
pub use start::Start;

#[cfg(test)]
mod tests;
