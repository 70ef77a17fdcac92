//! Scenarios: the file as it is written, and the checked battle that it becomes.

mod battle;
mod built_in;
mod check;
mod deal;
mod file;
mod ids;
mod limits;
mod passage;
mod rule_files;
mod scan;
mod setting;
mod specimen;
mod step;
mod terrain;
#[cfg(test)]
mod tests;
mod works;

pub use battle::{Battle, Identity, KnownMarker, ListedPiece, Overrides};
pub use built_in::{BuiltIn, BuiltInKind};
pub use file::{Colour, Command, Cue, Force, Found, Hint, Marker, Objective, Picture, Scenario, Unit};
pub use ids::{AreaId, Army, CommandId, MarkerId, PieceId};
pub use passage::RoadUse;
pub use scan::Scan;
pub use setting::{Area, Course, Crossing, CrossingKind, MapPicture, MarkerSite, ObjectiveSite, Road, Setting};
pub use specimen::{Finder, TerrainExample};
pub use step::{Amendment, Choice, Step};
pub use terrain::{FeatureShape, Terrain, TerrainKind};
pub use works::Works;
