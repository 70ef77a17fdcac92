//! What each command is sent to take or to hold.

use super::chart::DistanceCache;
use crate::engine::{
    geometry::Point,
    rules::{Arm, RuleSet, State},
    scenario::{Army, ObjectiveSite},
    umpire::{Chit, Piece, View},
};

pub struct CommandGoals {
    /// Where each command that has units on the table is going.
    goals: Vec<(Chit, Point)>,
    /// It would win if the battle ended now.
    pub is_ahead: bool,
    /// After this one.
    pub turns_left: u16,
    /// A move of infantry, in inches. Every distance that the computer judges by is in these.
    pub march: f64,
}

struct Prize {
    at: Point,
    worth: f64,
    /// The strength that it calls for, and the strength that has been sent.
    needs: f64,
    sent: f64,
}

impl CommandGoals {
    pub fn new(view: View, army: Army, distances: &mut DistanceCache) -> Self {
        let (setting, rules) = (view.setting(), view.rules());
        let march = match setting.rule_set {
            RuleSet::Blocks => rules.blocks.foot_third.0 * f64::from(rules.blocks.thirds),
            // A maneuver roll often gives less than a whole move.
            RuleSet::Brigades => rules.brigades.infantry.full_move.0 * 0.75,
        };
        let turns_left = setting.turns.saturating_sub(view.progress().turn);
        let mut aims = Self { goals: Vec::new(), is_ahead: is_ahead(view, army), turns_left, march };
        aims.allot(view, army, distances);
        aims
    }

    pub fn goal_of(&self, piece: Piece) -> Point {
        self.goals
            .iter()
            .find(|(command, _)| *command == Chit::for_piece(piece))
            .map_or(piece.pose().at, |&(_, goal)| goal)
    }

    /// The best pair of a command and a prize is matched first. A prize is worth less for each that is sent to it.
    fn allot(&mut self, view: View, army: Army, distances: &mut DistanceCache) {
        let fighters = || view.units_of(army).filter(|unit| unit.arm() != Some(Arm::Baggage));
        let mut commands: Vec<_> = fighters().map(Chit::for_piece).collect();
        commands.sort();
        commands.dedup();
        let mut prizes = self.prizes(view, army);
        let survey = |command: Chit| {
            let units: Vec<_> = fighters().filter(|&unit| Chit::for_piece(unit) == command).collect();
            let marches = |prize: &Prize| {
                units.iter().map(|it| distances.distance(it.pose().at, prize.at)).sum::<f64>()
                    / units.len() as f64
                    / self.march
            };
            (command, units.iter().copied().map(strength).sum::<f64>(), prizes.iter().map(marches).collect::<Vec<_>>())
        };
        let mut waiting: Vec<_> = commands.into_iter().map(survey).collect();
        loop {
            let merit = |(command, prize): (usize, usize)| {
                let (marches, Prize { worth, needs, sent, .. }) = (waiting[command].2[prize], &prizes[prize]);
                let is_in_time = marches < f64::from(self.turns_left) + 1.5;
                worth / (1.0 + (sent / needs).powi(2)) / (marches + 1.5) * if is_in_time { 1.0 } else { 0.05 }
            };
            let pairs = (0..waiting.len()).flat_map(|command| (0..prizes.len()).map(move |prize| (command, prize)));
            let Some((command, prize)) = pairs.max_by(|&a, &b| merit(a).total_cmp(&merit(b))) else { return };
            let (command, strength, _) = waiting.remove(command);
            prizes[prize].sent += strength;
            self.goals.push((command, prizes[prize].at));
        }
    }

    /// The places worth taking: the objectives or, with none, each enemy.
    fn prizes(&self, view: View, army: Army) -> Vec<Prize> {
        let enemies = || view.units_of(army.enemy());
        let near = |at: Point, marches: f64| {
            enemies().filter(|it| it.pose().at.distance(at) < marches * self.march).map(strength).sum::<f64>()
        };
        let objectives = view.setting().objectives.iter().zip(&view.progress().holders).filter(|(it, _)| it.points > 0);
        let prize = |(objective, holder): (&ObjectiveSite, &Option<Army>)| {
            let (at, points) = (objective.at, f64::from(objective.points));
            let threat = (near(at, 1.5) + near(at, 3.0)) / 2.0;
            match *holder == Some(army) {
                true => {
                    Prize { at, worth: points * (threat / 2.0).clamp(0.05, 1.0), needs: 0.5 + threat * 0.7, sent: 0.0 }
                }
                false => {
                    let (zeal, guard) = (if self.is_ahead { 0.45 } else { 1.3 }, near(at, 0.7));
                    Prize { at, worth: points * zeal / (1.0 + guard * 0.15), needs: 1.5 + guard * 2.5, sent: 0.0 }
                }
            }
        };
        let prizes: Vec<_> = objectives.map(prize).collect();
        let foe = |enemy: Piece| Prize { at: enemy.pose().at, worth: 1.0, needs: 3.0, sent: 0.0 };
        if prizes.is_empty() { enemies().take(8).map(foe).collect() } else { prizes }
    }
}

/// In fresh blocks, or fresh brigades of six stands.
pub fn strength(unit: Piece) -> f64 {
    let size =
        if unit.condition.has_stands() && !unit.is_battery() { f64::from(unit.condition.stands) / 6.0 } else { 1.0 };
    size * if unit.condition.state == State::Spent { 0.5 } else { 1.0 } * if unit.is_battery() { 0.6 } else { 1.0 }
}

fn is_ahead(view: View, army: Army) -> bool {
    let (points, armies) = (view.score(), &view.setting().armies);
    let reached = |army: Army| {
        armies[army].wins_with.filter(|_| view.setting().rule_set == RuleSet::Blocks).map(|it| points[army] >= it)
    };
    reached(army).or(reached(army.enemy()).map(|reached| !reached)).unwrap_or(points[army] > points[army.enemy()])
}
