//! A copy of a game as one seat knows it, with guesses for the rest, on which orders can be tried.

use bevy::ecs::schedule::Schedule;

use super::{Condition, Knowledge, MarkerView, Order, Piece, Refusal, View, apply, check, schedule};
use crate::engine::{
    geometry::Base,
    scenario::{Identity, PieceId},
};

/// It has one world and no journal, so it costs far less than an [`Umpire`](super::Umpire).
pub struct Sandbox {
    world: Knowledge,
    /// It is built for the first order.
    schedule: Option<Schedule>,
}

/// What a seat supposes of the things that it does not know.
pub trait Guess {
    fn blank_block(&mut self, view: View, block: Piece) -> Identity;
    fn marker(&mut self, view: View, marker: MarkerView) -> u8;
}

impl Sandbox {
    /// Its dice come from `seed`. A question may be open only in the umpire's view, since no other knows what waits on it.
    pub fn of(view: View, guess: &mut impl Guess, seed: u64) -> Self {
        Self { world: Knowledge::guessed(view, guess, seed), schedule: None }
    }

    /// `view` must be the one that it was made from.
    pub fn start_again(&mut self, view: View, guess: &mut impl Guess, seed: u64) {
        self.world.guess_again(view, guess, seed);
    }

    pub fn view(&self) -> View<'_> {
        self.world.view()
    }

    pub fn order(&mut self, order: &Order) -> Result<(), Refusal> {
        let mut tasks = check::order(self.view(), order)?;
        let answer = if let Order::Answer(answer) = *order { Some(answer) } else { None };
        if answer.is_some() {
            tasks.extend(self.view().progress().pending.iter().cloned());
        }
        schedule::run(self.schedule.get_or_insert_with(schedule::umpire), self.world.world_mut(), tasks, answer)
            .map(drop)
    }

    /// Sets a piece down somewhere, with no order and no ruling.
    pub fn suppose(&mut self, piece: PieceId, base: Base, condition: Condition) {
        apply::set_down(self.world.world_mut(), piece, base, condition);
    }
}
