//! The program as its users meet it. The rules' own tests are in `src/tests`.

mod cases;
mod commands;
mod files;
mod layout;
mod program;
mod video;
mod window;
