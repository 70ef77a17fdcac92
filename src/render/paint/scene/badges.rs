//! The star and the shield that a block wears at its right end, as it wears its command's coin at the left.

use super::{PlacedSprite, Scene, SpriteId, layout::rectangle, upright};
use crate::{
    engine::{
        geometry::{Base, Point},
        rules::{Bearing, Quality},
        umpire::Piece,
    },
    render::paint::{
        Art, Look,
        palette::{GOLD, INK},
    },
};

/// In inches, from near.
const SIZE: f64 = 0.3;
const LEAST_PIXELS: f64 = 13.0;

impl Scene<'_> {
    pub(super) fn badges(&self, of: SpriteId, piece: Piece, base: Base) -> Vec<PlacedSprite> {
        let sprite = |art: Art, place: Base, share: f64| {
            let scale = place.size.frontage.0 * share / art.size().max_element();
            PlacedSprite::new(of, 2, Look::Sprite(art), place.pose.at).scaled(scale)
        };
        let (star, shield) = self.badge_places(piece, base);
        let stars = [(INK, 1.15), (GOLD, 0.85)]
            .map(|(tint, share)| star.map(|place| sprite(Art::tinted("mark-elite", tint), place, share)));
        shield
            .map(|place| sprite(Art::named("badge-fort"), place, 1.0))
            .into_iter()
            .chain(stars.into_iter().flatten())
            .collect()
    }

    /// Of its star and its shield. A star is needed only where a nameplate hides the one on the face.
    pub(super) fn badge_places(&self, piece: Piece, base: Base) -> (Option<Base>, Option<Base>) {
        if piece.leads.is_some() || piece.condition.has_stands() {
            return (None, None);
        }
        let (size, right) = (SIZE * self.legible(SIZE, LEAST_PIXELS), Point::from_angle(upright(base.pose)));
        let place = |out: f64| {
            let at = base.pose.at + right * (base.size.frontage.0 / 2.0 + out * size);
            rectangle(at, Bearing::from(0.0), Point::splat(size))
        };
        let has_star = piece.identity.is_some_and(|it| it.quality == Quality::Elite) && self.nameplate(piece).is_some();
        let shield = self.view.defended_by(piece).map(|_| place(if has_star { 0.95 } else { 0.25 }));
        (has_star.then(|| place(0.15)), shield)
    }
}
