//! Taking a seat's orders, and taking them back, without telling it more than it may know.

use super::Host;
use crate::engine::{
    rules::Degrees,
    scenario::PieceId,
    script,
    umpire::{EndFacing, Order, Refusal, Seat, Wayfinder},
};

/// Why an order was not carried out, as far as the seat may be told.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum OrderError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("The umpire says no. Peek at your secrets to see why.")]
    InSecret,
    #[error("That is for the computer to decide.")]
    TheComputers,
}

impl Host {
    /// Whether a piece that has just been ordered has some of its move left. Both armies can tell.
    pub fn may_go_on(&self, piece: PieceId) -> bool {
        let view = self.public();
        view.is_match() && view.on_table(piece).is_some_and(|piece| view.may_move(piece).is_ok())
    }

    pub fn can_undo(&self) -> bool {
        self.undoable().is_some()
    }

    fn undoable(&self) -> Option<&Order> {
        self.umpire().undoable().filter(|_| self.entries() > self.undo_floor)
    }

    /// The order that has just moved this piece, if it may still be changed.
    pub fn last_move_of(&self, piece: PieceId) -> Option<&Order> {
        let is_its_move =
            |order: &&Order| matches!(order, Order::Move(_) | Order::Attack { .. }) && order.piece() == Some(piece);
        self.undoable().filter(is_its_move).filter(|_| self.public().is_match())
    }

    /// Takes a seat's orders that belong together, stopping at the first that is refused or leaves a question open.
    pub fn order(&mut self, seat: Seat, orders: Vec<Order>) -> Result<(), OrderError> {
        let first = self.entries();
        let given = orders.into_iter().enumerate().try_for_each(|(nth, order)| {
            let order = if nth > 0 { self.adapted(seat, order) } else { Some(order) };
            order.map_or(Ok(()), |order| self.give_in_person(seat, order))
        });
        if self.entries() > first {
            self.groups.push(first..self.entries());
        }
        given
    }

    /// Gives orders in place of the last, which stands if one is refused. Returns the entry where the game changed.
    pub fn replace(&mut self, seat: Seat, orders: Vec<Order>) -> Result<usize, OrderError> {
        let old = self.game.umpire.undo();
        let first = self.entries();
        let given = orders.into_iter().try_for_each(|order| self.give_in_person(seat, order));
        while given.is_err() && self.entries() > first && self.game.umpire.undo().is_some() {}
        if self.entries() > first + 1 {
            self.groups.push(first..self.entries());
        }
        match (given, old) {
            // The piece is back where it began.
            (Ok(()), _) | (Err(OrderError::Refused(Refusal::NothingToDo)), Some(_)) => Ok(first),
            (Err(refusal), Some(old)) => self.give(seat, old).and(Err(refusal)),
            (Err(refusal), None) => Err(refusal),
        }
    }

    /// The entry of the last order, or of the first of the group that it was given with.
    pub fn start_of_last_order(&self) -> usize {
        let last = self.entries() - 1;
        self.groups.iter().rfind(|group| group.contains(&last)).map_or(last, |group| group.start)
    }

    pub fn undo(&mut self) {
        let first = self.start_of_last_order().max(self.undo_floor);
        while self.entries() > first && self.game.umpire.undo().is_some() {}
        let entries = self.entries();
        self.groups.retain(|group| group.start < entries);
        self.has_changed = true;
    }

    /// What an earlier order of a group has found or left in the way may spoil a move. It then gets as near as it can.
    fn adapted(&self, seat: Seat, order: Order) -> Option<Order> {
        let view = self.umpire().view(if seat == Seat::Open { self.umpire().acting_seat(&order) } else { seat });
        let (Order::Move(planned), Err(_)) = (&order, view.check(&order)) else { return Some(order) };
        let (piece, facing) =
            (view.on_table(planned.piece)?, planned.facing.map_or(EndFacing::Turned(Degrees(0.0)), EndFacing::Exactly));
        Wayfinder::new(view, piece, &[], false)
            .nearest(view, piece, *planned.waypoints.last()?, facing, &[])
            .map(|way| Order::Move(way.order))
    }

    /// The order that the people at the screen have no choice but to give.
    pub fn forced_order(&self) -> Option<Order> {
        self.umpire().view(self.mover().map_or(Seat::Shared, Seat::Army)).forced_order()
    }

    fn would_fire(&self, piece: PieceId, target: PieceId) -> bool {
        let own = self.umpire().view(self.umpire().acting_seat(&Order::Attack { piece, target }));
        own.on_table(piece).zip(own.on_table(target)).is_some_and(|(piece, target)| own.would_fire(piece, target))
    }

    pub(super) fn give(&mut self, seat: Seat, order: Order) -> Result<(), OrderError> {
        let order = if self.public().is_match() { order } else { script::writable(order) };
        let shown = order.clone();
        let truth = self.umpire().view(Seat::Umpire);
        let order = match order {
            // A seat may be unable to tell a blank gun from any other block.
            Order::Attack { piece, target } if self.would_fire(piece, target) => Order::Shoot { piece, target },
            order => order,
        };
        // Even to wait on a question that the seat may not know of would give it away.
        let unseen =
            truth.progress().question.as_ref().filter(|question| question.private && !seat.is_privy_to(question.army));
        if let Some(answer) = unseen.and_then(|question| question.topic.default_answer()) {
            self.game.umpire.order(Order::Answer(answer))?;
        }
        let is_secret = matches!(self.umpire().acting_seat(&order), Seat::Army(army) if !seat.is_privy_to(army));
        self.has_changed = true;
        self.game.umpire.order(order).map_err(|refusal| match (is_secret, &shown) {
            (false, _) | (true, Order::BreakOff { .. }) => refusal.into(),
            (true, _) => {
                self.umpire().view(seat).check(&shown).map_or_else(OrderError::from, |()| OrderError::InSecret)
            }
        })
    }
}
