//! Where a reinforcement appears.

use super::{
    Piece, View,
    ground::{Ground, standing},
};
use crate::engine::{
    geometry::{Base, Pose},
    rules::{Bearing, Inches},
};

const SPOKES: u8 = 48;

/// It keeps off unknown ground other than that of its listed spot, which the deal has made passable.
pub fn nearest_legal_spot(view: View, piece: Piece) -> Option<Base> {
    let ground = Ground::of(view, piece);
    let expected = ground.unknown_under(piece.base);
    let spot = |spoke: u8, radius: f64| {
        let way = Bearing::from(f64::from(spoke) * 360.0 / f64::from(SPOKES)).direction();
        piece.base.placed(Pose { at: piece.pose().at + way * radius, ..piece.pose() })
    };
    let is_legal = |base: Base| {
        let mut enemies = view.enemies_near(piece.army, base, Inches::ZERO);
        !ground.friends(base.bounds()).any(|friend| base.core().overlaps(&friend.base))
            && ground.obstacles(&standing(base)).is_empty()
            && (piece.leads.is_some() || !enemies.any(|enemy| enemy.base.touches(base)))
            && ground.may_halt(base).is_ok()
            && ground.unknown_under(base).iter().all(|marker| expected.contains(marker))
    };
    if is_legal(piece.base) {
        return Some(piece.base);
    }
    // Rings widen until one has a legal spot, and each such spot is then drawn in as far as it will go.
    let drawn_in = |spoke: u8, (mut inner, mut outer): (f64, f64)| {
        for _ in 0..6 {
            let middle = f64::midpoint(inner, outer);
            *(if is_legal(spot(spoke, middle)) { &mut outer } else { &mut inner }) = middle;
        }
        (spoke, outer)
    };
    let rings = std::iter::successors(Some((0.0, 0.1)), |&(_, outer): &(f64, f64)| Some((outer, outer * 1.04 + 0.1)));
    let nearest = rings.take_while(|&(inner, _)| inner < view.setting().table.length()).find_map(|ring| {
        let open = (0..SPOKES).filter(|&spoke| is_legal(spot(spoke, ring.1)));
        open.map(|spoke| drawn_in(spoke, ring)).min_by(|a, b| a.1.total_cmp(&b.1))
    });
    nearest.map(|(spoke, radius)| spot(spoke, radius))
}
