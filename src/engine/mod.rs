//! The game itself, with no window and no graphics. Each module imports only those listed before it.

pub mod machine;

pub mod rules;

pub mod geometry;

pub mod ron;

pub mod scenario;

pub mod umpire;

pub mod prose;

pub mod script;

pub mod bot;

pub mod draft;
pub mod duel;

pub mod explain;

pub mod save;

pub mod host;

#[cfg(test)]
pub mod testing;
