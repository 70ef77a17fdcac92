//! Giving orders from the screen, and taking them back, without showing more than the screen may know.

use super::Session;
use crate::{
    engine::{
        scenario::{Army, PieceId},
        script,
        umpire::{Knowledge, Order, Refusal, Seat},
    },
    render::table::Stage,
};

/// Why an order was not carried out, as far as the screen may say.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Rebuff {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("The umpire says no. Peek at your secrets to see why.")]
    InSecret,
    #[error("That is for the computer to decide.")]
    TheComputers,
}

impl Session {
    /// Whether a piece that has just been ordered has some of its move left. Both armies can tell.
    pub fn may_go_on(&self, piece: PieceId) -> bool {
        let table = self.public();
        table.is_match() && table.on_table(piece).is_some_and(|piece| table.may_move(piece).is_ok())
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

    /// What an army's moves are previewed on: the screen's knowledge or, at an open table, that army's own.
    pub fn planning(&self, army: Army, before_last_order: bool) -> Knowledge {
        let seat = if self.seat() == Seat::Open { Seat::Army(army) } else { self.seat() };
        self.umpire().knowledge(seat, self.entries() - usize::from(before_last_order))
    }

    /// Gives orders that belong together, stopping at the first that is refused or leaves a question open.
    pub fn order(&mut self, orders: Vec<Order>, stage: &mut Stage) -> Result<(), Rebuff> {
        let first = self.entries();
        let given = orders.into_iter().try_for_each(|order| self.give_in_person(order));
        if self.entries() > first {
            self.groups.push(first..self.entries());
            self.present(first, stage);
        }
        given
    }

    /// Gives an order in place of the last, which stands if this one is refused.
    pub fn replace(&mut self, order: Order, stage: &mut Stage) -> Result<(), Rebuff> {
        let Some(old) = self.game.umpire.undo() else { return self.order(vec![order], stage) };
        let first = self.entries();
        match self.give(order) {
            // It is back where it began.
            Ok(()) | Err(Rebuff::Refused(Refusal::NothingToDo)) => {}
            Err(rebuff) => return self.give(old).and(Err(rebuff)),
        }
        self.cut(first, stage);
        self.present(first, stage);
        // It is seen to be set down afresh, and not to make its whole move again.
        if stage.is_ready() {
            stage.skip();
        }
        Ok(())
    }

    /// The entry of the last order, or of the first of the group that it was given with.
    pub fn start_of_last_order(&self) -> usize {
        let last = self.entries() - 1;
        self.groups.iter().rfind(|group| group.contains(&last)).map_or(last, |group| group.start)
    }

    pub fn undo(&mut self, stage: &mut Stage) {
        let first = self.start_of_last_order().max(self.undo_floor);
        while self.entries() > first && self.game.umpire.undo().is_some() {}
        let entries = self.entries();
        self.groups.retain(|group| group.start < entries);
        self.has_changed = true;
        self.return_to_present(stage);
    }

    pub(super) fn give(&mut self, order: Order) -> Result<(), Rebuff> {
        let order = if self.public().is_match() { order } else { script::writable(order) };
        let (seat, shown) = (self.seat(), order.clone());
        let truth = self.umpire().view(Seat::Umpire);
        let order = match order {
            // The screen cannot tell a blank gun from any other block.
            Order::Attack { piece, target } if truth.piece(piece).is_some_and(|it| it.is_battery()) => {
                Order::Shoot { piece, target }
            }
            order => order,
        };
        // Even to wait on a question that the screen may not show would give it away.
        let unseen =
            truth.progress().question.as_ref().filter(|question| question.private && !seat.is_privy_to(question.army));
        if let Some(answer) = unseen.and_then(|question| question.topic.default_answer()) {
            self.game.umpire.order(Order::Answer(answer))?;
        }
        let is_secret = matches!(self.umpire().acting_seat(&order), Seat::Army(army) if !seat.is_privy_to(army));
        self.has_changed = true;
        self.game.umpire.order(order).map_err(|refusal| match (is_secret, &shown) {
            (false, _) | (true, Order::BreakOff { .. }) => refusal.into(),
            (true, _) => self.umpire().view(seat).check(&shown).map_or_else(Rebuff::from, |()| Rebuff::InSecret),
        })
    }
}
