//! All the art, as vector drawings in inches. They are rasterised at whatever scale the screen needs,
//! which is what keeps text and edges sharp.

mod art;
pub mod chart;
mod drawing;
mod fonts;
mod label;
mod lettering;
mod looks;
mod map;
mod nameplate;
mod outline;
pub mod palette;
mod picture;
mod scan;
mod scene;
mod shape;
mod stand;
mod state_mark;
#[cfg(test)]
mod tests;

pub use art::Art;
pub use drawing::Drawing;
pub use fonts::{Font, Fonts};
pub use lettering::Lettering;
pub use looks::Look;
pub use map::{Map, MapPainter, PlaceNames};
pub use picture::picture;
pub use scene::{Ghosts, Motion, PlacedSprite, Scene, SpriteId, VisualEffect};

pub use self::chart::bar_segments;
use self::shape::Shape;
pub use state_mark::StateMark;
