//! Which brigade a leader joins, once the brigades have moved.

use super::{
    Doctrine,
    choice::{PieceOption, Purpose, peril},
    guess::Likeliest,
    worth::Scales,
};
use crate::engine::{
    bot::quick::DecisionContext,
    geometry::{Pose, Sector},
    rules::State,
    umpire::{Condition, Move, Order, Piece, Precision, Sandbox},
};

/// The brigades that he can reach, with the one that gains most by him first. It is empty if none would gain.
pub fn join<'a>(context: &DecisionContext<'a>, leader: Piece<'a>, doctrine: &Doctrine) -> Vec<PieceOption> {
    let (view, army, aims) = (context.view, context.army, context.aims);
    let mut table = Sandbox::of(view, &mut Likeliest, 0);
    let mut worth = |brigade: Piece, condition: Condition| {
        let pose = Pose { at: brigade.base.edge(Sector::Rear).middle, ..leader.pose() };
        table.suppose(leader.id, leader.base.placed(pose), condition);
        let scales = Scales { view: table.view(), army, doctrine, aims };
        let brigade = scales.view.on_table(brigade.id)?;
        let target = view.progress().contact_of(brigade.id).and_then(|it| scales.view.on_table(it.defender));
        let rallies = scales.view.attached_leaders(brigade).next().is_some() && aims.turns_left > 0;
        Some(
            target.map_or_else(
                || doctrine.prospect * scales.prospect(brigade),
                |target| scales.fight(brigade, target, Precision::Rough),
            ) + peril(scales, brigade)
                + doctrine.rally * f64::from(rallies) * if brigade.condition.disordered { 1.0 } else { 0.3 },
        )
    };
    let gain = |brigade: Piece<'a>| {
        let step = Move {
            piece: leader.id,
            waypoints: vec![brigade.base.edge(Sector::Rear).middle],
            facing: None,
            keep_facing: false,
        };
        let order = if brigade.base.touches(leader.base) { None } else { Some(context.legal(Order::Move(step))?) };
        let without = worth(brigade, Condition { state: State::Eliminated, ..leader.condition })?;
        Some((order, worth(brigade, leader.condition)? - without))
    };
    let near = view.units_of_near(army, leader.base.bounds().grown(view.allowance_left(leader).0));
    let mut gains: Vec<_> = near.filter(|it| !it.is_battery()).filter_map(gain).filter(|it| it.1 > 0.0).collect();
    gains.sort_by(|a, b| b.1.total_cmp(&a.1));
    gains
        .iter()
        .take(2)
        .map(|(order, gain)| PieceOption {
            order: order.clone(),
            purpose: Purpose::Command,
            shortfall: gains[0].1 - gain,
        })
        .collect()
}
