//! The screens, driven by mouse and keyboard with no window. Widgets are found by their labels.

mod double_clicks;
mod driver;
mod editor;
mod fingers;
mod fit;
mod hot_seat;
mod lab;
mod menu;
mod play;
mod player;
mod sharing;
