//! Whether an attack is worth making, by its exact odds and by what it would gain.

use super::{DecisionContext, aims::objectives_near};
use crate::engine::{
    bot::distances::bars,
    geometry::{Pose, Sector},
    rules::{Arm, HIGHEST_NUMBER, Inches, Odds, RuleSet, Side},
    umpire::{Order, Piece, Plan, Precision},
};

/// How much more a unit that is destroyed counts than a spot that is lost.
const KILL: f64 = 1.3;
/// The worth of driving an enemy from an objective.
const OBJECTIVE: f64 = 0.7;
/// For each friend that has gone in already, and each that could.
const COMPANY: [f64; 2] = [0.35, 0.1];
/// Only the most promising are planned in full.
const TRIED: usize = 3;

impl<'a> DecisionContext<'a> {
    /// The best that is good enough. `caution` raises the bar.
    pub(super) fn attack(&self, piece: Piece<'a>, caution: f64) -> Option<Order> {
        let (view, reach) = (self.view, self.view.allowance_left(piece));
        view.may_attack(piece).ok()?;
        let targets =
            view.enemies_near(self.army, piece.base, reach).filter(|enemy| piece.base.is_within(reach, enemy.base));
        let mut merits: Vec<_> = targets.map(|target| (target, self.merit(piece, target))).collect();
        merits.retain(|&(_, merit)| merit > self.bar() + caution);
        merits.sort_by(|a, b| b.1.total_cmp(&a.1));
        let is_sound = |plan: Plan| !self.is_rash(piece, &plan, true);
        let (target, _) = merits
            .into_iter()
            .take(TRIED)
            .find(|&(target, _)| view.legal_attack(piece, target).is_some_and(is_sound))?;
        Some(Order::Attack { piece: piece.id, target: target.id })
    }

    /// An army that is behind takes worse odds as its time runs out.
    fn bar(&self) -> f64 {
        match (self.aims.is_ahead, self.aims.turns_left) {
            (true, _) => 0.2,
            (false, 0..=1) => -0.35,
            (false, 2..=3) => -0.12,
            (false, _) => 0.0,
        }
    }

    pub(super) fn merit(&self, piece: Piece<'a>, target: Piece<'a>) -> f64 {
        let view = self.view;
        if target.is_unpacked() {
            return f64::MAX;
        }
        let Odds { holds, neither, eliminated, .. } = view.estimate(piece, target, Precision::Estimate);
        let engaged = view.progress().contacts.iter().filter(|contact| contact.defender == target.id).count();
        let could_help = |friend: &Piece| {
            friend.id != piece.id
                && friend.effort.began.is_none()
                && friend.arm().is_some_and(Arm::can_attack)
                && friend.base.is_within(Inches(self.aims.march * 0.8), target.base)
        };
        let helpers = view
            .units_of_near(self.army, target.base.bounds().grown(self.aims.march))
            .filter(could_help)
            .take(3)
            .count();
        // The odds of a melee count those who are in it already.
        let engaged = if view.setting().rule_set == RuleSet::Blocks { engaged.min(2) } else { 0 };
        let is_on_a_prize = objectives_near(view, target.base, view.rules().movement.objective_range).next().is_some();
        let prize = if is_on_a_prize { OBJECTIVE * (holds[Side::Attacker] + neither * 0.5 + 0.35) } else { 0.0 };
        holds[Side::Attacker] - holds[Side::Defender]
            + KILL * (eliminated[Side::Defender] - eliminated[Side::Attacker])
            + prize
            + COMPANY[0] * engaged as f64
            + COMPANY[1] * helpers as f64
    }

    /// Whether guns or a charge would cross unscouted ground that might undo them.
    pub fn is_rash(&self, piece: Piece, plan: &Plan, attacks: bool) -> bool {
        let mut unknown = plan.unknown.iter().map(|&(marker, _)| self.view.marker(marker));
        let may_trip =
            |ground| (1..=HIGHEST_NUMBER).any(|it| self.view.rules().variable_terrain.find(ground, it).trips_horses());
        let charges = attacks && piece.is_mounted();
        unknown
            .any(|it| (piece.is_battery() || charges) && bars(self.view, it) > 0 || charges && may_trip(it.site.ground))
    }

    /// A move to beside the nearest enemy, from where the next turn's attack would be a good one.
    pub(super) fn outflank(&self, piece: Piece<'a>) -> Option<Order> {
        let (reach, here) = (self.view.allowance_left(piece).0, piece.pose().at);
        let (enemy, _) = self.nearest_enemy(piece).filter(|&(_, gap)| gap < reach * 1.3 && self.aims.turns_left > 0)?;
        let spot = |sector| {
            let side = enemy.base.edge(sector);
            Pose {
                at: side.middle + side.outward.direction() * self.aims.march * 0.42,
                facing: side.outward.reversed(),
            }
        };
        let mut spots = [Sector::Left, Sector::Right].map(spot);
        spots.sort_by(|a, b| a.at.distance(here).total_cmp(&b.at.distance(here)));
        let is_worth_it = |pose: &Pose| {
            (1.0..reach).contains(&pose.at.distance(here))
                && self.merit(Piece { base: piece.base.placed(*pose), ..piece }, enemy) > self.bar() + 0.25
        };
        let lead_to = |pose: Pose| self.go(piece, vec![pose.at], Some(enemy.pose().at));
        spots.into_iter().filter(is_worth_it).find_map(lead_to)
    }
}
