//! What units, objectives and fights are worth to one army, at one moment of a battle.

use super::Doctrine;
use crate::engine::{
    bot::quick::aims::{CommandGoals, objectives_near},
    geometry::{Base, Bounds, Sector, Solid},
    rules::{Arm, Formation, Odds, Quality, RuleSet, Side, State},
    scenario::{Army, ObjectiveSite},
    umpire::{Condition, Piece, Precision, View},
};

/// An enemy within the first of so many marches is a full threat to an objective, and one beyond the second is none.
const THREAT_TO_A_FLAG: [f64; 2] = [1.5, 3.5];

#[derive(Clone, Copy)]
pub struct Scales<'a> {
    pub view: View<'a>,
    pub army: Army,
    pub doctrine: &'a Doctrine,
    pub aims: &'a CommandGoals,
}

impl<'a> Scales<'a> {
    /// To this army, of a fight between those two, by its odds.
    pub fn fight(self, attacker: Piece<'a>, defender: Piece<'a>, precision: Precision) -> f64 {
        let odds = self.view.estimate(attacker, defender, precision);
        let stake = self.stake(defender.base);
        let is_frontal = defender.base.sector_of(attacker.pose().at) == Sector::Front;
        let volleys = musketry(attacker) - musketry(defender) * f64::from(is_frontal);
        let spot = stake * (odds.holds[Side::Attacker] + odds.neither / 2.0)
            + self.doctrine.fire_first * volleys * (1.0 + stake);
        self.harm(attacker, &odds, Side::Attacker)
            + self.harm(defender, &odds, Side::Defender)
            + if attacker.army == self.army { spot } else { -spot }
    }

    /// To this army, of one volley or bombardment.
    pub fn fire(self, firer: Piece<'a>, target: Piece<'a>) -> f64 {
        self.view.estimate_fire(firer, target).map_or(0.0, |odds| self.harm(target, &odds, Side::Defender))
    }

    /// To this army, of what those odds do to a unit. It is below zero for one of its own.
    pub fn harm(self, unit: Piece, odds: &Odds, side: Side) -> f64 {
        let (doctrine, now) = (self.doctrine, unit.condition);
        let is_worn = if now.has_stands() { now.disordered } else { now.state == State::Spent };
        let wear = if is_worn { 0.0 } else { odds.disordered[side].max(odds.eliminated[side]) * self.wear() };
        let stands = odds.stands_lost[side] / f64::from(if unit.is_battery() { 2 } else { now.mustered.max(1) });
        let care = if self.aims.is_ahead { doctrine.care_ahead } else { doctrine.care_behind };
        let points = doctrine.points * odds.stands_lost[side] * self.points_for_a_stand(unit);
        (self.unit(unit) * (wear + stands + odds.eliminated[side] * doctrine.kill) + points)
            * if unit.army == self.army { -care } else { 1.0 }
    }

    /// Of what a move itself has done to one of this army's units.
    pub fn change(self, before: Piece, after: Piece) -> f64 {
        let [then, now] =
            [before, after].map(|it| f64::from(it.condition.state == State::Spent || it.condition.disordered));
        let stands = f64::from(before.condition.stands) - f64::from(after.condition.stands);
        -self.unit(before) * ((now - then) * self.wear() + stands / f64::from(before.condition.mustered.max(1)))
    }

    pub fn wear(self) -> f64 {
        self.doctrine.wear * (1.0 - 0.8 * self.lateness())
    }

    /// Of the objectives that a unit would keep or take by standing there, over and above what its friends do.
    pub fn post(self, unit: Piece) -> f64 {
        let (view, range) = (self.view, self.view.rules().movement.objective_range.0);
        let gain = |(site, holder): (&ObjectiveSite, &Option<Army>)| {
            let nearest = |army, within: f64| {
                let others =
                    view.units_of_near(army, Bounds::of([site.at]).grown(within)).filter(|it| it.id != unit.id);
                others.map(|it| it.base.distance_to(site.at).0).fold(f64::INFINITY, f64::min)
            };
            let [full, none] = THREAT_TO_A_FLAG.map(|marches| marches * self.aims.march);
            let (friend, enemy) = (nearest(self.army, range), nearest(self.army.enemy(), none));
            let grip = |gap: f64| {
                if gap > range {
                    0.0
                } else if gap + 0.05 < enemy {
                    1.0 - 0.5 * gap / range
                } else {
                    0.1
                }
            };
            let need = match *holder == Some(self.army) {
                true if enemy < range => self.doctrine.seize,
                true => self.doctrine.guard * ((none - enemy) / (none - full)).clamp(0.0, 1.0),
                false => self.doctrine.seize,
            };
            self.flag(site) * need * (grip(unit.base.distance_to(site.at).0) - grip(friend)).max(0.0)
        };
        objectives_near(view, unit.base, view.rules().movement.objective_range).map(gain).sum()
    }

    /// Of being so many inches from a goal.
    pub fn way_to_go(self, inches: f64) -> f64 {
        let (doctrine, marches) = (self.doctrine, (inches / self.aims.march).clamp(0.25, 50.0));
        let is_late = (marches + 1.0 - f64::from(self.aims.turns_left)).clamp(0.0, 2.0);
        match self.aims.is_ahead {
            _ if self.aims.turns_left == 0 => 0.0,
            true => -doctrine.advance_ahead * marches,
            false => -doctrine.advance_behind * (marches + doctrine.haste * is_late),
        }
    }

    /// The next stand counts most, since few rolls take more.
    fn points_for_a_stand(self, unit: Piece) -> f64 {
        if !unit.condition.has_stands() {
            return 0.0;
        }
        let [none, one, two] = [0, 1, 2].map(|lost| {
            let (mut unit, quality) = (unit, unit.identity.map(|it| it.quality).unwrap_or_default());
            let Condition { stands, mustered, .. } = unit.condition;
            unit.condition.state = match stands.saturating_sub(lost) {
                0 => State::Eliminated,
                left => self.view.rules().brigades.state(quality, left, mustered),
            };
            f64::from(self.view.points_for_harm(unit))
        });
        0.7 * (one - none) + 0.3 * (two - one)
    }

    fn stake(self, spot: Base) -> f64 {
        let range = self.view.rules().movement.objective_range;
        let flags = objectives_near(self.view, spot, range);
        self.doctrine.stake
            * flags.map(|(site, _)| self.flag(site) * (1.0 - 0.7 * (spot.distance_to(site.at) / range))).sum::<f64>()
    }

    /// In Brigades, points for objectives are on the same scale as those for losses.
    fn flag(self, site: &ObjectiveSite) -> f64 {
        let all = &self.view.setting().objectives;
        let usual = match self.view.setting().rule_set {
            RuleSet::Blocks => all.iter().map(|it| f64::from(it.points)).sum::<f64>() / all.len() as f64,
            RuleSet::Brigades => self.view.rules().brigades.score.destroyed.into(),
        };
        f64::from(site.points) / usual.max(1.0) * self.doctrine.flag * (1.0 + self.doctrine.late_flag * self.lateness())
    }

    fn unit(self, unit: Piece) -> f64 {
        let arm = match unit.arm() {
            Some(Arm::Infantry) | None => 1.0,
            Some(Arm::Cavalry) => {
                if unit.condition.has_stands() {
                    1.0
                } else {
                    0.8
                }
            }
            Some(_) => 0.45,
        };
        let quality = match unit.identity.filter(|_| !unit.condition.has_stands()).map(|it| it.quality) {
            Some(Quality::Elite) => 1.2,
            Some(Quality::Militia) => 0.85,
            _ => 1.0,
        };
        arm * quality * (1.0 - (1.0 - self.doctrine.last_turn) * self.lateness())
    }

    /// 1 in the last turn, and soon much less before it.
    fn lateness(self) -> f64 {
        1.0 / (1.0 + f64::from(self.aims.turns_left))
    }
}

/// A unit's fire at point-blank range, where a brigade of six stands in line has 1. Blocks have none.
fn musketry(unit: Piece) -> f64 {
    let now = unit.condition;
    let stands = match now.formation {
        Formation::Unlimbered if !now.silenced => 8.0,
        Formation::Line if unit.has_muskets() => f64::from(now.stands),
        Formation::DoubleLine if unit.has_muskets() => f64::from(now.stands) / 2.0,
        _ => 0.0,
    };
    stands / if now.disordered || now.low_on_ammunition { 12.0 } else { 6.0 }
}
