//! The game in words. Everything here reads one seat's view, so it can say only what that seat knows.

mod combat;
mod log;
mod names;
mod outcome;
mod record;
mod terrain;

pub use combat::{cause, fate, hit, signed};
pub use log::{Line, Log, Pip};
pub use names::{capitalised, chit, counted, piece};
pub use outcome::{aims, headline, reason};
pub use record::Record;
pub use terrain::{effects, find, marker_place};
