//! What the player has picked up, and how.

use bevy::prelude::*;

use crate::{
    engine::{
        geometry::{Point, Sector, Solid},
        rules::Degrees,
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
    /// How far the ghost is turned from the facing that it would otherwise have.
    pub turn: Degrees,
    pub keep_facing: bool,
    /// While measuring: the ruler's first end, once it has one.
    pub ruler: Option<Option<Point>>,
    /// Why the last order failed, and where the pointer then was.
    pub last_refusal: Option<(String, Option<Point>)>,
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

    pub fn is_aiming(&self) -> bool {
        matches!(self.grip, Grip::Aiming | Grip::Dragging(_) | Grip::Turning) && !self.pieces.is_empty()
    }
}

/// The piece at a point. HQs stand on top of units, and are drawn larger than life from far off.
pub fn piece_at<'w>(view: View<'w>, at: Point, camera: &TableCamera) -> Option<Piece<'w>> {
    let reach = |piece: &Piece| camera.nearness() * if piece.leads.is_some() { 0.6 } else { 0.0 };
    let gap = |piece: &Piece| (piece.base.distance_to(at) - reach(piece)).0;
    view.pieces().filter(|piece| gap(piece) < camera.nearness().0).min_by(|a, b| gap(a).total_cmp(&gap(b)))
}

/// Where the knob that turns a piece is.
pub fn handle_of(piece: Piece, camera: &TableCamera) -> Point {
    let front = piece.base.edge(Sector::Front);
    front.middle + front.outward.direction() * (26.0 / camera.points_per_inch()).max(0.3)
}

pub fn centre_of<'w>(pieces: impl Iterator<Item = Piece<'w>>) -> Point {
    let (sum, count) = pieces.fold((Point::ZERO, 0.0), |(sum, count), piece| (sum + piece.pose().at, count + 1.0));
    sum / f64::max(count, 1.0)
}
