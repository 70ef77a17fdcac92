//! The orders of a whole game, each previewed and then given, as the window does.

use std::{hint::black_box, time::Duration};

use super::{Measure, timed};
use crate::engine::umpire::{Order, Seat, Umpire, View};

pub fn measure(name: &str, game: &Umpire, measure: Measure) {
    let orders: Vec<_> = game.journal().iter().filter_map(|entry| entry.order.as_ref()).collect();
    let each = || {
        let mut again = Umpire::deal(game.setup().clone());
        orders.iter().map(|order| timed(|| preview_and_give(&mut again, order))).collect::<Vec<_>>()
    };
    measure(&format!("mean order/{name}"), &mut || each().iter().sum::<Duration>() / orders.len() as u32);
    // Each at its best of three, or the slowest would be whichever the system had interrupted.
    measure(&format!("slowest order/{name}"), &mut || {
        let runs = [each(), each(), each()];
        (0..orders.len()).filter_map(|nth| runs.iter().map(|run| run[nth]).min()).max().unwrap_or_default()
    });
    let moves = (1..).zip(&orders).filter(|(_, order)| matches!(order, Order::Move(_)));
    let moves: Vec<_> = moves.filter_map(|(entry, order)| Some((entry, order.piece()?))).collect();
    let mut moves = moves.iter().step_by(moves.len().div_ceil(50)).cycle();
    measure(&format!("picking a piece up/{name}"), &mut || {
        let Some(&(entry, piece)) = moves.next() else { return Duration::ZERO };
        let seat = game.view(Seat::Umpire).piece(piece).map_or(Seat::Shared, |piece| Seat::Army(piece.army));
        timed(|| {
            let known = game.knowledge(seat, entry);
            known.view().piece(piece).map(|piece| known.view().reach(piece, &[]))
        })
    });
}

fn preview_and_give(game: &mut Umpire, order: &Order) {
    preview(game.view(game.acting_seat(order)), order);
    game.order(order.clone()).expect("the same orders make the same game");
}

fn preview(view: View, order: &Order) -> Option<()> {
    match *order {
        Order::Move(ref order) => _ = black_box(view.plan_move(view.piece(order.piece)?, order, &[])),
        Order::Attack { piece, target } => {
            let (piece, target) = (view.piece(piece)?, view.piece(target)?);
            let odds = view.forecast_new_attack(piece, target).map(|forecast| forecast.odds);
            black_box((view.plan_attack(piece, target), odds.ok()));
        }
        _ => _ = black_box(view.check(order)),
    }
    Some(())
}
