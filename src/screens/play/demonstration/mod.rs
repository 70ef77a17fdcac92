//! What the demonstration table has beyond a game: chalk, rewinding, and a lesson that is recorded by doing it.

mod act;
pub mod cards;
mod composer;
pub mod figures;
mod recording;
mod rehearsal;
mod state;
pub mod steps;
pub mod strip;

pub use self::{
    act::plugin,
    state::{Demonstration, LessonPreview},
};
