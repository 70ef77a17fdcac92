//! Where the handle that moves a whole command lies.

use super::{
    context::PanelContext,
    hand::{Tool, centre_of, free_to_move, group_handle},
};
use crate::{
    engine::{
        geometry::{Base, Bounds, Point, Solid},
        rules::{Degrees, Inches},
        umpire::{Piece, View},
    },
    render::table::TableCamera,
};

/// In the screen's points.
pub fn size(camera: &TableCamera) -> Point {
    if camera.is_touched { Point::new(92.0, 44.0) } else { Point::new(72.0, 21.0) }
}

/// It goes ahead of the command if that is by its troops, and otherwise beside the most central of them that has room.
pub fn handle(view: View, camera: &TableCamera) -> Option<Base> {
    let mut waiting = Some(free_to_move(view)).filter(|it| it.len() > 1)?;
    let (centre, size) = (centre_of(waiting.iter().copied()), size(camera) / camera.points_per_inch());
    let ahead = group_handle(waiting.iter().copied(), Degrees(0.0), camera);
    // Beside a leader, it would seem to move only him.
    let has_units = waiting.iter().any(|it| it.leads.is_none());
    waiting.retain(|it| it.leads.is_none() || !has_units);
    waiting.sort_by(|a, b| a.pose().at.distance(centre).total_cmp(&b.pose().at.distance(centre)));
    let lying_at = |at: Point| Base::level(at, size);
    // Enough to clear a leader who is drawn larger than life, and a block's shield.
    let margin = Inches(9.0 / camera.points_per_inch());
    let is_clear = |place: &Base| {
        place.corners().iter().all(|&corner| camera.seen().meets(Bounds::of([corner])))
            && view.pieces().all(|piece| !place.overlaps(&piece.base.grown(margin)))
            && view.setting().crossings.iter().all(|crossing| !place.overlaps(&crossing.deck.grown(margin * 4.0)))
            && view.markers().all(|marker| place.distance_to(marker.site.at) > margin)
            && view
                .setting()
                .objectives
                .iter()
                .all(|flag| place.distance_to(flag.at + Point::Y * margin.0 * 2.0) > margin * 2.4)
    };
    // Nearer to any other piece, it would seem to be that one's.
    let is_by_its_troops = |place: &Base| {
        let gap = |piece: &Piece| piece.base.distance_to(place.pose.at).0;
        let nearest = view.pieces().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        nearest.is_some_and(|it| gap(&it) < size.x && waiting.iter().any(|own| own.id == it.id))
    };
    let beside = [1.3, 3.0]
        .into_iter()
        .flat_map(|margins| waiting.iter().flat_map(move |piece| around(piece.base, size / 2.0 + margin.0 * margins)));
    let mut clear = [ahead].into_iter().chain(beside).map(lying_at).filter(is_clear);
    let in_view = || lying_at(ahead.max(camera.seen().min + size * 0.6).min(camera.seen().max - size * 0.6));
    Some(clear.clone().find(is_by_its_troops).or_else(|| clear.next()).unwrap_or_else(in_view))
}

/// Those that it would move, if the pointer is on it, and otherwise none.
pub fn pointed_troops<'w>(panel: &PanelContext<'w>) -> Vec<Piece<'w>> {
    let is_offered = panel.is_live() && panel.hand.tool == Tool::Orders && !panel.hand.is_aiming();
    let pointer = panel.preview.pointer.filter(|_| is_offered);
    let is_on_it = pointer.is_some_and(|at| handle(panel.view, panel.camera).is_some_and(|it| it.contains(at)));
    if is_on_it { free_to_move(panel.view) } else { Vec::new() }
}

/// The centres of level boxes of that half size which touch a base, from its front round to its rear.
fn around(base: Base, half: Point) -> impl Iterator<Item = Point> + Clone {
    [0.0, 180.0, 45.0, -45.0, 135.0, -135.0, 90.0, -90.0].into_iter().map(move |turn| {
        let way = (base.pose.facing + Degrees(turn)).direction();
        let reach = base.corners().map(|corner| (corner - base.pose.at).dot(way)).into_iter().fold(0.0, f64::max);
        base.pose.at + way * (reach + half.dot(way.abs()))
    })
}
