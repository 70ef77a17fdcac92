//! What the player has picked up, and how.

use bevy::prelude::*;

use crate::{
    engine::{
        geometry::{Base, Point, Sector, Solid},
        rules::{Arm, Bearing, Degrees, Inches},
        scenario::{MarkerId, PieceId},
        umpire::{Piece, View},
    },
    render::table::TableCamera,
};

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Hand {
    /// Several move together.
    pub pieces: Vec<PieceId>,
    pub grip: Grip,
    pub tool: Tool,
    /// On the demonstration table, a marker whose number is being set.
    pub marker: Option<MarkerId>,
    pub waypoints: Vec<Point>,
    /// Each click is a waypoint, as if Shift were held.
    pub lays_waypoints: bool,
    /// How far the ghost is turned from the facing that it would otherwise have.
    pub turn: Degrees,
    pub keep_facing: bool,
    /// While measuring: the ruler's first end, once it has one.
    pub ruler: Option<Option<Point>>,
    /// Why the last order failed, and where the pointer then was.
    pub last_refusal: Option<(String, Option<Point>)>,
    /// What the last drop did, if not just what was pointed at, and where the pointer then was.
    pub last_drop: Option<(Option<String>, Option<Point>)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Grip {
    /// Selected, but a click elsewhere will not move it.
    #[default]
    Resting,
    /// The next click is its destination.
    Aiming,
    /// Held so far from its centre.
    Dragging(Point),
    /// A piece is being turned by its handle.
    Turning,
    /// A selection box is being drawn from here.
    Boxing(Point),
    /// A chalk arrow is being drawn from this point.
    Chalking(Point),
}

/// What the mouse does on the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Orders,
    Overruling,
    Arrow,
    Ring,
}

impl Hand {
    pub fn take(&mut self, pieces: Vec<PieceId>, grip: Grip) {
        *self = Self { pieces, grip, tool: self.tool, ..Self::default() };
    }

    pub fn single(&self) -> Option<PieceId> {
        if let [piece] = self.pieces[..] { Some(piece) } else { None }
    }

    /// Whether a click on that piece takes it in hand. While aiming it does so for a friend, unless it is plainly part of the move.
    pub fn would_pick(&self, view: View, clicked: Piece) -> bool {
        let Some(held) = self.single().and_then(|it| view.on_table(it)).filter(|_| self.is_aiming()) else {
            return !self.is_aiming() || self.pieces.contains(&clicked.id);
        };
        let attaches = held.leads.is_some() && clicked.condition.has_stands();
        clicked.army == held.army && !attaches && self.waypoints.is_empty()
    }

    pub fn is_aiming(&self) -> bool {
        matches!(self.grip, Grip::Aiming | Grip::Dragging(_) | Grip::Turning) && !self.pieces.is_empty()
    }
}

/// The piece that is drawn at a point. An HQ may stand on top of a unit, and then comes first.
pub fn piece_at<'w>(view: View<'w>, at: Point, camera: &TableCamera) -> Option<Piece<'w>> {
    let scene = camera.scene(view, Vec::new());
    let gap =
        |piece: &Piece| scene.footprint(*piece).distance_to(at).0 - f64::from(piece.leads.is_some()) * Inches::SLACK.0;
    view.pieces().filter(|piece| gap(piece) < camera.nearness().0).min_by(|a, b| gap(a).total_cmp(&gap(b)))
}

/// Where the knob that turns a piece is.
pub fn handle_of(base: Base, camera: &TableCamera) -> Point {
    let front = base.edge(Sector::Front);
    front.middle + front.outward.direction() * (camera.nearness().0 * 3.7).max(0.3)
}

/// The pieces of the moving command that can still go somewhere, as far as this seat can be sure.
pub fn still_to_move(view: View) -> Vec<Piece> {
    view.pieces()
        .filter(|&piece| view.is_match() && view.is_surely_waiting(piece) && view.may_move(piece).is_ok())
        .collect()
}

/// Those that move together. Baggage, unlimbered guns, and any that is fighting or holds a fort or works, stays unless it is taken by itself.
pub fn free_to_move(view: View) -> Vec<Piece> {
    let is_fighting = |piece: &Piece| view.progress().contact_of(piece.id).is_some();
    let stays = |piece: &Piece| {
        is_fighting(piece)
            || piece.arm() == Some(Arm::Baggage)
            || !view.can_travel(*piece)
            || view.defended_by(*piece).is_some()
    };
    still_to_move(view).into_iter().filter(|piece| !stays(piece)).collect()
}

/// Ahead of a group that is wheeled by so much. It wheels a group that is in hand.
pub fn group_handle<'w>(pieces: impl Iterator<Item = Piece<'w>> + Clone, turn: Degrees, camera: &TableCamera) -> Point {
    let units = pieces.clone().filter(|piece| piece.leads.is_none());
    let (centre, ahead) =
        (centre_of(pieces), units.clone().map(|it| it.pose().facing.direction()).sum::<Point>().normalize_or(Point::Y));
    let front = units.flat_map(|it| it.base.corners()).map(|corner| (corner - centre).dot(ahead)).fold(0.0, f64::max);
    let (handle, seen) = (
        centre + (Bearing::of(ahead) + turn).direction() * (front + camera.nearness().0 * 4.3),
        camera.seen().grown(-20.0 / camera.points_per_inch()),
    );
    handle.max(seen.min).min(seen.max)
}

pub fn centre_of<'w>(pieces: impl Iterator<Item = Piece<'w>>) -> Point {
    let (sum, count) = pieces.fold((Point::ZERO, 0.0), |(sum, count), piece| (sum + piece.pose().at, count + 1.0));
    sum / f64::max(count, 1.0)
}
