//! All the art, as vector drawings in inches. They are rasterised at whatever scale the screen needs,
//! which is what keeps text and edges sharp.

mod art;
pub mod chart;
mod drawing;
mod lettering;
mod looks;
mod map;
pub mod palette;
mod picture;
mod scan;
mod scene;
mod shape;
mod stand;
#[cfg(test)]
mod tests;

pub use art::Art;
pub use drawing::Drawing;
pub use lettering::Font;
pub use looks::Look;
pub use map::{Map, MapPainter};
pub use picture::picture;
pub use scene::{Motion, PlacedSprite, Scene, SpriteId};

pub use self::chart::bar_segments;
use self::shape::Shape;
