//! The window and its screens. Each module imports only those listed before it.

mod screen;

mod seeds;

mod rule_film;

mod sharing;

pub mod play;

pub mod player;

pub mod editor;

pub mod lab;

mod start;

pub mod menu;

pub mod terrain_table;

mod shared_rule;

mod arrival;

pub mod app;

pub use screen::Screen;
pub use seeds::Seeds;
pub use start::Start;

#[cfg(test)]
mod tests;
