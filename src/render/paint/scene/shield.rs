//! The shield that a fortified block wears.

use super::{PlacedSprite, Scene, SpriteId, upright};
use crate::{
    engine::{
        geometry::{Base, Point, Solid},
        umpire::Piece,
    },
    render::paint::{Art, Look},
};

/// In inches, from near.
const SIZE: f64 = 0.3;
const LEAST_PIXELS: f64 = 13.0;

impl Scene<'_> {
    pub(super) fn shield(&self, of: SpriteId, piece: Piece, base: Base) -> Option<PlacedSprite> {
        let (place, art) = (self.shields_place(piece)?, Art::named("badge-fort"));
        let at = place.pose.at + base.pose.at - piece.pose().at;
        Some(PlacedSprite::new(of, 2, Look::Sprite(art), at).scaled(place.size.frontage.0 / art.size().max_element()))
    }

    /// At the right end, unless it would lie there on a neighbour. It then goes where it is furthest from any.
    pub(super) fn shields_place(&self, piece: Piece) -> Option<Base> {
        self.view.defended_by(piece).filter(|_| piece.leads.is_none() && !piece.condition.has_stands())?;
        let (size, base) = (SIZE * self.legible(SIZE, LEAST_PIXELS), piece.base);
        let out = Point::new(base.size.frontage.0, base.size.depth.0) / 2.0 + size * 0.25;
        let ways = [(1.0, 0.0), (0.6, 1.0), (0.6, -1.0), (-0.5, 1.0), (-0.5, -1.0), (-1.0, 0.0)];
        let places =
            ways.map(|way| base.pose.at + Point::from_angle(upright(base.pose)).rotate(Point::from(way) * out));
        let near = self.view.pieces_near(base.bounds().grown(size * 4.0)).filter(|other| other.id != piece.id);
        let near: Vec<_> = near.map(|other| self.footprint(other)).collect();
        let room = |at: &Point| near.iter().map(|other| other.distance_to(*at).0).fold(size * 1.6, f64::min);
        let furthest = || places.into_iter().min_by(|a, b| room(b).total_cmp(&room(a)));
        let at = Some(places[0]).filter(|end| room(end) > size * 0.5).or_else(furthest)?;
        Some(Base::level(at, Point::splat(size)))
    }
}
