//! The game in words. Everything here reads one seat's view, so it can say only what that seat knows.

mod brigades;
mod combat;
mod condition;
mod explain;
mod flaw;
mod log;
mod names;
mod outcome;
mod overruling;
mod primer;
mod record;
mod step;
mod telling;
mod terrain;
mod words;

pub use brigades::{effect, factor, multipliers};
pub use combat::{cause, fate, hit, resilience};
pub use condition::{harm, standing};
pub use explain::{Explanation, explain_ground, explain_piece};
pub use flaw::{flaw, flaws};
pub use log::{Line, Pip};
pub use names::{chit, piece, piece_among, time_of_day};
pub use outcome::{aims, headline, reason};
pub use primer::primer;
pub use record::Record;
pub use step::step;
pub use telling::Telling;
pub use terrain::{effects, find, marker_place};
pub use words::{capitalised, counted, dice, signed};
