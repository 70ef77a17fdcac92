//! What tests share: small tables to try a rule on, and a player of random orders.

pub mod bench;
pub mod random_clauses;
pub mod random_play;
pub mod second_process;
pub mod skirmish;
