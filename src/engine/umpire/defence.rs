//! What the ground and its works do for a defender, as far as one seat knows.

use super::{MarkerView, Piece, View, ground::Ground, view::PlacedFeature};
use crate::engine::{
    geometry::{Bounds, Point, Solid},
    rules::{
        AreaKind, Cover, CoverFrom, Feature, Fortification, KnownTo, MarkerGround, Rules, Shelter, WorksKind,
        WorksStrength,
    },
    scenario::{AreaId, MarkerId, Works},
    umpire::Army,
};

/// Something that stands round or before a defender.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeldFortification {
    pub kind: Fortification,
    /// Works give no cover against an enemy that is not in front of their line.
    pub faces_the_enemy: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Defence {
    /// The best ground under the defender's centre that has a bonus.
    pub ground: Option<(CoverFrom, i8)>,
    /// Cover from the ground alone, leaving a fort to its figures as a fortification.
    pub natural: Option<CoverFrom>,
    /// Against fire in Brigades, from the ground alone.
    pub cover: Cover,
    /// The bonus against an attack across a bridge or a ford.
    pub crossing: i8,
    pub fortifications_held: Vec<HeldFortification>,
    /// The enemy only fires, and does not come to contact.
    pub is_under_fire: bool,
    /// The markers that a fight here gives away: the one beneath, and any whose find tells.
    pub markers: Vec<MarkerId>,
}

impl Defence {
    pub fn has_flanks(&self, rules: &Rules) -> bool {
        self.fortifications_held.iter().all(|held| rules.fortifications.of(held.kind).has_flanks)
    }

    /// The fortifications that give anything against this attack.
    pub fn standing(&self, rules: &Rules, flanked: bool) -> impl DoubleEndedIterator<Item = &HeldFortification> {
        self.fortifications_held
            .iter()
            .filter(move |held| !(flanked && rules.fortifications.of(held.kind).fails_when_flanked))
    }

    /// The fortification that counts: of two, only the better.
    pub fn shelter(&self, rules: &Rules, flanked: bool) -> Option<Shelter> {
        let protections = self.standing(rules, flanked).map(|held| (held.kind, rules.fortifications.of(held.kind)));
        let shelters = protections.filter(|(_, given)| given.fortifies());
        let shelters = shelters.map(|(kind, given)| Shelter {
            kind,
            hits_ignored: if self.is_under_fire && !given.against_bombardment { 0 } else { given.hits_ignored },
            each: given.each,
            only_while_fresh: !given.when_spent,
            ignores_retreat: given.ignores_retreat,
        });
        shelters.rev().max_by_key(|shelter| (shelter.hits_ignored, shelter.ignores_retreat))
    }

    /// The strongest works that the enemy is in front of.
    pub fn works<'r>(&self, rules: &'r Rules, flanked: bool) -> Option<(WorksKind, &'r WorksStrength)> {
        let lines = self.standing(rules, flanked).filter_map(|held| match held.kind {
            Fortification::Works(kind) if held.faces_the_enemy => Some((kind, rules.ground.works.of(kind))),
            _ => None,
        });
        lines.max_by_key(|(_, works)| works.bonus)
    }
}

impl<'w> View<'w> {
    pub(super) fn defence_in_contact(self, defender: Piece<'w>, from: Point) -> Defence {
        self.defence(defender, from, Some(defender.base.edge(defender.base.sector_of(from)).middle))
    }

    /// Against an enemy at `from`, who comes to `contact` unless it only fires.
    pub(super) fn defence(self, defender: Piece<'w>, from: Point, contact: Option<Point>) -> Defence {
        let (rules, here) = (self.rules(), defender.pose().at);
        let ground = Ground::of(self, defender);
        let overlooked = |area: Option<AreaId>| {
            area.map(|id| self.setting().area(id))
                .is_some_and(|area| area.kind == AreaKind::Slope && area.is_higher(from, here))
        };
        let (mut defence, mut bonuses) =
            (Defence { is_under_fire: contact.is_none(), ..Defence::default() }, Vec::new());
        for (terrain, collider) in
            self.areas_near(Bounds::of([here])).filter(|(area, _)| !(area.marked && rules.variable_terrain.on))
        {
            let kind = self.setting().area(terrain.id).kind;
            if ground.stands_in(collider, Some(terrain.id)) && !overlooked(Some(terrain.id)) {
                bonuses.push((CoverFrom::Area(kind), rules.ground.of(kind).bonus));
                defence.cover = defence.cover.max(rules.ground.of(kind).cover);
            }
        }
        for marker in self.markers_under(defender) {
            defence.markers.push(marker.id);
            if marker.site.ground != MarkerGround::River && !overlooked(marker.site.area) {
                bonuses.extend(self.bonus_of(marker));
                if marker.find.is_some_and(|find| find.bonus > 0) {
                    defence.cover = defence.cover.max(Cover::Light);
                }
            }
        }
        let grounds = bonuses.into_iter().filter(|&(_, bonus)| bonus > 0);
        defence.ground = grounds.clone().max_by_key(|&(_, bonus)| bonus);
        let natural = grounds.filter(|&(from, _)| from != CoverFrom::Area(AreaKind::Fort));
        defence.natural = natural.max_by_key(|&(_, bonus)| bonus).map(|(from, _)| from);
        for (kind, works) in self.fortifications_held(defender) {
            let faces_the_enemy = works.as_ref().is_none_or(|works| works.it.is_in_front(from));
            defence.fortifications_held.push(HeldFortification { kind, faces_the_enemy });
            defence.markers.extend(works.and_then(|works| works.found_at));
        }
        if let Some(contact) = contact {
            self.cross_water(from, contact, &mut defence);
        }
        defence
    }

    /// The strongest thing round a piece that does more for it than cover would.
    pub fn fortification(self, piece: Piece<'w>) -> Option<Fortification> {
        let mut kinds = self.fortifications_held(piece).map(|(kind, _)| kind);
        kinds.find(|&kind| self.rules().fortifications.of(kind).fortifies())
    }

    /// Whether it is in a fort, holds works or has dug in, whatever the rules make of that.
    pub fn is_behind_works(self, piece: Piece<'w>) -> bool {
        self.fortifications_held(piece).next().is_some()
    }

    /// The fortification that defends a piece. One that is attacking has none.
    pub fn defended_by(self, piece: Piece<'w>) -> Option<Fortification> {
        let attacks = self.progress().contacts.iter().any(|contact| contact.attacker == piece.id);
        self.fortification(piece).filter(|_| piece.leads.is_none() && !attacks)
    }

    pub fn markers_under(self, piece: Piece<'w>) -> impl Iterator<Item = MarkerView<'w>> {
        self.markers_near(Bounds::of([piece.pose().at]))
            .filter(move |marker| Ground::of(self, piece).stands_in(marker.ground, marker.site.area))
    }

    /// Which armies know all the markers that bear on a defence.
    pub(super) fn known_to(self, defence: &Defence) -> KnownTo {
        KnownTo(Army::BOTH.map(|army| defence.markers.iter().all(|&marker| self.marker(marker).known_to[army])))
    }

    /// A fort first, then works, then an Improved Position. Nothing shelters a unit that is attacking its holder.
    fn fortifications_held(
        self,
        piece: Piece<'w>,
    ) -> impl Iterator<Item = (Fortification, Option<PlacedFeature<'w, Works>>)> {
        let (rules, here) = (self.rules(), piece.pose().at);
        let mut forts =
            self.areas_near(Bounds::of([here])).filter(|(area, _)| self.setting().area(area.id).kind == AreaKind::Fort);
        let attack = self.progress().contacts.iter().find(|contact| contact.attacker == piece.id);
        let stormed = attack.and_then(|contact| self.on_table(contact.defender)).map(|holder| holder.base);
        let in_a_fort = forts
            .any(|(_, walls)| walls.contains(here) && stormed.is_none_or(|holder| !walls.contains(holder.pose.at)));
        let fort = in_a_fort.then_some((Fortification::Fort, None));
        let reach = piece.base.radius() + rules.ground.works.depth;
        let near = self
            .works_near(Bounds::of([here]).grown(reach.0))
            .filter(move |works| works.ground.distance_to(here).within(reach));
        let held = near.filter(move |works| {
            works.it.is_held_by(piece.base, rules) && stormed.is_none_or(|holder| !works.it.is_held_by(holder, rules))
        });
        let improved = piece.condition.improved.then_some((Fortification::Improved, None));
        fort.into_iter().chain(held.map(|works| (Fortification::Works(works.it.kind), Some(works)))).chain(improved)
    }

    fn bonus_of(self, marker: MarkerView) -> Option<(CoverFrom, i8)> {
        let find = marker.find?;
        let area = marker.site.area.map(|area| CoverFrom::Area(self.setting().area(area).kind));
        let shelter = find.feature.filter(|feature| *feature != Feature::Trail).map(CoverFrom::Feature);
        Some((shelter.or(area).unwrap_or(CoverFrom::Area(AreaKind::Field)), find.bonus))
    }

    /// An attack that passes over water has come by a bridge or a ford.
    fn cross_water(self, from: Point, to: Point, defence: &mut Defence) {
        let (rules, setting) = (self.rules(), self.setting());
        let plain =
            self.areas_near(Bounds::of([from, to])).filter(|(area, _)| !(area.marked && rules.variable_terrain.on));
        let mut rivers = plain.filter(|(area, _)| setting.area(area.id).kind == AreaKind::River);
        if rivers.any(|(_, water)| !water.crossed_by(from, to).is_empty())
            || setting.crossings.iter().any(|crossing| !crossing.deck.crossed_by(from, to).is_empty())
        {
            defence.crossing = rules.ground.crossing_bonus;
            return;
        }
        let stretches =
            self.markers_near(Bounds::of([from, to])).filter(|marker| marker.site.ground == MarkerGround::River);
        for stretch in stretches.filter(|stretch| !stretch.ground.crossed_by(from, to).is_empty()) {
            defence.crossing = defence.crossing.max(stretch.find.unwrap_or_default().bonus);
            defence.markers.push(stretch.id);
        }
    }
}
