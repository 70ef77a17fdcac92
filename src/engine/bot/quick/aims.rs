//! What each command is sent to take or to hold.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::{
    bot::distances::DistanceCache,
    geometry::{Base, Bounds, Point, Solid},
    rules::{Arm, Inches, RuleSet, State},
    scenario::{Army, ObjectiveSite},
    umpire::{Chit, Piece, View},
};

#[derive(Clone, Default)]
pub struct CommandGoals {
    /// Where each command that has units on the table is going.
    goals: BTreeMap<Chit, Point>,
    /// It would win if the battle ended now.
    pub is_ahead: bool,
    /// After this one.
    pub turns_left: u16,
    /// A move of infantry, in inches. Every distance that the computer judges by is in these.
    pub march: f64,
}

/// How a player weighs the places that it could send a command to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ambition {
    /// The worth of an objective that it lacks, beside one of its own under threat: when it is ahead, and when it is behind.
    pub zeal_ahead: f64,
    pub zeal_behind: f64,
    /// How much each enemy who guards an objective takes from its worth, and adds to the strength that it calls for.
    pub deterrence: f64,
    pub mass: f64,
    /// The strength that is kept at its own objectives, for each enemy who threatens one.
    pub garrison: f64,
    /// In marches. The less it is, the more a near objective is preferred.
    pub range: f64,
}

impl Ambition {
    pub const QUICK: Self =
        Self { zeal_ahead: 0.45, zeal_behind: 1.3, deterrence: 0.15, mass: 2.5, garrison: 0.7, range: 1.5 };
}

struct Prize {
    at: Point,
    worth: f64,
    /// The strength that it calls for, and the strength that has been sent.
    needs: f64,
    sent: f64,
}

impl CommandGoals {
    pub fn new(view: View, army: Army, distances: &mut DistanceCache, ambition: &Ambition) -> Self {
        let turns_left = view.setting().turns.saturating_sub(view.progress().turn);
        let mut aims = Self { goals: BTreeMap::new(), is_ahead: is_ahead(view, army), turns_left, march: march(view) };
        aims.allot(view, army, distances, ambition);
        aims
    }

    pub fn commands(&self) -> usize {
        self.goals.len()
    }

    /// Every command that the chit moves is sent there instead.
    pub fn send(&mut self, chit: Chit, to: Point) {
        let moved = self.goals.iter_mut().filter(|&(command, _)| *command == chit || matches!(chit, Chit::Whole(_)));
        moved.for_each(|(_, goal)| *goal = to);
    }

    pub fn goal_of(&self, piece: Piece) -> Point {
        self.goals.get(&Chit::for_piece(piece)).copied().unwrap_or(piece.pose().at)
    }

    /// The best pair of a command and a prize is matched first. A prize is worth less for each that is sent to it.
    fn allot(&mut self, view: View, army: Army, distances: &mut DistanceCache, ambition: &Ambition) {
        let mut commands = BTreeMap::<_, Vec<_>>::new();
        for unit in view.units_of(army).filter(|unit| unit.arm() != Some(Arm::Baggage)) {
            commands.entry(Chit::for_piece(unit)).or_default().push(unit);
        }
        let mut prizes = self.prizes(view, army, ambition);
        let survey = |(command, units): (Chit, Vec<Piece>)| {
            let places: Vec<_> = units.iter().map(|it| it.pose().at).collect();
            let marches = |prize: &Prize| distances.distance(&places, prize.at) / self.march;
            (command, units.iter().copied().map(strength).sum::<f64>(), prizes.iter().map(marches).collect::<Vec<_>>())
        };
        let mut waiting: Vec<_> = commands.into_iter().map(survey).collect();
        let time = f64::from(self.turns_left) + 1.5;
        let merit = |prize: &Prize, marches: f64| {
            let is_in_time = marches < time;
            prize.worth / (1.0 + (prize.sent / prize.needs).powi(2)) / (marches + ambition.range)
                * if is_in_time { 1.0 } else { 0.05 }
        };
        let best_for = |marches: &[f64], prizes: &[Prize]| {
            prizes
                .iter()
                .zip(marches)
                .map(|(prize, &marches)| merit(prize, marches))
                .enumerate()
                .max_by(|a, b| a.1.total_cmp(&b.1))
        };
        let mut bests: Vec<_> = waiting.iter().filter_map(|(.., marches)| best_for(marches, &prizes)).collect();
        while let Some(next) = (0..bests.len()).max_by(|&a, &b| bests[a].1.total_cmp(&bests[b].1)) {
            let ((command, strength, _), (prize, _)) = (waiting.remove(next), bests.remove(next));
            prizes[prize].sent += strength;
            self.goals.insert(command, prizes[prize].at);
            for (best, (.., marches)) in bests.iter_mut().zip(&waiting).filter(|(best, _)| best.0 == prize) {
                *best = best_for(marches, &prizes).unwrap_or(*best);
            }
        }
    }

    /// The places worth taking: the objectives or, with none, each enemy.
    fn prizes(&self, view: View, army: Army, ambition: &Ambition) -> Vec<Prize> {
        let enemies = || view.units_of(army.enemy());
        let near = |at: Point, marches: f64| {
            let near = view.units_of_near(army.enemy(), Bounds::of([at]).grown(marches * self.march));
            near.filter(|it| it.pose().at.distance(at) < marches * self.march).map(strength).sum::<f64>()
        };
        let objectives = view.setting().objectives.iter().zip(&view.progress().holders).filter(|(it, _)| it.points > 0);
        let prize = |(objective, holder): (&ObjectiveSite, &Option<Army>)| {
            let (at, points) = (objective.at, f64::from(objective.points));
            let threat = (near(at, 1.5) + near(at, 3.0)) / 2.0;
            match *holder == Some(army) {
                true => Prize {
                    at,
                    worth: points * (threat / 2.0).clamp(0.05, 1.0),
                    needs: 0.5 + threat * ambition.garrison,
                    sent: 0.0,
                },
                false => {
                    let (zeal, guard) =
                        (if self.is_ahead { ambition.zeal_ahead } else { ambition.zeal_behind }, near(at, 0.7));
                    Prize {
                        at,
                        worth: points * zeal / (1.0 + guard * ambition.deterrence),
                        needs: 1.5 + guard * ambition.mass,
                        sent: 0.0,
                    }
                }
            }
        };
        let prizes: Vec<_> = objectives.map(prize).collect();
        let foe = |enemy: Piece| Prize { at: enemy.pose().at, worth: 1.0, needs: 3.0, sent: 0.0 };
        if prizes.is_empty() { enemies().take(8).map(foe).collect() } else { prizes }
    }
}

/// A move of infantry, in inches.
pub fn march(view: View) -> f64 {
    let rules = view.rules();
    match view.setting().rule_set {
        RuleSet::Blocks => rules.blocks.foot_third.0 * f64::from(rules.blocks.thirds),
        // A maneuver roll often gives less than a whole move.
        RuleSet::Brigades => rules.brigades.infantry.full_move.0 * 0.75,
    }
}

/// In fresh blocks, or fresh brigades of six stands.
pub fn strength(unit: Piece) -> f64 {
    let size =
        if unit.condition.has_stands() && !unit.is_battery() { f64::from(unit.condition.stands) / 6.0 } else { 1.0 };
    size * if unit.condition.state == State::Spent { 0.5 } else { 1.0 } * if unit.is_battery() { 0.6 } else { 1.0 }
}

pub fn is_ahead(view: View, army: Army) -> bool {
    let (points, armies) = (view.score(), &view.setting().armies);
    let reached = |army: Army| {
        armies[army].wins_with.filter(|_| view.setting().rule_set == RuleSet::Blocks).map(|it| points[army] >= it)
    };
    reached(army).or(reached(army.enemy()).map(|reached| !reached)).unwrap_or(points[army] > points[army.enemy()])
}

/// The objectives within that range of a base, each with its holder.
pub fn objectives_near(
    view: View<'_>,
    base: Base,
    range: Inches,
) -> impl Iterator<Item = (&ObjectiveSite, &Option<Army>)> {
    let furthest = (base.radius() + range + Inches::SLACK).0.powi(2);
    let is_near = move |at: Point| at.distance_squared(base.pose.at) < furthest && base.distance_to(at).within(range);
    view.setting().objectives.iter().zip(&view.progress().holders).filter(move |(site, _)| is_near(site.at))
}
