//! How long the strong player takes over a command's move.

use std::{cell::LazyCell, sync::Arc, time::Duration};

use super::{Measure, timed};
use crate::engine::{
    bot::{Bot, NavGrid, Skill},
    umpire::{Decision, Event, Order, Seat, Umpire},
};

/// It makes each move of that game afresh, from the table as it then stood.
pub fn measure(name: &str, game: &Umpire, measure: Measure) {
    let draws =
        |entries: &usize| game.journal()[entries - 1].events.iter().any(|it| matches!(it, Event::ChitDrawn { .. }));
    let starts: Vec<_> = (1..game.journal().len()).filter(draws).collect();
    let chart = Arc::new(NavGrid::of(&game.setup().battle.setting));
    let one_move = |entries: usize| {
        let mut game = Umpire::resume(game.setup().clone(), game.journal()[..entries].to_vec());
        let Decision::Move(chit) = game.view(Seat::Umpire).decision() else { return Duration::ZERO };
        let army = chit.army(&game.setup().battle.setting);
        let mut bot = Bot::new(army, Skill::Strong, chart.clone());
        timed(|| {
            while let Some(order) = bot.order(game.view(Seat::Army(army))).filter(|it| *it != Order::EndMove) {
                game.order(order).expect("the computer gives only legal orders");
            }
        })
    };
    let mut next = starts.iter().cycle().step_by(starts.len() / 3 + 1);
    measure(&format!("strong move/{name}"), &mut || next.next().map_or(Duration::ZERO, |&it| one_move(it)));
    let slowest = LazyCell::new(|| starts.iter().copied().max_by_key(|&it| one_move(it)));
    measure(&format!("slowest strong move/{name}"), &mut || slowest.map_or(Duration::ZERO, one_move));
}
