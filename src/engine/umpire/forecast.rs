//! The exact odds of an attack under either rule set, and what one seat cannot count in them.

use super::{
    Contact, Order, Piece, Refusal, View,
    ground::Ground,
    recoil::{first_step, ways_out},
    refusal::require,
    squaring,
};
use crate::engine::{
    geometry::Solid,
    rules::{
        Bearing, Going, HIGHEST_NUMBER, Odds, Side,
        blocks::BlocksFight,
        brigades::Melee,
        clause::{Effect, When},
    },
    scenario::{AreaId, MarkerId},
};

pub struct Forecast<'w> {
    pub pieces: [Piece<'w>; 2],
    pub fight: Fight<'w>,
    pub odds: Odds,
    pub uncounted: Vec<Uncounted>,
}

/// A fight as it stands before its next roll.
#[derive(Clone, Debug, PartialEq)]
pub enum Fight<'w> {
    Blocks(Box<BlocksFight<'w>>),
    Melee(Box<Melee<'w>>),
}

/// Something that could change a fight, and that its odds leave out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uncounted {
    BlankBlock,
    /// A marker that this seat does not know could shelter the target.
    TargetsGround,
    /// The attacker's army has not scouted its way in.
    GroundOnTheWay,
    /// A marker that this seat does not know could bar a retreat.
    GroundBehind,
    /// In Blocks, they fight one after another.
    OtherAttackers,
    /// Clauses that act once the fight or the fire is over.
    AfterEffects,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    Exact,
    /// The attacker is taken to have room to square up, and to retreat.
    Estimate,
    /// And so is the defender, to retreat.
    Rough,
}

impl Precision {
    pub(super) fn looks_behind(self, side: Side) -> bool {
        self == Self::Exact || self == Self::Estimate && side == Side::Defender
    }
}

impl Fight<'_> {
    pub fn is_a_bombardment(&self) -> bool {
        matches!(self, Self::Blocks(fight) if fight.matchup.bombardment)
    }
}

impl<'w> View<'w> {
    /// Of the attack that has been made or, failing that, of one from where the attacker stands.
    pub fn forecast(self, attacker: Piece<'w>, defender: Piece<'w>) -> Result<Forecast<'w>, Refusal> {
        self.forecast_from([attacker, defender], self.contact_between(attacker, defender))
    }

    /// Of an attack that is ordered now, even if the two are in contact already.
    pub fn forecast_new_attack(self, attacker: Piece<'w>, defender: Piece<'w>) -> Result<Forecast<'w>, Refusal> {
        self.forecast_from([attacker, defender], self.new_attack(attacker, defender))
    }

    /// Whether aiming that piece at that enemy means fire, and not an attack. Clauses can let one piece do either.
    pub fn would_fire(self, piece: Piece<'w>, target: Piece<'w>) -> bool {
        let may_fire = || self.check(&Order::Shoot { piece: piece.id, target: target.id }).is_ok();
        let may_attack = || self.plan_attack(piece, target).refusal.is_none();
        match piece.is_battery() {
            true => {
                !self.rules().has_clauses(When::Attack) || !may_attack() || may_fire() && !piece.condition.has_stands()
            }
            false => {
                let is_allowed = self.rules().clauses(When::Fire).any(|it| it.then.contains(&Effect::Allow));
                is_allowed && !piece.condition.has_stands() && may_fire() && !may_attack()
            }
        }
    }

    /// The computer weighs many attacks for each that it makes.
    pub fn estimate(self, attacker: Piece<'w>, defender: Piece<'w>, precision: Precision) -> Odds {
        self.rule_system().estimate(self, [attacker, defender], self.contact_between(attacker, defender), precision)
    }

    /// What the odds of a volley or a bombardment from `firer` leave out.
    pub fn uncounted_in_fire(self, firer: Piece<'w>, target: Piece<'w>) -> Vec<Uncounted> {
        let hidden = self.may_hide_cover(target, self.defence(target, firer.pose().at, None).markers);
        let afterwards = self.rules().has_clauses(When::AfterFire).then_some(Uncounted::AfterEffects);
        hidden.then_some(Uncounted::TargetsGround).into_iter().chain(afterwards).collect()
    }

    /// The contact that has been made or, failing that, the one that an attack would make.
    pub(super) fn contact_between(self, attacker: Piece, defender: Piece) -> Contact {
        let made = self.progress().contacts.iter().find(|contact| contact.pieces() == [attacker.id, defender.id]);
        made.copied().unwrap_or_else(|| self.new_attack(attacker, defender))
    }

    /// The attacker where it fights: where it is if the contact has been made, and otherwise squared up.
    pub(super) fn in_place(self, pieces: [Piece<'w>; 2], contact: Contact) -> Piece<'w> {
        self.in_place_with(Precision::Exact, pieces, contact)
    }

    pub(super) fn in_place_with(
        self,
        precision: Precision,
        [attacker, defender]: [Piece<'w>; 2],
        contact: Contact,
    ) -> Piece<'w> {
        let spot = || match precision {
            Precision::Exact => squaring::spot(Ground::of(self, attacker), defender, contact.from),
            _ => Some(squaring::centred(attacker, defender, contact.from)),
        };
        let pose = if self.progress().contacts.contains(&contact) { None } else { spot() };
        Piece { base: attacker.base.placed(pose.unwrap_or(attacker.pose())), due: None, ..attacker }
    }

    fn new_attack(self, attacker: Piece, defender: Piece) -> Contact {
        self.progress().new_contact(attacker.id, defender, attacker.pose().at)
    }

    fn forecast_from(self, pieces: [Piece<'w>; 2], contact: Contact) -> Result<Forecast<'w>, Refusal> {
        let [attacker, defender] = pieces;
        require(attacker.army != defender.army, Refusal::NoSuchTarget)?;
        require(!defender.is_unpacked(), Refusal::NeverFought)?;
        let (fight, odds) = self.rule_system().odds(self, pieces, contact)?;
        let (fires, contacts) = (fight.is_a_bombardment(), &self.progress().contacts);
        let (defence, retreats) = if fires {
            (
                self.defence(defender, contact.from, None),
                vec![(defender, Bearing::of(defender.pose().at - contact.from))],
            )
        } else {
            let (placed, ways) = ([self.in_place(pieces, contact), defender], ways_out(defender.base, contact.from));
            (self.defence_in_contact(defender, contact.from), Side::BOTH.map(|side| (placed[side], ways[side])).into())
        };
        let has_far_to_go = !fires && !contacts.contains(&contact);
        let has_fellows = contacts.iter().any(|other| other.defender == defender.id && other.attacker != attacker.id);
        let candidates = [
            (Uncounted::BlankBlock, pieces.iter().any(Piece::is_blank)),
            (Uncounted::TargetsGround, self.may_hide_cover(defender, defence.markers)),
            (Uncounted::GroundOnTheWay, has_far_to_go && !self.plan_attack(attacker, defender).unknown.is_empty()),
            (
                Uncounted::GroundBehind,
                retreats.into_iter().any(|(piece, towards)| self.may_bar_a_retreat(piece, towards)),
            ),
            (Uncounted::AfterEffects, self.rules().has_clauses(if fires { When::AfterFire } else { When::AfterFight })),
            (Uncounted::OtherAttackers, has_fellows && !fires && matches!(fight, Fight::Blocks(_))),
        ];
        let uncounted = candidates.into_iter().filter_map(|(what, applies)| applies.then_some(what)).collect();
        Ok(Forecast { pieces, fight, odds, uncounted })
    }

    /// Works that one marker turns up may run on round the whole of its field or wood.
    fn may_hide_cover(self, target: Piece, beneath: Vec<MarkerId>) -> bool {
        let is_in = |area: AreaId| self.setting().area(area).region.collider().contains(target.pose().at);
        let mut unknown = self.markers().filter(|marker| marker.find.is_none());
        unknown.any(|marker| {
            beneath.contains(&marker.id) || marker.known_to[target.army] && marker.site.area.is_some_and(is_in)
        })
    }

    fn may_bar_a_retreat(self, piece: Piece, towards: Bearing) -> bool {
        let (step, size) = (first_step(self, piece, towards), piece.base.size);
        let may_be_impassable = |ground| {
            (1..=HIGHEST_NUMBER)
                .any(|number| self.rules().variable_terrain.find(ground, number).going == Going::Impassable)
        };
        let mut unknown = self.markers_near(step.bounds(size)).filter(|marker| marker.find.is_none());
        unknown.any(|marker| may_be_impassable(marker.site.ground) && !step.swept(size, marker.ground).is_empty())
    }
}
