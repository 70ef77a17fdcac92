//! Files that are old, damaged or in the way.

mod format_1;
pub mod mutations;
mod overwriting;
mod parcels;
mod saves;
