//! Goals and dangers shift a little in every turn. A brigade that followed each shift would march to and fro.

use std::sync::Arc;

use super::choice::{PieceOption, Purpose};
use crate::engine::{
    bot::quick::DecisionContext,
    geometry::Point,
    scenario::{Army, PieceId},
    umpire::{Order, Piece, View},
};

/// A brigade with an enemy within so many marches may go wherever it must.
const ENGAGED: f64 = 1.3;
/// A move that is more than 110° from the last one goes back on it.
const BACK_COSINE: f64 = -0.34;

/// Where an army's brigades stood as one of its moves began.
#[derive(Clone, Default)]
pub struct StartingPlaces(Arc<[(PieceId, Point)]>);

impl StartingPlaces {
    pub fn of(view: View, army: Army) -> Self {
        Self(view.units_of(army).filter(|it| it.condition.has_stands()).map(|it| (it.id, it.pose().at)).collect())
    }

    /// An order that would go back on the move that began here becomes a halt, unless it takes an objective or time is up.
    pub fn steady(&self, context: &DecisionContext, unit: Piece, mut options: Vec<PieceOption>) -> Vec<PieceOption> {
        let here = unit.pose().at;
        let came = self.0.iter().find(|(id, _)| *id == unit.id).and_then(|&(_, from)| (here - from).try_normalize());
        let is_idle = || context.aims.turns_left > 0 && context.enemies_within(ENGAGED, here).next().is_none();
        let Some(came) = came.filter(|_| unit.effort.began.is_none() && is_idle()) else { return options };
        let goes_back = |option: &PieceOption| {
            let Some(Order::Move(order)) = &option.order else { return false };
            let way = order.waypoints.last().map_or(Point::ZERO, |&to| (to - here).normalize_or_zero());
            option.purpose != Purpose::Objective && way.dot(came) < BACK_COSINE
        };
        for option in options.iter_mut().filter(|option| goes_back(option)) {
            option.order = None;
        }
        options.dedup_by(|a, b| a.order == b.order);
        options
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{
        bot::{
            NavGrid,
            quick::{Staff, aims::Ambition},
        },
        testing::bench::{BLUE, brigades, foot},
        umpire::Chit,
    };

    /// Whether a brigade that came up from the south still goes there, with an enemy so far north.
    fn goes(to: (f64, f64), purpose: Purpose, enemy: f64) -> bool {
        let field = brigades().sized(24, 48).and("turns: 4").blue(foot("a", (12.0, 10.0), 0).and("stands: 4"));
        let field = field.red(foot("d", (12.0, enemy), 180).and("stands: 4"));
        let play = (0..)
            .map(|seed| field.clone().seed(seed).game())
            .find(|it| it.truth().may_move(it.piece("a")).is_ok())
            .unwrap();
        let (view, last_move) = (play.seen_by(BLUE), StartingPlaces([(play.id("a"), Point::new(12.0, 4.0))].into()));
        let option = PieceOption { order: Some(Order::Move(play.route("a", &[to]))), purpose, shortfall: 0.0 };
        let mut staff = Staff::new(BLUE, Arc::new(NavGrid::of(view.setting())));
        staff.begin_move(view, Chit::Whole(BLUE), &Ambition::QUICK);
        staff.next_order(view, |context, unit| last_move.steady(context, unit, vec![option.clone()]).remove(0).order)
            != Order::EndMove
    }

    #[test]
    fn a_brigade_marches_back_the_way_it_came_only_for_an_objective_or_from_an_enemy() {
        let (back, aside) = ((12.0, 6.0), (16.0, 10.0));
        assert!(!goes(back, Purpose::Safety, 40.0));
        assert!(goes(aside, Purpose::Safety, 40.0));
        assert!(goes(back, Purpose::Objective, 40.0));
        assert!(goes(back, Purpose::Safety, 18.0));
    }
}
