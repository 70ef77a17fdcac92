//! Reading RON files as people save them, saying where they are wrong, and writing them as a person would.

mod fault;
mod lists;
mod neighbours;
mod outline;
mod parse;
mod quota;
mod source;
mod survey;
mod tidy;
mod tokens;

pub use fault::{Fault, Faults, Flaw, Flaws, Place, closest};
pub use neighbours::{name_within, named_within};
pub use quota::{Quota, QuotaKind};
pub use source::{Megabytes, Number, Source};
pub use tidy::tidy;
