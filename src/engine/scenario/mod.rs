//! Scenarios: the file as it is written, and the checked battle that it becomes.

mod appearance;
mod battle;
mod built_in;
mod check;
mod deal;
mod file;
mod ids;
mod limits;
mod road_use;
mod rule_files;
mod scan;
mod setting;
mod step;
mod terrain;
mod terrain_example;
#[cfg(test)]
mod tests;
mod works;

pub use appearance::{Colour, Flag, RoadStyle, Scenery, Uniform};
pub use battle::{Battle, Identity, KnownMarker, ListedPiece, Overrides};
pub use built_in::{BuiltIn, BuiltInKind};
pub use file::{Command, Cue, Force, Found, Hint, Marker, Objective, Picture, Scenario, Unit};
pub use ids::{AreaId, Army, CommandId, MarkerId, PieceId};
pub use road_use::RoadUse;
pub use scan::Scan;
pub use setting::{Area, Course, Crossing, CrossingKind, MapPicture, MarkerSite, ObjectiveSite, Road, Setting};
pub use step::{Amendment, Bar, Choice, Step};
pub use terrain::{FeatureShape, Terrain, TerrainKind};
pub use terrain_example::{Finder, TerrainExample};
pub use works::Works;
