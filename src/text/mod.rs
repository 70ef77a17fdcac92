//! Reading RON files as people save them, saying where they are wrong, and writing them as a person would.

mod fault;
mod neighbours;
mod parse;
mod source;
mod tidy;
mod tokens;

pub use fault::{Fault, Faults, Flaw, Flaws, Place, closest};
pub use neighbours::{folder_of, name_within, named_within};
pub use source::{Megabytes, Source};
pub use tidy::tidy;
