//! The program as its users meet it. Other tests are in `src`, beside what they test.

mod cases;
mod commands;

mod files;
mod house_rules;

mod layout;

#[cfg(feature = "gui")]
mod package;
#[cfg(feature = "gui")]
mod pictures;

mod overwriting;
mod program;
mod simulate;
#[cfg(feature = "gui")]
mod video;
#[cfg(feature = "gui")]
mod window;
