//! What each side could do to the other next, with a unit standing in one place.

use super::worth::Scales;
use crate::engine::{
    geometry::Solid,
    rules::{Arm, Inches, clause::When},
    scenario::{Identity, PieceId},
    umpire::{Piece, Precision},
};

/// How often a blank block is taken to be cavalry.
const HORSE_AMONG_BLANKS: f64 = 0.25;
/// A second attacker counts for so much of the first, a third for so much of the second, and so on.
const FURTHER_ATTACKER: f64 = 0.6;
/// No battery is heeded beyond so many marches.
const GUNSHOT: f64 = 3.0;

impl<'a> Scales<'a> {
    /// The worth of the attacks that enemies could make on a unit, which is mostly below zero. `but` is busy with its attack.
    pub fn danger(self, unit: Piece<'a>, but: Option<PieceId>) -> f64 {
        let (view, doctrine) = (self.view, self.doctrine);
        let near = view.enemies_near(self.army, unit.base, Inches(self.aims.march * 2.0));
        let mut attacks: Vec<_> =
            near.filter(|it| Some(it.id) != but).filter_map(|enemy| self.attack_by(enemy, unit)).collect();
        attacks.sort_by(|a, b| (a.0 * a.1).total_cmp(&(b.0 * b.1)));
        let (mut total, mut weight, mut company) = (0.0, 1.0, 0.0);
        for (chance, worth) in attacks {
            let worth = worth - company * doctrine.outnumbered;
            total += weight * chance * if worth < 0.0 { worth } else { worth * doctrine.lure };
            (weight, company) = (weight * FURTHER_ATTACKER, company + chance);
        }
        total
    }

    /// The worth of the best attack that a unit could make in the next turn.
    pub fn prospect(self, unit: Piece<'a>) -> f64 {
        if self.aims.turns_left == 0 || !unit.arm().is_some_and(Arm::can_attack) {
            return 0.0;
        }
        let worth = |enemy: Piece<'a>| {
            let chance = Some(self.chance_of_reaching(unit, enemy)).filter(|&it| it > 0.0)?;
            Some(
                chance
                    * (self.fight(unit, enemy, Precision::Rough)
                        + self.doctrine.prospect_help * self.helpers(unit, enemy, false)),
            )
        };
        self.view.enemies_near(self.army, unit.base, self.whole_move(unit)).filter_map(worth).fold(0.0, f64::max)
    }

    /// The worth of its fire on its best target.
    pub fn field_of_fire(self, unit: Piece<'a>) -> f64 {
        self.within_gunshot(unit)
            .filter(|&it| self.may_reach_by_fire(unit, it))
            .map(|enemy| self.fire(unit, enemy))
            .fold(0.0, f64::max)
    }

    /// The worth of all the fire that it could draw, which is below zero.
    pub fn exposure(self, unit: Piece<'a>) -> f64 {
        self.within_gunshot(unit)
            .filter(|&it| self.may_reach_by_fire(it, unit))
            .map(|enemy| self.fire(enemy, unit) * if enemy.is_battery() { 0.5 } else { 1.0 })
            .sum()
    }

    /// How many friends, up to two, are near enough to join in an attack.
    pub fn helpers(self, unit: Piece, target: Piece, in_this_move: bool) -> f64 {
        let could_help = |friend: &Piece<'a>| {
            friend.id != unit.id
                && friend.arm().is_some_and(Arm::can_attack)
                && !(in_this_move && friend.effort.began.is_some())
                && target.base.distance_to(friend.pose().at) < self.whole_move(*friend) * 0.8
        };
        let near = self.view.units_of_near(self.army, target.base.bounds().grown(self.aims.march));
        near.filter(could_help).take(2).count() as f64
    }

    /// How likely an enemy is to attack a unit, and what that would be worth.
    fn attack_by(self, enemy: Piece<'a>, unit: Piece<'a>) -> Option<(f64, f64)> {
        let (view, doctrine) = (self.view, self.doctrine);
        let identity = enemy.identity.filter(|it| it.arm.can_attack() && !enemy.condition.immobilized)?;
        let moves_first = match view.progress().half {
            Some(half) => self.aims.turns_left > 0 || half < enemy.army,
            None => self.has_yet_to_move(enemy),
        };
        let soon = if moves_first {
            doctrine.danger_now
        } else {
            doctrine.danger_later * f64::from(self.aims.turns_left.min(1))
        };
        let attack = |enemy: Piece| {
            Some(soon * self.chance_of_reaching(enemy, unit))
                .filter(|&it| it > 0.0)
                .map(|chance| (chance, self.fight(enemy, unit, Precision::Rough)))
        };
        let on_foot = attack(enemy);
        // A blank block is worth thinking of as cavalry only where that would change something.
        let may_ride = identity.key.is_empty() && (on_foot.is_none() || view.rules().has_clauses(When::Fight));
        let horse = may_ride.then(|| Identity { arm: Arm::Cavalry, ..identity.clone() });
        let mounted = horse.as_ref().and_then(|horse| attack(Piece { identity: Some(horse), ..enemy }));
        let (chance, worth) = match (on_foot, mounted) {
            (Some((chance, foot)), Some((_, horse))) => (chance, foot + HORSE_AMONG_BLANKS * (horse - foot).min(0.0)),
            (None, Some((chance, horse))) => (chance * HORSE_AMONG_BLANKS, horse),
            (on_foot, None) => on_foot?,
        };
        let reach = self.whole_move(enemy);
        let others = view
            .enemies_near(enemy.army, enemy.base, reach)
            .filter(|it| it.id != unit.id && it.base.distance_to(enemy.pose().at) < reach);
        Some((chance / (1.0 + doctrine.safety_in_numbers * others.count() as f64), worth))
    }

    /// In this turn of Blocks.
    pub fn has_yet_to_move(self, piece: Piece) -> bool {
        piece.effort.began.is_none()
            && self.view.progress().cup.waiting.iter().any(|chit| chit.may_move(piece, self.view.setting()))
    }

    /// Bad going or a poor maneuver roll may keep a unit from the far part of its move.
    fn chance_of_reaching(self, unit: Piece, target: Piece) -> f64 {
        let front = unit.base.size.depth * 0.5;
        let share = (target.base.distance_to(unit.pose().at) - front) / self.whole_move(unit);
        let steadiness = if unit.condition.disordered { 0.5 } else { 1.0 };
        steadiness * if share > 1.0 { 0.0 } else { (2.0 - 1.6 * share).min(1.0) }
    }

    fn whole_move(self, unit: Piece) -> Inches {
        if unit.condition.has_stands() { self.view.troops(unit).full_move } else { self.view.allowance(unit) }
    }

    fn within_gunshot(self, unit: Piece) -> impl Iterator<Item = Piece<'a>> {
        self.view.enemies_near(self.army, unit.base, Inches(self.aims.march * GUNSHOT))
    }

    /// A quick test, which spares most pairs the search for a line of sight.
    fn may_reach_by_fire(self, firer: Piece, target: Piece) -> bool {
        let musketry = self.view.rules().brigades.musketry_range + firer.base.radius();
        firer.is_battery() || firer.condition.has_stands() && target.base.distance_to(firer.pose().at) < musketry
    }
}
