//! The places at which a way round obstacles might turn.

use crate::engine::{
    geometry::{Bounds, Line, Point, Region},
    rules::{
        Going, Inches,
        clause::{GroundKind, When},
    },
    scenario::AreaId,
    umpire::{Piece, View},
};

/// Each more of them multiplies the work of finding the ways between them.
const MOST: usize = 24;

/// Crossings come first, and then the nearest. All are within the piece's longest move of `from`.
pub fn corners<'w>(view: View<'w>, piece: Piece<'w>, from: Point) -> Vec<Point> {
    let (reach, clearance) = (view.longest_move(piece).0, piece.base.radius().0 + 0.06);
    let near = Bounds::of([from]).grown(reach + clearance);
    let round_enemies = view
        .enemies_near(piece.army, piece.base, Inches(reach * 2.0))
        .flat_map(|enemy| enemy.base.grown(Inches(clearance * 0.95)).corners());
    let round_ground = barred_ground(view, piece)
        .filter(|region| region.bounds().meets(near))
        .flat_map(|region| convex_corners(region, clearance));
    let roads = view.roadways().filter(|_| piece.keeps_to_roads());
    let on_roads = roads.flat_map(|road| {
        [road.it.0.simplified(view.rules().ground.road_width * 0.3).points(), &[road.it.0.foot_of(from).at]].concat()
    });
    let mut others: Vec<_> = round_enemies.chain(round_ground).chain(on_roads).collect();
    others.sort_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
    // Only a centre that keeps to the middle of a crossing is spared the water.
    let crossings = view.setting().crossings.iter().flat_map(|crossing| {
        let approach = crossing.deck.size.depth.0 / 2.0 + clearance;
        [-approach, 0.0, approach].map(|along| crossing.deck.point(Point::new(0.0, along)))
    });
    let is_useful =
        |at: &Point| at.distance(from) < reach && at.cmpgt(Point::ZERO).all() && at.cmplt(view.setting().table).all();
    crossings.chain(others).filter(is_useful).take(MOST).collect()
}

/// All that the piece's army knows it cannot enter.
fn barred_ground<'w>(view: View<'w>, piece: Piece<'w>) -> impl Iterator<Item = &'w Region> {
    let is_unmarked = move |nth: usize| view.markers().all(|marker| marker.site.area != Some(AreaId(nth)));
    let areas = view.setting().areas.iter().enumerate().filter(move |&(nth, area)| {
        area.going(view.rules()) == Going::Impassable && is_unmarked(nth)
            || view.rules().has_clauses(When::Move) && view.is_barred_from(piece, GroundKind::of(area.kind))
    });
    let markers = view
        .markers()
        .filter(move |it| it.known_to[piece.army] && it.find.is_some_and(|find| find.going == Going::Impassable));
    areas.map(|(_, area)| &area.region).chain(markers.map(|marker| &marker.site.region))
}

/// A shortest way bends only where an outline turns away from it. Each point is so far out from such a corner.
fn convex_corners(region: &Region, clearance: f64) -> Vec<Point> {
    let of_outline = |outline: Vec<Point>| {
        let ring = Line::new([&outline[..], &outline[..1]].concat()).simplified(Inches(clearance * 0.15));
        let points = &ring.points()[1..];
        let corner = |nth: usize| {
            let [before, at, after] = [nth + points.len() - 1, nth, nth + 1].map(|index| points[index % points.len()]);
            let (arriving, leaving) = ((at - before).normalize_or_zero(), (after - at).normalize_or_zero());
            let outward = -(arriving + leaving).perp().try_normalize()?;
            (arriving.perp_dot(leaving) > 0.0)
                .then(|| at + outward * clearance * 1.1 / outward.dot(-leaving.perp()).max(0.6))
        };
        (0..points.len()).filter_map(corner).collect::<Vec<_>>()
    };
    region.outlines().flat_map(of_outline).collect()
}
