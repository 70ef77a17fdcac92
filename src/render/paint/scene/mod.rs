//! What stands on the map, as one seat knows it. The window's sprites and a saved picture both come from here.

mod brigade;
mod effects;
mod labels;
mod layout;
mod leaders;
mod names;
mod shield;
mod signs;
#[cfg(test)]
mod tests;

use std::f64::consts::PI;

use bevy::ecs::component::Component;

pub use self::effects::VisualEffect;
use super::{Art, Look, PlaceNames, looks::Face, outline::PieceOutline};
use crate::engine::{
    geometry::{Base, Bounds, Point, Pose, Sector, Solid},
    rules::{Formation, State},
    scenario::{MarkerId, PieceId},
    umpire::{MarkerView, Piece, View},
};

/// A known marker that is this large can be made out beside a unit.
const CLEAR_PIXELS: f64 = 28.0;

/// Which thing a figure is a part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpriteId {
    Works(MarkerId),
    Marker(MarkerId),
    Objective(usize),
    Piece(PieceId),
    /// The fight that this piece began.
    Fight(PieceId),
    Ghost(PieceId),
    Halo(PieceId),
    Place(usize),
    Cartouche,
    Effects,
}

/// One picture, placed.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedSprite {
    pub of: SpriteId,
    pub look: Look,
    pub at: Point,
    /// Anticlockwise, in radians.
    pub angle: f64,
    pub scale: Point,
    pub opacity: f32,
    /// Higher is drawn later.
    pub storey: u8,
}

/// What is under way, each with the share of it that is done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    Moving(PieceId, Pose),
    Turning(PieceId, f64),
    Shaken(PieceId, f64),
    Fading(PieceId, f64),
    /// So many of its stands are being lifted off.
    Losing(PieceId, u8, f64),
    Flipping(MarkerId, f64),
    Peeked(MarkerId, f64),
    /// A marker that is lifted by so many eighths of its rise.
    Rising(MarkerId, u8),
    Effect(VisualEffect, f64),
}

/// What is being aimed.
#[derive(Component, Default, PartialEq)]
pub struct Ghosts {
    /// Where pieces would stand.
    pub pieces: Vec<(PieceId, Pose)>,
    /// More places that no label may cover.
    pub kept_clear: Vec<Base>,
    /// The pieces that have still to move.
    pub waiting: Vec<PieceId>,
}

pub struct Scene<'w> {
    pub view: View<'w>,
    /// What is in motion. Of several entries for one thing, the first counts.
    pub motions: Vec<Motion>,
    /// How large an inch looks.
    pub pixels_per_inch: f64,
    /// How much larger than in a game the smallest signs and names are kept.
    pub emphasis: f64,
    /// How far from its true place each leader is drawn.
    nudges: Vec<(PieceId, Point)>,
}

impl Motion {
    fn subject(self) -> SpriteId {
        match self {
            Self::Moving(piece, _)
            | Self::Turning(piece, _)
            | Self::Shaken(piece, _)
            | Self::Fading(piece, _)
            | Self::Losing(piece, ..) => SpriteId::Piece(piece),
            Self::Flipping(marker, _) | Self::Peeked(marker, _) => SpriteId::Marker(marker),
            Self::Rising(marker, _) => SpriteId::Works(marker),
            Self::Effect(..) => SpriteId::Effects,
        }
    }
}

impl PlacedSprite {
    fn new(of: SpriteId, storey: u8, look: Look, at: Point) -> Self {
        Self { of, look, at, angle: 0.0, scale: Point::ONE, opacity: 1.0, storey }
    }

    fn scaled(self, scale: f64) -> Self {
        Self { scale: self.scale * scale, ..self }
    }
}

impl<'w> Scene<'w> {
    pub fn new(view: View<'w>, motions: Vec<Motion>, pixels_per_inch: f64, emphasis: f64) -> Self {
        let mut scene = Self { view, motions, pixels_per_inch, emphasis, nudges: Vec::new() };
        scene.nudge_leaders();
        scene
    }

    /// Lowest first.
    pub fn figures(&self, ghosts: &Ghosts, names: &PlaceNames) -> Vec<PlacedSprite> {
        let mut figures = self.works();
        figures.extend(self.view.markers().flat_map(|marker| self.marker(marker)));
        figures.extend(self.view.pieces().flat_map(|piece| self.piece(piece)));
        figures.extend(ghosts.waiting.iter().filter_map(|&piece| self.view.on_table(piece)).map(|it| self.halo(it)));
        figures.extend(self.labels(ghosts, names));
        let effects = self
            .motions
            .iter()
            .filter_map(|&it| if let Motion::Effect(effect, share) = it { self.effect(effect, share) } else { None });
        figures.extend(effects.flatten());
        for (piece, base) in self.ghosts(ghosts) {
            let ghost = |figure| PlacedSprite { opacity: 0.85, storey: 12, ..figure };
            figures.extend(self.top_of(SpriteId::Ghost(piece.id), piece, base).into_iter().map(ghost));
        }
        figures.sort_by_key(|figure| figure.storey);
        figures
    }

    /// The size of a marker's disc, which shrinks once it is known so that the find shows.
    pub fn marker_size(&self, marker: MarkerView) -> f64 {
        if marker.number.is_some() { 0.5 * self.legible(0.5, 16.0) } else { self.legible(0.7, 21.0) * 0.7 }
    }

    fn ghosts(&self, ghosts: &Ghosts) -> impl Iterator<Item = (Piece<'_>, Base)> {
        ghosts
            .pieces
            .iter()
            .filter_map(|&(id, pose)| self.view.on_table(id).map(|piece| (piece, piece.base.placed(pose))))
    }

    /// It lies beneath all pieces, so that it crosses no neighbour's name.
    fn halo(&self, piece: Piece) -> PlacedSprite {
        let (base, width) = (self.footprint(piece), 0.07 * self.legible(0.07, 3.4));
        // In steps, so that a zoom does not make a new picture for every frame.
        let look = Look::Halo(self.outline(piece), (width * 100.0).round() as u16);
        PlacedSprite { angle: heading(base.pose), ..PlacedSprite::new(SpriteId::Halo(piece.id), 2, look, base.pose.at) }
    }

    fn outline(&self, piece: Piece) -> PieceOutline {
        let whole = self.footprint(piece);
        if self.shows_stands(piece) {
            return PieceOutline::of(self.view.stands_of(piece), whole);
        }
        PieceOutline::of([whole], whole)
    }

    fn hq_scale(&self) -> f64 {
        self.legible(0.6, 18.0)
    }

    fn motion(&self, of: SpriteId) -> Option<Motion> {
        self.motions.iter().copied().find(|motion| motion.subject() == of)
    }

    /// How much to enlarge something so many inches across for it to have so many pixels.
    fn legible(&self, inches: f64, pixels: f64) -> f64 {
        (pixels * self.emphasis / (inches * self.pixels_per_inch)).max(1.0)
    }

    fn works(&self) -> Vec<PlacedSprite> {
        let works = self.view.works().filter_map(|laid| {
            let marker = laid.found_at?;
            let eighths = match self.motion(SpriteId::Works(marker)) {
                Some(Motion::Rising(_, eighths)) => eighths,
                _ => 8,
            };
            let line = laid.it.line.points().iter().map(|&point| point.into()).collect();
            Some(PlacedSprite::new(
                SpriteId::Works(marker),
                0,
                Look::Works { kind: laid.it.kind, line, eighths },
                Point::ZERO,
            ))
        });
        works.collect()
    }

    fn marker(&self, marker: MarkerView) -> Vec<PlacedSprite> {
        let (of, at, size) = (SpriteId::Marker(marker.id), marker.site.at, self.marker_size(marker));
        let disc = |number| PlacedSprite::new(of, 1, Look::Marker(number), at);
        match self.motion(of) {
            Some(Motion::Flipping(_, share)) => {
                // It turns over in the first half, and settles in the second.
                let turned = (share * 2.0).min(1.0);
                let whole = self.legible(1.0, 24.0) * (1.0 + 0.5 * (turned * PI / 2.0).sin());
                let settled = whole + (size - whole) * (share * 2.0 - 1.0).max(0.0).powi(3);
                let scale = Point::new((turned * PI).cos().abs().max(0.02), 1.0) * settled;
                return vec![PlacedSprite { scale, storey: 11, ..disc(marker.number.filter(|_| turned > 0.5)) }];
            }
            Some(Motion::Peeked(_, share)) => {
                return vec![disc(None).scaled(size * (1.0 + 0.35 * (share * PI).sin()))];
            }
            _ => {}
        }
        if marker.number.is_some() && self.is_half_hidden(at, size) {
            return Vec::new();
        }
        let eye = PlacedSprite::new(of, 1, Look::Sprite(Art::named("badge-eye")), at + Point::splat(size * 0.42));
        let is_secret = marker.known_to[0] != marker.known_to[1] && self.view.progress().outcome.is_none();
        [disc(marker.number).scaled(size)]
            .into_iter()
            .chain(is_secret.then(|| eye.scaled(self.legible(0.36, 11.0))))
            .collect()
    }

    /// From far off, a sliver of a known marker beside a unit only crowds its name. What it turned up is on the map.
    fn is_half_hidden(&self, at: Point, size: f64) -> bool {
        let mut near = self.view.units_near(Bounds::of([at]).grown(size));
        self.view.is_match()
            && self.legible(0.5, CLEAR_PIXELS) > 1.0
            && near.any(|unit| unit.base.distance_to(at).0 < size * 0.4)
    }

    fn piece(&self, piece: Piece) -> Vec<PlacedSprite> {
        let (mut base, mut squash, mut opacity, mut lift) = (piece.base, 1.0, 1.0, 0);
        match self.motion(SpriteId::Piece(piece.id)) {
            Some(Motion::Moving(_, pose)) => (base.pose, lift) = (pose, 4),
            Some(Motion::Turning(_, share)) => squash = share.max(0.05),
            Some(Motion::Shaken(_, share)) => base.pose.at.x += 0.05 * (share * 10.0 * PI).sin() * (1.0 - share),
            Some(Motion::Fading(_, share)) => opacity = 1.0 - share as f32,
            _ => {}
        }
        base.pose.at += self.nudge(piece.id);
        let (of, at, depth) = (SpriteId::Piece(piece.id), base.pose.at, self.legible(0.055, 3.4));
        let (storey, thickness) = match piece.leads {
            Some(_) => (6, 0.1),
            None if piece.condition.has_stands() => (4, 0.085),
            None => (4, 0.055),
        };
        let flat = |storey, look, offset: Point| PlacedSprite {
            angle: upright(base.pose),
            ..PlacedSprite::new(of, storey, look, at + offset)
        };
        let improved =
            piece.condition.improved.then(|| flat(3, Look::Sprite(Art::named("base-improved")), Point::NEG_Y * 0.03));
        // A brigade's stands are separate pieces of wood, and a short rear rank leaves its corners empty.
        let stands = self.view.stands_of(Piece { base, ..piece }).filter(|_| self.shows_stands(piece));
        let parts: Vec<_> = stands.chain((!self.shows_stands(piece)).then_some(base)).collect();
        let beneath = |part: &Base| {
            let (size, offset) = (Point::new(part.size.frontage.0, part.size.depth.0).into(), part.pose.at - at);
            [
                flat(storey - 1, Look::Shadow(size), offset + Point::new(0.05, -0.09) * depth),
                flat(storey, Look::Side(size), offset + Point::NEG_Y * thickness * depth),
            ]
        };
        let body = parts.iter().flat_map(beneath);
        let top = self.top_of(of, piece, base).into_iter().chain(self.shield(of, piece, base));
        let top = top.map(|part| PlacedSprite { storey: part.storey + storey, ..part });

        let moved = |part: PlacedSprite| PlacedSprite {
            opacity,
            storey: part.storey + lift,
            scale: part.scale * Point::new(1.0, squash),
            ..part
        };
        improved.into_iter().chain(body).chain(top).map(moved).collect()
    }

    /// The face, kept upright, with the mark that shows its front.
    fn top_of(&self, of: SpriteId, piece: Piece, base: Base) -> Vec<PlacedSprite> {
        let (setting, at) = (self.view.setting(), base.pose.at);
        let (army, colour) = (piece.army, setting.armies[piece.army].colour);
        if piece.leads.is_some() {
            let block = PlacedSprite::new(of, 1, Look::Sprite(Art::uniformed("hq-*", army, colour)), at);
            let coin = self.coin_of(piece).map(|coin| PlacedSprite::new(of, 1, Look::Coin(coin), at).scaled(0.4));
            return [block].into_iter().chain(coin).map(|it| it.scaled(self.hq_scale())).collect();
        }
        if piece.condition.has_stands() {
            return self.stands(of, piece, base);
        }
        let (named, plate) = (self.has_name_on_its_face(piece), self.nameplate(piece));
        let face = Face {
            army,
            colour,
            spent: piece.condition.state != State::Fresh,
            troops: piece.identity.filter(|_| plate.is_none()).map(|identity| (identity.arm, identity.quality)),
            name: piece.identity.filter(|_| named).map(|identity| identity.name.clone()),
        };
        let angle = upright(base.pose);
        let mark =
            Art::named(if piece.condition.formation == Formation::Column { "mark-column" } else { "mark-front" });
        let face = PlacedSprite { angle, ..PlacedSprite::new(of, 1, Look::Face(face), at) };
        [face]
            .into_iter()
            .chain(plate.into_iter().flat_map(|plate| plate.on(of, base)))
            .chain([self.front_mark(of, base, mark)])
            .collect()
    }

    fn front_mark(&self, of: SpriteId, base: Base, mark: Art) -> PlacedSprite {
        let (front, scale) = (base.edge(Sector::Front), self.legible(mark.size().x, 12.0));
        let ahead = front.middle + front.outward.direction() * (mark.size().y * scale / 2.0 - 0.015);
        // It goes beneath the face of any piece that it touches.
        PlacedSprite { angle: heading(base.pose), ..PlacedSprite::new(of, 0, Look::Sprite(mark), ahead) }.scaled(scale)
    }
}

/// The angle of something that is drawn facing up.
fn heading(pose: Pose) -> f64 {
    -pose.facing.degrees().to_radians()
}

/// The angle at which a base lies with its lettering the right way up.
fn upright(pose: Pose) -> f64 {
    -((pose.facing.degrees() + 90.0).rem_euclid(180.0) - 90.0).to_radians()
}
