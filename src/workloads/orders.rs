//! The orders of a whole game, each previewed and then given, as the window does.

use std::{hint::black_box, time::Duration};

use super::{Measure, timed};
use crate::engine::{
    geometry::Point,
    rules::{Bearing, Degrees},
    scenario::PieceId,
    umpire::{EndFacing, Order, Piece, Seat, Umpire, View, Wayfinder},
};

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
    measure(&format!("slowest preview that finds its way/{name}"), &mut || {
        moves
            .iter()
            .step_by(moves.len().div_ceil(40))
            .filter_map(|&(entry, piece)| slowest_drop(game, entry, piece))
            .max()
            .unwrap_or_default()
    });
    let mut moves = moves.iter().step_by(moves.len().div_ceil(50)).cycle();
    measure(&format!("picking a piece up/{name}"), &mut || {
        let Some(&(entry, piece)) = moves.next() else { return Duration::ZERO };
        let seat = game.view(Seat::Umpire).piece(piece).map_or(Seat::Shared, |piece| Seat::Army(piece.army));
        timed(|| {
            let known = game.knowledge(seat, entry);
            let view = known.view();
            view.piece(piece).map(|piece| Wayfinder::new(view, piece, &[], false).reach(view, piece))
        })
    });
}

/// Of drops all round a piece, in and out of its reach, and on each piece near it. Each has its threats and its odds.
fn slowest_drop(game: &Umpire, entry: usize, piece: PieceId) -> Option<Duration> {
    let known = game.knowledge(Seat::Army(game.view(Seat::Umpire).piece(piece)?.army), entry);
    let (view, piece) = (known.view(), known.view().piece(piece)?);
    let (finder, reach) = (Wayfinder::new(view, piece, &[], false), view.allowance(piece).0);
    let around = (0..24)
        .map(|nth| piece.pose().at + Bearing::from(f64::from(nth) * 75.0).direction() * reach * f64::from(nth) / 18.0);
    let drops = around
        .map(|at| (at, None))
        .chain(view.units_near(piece.base.bounds().grown(reach)).map(|it| (it.pose().at, Some(it))));
    let preview = |(to, other): (Point, Option<Piece>)| {
        let way = finder.nearest(view, piece, to, EndFacing::Turned(Degrees(0.0)), &[]);
        let threats = way.map(|way| view.threats_to(Piece { base: piece.base.placed(way.plan.end), ..piece }).len());
        let enemy = other.and_then(|it| view.piece(it.id)).filter(|it| it.army != piece.army && piece.leads.is_none());
        (
            threats,
            enemy.map(|it| {
                (finder.attack(view, piece, it), view.forecast(piece, it).is_ok(), view.whole_odds([piece, it]))
            }),
        )
    };
    drops.filter_map(|drop| (0..2).map(|_| timed(|| preview(drop))).min()).max()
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
