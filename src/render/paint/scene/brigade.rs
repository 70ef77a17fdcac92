//! A brigade or battery: rows of stands, a flag and a name.

use std::f64::consts::PI;

use super::{Motion, PlacedSprite, Scene, SpriteId, coin, upright};
use crate::{
    engine::{
        geometry::{Base, Point, Sector},
        rules::{Arm, Formation, State, brigades::Allowance},
        umpire::Piece,
    },
    render::paint::{
        Art, Look,
        stand::{Miniatures, Stand},
    },
};

/// Below this many pixels an inch, a stand shows its arm's sign in place of its miniatures.
const MINIATURES_FROM: f64 = 24.0;

impl Scene<'_> {
    /// Disorder tilts the stands each way in turn, and a stand that is being lost is lifted off.
    pub(super) fn stands(&self, of: SpriteId, piece: Piece, base: Base) -> Vec<PlacedSprite> {
        let (army, now, far) = (piece.army, piece.condition, self.pixels_per_inch < MINIATURES_FROM);
        let (colour, angle) = (self.view.setting().armies[army].colour, upright(base.pose));
        let (miniatures, arm) = match now.formation {
            Formation::Limbered => (Miniatures::Limber, Arm::Artillery),
            Formation::Unlimbered => (Miniatures::Gun, Arm::Artillery),
            _ if piece.is_mounted() => (Miniatures::Rider, Arm::Cavalry),
            _ => (Miniatures::Foot, Arm::Infantry),
        };
        // Guns point where they face. Men stay upright.
        let angle = if piece.is_battery() && !far { -base.pose.facing.degrees().to_radians() } else { angle };
        let stand = |(nth, place): (u8, Base)| {
            let size = Point::new(place.size.frontage.0, place.size.depth.0).into();
            let look = Look::Stand(Stand {
                army,
                colour,
                miniatures,
                size,
                spent: now.state == State::Spent,
                sign: far.then_some(arm),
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
                    PlacedSprite { opacity: (1.0 - share * share) as f32, storey: 6, ..lifted }
                        .scaled(1.0 + share * 0.6)
                }
                _ => figure,
            }
        };
        let mut all: Vec<_> = (0..).zip(self.view.stands_of(Piece { base, ..piece })).map(stand).collect();
        all.push(self.front_mark(of, base, Art::named("mark-front")).scaled(1.3));
        if matches!(of, SpriteId::Piece(_)) {
            all.extend(self.colours(piece, base));
        }
        all
    }

    /// A brigade's flag and name from near, and its command's coin.
    fn colours(&self, piece: Piece, base: Base) -> Vec<PlacedSprite> {
        let (of, setting, near) =
            (SpriteId::Piece(piece.id), self.view.setting(), self.pixels_per_inch >= MINIATURES_FROM);
        let (angle, rear) = (upright(base.pose), base.edge(Sector::Rear));
        let flag = Look::Sprite(Art::uniformed("flag-*", piece.army, setting.armies[piece.army].colour));
        let flag = (near && !piece.is_battery())
            .then(|| PlacedSprite::new(of, 2, flag, base.pose.at + Point::new(0.18, 0.42)));
        let name = piece.identity.filter(|_| near).map(|identity| {
            let scale = self.legible(0.3, 12.0);
            // Above the stands it must clear their flag and badges.
            let (back, clearance) = (rear.outward.direction(), 0.1 + 0.3 * rear.outward.direction().y.max(0.0));
            let at = rear.middle + back * (clearance + 0.22 * scale);
            PlacedSprite { angle, ..PlacedSprite::new(of, 2, Look::Plate(identity.name.clone()), at) }.scaled(scale)
        });
        let left_end =
            base.pose.at - Point::from_angle(angle) * (base.size.frontage.0 / 2.0 + 0.1 * self.legible(0.3, 14.5));
        let coin = piece.command().and_then(|command| coin(setting, command));
        let coin = coin.map(|look| PlacedSprite::new(of, 2, look, left_end).scaled(self.legible(0.3, 14.5).max(1.4)));
        [flag, name, coin].into_iter().flatten().collect()
    }

    /// What the maneuver roll has left it, for as long as its army is moving.
    pub(super) fn allowance_badge(&self, piece: Piece, base: Base) -> Option<PlacedSprite> {
        let is_moving = self.view.progress().cup.drawn.is_some_and(|chit| chit.may_move(piece, self.view.setting()));
        let has_rolled = piece.condition.has_stands() && !piece.is_battery();
        let words = match piece.condition.allowance {
            Allowance::Nothing => "Holds",
            Allowance::Half => "Half",
            Allowance::Full => "Full",
        };
        let (front, scale) = (base.edge(Sector::Front), self.legible(0.3, 11.0));
        let at = front.middle + front.outward.direction() * 0.42 * scale;
        let badge = || PlacedSprite::new(SpriteId::Piece(piece.id), 8, Look::Plate(words.to_owned()), at).scaled(scale);
        (is_moving && has_rolled && piece.effort.began.is_none()).then(badge)
    }
}
