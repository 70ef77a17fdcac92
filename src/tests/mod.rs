//! The rules, tested as examples of play, and the laws, tested over random games.

pub mod bench;
mod brigades;
mod combat;
mod comparisons;
mod computer;
mod deal;
mod drafts;
mod films;
mod fortifications;
mod ground;
mod house_rules;
mod laws;
mod lessons;
mod movement;
mod odds;
mod orders;
mod overruling;
mod quick_battles;
mod random_play;
mod recording;
mod saves;
mod turn;
mod twins;
mod variable_terrain;
mod works_and_trails;
