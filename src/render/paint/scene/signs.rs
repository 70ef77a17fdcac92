//! The flags of objectives, the marks of fights and the sheet's title, which step aside for pieces.

use super::{
    PlacedSprite, Scene, SpriteId,
    layout::{LabelLayout, STOREY, pointer},
};
use crate::{
    engine::{
        geometry::{Base, Point, Sector},
        rules::Inches,
    },
    render::paint::{Art, Look, PlaceNames, map::Cartouche},
};

/// Of a flag with its points, before it is scaled: its middle from the foot of its pole, and its size.
const BANNER: Point = Point::new(0.05, 0.45);
const BANNER_SIZE: Point = Point::new(0.76, 0.4);
/// In inches, from near.
const FIGHT_MARK: f64 = 0.36;

impl Scene<'_> {
    /// A flag that a piece would hide, or that would hide a bridge, stands nearby, with a line to its objective.
    pub(super) fn flags(&self, layout: &mut LabelLayout) -> Vec<PlacedSprite> {
        let (setting, scale, mut all) = (self.view.setting(), self.legible(0.66, 32.0).max(1.15), Vec::new());
        setting.crossings.iter().for_each(|crossing| layout.keep_off(crossing.deck.grown(Inches(0.15 * scale))));
        for (index, (objective, holder)) in setting.objectives.iter().zip(&self.view.progress().holders).enumerate() {
            let of = SpriteId::Objective(index);
            let flag = holder.map_or(Art::named("flag-plain"), |army| Art::of_flag(setting, army));
            let usual = Base::level(objective.at + BANNER * scale, BANNER_SIZE * scale);
            let place = layout.near(usual, 0.2 * scale).unwrap_or(usual);
            layout.keep_off(place);
            let (look, foot) = (Look::Flag { flag, points: objective.points }, place.pose.at - BANNER * scale);
            all.push(PlacedSprite::new(of, 2, look, foot).scaled(scale));
            all.extend(
                (place != usual).then(|| PlacedSprite { storey: 1, ..pointer(of, [foot, objective.at], 0.2 * scale) }),
            );
        }
        all
    }

    pub(super) fn cartouche(&self, layout: &mut LabelLayout, names: &PlaceNames) -> Option<PlacedSprite> {
        let place = layout.first_free(names.cartouche.iter().copied())?;
        Some(PlacedSprite::new(
            SpriteId::Cartouche,
            0,
            Look::Cartouche(Cartouche::of(self.view.setting(), place)),
            place.pose.at,
        ))
    }

    /// Crossed swords, at an end of the line along which two enemies touch.
    pub(super) fn fight_marks(&self, layout: &mut LabelLayout) -> Vec<PlacedSprite> {
        let scale = self.legible(FIGHT_MARK, 17.0);
        let size = FIGHT_MARK * scale;
        let mark = |at: Point| Base::level(at, Point::splat(size * 0.72));
        let contacts = self.view.progress().contacts.iter().filter_map(|contact| {
            let [attacker, defender] = contact.pieces().map(|piece| self.view.on_table(piece));
            let [right, left] = beside_the_front(attacker?.base, defender?.base, size * 0.55).map(mark);
            let place = layout.first_free([right, left]).or_else(|| layout.near(right, size * 0.3))?;
            let sprite = Look::Sprite(Art::named("badge-fight"));
            Some(PlacedSprite::new(SpriteId::Fight(contact.attacker), STOREY, sprite, place.pose.at).scaled(scale))
        });
        contacts.collect()
    }
}

/// So far beyond each end of the part of an attacker's front that faces the defender.
fn beside_the_front(attacker: Base, defender: Base, gap: f64) -> [Point; 2] {
    let (front, half) = (attacker.edge(Sector::Front), attacker.size.frontage.0 / 2.0);
    let along = front.outward.direction().perp();
    [-along, along].map(|way| attacker.nearest_to(defender.nearest_to(front.middle + way * half)) + way * gap)
}
