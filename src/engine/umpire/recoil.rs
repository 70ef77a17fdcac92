//! The recoil system: it backs a piece away from a find or from an enemy.

use serde::{Deserialize, Serialize};

use super::{
    Discovery, Event, Loss, Manner, Piece, View,
    agenda::{Ruling, Task, Truth},
    ground::{Ground, standing},
    movement::{March, followers, moved},
};
use crate::engine::{
    geometry::{Along, Base, Leg, Point, Pose, Route, Stride},
    rules::{Bearing, Inches, UnitEnd},
    scenario::{MarkerId, PieceId},
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Retreat {
    pub piece: PieceId,
    pub towards: Bearing,
    pub distance: Inches,
    pub manner: Manner,
    /// The piece is eliminated if it has no room.
    pub forced: bool,
}

impl Retreat {
    /// A unit that is cornered still finds the markers behind it before it is lost.
    pub fn after_a_roll(piece: PieceId, end: UnitEnd, towards: Bearing, distance: Inches) -> Self {
        Self { piece, towards, distance, manner: Manner::Retreat, forced: end == UnitEnd::Cornered }
    }
}

/// Where a retreat would end, as far as the piece's army knows.
pub struct RetreatPath {
    pub route: Route,
    /// It was stopped before it had gone the least that a retreat must.
    pub blocked: bool,
    /// The first unknown markers on the way.
    unknown: Vec<MarkerId>,
}

pub fn recoil(truth: Truth) -> Option<Ruling> {
    let view = truth.view();
    let ruling = match *truth.task()? {
        Task::RecoilToEdge { ref march, edge } => {
            view.on_table(march.piece).map(|piece| to_edge(view, piece, march, edge))
        }
        Task::RecoilFromDitch { ref march, marker } => {
            view.on_table(march.piece).map(|piece| from_ditch(view, piece, march, marker))
        }
        Task::Retreat(order) => view.on_table(order.piece).map(|piece| retreat(view, piece, order)),
        _ => return None,
    };
    Some(ruling.unwrap_or_default())
}

/// A charge that has met impassable ground goes back along its own path to the edge.
fn to_edge(view: View, piece: Piece, march: &March, edge: Along) -> Ruling {
    let clear = Ground::of(view, piece).last_clear(&march.route, edge);
    Ruling::of(moved(piece.id, march.route.between(march.at, clear), Manner::Recoil))
}

fn from_ditch(view: View, piece: Piece, march: &March, marker: MarkerId) -> Ruling {
    let (unwound, retreat) = ditch_recoil(view, piece, march, marker);
    Ruling::of(moved(piece.id, unwound, Manner::Recoil)).then([Task::Retreat(retreat)])
}

/// Where a charge would come to rest if it recoiled from this ditch.
pub fn end_of_recoil(view: View, piece: Piece, march: &March, marker: MarkerId) -> Pose {
    let (unwound, retreat) = ditch_recoil(view, piece, march, marker);
    let piece = Piece { base: piece.base.placed(unwound.destination().unwrap_or(piece.pose())), ..piece };
    withdrawal(view, piece, retreat).route.destination().unwrap_or(piece.pose())
}

/// A ditch met while still wheeling is left by first wheeling back.
fn ditch_recoil(view: View, piece: Piece, march: &March, marker: MarkerId) -> (Route, Retreat) {
    let wheeling = march.route.leg_at(march.at).is_some_and(|(leg, _)| leg.stride == Stride::Pivot);
    let unwound = march.route.between(march.at, if wheeling { (march.at.ceil() - 1.0).max(0.0) } else { march.at });
    let piece = Piece { base: piece.base.placed(unwound.destination().unwrap_or(piece.pose())), ..piece };
    let charge = march.route.legs().iter().rfind(|leg| leg.stride == Stride::Slide);
    let towards = charge.map_or(piece.pose().facing.reversed(), |leg| Bearing::of(leg.from.at - leg.to.at));
    let distance = out_of_range(view, piece, Some(marker), towards);
    (unwound, Retreat { piece: piece.id, towards, distance, manner: Manner::Recoil, forced: false })
}

/// How far a piece must go to be just beyond musketry range, and clear of any such ditch.
pub fn out_of_range(view: View, piece: Piece, ditch: Option<MarkerId>, towards: Bearing) -> Inches {
    let line = line_of(piece, towards, Inches(view.setting().table.length()));
    let in_ditch = ditch.map(|marker| line.swept(piece.base.size, view.marker(marker).ground)).unwrap_or_default();
    let enemies = view.units_of(piece.army.enemy());
    let muskets: Vec<(Base, Inches)> = enemies
        .filter_map(|enemy| Some((enemy.base, view.rule_system().musketry_range(view, enemy)? + Inches::SLACK)))
        .collect();
    // A step back gains at most its own length on any enemy, so the shortfall never overshoots.
    let shortfall = |distance: Inches| {
        let (place, length) = (distance / line.length(), line.length());
        let base = piece.base.placed(line.pose_at(place));
        let ditch = in_ditch.around(place).map_or(Inches::ZERO, |span| length * (span.to - place) + Inches::STOP_SHORT);
        let near = muskets.iter().filter(|(enemy, range)| enemy.bounds().grown(range.0).meets(base.bounds()));
        near.map(|&(enemy, range)| range - base.gap(enemy)).fold(ditch, Inches::max)
    };
    let mut distance = Inches::ZERO;
    while let Some(short) = Some(shortfall(distance)).filter(|&it| it > Inches(1e-6) && distance < line.length()) {
        distance += short.max(Inches(0.002));
    }
    distance
}

/// A retreat finds the markers on its way as a scout would, and goes on unless they are impassable.
fn retreat(view: View, piece: Piece, order: Retreat) -> Ruling {
    let way = withdrawal(view, piece, order);
    if !way.unknown.is_empty() {
        let find = |marker| Task::Discover { marker, piece: piece.id, how: Discovery::Scouted, has_time: false };
        return Ruling::doing(way.unknown.into_iter().map(find)).then([Task::Retreat(order)]);
    }
    if way.blocked && order.forced {
        return Ruling::of([Event::Eliminated { piece: piece.id, loss: Loss::NoRetreat }]);
    }
    // A recoil is the end of an ordered move, whose riders follow when it is over.
    let riders = followers(view, piece).filter(|_| order.manner == Manner::Retreat);
    Ruling::of([Event::Disengaged { piece: piece.id }]).and(moved(piece.id, way.route, order.manner)).then(riders)
}

/// It keeps its facing, passes through friends to the first clear spot, and stops at any obstacle.
pub fn withdrawal(view: View, piece: Piece, order: Retreat) -> RetreatPath {
    withdrawal_over(Ground::of(view, piece), order.towards, order.distance)
}

/// Whether a retreat would be stopped too soon, by anything that the view knows of.
pub fn is_cornered(ground: Ground, towards: Bearing, distance: Inches) -> bool {
    !has_plain_room(ground, towards) && way_back(Ground { foresees: true, ..ground }, towards, distance).2
}

/// A quick test, which if passed holds for a retreat of any length, and for the same unit with fewer stands.
pub fn has_plain_room(ground: Ground, towards: Bearing) -> bool {
    let (ground, first_step) = (Ground { foresees: true, ..ground }, first_step(ground.view, ground.piece, towards));
    let there = standing(ground.piece.base.placed(first_step.pose_at(first_step.end())));
    !ground.piece.condition.immobilized && ground.barred(&first_step).is_empty() && ground.crowded(&there).is_empty()
}

/// A little more than the least that a retreat must go.
pub fn first_step(view: View, piece: Piece, towards: Bearing) -> Route {
    let length = view.rules().movement.least_retreat + Inches::SLACK * 5.0;
    Leg::slide(piece.pose(), piece.pose().at + towards.direction() * length.0).into()
}

fn withdrawal_over(ground: Ground, towards: Bearing, distance: Inches) -> RetreatPath {
    let piece = ground.piece;
    if piece.condition.immobilized {
        return RetreatPath { route: Route::default(), blocked: true, unknown: Vec::new() };
    }
    let (line, end, blocked) = way_back(ground, towards, distance);
    let met = ground.route_terrain(&line).first_unknown(&line, piece.base.size, 0.0).filter(|&(entry, _)| entry < end);
    RetreatPath { route: line.between(0.0, end), blocked, unknown: met.map(|(_, markers)| markers).unwrap_or_default() }
}

/// A line that is long enough for a retreat, the share of it that the retreat covers, and whether that is too little.
fn way_back(ground: Ground, towards: Bearing, distance: Inches) -> (Route, f64, bool) {
    let Ground { view, piece, .. } = ground;
    if piece.condition.immobilized {
        return (Route::default(), 0.0, true);
    }
    let (size, margin, longest) =
        (piece.base.size, Inches::SLACK + Inches::STOP_SHORT, Inches(view.setting().table.length()));
    let mut length = distance + piece.base.radius() * 2.0;
    let (line, wanted) = loop {
        let line = line_of(piece, towards, length.min(longest));
        let (crowded, mut wanted) = (ground.crowded(&line), (distance / line.length()).min(1.0));
        while let Some(friends) = crowded.around(wanted).filter(|span| span.to > wanted) {
            wanted = line.nudged(friends.to, margin, size);
        }
        if wanted < 0.99 || length >= longest {
            break (line, wanted);
        }
        length = length * 3.0;
    };
    let stopped =
        ground.barred(&line).first_from(0.0).filter(|&bar| bar < wanted).map(|bar| line.nudged(bar, -margin, size));
    let end = stopped.map_or(wanted, |stop| ground.last_clear(&line, stop));
    let is_blocked = stopped.is_some() && !view.rules().movement.least_retreat.within(line.between(0.0, end).length());
    (line, end, is_blocked)
}

fn line_of(piece: Piece, towards: Bearing, length: Inches) -> Route {
    let Pose { at, .. } = piece.pose();
    Leg::slide(piece.pose(), at + towards.direction() * length.0).into()
}

/// Each side retreats square away from the side of the defender that an attack from `from` touches.
pub fn ways_out(defender: Base, from: Point) -> [Bearing; 2] {
    let outward = defender.edge(defender.sector_of(from)).outward;
    [outward, outward.reversed()]
}
