//! The computer's seat: what it is told, when the game waits for it, and what is not the person's to order.

use super::{Host, OrderError};
use crate::engine::{
    bot,
    scenario::{Army, CommandId},
    umpire::{Contact, Decision, Knowledge, Order, Refusal, Seat},
};

impl Host {
    pub fn computer(&self) -> Option<Army> {
        self.game.computer.filter(|_| self.public().is_match())
    }

    pub fn skill(&self) -> bot::Skill {
        self.game.skill
    }

    pub fn is_the_computers_move(&self) -> bool {
        self.computer().is_some() && self.computer() == self.mover()
    }

    /// The computer's army, and a copy of all that the army knows.
    pub fn briefing(&self) -> Option<(Army, Knowledge)> {
        self.computer().map(|army| (army, self.umpire().knowledge(Seat::Army(army), self.entries())))
    }

    /// Whether the person has an HQ that could take this move from the computer.
    pub fn could_forestall(&self, seat: Seat) -> bool {
        let (view, setting) = (self.umpire().view(seat), self.public().setting());
        let mut own = (0..setting.commands.len()).map(CommandId::new);
        own.any(|command| self.is_a_persons(&Order::Alter { command }) && view.check(&Order::Alter { command }).is_ok())
    }

    /// Should the computer ever be at a loss, its army passes to the people at the screen, so that play goes on.
    pub fn hear_computer(&mut self, order: Option<Order>) -> Result<(), Refusal> {
        let given = order.ok_or(Refusal::NothingToDo).and_then(|order| self.game.umpire.order(order));
        self.game.computer.take_if(|_| given.is_err());
        (self.undo_floor, self.has_changed) = (self.entries(), true);

        given
    }

    /// Before each round that the person asks for, the computer has its chance to break off.
    pub(super) fn give_in_person(&mut self, seat: Seat, order: Order) -> Result<(), OrderError> {
        if !self.is_a_persons(&order) {
            return Err(OrderError::TheComputers);
        }
        let (Order::Fight { piece, to_the_end }, Some(pieces), Some(_)) =
            (&order, self.combat().map(Contact::pieces), self.computer())
        else {
            return self.give(seat, order);
        };
        loop {
            if let Some(retreat) = self.computer_breaks_off() {
                (self.undo_floor, self.has_changed) = (self.entries() + 1, true);
                return Ok(self.game.umpire.order(retreat)?);
            }
            self.give(seat, Order::Fight { piece: *piece, to_the_end: false })?;
            if !to_the_end || self.combat().map(Contact::pieces) != Some(pieces) {
                return Ok(());
            }
        }
    }

    /// Whether the game waits for the computer.
    pub fn is_for_the_computer(&self) -> bool {
        let (Some(army), truth) = (self.computer(), self.umpire().view(Seat::Umpire)) else { return false };
        match truth.decision() {
            Decision::Question(question) => question.army == army,
            Decision::Fire(phase) => phase.army == army,
            Decision::Move(_) => self.is_the_computers_move(),
            // The attacker chooses first.
            Decision::Combat(_) => self.decider() == Some(army) && self.computer_breaks_off().is_some(),
            Decision::Over(_) | Decision::Free => false,
        }
    }

    fn combat(&self) -> Option<&Contact> {
        if let Decision::Combat(contact) = self.umpire().view(Seat::Umpire).decision() { Some(contact) } else { None }
    }

    fn computer_breaks_off(&self) -> Option<Order> {
        let army = self.computer()?;
        let view = self.umpire().view(Seat::Army(army));
        if let Decision::Combat(contact) = view.decision() { bot::break_off(view, army, contact) } else { None }
    }

    fn is_a_persons(&self, order: &Order) -> bool {
        let view = self.public();
        let owner = match *order {
            Order::Fight { .. } | Order::Overrule { .. } => None,
            Order::Concede(army) => Some(army),
            Order::Alter { command } => Some(view.setting().command(command).army),
            _ => order.piece().and_then(|piece| view.piece(piece)).map(|piece| piece.army),
        };
        owner.is_none() || owner != self.computer()
    }
}
