//! What stands on the map, as one seat knows it. The window's sprites and a saved picture both come from here.

mod brigade;

use std::f64::consts::PI;

use super::{Art, Look, looks::Face, palette::command_tint};
use crate::engine::{
    geometry::{Base, Point, Pose, Sector, Solid},
    rules::{Formation, State},
    scenario::{CommandId, MarkerId, PieceId, Setting},
    umpire::{MarkerView, Piece, View},
};

/// Below this many pixels an inch, a block shows its arm's sign in place of its name.
const NAMES_FROM: f64 = 45.0;

/// Which thing a figure is a part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpriteId {
    Works(MarkerId),
    Marker(MarkerId),
    Objective(usize),
    Piece(PieceId),
    Ghost(PieceId),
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
}

pub struct Scene<'w> {
    pub view: View<'w>,
    /// What is in motion. Of several entries for one thing, the first counts.
    pub motions: Vec<Motion>,
    /// How large an inch looks.
    pub pixels_per_inch: f64,
    /// How much larger than in a game the smallest signs and names are kept.
    pub emphasis: f64,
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

impl Scene<'_> {
    /// Lowest first. `ghosts` are where pieces would stand.
    pub fn figures(&self, ghosts: &[(PieceId, Pose)]) -> Vec<PlacedSprite> {
        let mut figures = self.works_and_flags();
        figures.extend(self.view.markers().flat_map(|marker| self.marker(marker)));
        figures.extend(self.view.pieces().flat_map(|piece| self.piece(piece)));
        for (piece, pose) in ghosts.iter().filter_map(|&(id, pose)| Some((self.view.on_table(id)?, pose))) {
            let ghost = |figure| PlacedSprite { opacity: 0.85, storey: 12, ..figure };
            figures
                .extend(self.top_of(SpriteId::Ghost(piece.id), piece, piece.base.placed(pose)).into_iter().map(ghost));
        }
        figures.sort_by_key(|figure| figure.storey);
        figures
    }

    /// The size of a marker's disc, which shrinks once it is known so that the find shows.
    pub fn marker_size(&self, marker: MarkerView) -> f64 {
        if marker.number.is_some() { 0.6 * self.legible(0.6, 20.0) } else { self.legible(1.0, 24.0) }
    }

    fn motion(&self, of: SpriteId) -> Option<Motion> {
        self.motions.iter().copied().find(|motion| motion.subject() == of)
    }

    /// How much to enlarge something so many inches across for it to have so many pixels.
    fn legible(&self, inches: f64, pixels: f64) -> f64 {
        (pixels * self.emphasis / (inches * self.pixels_per_inch)).max(1.0)
    }

    fn works_and_flags(&self) -> Vec<PlacedSprite> {
        let setting = self.view.setting();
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
        let objectives = setting.objectives.iter().zip(&self.view.progress().holders).enumerate();
        let flags = objectives.map(|(index, (objective, holder))| {
            let look =
                Look::Flag { holder: holder.map(|army| (army, setting.armies[army].colour)), points: objective.points };
            PlacedSprite::new(SpriteId::Objective(index), 2, look, objective.at)
                .scaled(self.legible(0.66, 32.0).max(1.15))
        });
        works.chain(flags).collect()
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
        let eye = PlacedSprite::new(of, 1, Look::Sprite(Art::named("badge-eye")), at + Point::splat(size * 0.42));
        let is_secret = marker.known_to[0] != marker.known_to[1] && self.view.progress().outcome.is_none();
        [disc(marker.number).scaled(size)]
            .into_iter()
            .chain(is_secret.then(|| eye.scaled(self.legible(0.36, 14.0))))
            .collect()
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
        let (of, at, size) =
            (SpriteId::Piece(piece.id), base.pose.at, Point::new(base.size.frontage.0, base.size.depth.0));
        let (storey, thickness) = if piece.leads.is_some() { (6, 0.1) } else { (4, 0.055) };
        let flat = |storey, look, offset: Point| PlacedSprite {
            angle: upright(base.pose),
            ..PlacedSprite::new(of, storey, look, at + offset)
        };
        let improved =
            piece.condition.improved.then(|| flat(3, Look::Sprite(Art::named("base-improved")), Point::NEG_Y * 0.03));
        let body = [
            flat(storey - 1, Look::Shadow(size.into()), Point::new(0.05, -0.09)),
            flat(storey, Look::Side(size.into()), Point::NEG_Y * thickness),
        ];
        let top =
            self.top_of(of, piece, base).into_iter().map(|part| PlacedSprite { storey: part.storey + storey, ..part });
        let badges = self.badges(piece, base).into_iter().filter(|_| lift == 0);
        let moved = |part: PlacedSprite| PlacedSprite {
            opacity,
            storey: part.storey + lift,
            scale: part.scale * Point::new(1.0, squash),
            ..part
        };
        improved.into_iter().chain(body).chain(top).chain(badges).map(moved).collect()
    }

    /// The face, kept upright, with the mark that shows its front and the coin of its command.
    fn top_of(&self, of: SpriteId, piece: Piece, base: Base) -> Vec<PlacedSprite> {
        let (setting, at) = (self.view.setting(), base.pose.at);
        let (army, colour) = (piece.army, setting.armies[piece.army].colour);
        let coin = piece.command().and_then(|command| coin(setting, command));
        let coin =
            |at: Point| coin.clone().map(|look| PlacedSprite::new(of, 2, look, at).scaled(self.legible(0.3, 14.5)));
        if piece.leads.is_some() {
            let scale = self.legible(0.6, 14.0);
            let flag = PlacedSprite::new(of, 1, Look::Sprite(Art::uniformed("hq-*", army, colour)), at).scaled(scale);
            return [flag].into_iter().chain(coin(at + Point::new(-0.33, 0.3) * scale * 1.2)).collect();
        }
        if piece.condition.has_stands() {
            return self.stands(of, piece, base);
        }
        let named = self.pixels_per_inch >= NAMES_FROM;
        let face = Face {
            army,
            colour,
            spent: piece.condition.state != State::Fresh,
            troops: piece.identity.map(|identity| (identity.arm, identity.quality)),
            name: piece.identity.filter(|_| named).map(|identity| identity.name.clone()),
        };
        let angle = upright(base.pose);
        let mark =
            Art::named(if piece.condition.formation == Formation::Column { "mark-column" } else { "mark-front" });
        let left_end = at - Point::from_angle(angle) * if named { 0.95 } else { 0.66 };
        [PlacedSprite { angle, ..PlacedSprite::new(of, 1, Look::Face(face), at) }, self.front_mark(of, base, mark)]
            .into_iter()
            .chain(coin(left_end))
            .collect()
    }

    fn front_mark(&self, of: SpriteId, base: Base, mark: Art) -> PlacedSprite {
        let (front, scale) = (base.edge(Sector::Front), self.legible(mark.size().x, 10.5));
        let ahead = front.middle + front.outward.direction() * (mark.size().y * scale / 2.0 - 0.015);
        PlacedSprite {
            angle: -base.pose.facing.degrees().to_radians(),
            ..PlacedSprite::new(of, 1, Look::Sprite(mark), ahead)
        }
        .scaled(scale)
    }

    /// In a row from the piece's upper right corner, or its left if a neighbour is in the way.
    fn badges(&self, piece: Piece, base: Base) -> Vec<PlacedSprite> {
        let (now, has_stands) = (piece.condition, piece.condition.has_stands());
        let badges = [
            (now.immobilized, "badge-stuck"),
            (now.pressed_on || now.disordered, "mark-disorder"),
            (now.state == State::Worn, "badge-worn"),
            (now.state == State::Spent && has_stands, "badge-spent"),
            (now.low_on_ammunition, "badge-low-ammunition"),
            (now.silenced, "badge-silenced"),
            (piece.is_unpacked(), "tent"),
            (self.view.defended_by(piece).is_some(), "badge-fort"),
        ];
        let scale = if has_stands { self.legible(0.36, 15.0).max(1.4) } else { 0.85 * self.legible(0.34, 13.0) };
        let (along, corner) =
            (Point::from_angle(upright(base.pose)), Point::new(base.size.frontage.0, base.size.depth.0) / 2.0);
        let spot = |nth: u8, side: f64| {
            let offset = corner + Point::new(0.06 - 0.36 * scale * f64::from(nth), 0.02);
            base.pose.at + along.rotate(offset * Point::new(side, 1.0))
        };
        let is_taken = |at: Point| self.view.units().any(|other| other.id != piece.id && other.base.contains(at));
        let place = |nth: u8| spot(nth, if is_taken(spot(0, 1.0)) && !is_taken(spot(0, -1.0)) { -1.0 } else { 1.0 });
        let badge = |((_, name), nth)| {
            PlacedSprite::new(SpriteId::Piece(piece.id), 8, Look::Sprite(Art::named(name)), place(nth)).scaled(scale)
        };
        badges
            .into_iter()
            .filter(|&(shown, _)| shown)
            .zip(0..)
            .map(badge)
            .chain(self.allowance_badge(piece, base))
            .collect()
    }
}

/// An army's only command needs no coin.
fn coin(setting: &Setting, command: CommandId) -> Option<Look> {
    let own = setting.command(command);
    (setting.commands.iter().filter(|other| other.army == own.army).count() > 1)
        .then(|| Look::Coin { initials: own.initials.clone(), tint: command_tint(setting.rank_of(command)) })
}

/// The angle at which a base lies with its lettering the right way up.
fn upright(pose: Pose) -> f64 {
    -((pose.facing.degrees() + 90.0).rem_euclid(180.0) - 90.0).to_radians()
}
