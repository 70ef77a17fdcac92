//! Scenarios: the file as it is written, and the checked battle that it becomes.

mod battle;
mod built_in;
mod check;
mod deal;
mod file;
mod ids;
mod passage;
mod setting;
mod specimen;
mod step;
mod works;

pub use battle::{Battle, Identity, Overrides, Recruit};
pub use built_in::{BuiltIn, Shelf};
pub use file::{Colour, Cue, Scenario};
pub use ids::{AreaId, Army, CommandId, MarkerId, PieceId};
pub use passage::Passage;
pub use setting::{Area, Course, Crossing, CrossingKind, MarkerSite, Road, Setting};
pub use specimen::{Finder, Specimen};
pub use step::{Choice, Step};
pub use works::Works;
