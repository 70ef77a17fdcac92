//! The program as its users meet it. Other tests are in `src`, beside what they test.

mod cases;
mod commands;
#[cfg(feature = "gui")]
mod desktop;
#[cfg(feature = "gui")]
mod editor;
mod files;
mod house_rules;
#[cfg(feature = "gui")]
mod lab;
mod layout;
#[cfg(feature = "gui")]
mod mishaps;
#[cfg(feature = "gui")]
mod package;
#[cfg(feature = "gui")]
mod pictures;
#[cfg(feature = "gui")]
mod player;
mod program;
mod simulate;
#[cfg(feature = "gui")]
mod video;
#[cfg(feature = "gui")]
mod window;
