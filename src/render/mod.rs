//! The map and the pieces: as drawings in `paint`, and as sprites on a screen in `table`.

pub mod paint;

pub mod table;
