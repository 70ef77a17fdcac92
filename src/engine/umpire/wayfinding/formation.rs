//! Moving several pieces as one.

use std::cmp::Ordering;

use super::{EndFacing, Way, Wayfinder};
use crate::engine::{
    geometry::Point,
    rules::Degrees,
    umpire::{Piece, View},
};

impl<'w> View<'w> {
    /// The group keeps its shape, wheeled about its centre, and a piece that cannot keep its place gets as near as it can.
    /// The moves come in an order in which they can be given. A piece that cannot travel, or rides with another, has none.
    /// Nor has a leader whose troops will halt to scout, so that he can follow them once they have gone on.
    pub fn in_formation(self, group: &[(Piece<'w>, &Wayfinder)], to: Point, turn: Degrees) -> Vec<Way> {
        let centre = group.iter().map(|(piece, _)| piece.pose().at).sum::<Point>() / group.len().max(1) as f64;
        let mut group: Vec<_> = group
            .iter()
            .copied()
            .filter(|&(piece, _)| self.may_move(piece).is_ok() && self.can_travel(piece))
            .collect();
        let riders: Vec<_> = group.iter().flat_map(|&(unit, _)| self.rule_system().riders(self, unit)).collect();
        group.retain(|(piece, _)| !riders.contains(&piece.id));
        // Those in front go first, and so leave their places to those behind. The leaders go last.
        let rank = |piece: &Piece| (piece.leads.is_some(), -piece.pose().at.dot(to - centre));
        group.sort_by(|(a, _), (b, _)| rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal));
        let (mut moved, mut shortfalls, mut some_will_halt) = (Vec::new(), Vec::new(), false);
        let way = |(piece, finder): (Piece<'w>, &Wayfinder)| {
            let mut place = to + Point::from_angle(-turn.0.to_radians()).rotate(piece.pose().at - centre);
            if piece.leads.is_some() {
                if some_will_halt {
                    return None;
                }
                // Nothing slows a leader, so he would ride on alone.
                place -= shortfalls.iter().sum::<Point>() / shortfalls.len().max(1) as f64;
            }
            let way = finder.nearest(self, piece, place, EndFacing::Exactly(piece.pose().facing + turn), &moved)?;
            if piece.leads.is_none() {
                some_will_halt |= !way.plan.unknown.is_empty();
                shortfalls.push(place - way.plan.end.at);
                moved.push(Piece { base: piece.base.placed(way.plan.end), ..piece });
            }
            Some(way)
        };
        group.into_iter().filter_map(way).collect()
    }
}
