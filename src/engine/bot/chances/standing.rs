//! How a battle stands for one army, in a few figures, and the chance of winning that they come to.

use crate::engine::{
    bot::quick::aims::{march, strength},
    geometry::Solid,
    rules::{Arm, RuleSet},
    scenario::{Army, ObjectiveSite},
    umpire::{Piece, View},
};

pub const FIGURES: usize = 7;

/// What each figure counts for in the log of the odds on a win.
pub type Weights = [f64; FIGURES];

/// For each rule set, over the built-in battles and quick ones. `fitting.rs` finds them.
const USUAL: [Weights; 2] = [[-0.1, 1.2, 0.25, 4.0, 0.0, 0.0, 0.0], [0.29, 1.18, 0.52, 0.0, -0.16, 0.07, 0.0]];

#[derive(Clone, Copy)]
pub struct Standing {
    pub figures: [f64; FIGURES],
    rule_set: RuleSet,
    /// Once the battle is over: 1 for a win, 0 for a loss, and a half for a draw.
    result: Option<f64>,
}

impl Standing {
    /// The view must know every unit.
    pub fn of(view: View, army: Army) -> Self {
        let (setting, progress) = (view.setting(), view.progress());
        let turns_left = f64::from(setting.turns.saturating_sub(progress.turn)) + share_of_the_turn_left(view);
        let holders = view.holders_now();
        let points = view.score_with(&holders).map(f64::from);
        let mut likely = points;
        for (site, &holder) in setting.objectives.iter().zip(&holders) {
            let pulls =
                Army::BOTH.map(|each| pull(view, site, each, turns_left) + f64::from(holder == Some(each)) * 0.4);
            let squares = pulls.map(|pull| pull * pull);
            for each in Army::BOTH {
                likely[each] += f64::from(site.points)
                    * (squares[each] / (squares[0] + squares[1] + 0.01) - f64::from(holder == Some(each)));
            }
        }
        let spread = spread(view) * (0.4 + turns_left).sqrt();
        let [own, enemy] = [army, army.enemy()]
            .map(|each| view.roll().filter(|it| it.army == each && is_a_fighter(it)).map(strength).sum::<f64>());
        let [own_losses, enemy_losses] = [army, army.enemy()].map(|each| nearness_to_breaking(view, each));
        let (time, to_come) = (turns_left / f64::from(setting.turns.max(1)), (turns_left / 3.0).min(1.0));
        let figures = [
            lead(view, army, points) / spread,
            lead(view, army, likely) / spread,
            (own - enemy) / (own + enemy + 1.0).sqrt() * to_come,
            (enemy_losses - own_losses) * to_come.sqrt(),
            1.0,
            time,
            time * time,
        ];
        let result = progress.outcome.map(|outcome| outcome.winner.map_or(0.5, |winner| f64::from(winner == army)));
        Self { figures, rule_set: setting.rule_set, result }
    }

    pub fn usual_weights(&self) -> Weights {
        USUAL[self.rule_set as usize]
    }

    pub fn chance(&self) -> f64 {
        self.result.unwrap_or_else(|| self.chance_by(&self.usual_weights()))
    }

    pub fn chance_by(&self, weights: &Weights) -> f64 {
        1.0 / (1.0 + libm::exp(-self.figures.iter().zip(weights).map(|(figure, weight)| figure * weight).sum::<f64>()))
    }
}

fn is_a_fighter(unit: &Piece) -> bool {
    unit.arm().is_some_and(|arm| arm != Arm::Baggage) && (unit.is_on_table() || unit.due.is_some())
}

fn share_of_the_turn_left(view: View) -> f64 {
    match view.progress().half {
        Some(half) => {
            if half == Army::First {
                1.0
            } else {
                0.5
            }
        }
        None => {
            let commands = view.setting().commands.len().max(1);
            ((view.progress().cup.waiting.len() + 1) as f64 / commands as f64).min(1.0)
        }
    }
}

/// The strength that an army could bring to an objective in the time that is left. What is there already counts most.
fn pull(view: View, site: &ObjectiveSite, army: Army, turns_left: f64) -> f64 {
    let (march, range) = (march(view), view.rules().movement.objective_range);
    let pull = |unit: Piece| {
        let marches = (unit.base.distance_to(site.at) - range * 0.5).0.max(0.0) / march;
        let shelter = if marches == 0.0 && view.defended_by(unit).is_some() { 2.5 } else { 1.0 };
        strength(unit) * shelter * (1.0 - marches / (turns_left * 0.8 + 0.1)).max(0.0) / (1.0 + marches)
    };
    view.units_of(army).filter(is_a_fighter).map(pull).sum()
}

/// By how many points an army would win, if the battle ended with those.
fn lead(view: View, army: Army, points: [f64; 2]) -> f64 {
    let needs =
        |army: Army| view.setting().armies[army].wins_with.filter(|_| view.setting().rule_set == RuleSet::Blocks);
    let over = |army: Army| needs(army).map(|needed| 2.0 * (points[army] - f64::from(needed) + 0.5));
    over(army).or(over(army.enemy()).map(|it| -it)).unwrap_or(points[army] - points[army.enemy()])
}

/// About how far the lead may move in a turn.
fn spread(view: View) -> f64 {
    let flags = view.setting().objectives.iter().map(|it| f64::from(it.points).powi(2)).sum::<f64>();
    let losses = if view.setting().rule_set == RuleSet::Brigades { view.roll().count() as f64 } else { 0.0 };
    (flags * 0.5 + losses * 0.5).sqrt().max(0.5)
}

fn nearness_to_breaking(view: View, army: Army) -> f64 {
    let (lost, breaking_point) = view.infantry_losses(army);
    if view.setting().rule_set == RuleSet::Blocks { (lost as f64 / breaking_point.max(1) as f64).powi(2) } else { 0.0 }
}
