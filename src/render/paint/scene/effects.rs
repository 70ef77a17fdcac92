//! Smoke, shot and dust. Each is a pure function of how far its event has got, so that films have them too.

use std::f64::consts::PI;

use super::{PlacedSprite, Scene, SpriteId, heading};
use crate::{
    engine::{
        geometry::{Base, Point, Pose, Sector},
        scenario::PieceId,
        umpire::Piece,
    },
    render::paint::{Art, Look},
};

const STOREY: u8 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VisualEffect {
    /// By the first piece, at the second.
    Fire([PieceId; 2]),
    Clash([PieceId; 2]),
    /// A piece that is going in to attack, and where it has got to.
    Rush(PieceId, Pose),
    /// A piece that is being knocked back, from where it stood.
    Dust(PieceId, Pose),
}

impl Scene<'_> {
    pub(super) fn effect(&self, effect: VisualEffect, share: f64) -> Option<Vec<PlacedSprite>> {
        let both = |pieces: [PieceId; 2]| Some([self.view.on_table(pieces[0])?, self.view.on_table(pieces[1])?]);
        Some(match effect {
            VisualEffect::Fire(pieces) => self.fire(both(pieces)?, share),
            VisualEffect::Clash(pieces) => {
                let [attacker, defender] = both(pieces)?;
                let at = defender.base.nearest_to(attacker.base.edge(Sector::Front).middle);
                let mut all = self.smoke(attacker.base, 0.55, share);
                all.extend(self.flash(at, share / 0.35));
                all
            }
            VisualEffect::Rush(piece, pose) => {
                let base = self.view.on_table(piece)?.base.placed(pose);
                let (rear, scale) = (base.edge(Sector::Rear), Point::new(base.size.frontage.0, self.unit() * 1.6));
                let at = rear.middle + rear.outward.direction() * 0.36 * scale.y;
                let angle = heading(pose);
                vec![PlacedSprite { scale, angle, opacity: (share * PI).sin() as f32, storey: 3, ..sprite("rush", at) }]
            }
            VisualEffect::Dust(piece, from) => self.smoke(self.view.on_table(piece)?.base.placed(from), 0.5, share),
        })
    }

    fn fire(&self, [firer, target]: [Piece; 2], share: f64) -> Vec<PlacedSprite> {
        const FLIGHT: f64 = 0.35;
        let (from, to) = (firer.base.edge(Sector::Front).middle, target.pose().at);
        let mut all = self.smoke(firer.base, 1.0, share);
        all.extend(self.flash(from, share / 0.15));
        if firer.is_battery() {
            let shot = PlacedSprite { angle: (to - from).to_angle(), ..sprite("shot", from.lerp(to, share / FLIGHT)) };
            all.extend((share < FLIGHT).then(|| shot.scaled(self.unit() * 1.6)));
            all.extend(self.flash(to, (share - FLIGHT) / 0.25));
        }
        all
    }

    /// Puffs along a front, which swell, drift forward and thin away.
    fn smoke(&self, base: Base, size: f64, share: f64) -> Vec<PlacedSprite> {
        let (front, size) = (base.edge(Sector::Front), size * self.unit());
        let (ahead, count) = (front.outward.direction(), (front.length.0 / size * 1.3).clamp(2.0, 10.0) as u8);
        let puff = |nth: u8| {
            let (across, odd) = ((f64::from(nth) + 0.5) / f64::from(count) - 0.5, f64::from(nth % 2));
            let grown = (share * (1.0 + 0.3 * odd)).min(1.0).sqrt();
            let at = front.middle + ahead.perp() * across * front.length.0 + ahead * size * grown * (0.55 + 0.3 * odd);
            PlacedSprite { opacity: (1.0 - share.powi(3)) as f32 * 0.92, angle: odd * 0.4, ..sprite("smoke", at) }
                .scaled(size * (0.25 + grown))
        };
        (0..count).map(puff).collect()
    }

    fn flash(&self, at: Point, share: f64) -> Option<PlacedSprite> {
        (share > 0.0 && share < 1.0).then(|| sprite("flash", at).scaled(self.unit() * (0.3 + (share * PI).sin())))
    }

    /// The size of a puff of smoke, in inches.
    fn unit(&self) -> f64 {
        0.6 * self.legible(0.6, 22.0)
    }
}

fn sprite(name: &'static str, at: Point) -> PlacedSprite {
    PlacedSprite::new(SpriteId::Effects, STOREY, Look::Sprite(Art::named(name)), at)
}
