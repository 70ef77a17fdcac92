//! Reading RON files as people save them, and saying where they are wrong.

mod fault;
mod parse;
mod source;
mod tokens;

pub use fault::{Fault, Faults, Flaw, Flaws, Place, closest};
pub use source::{Megabytes, Source};
