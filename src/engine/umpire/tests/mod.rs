//! The rules, tested as examples of play, and the laws, tested over random games.

mod brigades;
mod clauses;
mod combat;
mod fortifications;
mod from_outside;
mod ground;
mod laws;
mod movement;
pub mod odds;
mod odds_against_fights;
mod orders;
mod overruling;
mod sandbox;
mod switches;
mod turn;
pub mod twins;
pub mod variable_terrain;
mod wayfinding;
mod whole_odds;
mod works_and_trails;
