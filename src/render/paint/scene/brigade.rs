//! A brigade or battery: rows of stands, and a flag.

use std::f64::consts::PI;

use super::{Motion, PlacedSprite, Scene, SpriteId, heading, upright};
use crate::{
    engine::{
        geometry::{Base, Point},
        rules::{Arm, Formation, State},
        umpire::Piece,
    },
    render::paint::{
        Art, Look,
        palette::Livery,
        stand::{BrigadeBlock, Miniatures, Stand, tile_colours},
    },
};

/// The storey of a stand that is being lost.
const LIFTED: u8 = 6;
/// Below this many pixels an inch, a brigade is one block.
const MINIATURES_FROM: f64 = 28.0;

impl Scene<'_> {
    pub(super) fn is_far_off(&self) -> bool {
        self.pixels_per_inch < MINIATURES_FROM
    }

    pub(super) fn shows_stands(&self, piece: Piece) -> bool {
        piece.condition.has_stands() && !self.is_far_off()
    }

    /// Dismounted cavalry show the sign of infantry.
    pub(super) fn shown_arm(&self, piece: Piece) -> Option<Arm> {
        match piece.arm()? {
            Arm::Cavalry if !piece.is_mounted() => Some(Arm::Infantry),
            arm => Some(arm),
        }
    }

    /// Disorder tilts the stands each way in turn, and a stand that is being lost is lifted off.
    pub(super) fn stands(&self, of: SpriteId, piece: Piece, base: Base) -> Vec<PlacedSprite> {
        let (army, now, far) = (piece.army, piece.condition, self.is_far_off());
        let plate = self.nameplate(piece);
        let (colour, angle) = (self.view.setting().armies[army].colour, upright(base.pose));
        let miniatures = match now.formation {
            Formation::Limbered => Miniatures::Limber,
            Formation::Unlimbered => Miniatures::Gun,
            _ if piece.is_mounted() => Miniatures::Rider,
            _ => Miniatures::Foot,
        };
        // Guns point where they face. Men stay upright.
        let angle = if piece.is_battery() && !far { heading(base.pose) } else { angle };
        let stand = |(nth, place): (u8, Base)| {
            let size = Point::new(place.size.frontage.0, place.size.depth.0).into();
            let look = Look::Stand(Stand {
                army,
                colour,
                uniform: self.view.setting().armies[army].uniform,
                miniatures,
                size,
                spent: now.state == State::Spent,
                is_far_off: far,
            });
            let tilt = f64::from(now.disordered) * if nth % 2 == 0 { 0.13 } else { -0.13 };
            let figure = PlacedSprite { angle: angle + tilt, ..PlacedSprite::new(of, 1, look, place.pose.at) };
            match self.motion(of) {
                Some(Motion::Losing(_, lost, share)) if nth + lost >= now.stands => {
                    let lifted = PlacedSprite {
                        at: figure.at + Point::Y * share * 1.6,
                        angle: angle + share * PI / 3.0,
                        ..figure
                    };
                    PlacedSprite { opacity: (1.0 - share * share) as f32, storey: LIFTED, ..lifted }
                        .scaled(1.0 + share * 0.6)
                }
                _ => figure,
            }
        };
        let stands = (0..).zip(self.view.stands_of(Piece { base, ..piece })).map(stand);
        let mut all: Vec<_> = stands.filter(|it| !far || it.storey == LIFTED).collect();
        if far {
            let size = Point::new(base.size.frontage.0, base.size.depth.0).into();
            let block = Look::BrigadeBlock(BrigadeBlock { army, colour, size, spent: now.state == State::Spent });
            all.push(PlacedSprite { angle, ..PlacedSprite::new(of, 1, block, base.pose.at) });
        }
        if far && plate.is_none() {
            let (_, ink) = tile_colours(Livery::of(colour), army, now.state == State::Spent);
            let room = base.size.frontage.min(base.size.depth).0.min(1.5);
            let sign =
                |arm| PlacedSprite::new(of, 1, Look::Sprite(Art::of_arm(arm, ink)), base.pose.at).scaled(room * 2.9);
            all.extend(self.shown_arm(piece).map(sign));
        }
        all.extend(plate.into_iter().flat_map(|plate| plate.on(of, base)));
        all.push(self.front_mark(of, base, Art::named("mark-front")).scaled(1.3));
        if matches!(of, SpriteId::Piece(_)) && !far && !piece.is_battery() {
            all.push(PlacedSprite::new(
                of,
                2,
                Look::Sprite(Art::of_flag(self.view.setting(), army)),
                base.pose.at + Point::new(0.18, 0.1),
            ));
        }
        all
    }
}
