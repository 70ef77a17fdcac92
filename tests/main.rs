//! The program as its users meet it. Other tests are in `src`, beside what they test.

mod cases;
mod commands;
#[cfg(feature = "gui")]
mod ffmpeg;
mod files;
mod house_rules;
mod layout;
mod overwriting;
#[cfg(feature = "gui")]
mod package;
#[cfg(feature = "gui")]
mod pictures;
mod program;
#[cfg(feature = "gui")]
mod share;
mod simulate;
#[cfg(feature = "gui")]
mod sound;
#[cfg(feature = "gui")]
mod studio;
#[cfg(feature = "gui")]
mod video;
#[cfg(feature = "gui")]
mod window;
