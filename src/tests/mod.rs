//! The rules, tested as examples of play, and the laws, tested over random games.

pub mod bench;
mod brigades;
mod combat;
mod comparisons;
mod deal;
mod films;
mod fortifications;
mod ground;
mod laws;
mod lessons;
mod movement;
mod odds;
mod orders;
mod random_play;
mod saves;
mod turn;
mod twins;
mod variable_terrain;
mod works_and_trails;
