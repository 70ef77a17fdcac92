//! What a click, a grab or a drop on the table means.

use super::PlayParams;
use crate::{
    engine::{
        geometry::{Bounds, Point, Solid},
        scenario::PieceId,
        umpire::Piece,
    },
    screens::play::{
        hand::{Grip, Tool, centre_of, free_to_move, group_handle, handle_of, piece_at},
        move_all,
    },
    ui::board::Gesture,
};

/// In the camera's measure of nearness.
const SLIP: f64 = 4.0;

impl PlayParams<'_, '_> {
    pub(super) fn gesture(&mut self, gesture: Gesture) {
        self.stage.skip();
        match (gesture, self.hand.grip) {
            (Gesture::Click { at, .. } | Gesture::Grab { at, .. }, _) if self.hand.ruler.is_some() => {
                self.hand.ruler = Some(Some(at))
            }
            (Gesture::Click { at, shift }, _) => self.click(at, shift || self.hand.lays_waypoints),
            (Gesture::Grab { at, .. }, _) => self.grab(at),
            // A click that slips a little is still a click.
            (Gesture::Drop { at, shift }, Grip::Boxing(from))
                if !self.hand.pieces.is_empty() && at.distance(from) < self.camera.nearness().0 * SLIP =>
            {
                self.hand.grip = Grip::Aiming;
                self.place(at, shift)
            }
            (Gesture::Drop { at, .. }, Grip::Boxing(from)) => {
                let (view, inside) = (self.stage.view(), Bounds::of([from, at]));
                let boxed =
                    view.pieces().filter(|&it| inside.meets(Bounds::of([it.pose().at])) && view.may_move(it).is_ok());
                let mut boxed: Vec<_> = boxed.collect();
                let army = boxed.first().map(|piece| piece.army);
                boxed.retain(|piece| Some(piece.army) == army);
                self.select(boxed.iter().map(|piece| piece.id).collect());
            }
            // A group that has been wheeled stays in hand, to be put down anywhere.
            (Gesture::Drop { at, .. }, Grip::Turning) if self.hand.single().is_none() => {
                (self.hand.turn, self.hand.grip) =
                    (self.preview.wheel_to(at, &self.hand, &self.camera).unwrap_or_default(), Grip::Aiming)
            }
            (Gesture::Drop { at, shift }, Grip::Dragging(_) | Grip::Turning) => self.place(at, shift),
            // Why a piece could not be picked up is told where the drag ends, since that is where the player looks.
            (Gesture::Drop { at, .. }, _) => self.hand.last_refusal.iter_mut().for_each(|(_, was)| *was = Some(at)),
        }
    }

    fn click(&mut self, at: Point, shift: bool) {
        let (view, hand) = (self.stage.view(), &self.hand);
        let supports =
            self.preview.aim_at(at, hand, &self.session, &self.camera).is_some_and(|aim| aim.supports.is_some());
        let picks = |piece: &Piece| hand.would_pick(view, *piece) && !(hand.is_aiming() && shift) && !supports;
        match piece_at(view, at, &self.camera).filter(|it| picks(it) && self.command_at(at).is_none()) {
            Some(piece) => self.select(vec![piece.id]),
            None if hand.is_aiming() => self.place(at, shift),
            None if let Some(command) = self.command_at(at) => self.select(command),
            None => {
                let (scene, is_free) = (self.stage.scene(&self.camera), !view.is_match());
                let marker =
                    view.markers().find(|&it| is_free && it.site.at.distance(at) < scene.marker_size(it) * 0.6);
                let marker = marker.map(|marker| marker.id);
                self.select(Vec::new());
                self.hand.marker = marker;
            }
        }
    }

    fn grab(&mut self, at: Point) {
        let (view, near) = (self.stage.view(), self.camera.nearness());
        let selected = self
            .hand
            .single()
            .and_then(|piece| view.on_table(piece))
            .filter(|&it| it.leads.is_none() && self.can_move(it));
        let group = self.hand.pieces.iter().filter_map(|&id| view.on_table(id));
        let wheel = (self.hand.pieces.len() > 1 && self.hand.is_aiming())
            .then(|| group_handle(group, self.hand.turn, &self.camera));
        if selected
            .map(|piece| handle_of(piece.base, &self.camera))
            .or(wheel)
            .is_some_and(|handle| handle.distance(at) < near.0 * 1.8)
        {
            self.hand.grip = Grip::Turning;
            return;
        }
        // A click on an enemy that is slow, or slips, comes as a drag. It must not put down the piece in hand.
        let is_a_target = |piece: &Piece| {
            self.hand.tool == Tool::Orders
                && self.hand.is_aiming()
                && !self.hand.would_pick(view, *piece)
                && !self.can_move(*piece)
        };
        match piece_at(view, at, &self.camera).filter(|it| !is_a_target(it) && self.command_at(at).is_none()) {
            Some(piece) if self.hand.pieces.contains(&piece.id) && self.can_move(piece) => {
                self.hand.grip =
                    Grip::Dragging(at - centre_of(self.hand.pieces.iter().filter_map(|&id| view.on_table(id))));
            }
            Some(piece) if self.can_move(piece) => self.hand.take(vec![piece.id], Grip::Dragging(at - piece.pose().at)),
            Some(piece) => {
                let why = view.may_move(piece).err().map(|refusal| (refusal.to_string(), Some(at)));
                self.hand.take(vec![piece.id], Grip::Resting);
                self.hand.last_refusal = why;
            }
            None if let Some(command) = self.command_at(at) => {
                let centre = centre_of(command.iter().filter_map(|&id| view.on_table(id)));
                self.hand.take(command, Grip::Dragging(at - centre));
            }
            None if self.hand.is_aiming() && self.hand.tool == Tool::Orders => self.hand.grip = Grip::Boxing(at),
            None if self.hand.is_aiming() => self.hand.grip = Grip::Dragging(Point::ZERO),
            None if self.hand.tool == Tool::Overruling => {}
            None => self.hand.take(Vec::new(), Grip::Boxing(at)),
        }
        self.stage.dismiss_news();
    }

    /// All that are still to move, if the pointer is on the handle that moves them together.
    fn command_at(&self, at: Point) -> Option<Vec<PieceId>> {
        let is_on_it = move_all::handle(self.stage.view(), &self.camera)?.contains(at);
        (is_on_it && !self.hand.is_aiming() && self.hand.tool == Tool::Orders)
            .then(|| free_to_move(self.stage.view()).iter().map(|it| it.id).collect())
    }

    fn place(&mut self, at: Point, shift: bool) {
        self.preview.refresh(&self.hand, &self.session, &self.stage);
        let aim = self.preview.aim_at(at, &self.hand, &self.session, &self.camera);
        let next = if self.hand.tool == Tool::Overruling { Grip::Resting } else { Grip::Aiming };
        let was_turning = std::mem::replace(&mut self.hand.grip, next) == Grip::Turning;
        match aim {
            Some(aim)
                if shift
                    && !was_turning
                    && next == Grip::Aiming
                    && aim.target.is_none()
                    && self.hand.single().is_some() =>
            {
                self.hand.waypoints.extend(aim.plans.first().map(|plan| plan.end.at));
            }
            Some(aim) => self.commit(aim),
            None => {}
        }
    }
}
