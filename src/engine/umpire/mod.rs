//! The umpire: an ECS world that holds the truth, and a world for each seat that holds what it knows.
//!
//! An [`Order`] is checked on the acting army's [`View`], and becomes tasks on an agenda. The systems
//! of [`schedule`] work them off, reading the truth and returning [`Event`]s, which alone change a world.

mod agenda;
mod apply;
mod arrival;
mod blocks;
mod brigades;
mod check;
mod clauses;
mod components;
mod cup;
mod defence;
mod dice;
mod discovery;
mod event;
mod finds;
mod forecast;
mod ground;
mod hits;
mod knowledge;
mod movement;
mod order;
mod overrule;
mod pairing;
mod plan;
mod progress;
mod prospects;
mod reach;
mod recoil;
mod refusal;
mod route_cost;
mod rule_system;
mod sandbox;
mod schedule;
mod score;
mod sequence;
mod set_up;
mod sight;
mod squaring;
#[cfg(test)]
pub mod tests;
mod view;
mod visibility;
mod wayfinding;
mod whole_odds;

use std::sync::Arc;

use bevy::ecs::schedule::Schedule;
pub use blocks::Throw;
pub use brigades::{Change, FirePhase, FireShare};
pub use clauses::RuleUse;
pub use components::Condition;
pub use cup::Chit;
pub use event::{Discovery, Event, Loss, Manner};
pub use forecast::{Fight, Forecast, Precision, Uncounted};
pub use knowledge::{Knowledge, Mode};
pub use order::{Answer, Move, Order, Question, Seating, Topic};
pub use pairing::dice_in;
pub use plan::Plan;
pub use progress::{Contact, Decision, Outcome, Reason};
pub use prospects::{Threat, UnusedChance};
pub use refusal::Refusal;
pub use rule_system::{Range, RangeShape};
pub use sandbox::{Guess, Sandbox};
use serde::{Deserialize, Serialize};
pub use set_up::laid_out;
pub use view::{MarkerView, Piece, View};
pub use visibility::Seat;
pub use wayfinding::{EndFacing, Way, Wayfinder};
pub use whole_odds::WholeOdds;

use self::{agenda::Task, dice::Dice, pairing::Pairing};
use crate::engine::{
    rules::Rules,
    scenario::{Army, Battle},
};

/// An order and all that came of it. Entry zero is the deal, and like a take-over has no order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub order: Option<Order>,
    pub events: Vec<Event>,
}

/// What a game starts from.
#[derive(Clone)]
pub struct GameSetup {
    pub battle: Arc<Battle>,
    pub rules: Arc<Rules>,
    pub seed: u64,
    pub mode: Mode,
}

pub struct Umpire {
    setup: GameSetup,
    journal: Vec<Entry>,
    truth: Knowledge,
    /// The seats on whose knowledge orders are checked.
    seats: [Knowledge; 3],
    schedule: Schedule,
}

impl Umpire {
    /// Deals the markers, sets up the armies and, in a match, begins the first turn.
    pub fn deal(setup: GameSetup) -> Self {
        let deal = set_up::deal(&setup);
        let mut umpire = Self::resume(setup, Vec::new());
        umpire.carry_out(None, deal, None).expect("only a scripted die can fail, and none is loaded yet");
        umpire
    }

    /// Folds a recorded game, judging and rolling nothing again.
    pub fn resume(setup: GameSetup, journal: Vec<Entry>) -> Self {
        let fold = |seat| Knowledge::after(&setup, seat, &journal);
        let seats = [Seat::Army(Army::First), Seat::Army(Army::Second), Seat::Shared].map(fold);
        Self { truth: fold(Seat::Umpire), seats, setup, journal, schedule: schedule::umpire() }
    }

    /// A recorded game, to go on with on the demonstration table. A match goes back to before any open question,
    /// since its sequence of play would resume with the answer.
    pub fn take_over(setup: &GameSetup, journal: &[Entry]) -> Self {
        let mut umpire = Self::resume(GameSetup { mode: Mode::Demonstration, ..setup.clone() }, journal.to_vec());
        let is_asking = |umpire: &Self| umpire.truth.view().progress().question.is_some() && umpire.journal.len() > 1;
        while setup.mode == Mode::Match && is_asking(&umpire) {
            umpire.rewind(umpire.journal.len() - 1);
        }
        umpire.journal.push(Entry { order: None, events: vec![Event::DiceLoaded(Vec::new()), Event::TakenOver] });
        umpire.rewind(umpire.journal.len());
        umpire
    }

    /// From now on, whatever was rolled in these entries of another game falls here too, on the same occasion.
    pub fn pair_dice_with(&mut self, entries: &[Entry]) {
        let pairing = Pairing::new(self.truth.view().progress().turn, entries);
        self.truth.world_mut().resource_mut::<Dice>().pairing = pairing;
    }

    /// The one door: every order comes through here. A refusal changes nothing.
    pub fn order(&mut self, order: Order) -> Result<(), Refusal> {
        let tasks = self.tasks_for(&order)?;
        let answer = if let Order::Answer(answer) = order { Some(answer) } else { None };
        self.carry_out(Some(order), tasks, answer)
    }

    /// The seat on whose knowledge an order is checked.
    pub fn acting_seat(&self, order: &Order) -> Seat {
        order.army(self.truth.view()).map_or(Seat::Shared, Seat::Army)
    }

    /// An open table has no world here: its view is the umpire's own. Fold [`Self::knowledge`] for one.
    pub fn view(&self, seat: Seat) -> View<'_> {
        self.seats.iter().find(|knowledge| knowledge.seat() == seat).unwrap_or(&self.truth).view()
    }

    /// What a seat knew after so many entries of the journal.
    pub fn knowledge(&self, seat: Seat, entries: usize) -> Knowledge {
        Knowledge::after(&self.setup, seat, &self.journal[..entries.min(self.journal.len())])
    }

    /// The events of these entries, as a seat saw them.
    pub fn seen_by(&self, seat: Seat, entries: std::ops::Range<usize>) -> impl Iterator<Item = Event> {
        self.journal[entries]
            .iter()
            .flat_map(|entry| &entry.events)
            .filter_map(move |event| Some(event.seen_by(seat)?.into_owned()))
    }

    pub fn setup(&self) -> &GameSetup {
        &self.setup
    }

    pub fn journal(&self) -> &[Entry] {
        &self.journal
    }

    /// The dice that are to fall next.
    pub fn loaded_dice(&self) -> Vec<u8> {
        self.truth.world().resource::<Dice>().loaded()
    }

    /// The last order, if it rolled no die and found nothing out.
    pub fn undoable(&self) -> Option<&Order> {
        let entry = self.journal.last().filter(|entry| !entry.events.iter().any(Event::bars_undo))?;
        // It would be a way to read any blank block, and leave no line in the log.
        let shows = entry.events.iter().any(|event| matches!(event, Event::Shown { .. }));
        let order = entry.order.as_ref().filter(|order| !(shows && matches!(order, Order::Overrule { .. })))?;
        let shows_an_enemy = |event: &Event| {
            let army_of = |piece| self.truth.view().piece(piece).map(|it| it.army);
            matches!(*event, Event::Shown { piece, .. } if army_of(piece) != order.piece().and_then(army_of))
        };
        (!entry.events.iter().any(shows_an_enemy)).then_some(order)
    }

    /// Takes back the last order, and returns it.
    pub fn undo(&mut self) -> Option<Order> {
        let order = self.undoable()?.clone();
        self.rewind(self.journal.len() - 1);
        Some(order)
    }

    /// Keeps only so many entries, dice or no dice. This is for the demonstration table; a match uses [`Self::undo`].
    pub fn rewind(&mut self, entries: usize) {
        self.journal.truncate(entries.max(1));
        *self = Self::resume(self.setup.clone(), std::mem::take(&mut self.journal));
    }

    fn tasks_for(&self, order: &Order) -> Result<Vec<Task>, Refusal> {
        let mut tasks = check::order(self.view(self.acting_seat(order)), order)?;
        // Only on the demonstration table can one army act while the other has a private question open.
        check::not_interrupting(self.truth.view(), order)?;
        if let Order::Answer(_) = order {
            tasks.extend(self.truth.view().progress().pending.iter().cloned());
        }
        Ok(tasks)
    }

    fn carry_out(&mut self, order: Option<Order>, tasks: Vec<Task>, answer: Option<Answer>) -> Result<(), Refusal> {
        let events = schedule::run(&mut self.schedule, self.truth.world_mut(), tasks, answer)
            .inspect_err(|_| self.rewind(self.journal.len()))?;
        for knowledge in &mut self.seats {
            events.iter().for_each(|event| knowledge.witness(event));
        }
        self.journal.push(Entry { order, events });
        Ok(())
    }
}
