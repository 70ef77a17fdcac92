//! The program as its users meet it. The rules' own tests are in `src/tests`.

mod cases;
mod commands;
mod desktop;
mod editor;
mod files;
mod house_rules;
mod lab;
mod layout;
mod mishaps;
mod package;
mod pictures;
mod player;
mod program;
mod simulate;
mod video;
mod window;
