//! One game between two computer players, and what is worth counting in it.

use std::sync::Arc;

use super::{Bot, NavGrid, Skill};
use crate::engine::{
    scenario::Army,
    umpire::{Decision, Discovery, Event, GameSetup, Loss, Order, Refusal, Seat, Umpire, View},
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GameStats {
    pub winner: Option<Army>,
    pub turns: u16,
    /// In units.
    pub losses: [u32; 2],
    pub blunders: [u32; 2],
    pub markers_found: u32,
    /// How many combats, or melees, were fought.
    pub combats: u32,
}

/// In a combat the attacker has the first chance to break off, and if neither does they fight another round.
pub fn next_order<'w>(view_of: impl Fn(Seat) -> View<'w>, bots: &mut [Bot; 2]) -> Option<Order> {
    let (views, mut ask) =
        (Army::BOTH.map(|army| view_of(Seat::Army(army))), |army: Army, view| bots[army].order(view));
    let mut ask = |army: Army| ask(army, views[army]);
    // The other army may not know that a question is open.
    let is_asked = |&army: &Army| views[army].progress().question.as_ref().is_some_and(|it| it.army == army);
    if let Some(army) = Army::BOTH.into_iter().find(is_asked) {
        return ask(army);
    }
    let view = view_of(Seat::Shared);
    match view.decision() {
        Decision::Combat(contact) => {
            let attacker = view.piece(contact.attacker)?.army;
            ask(attacker)
                .or_else(|| ask(attacker.enemy()))
                .or(Some(Order::Fight { piece: contact.attacker, to_the_end: false }))
        }
        _ => Army::BOTH.into_iter().find_map(ask),
    }
}

/// A computer gives only orders that its own view allows, so a refusal is a fault in it.
pub fn play_out(setup: GameSetup, skills: [Skill; 2], chart: &Arc<NavGrid>) -> Result<Umpire, Refusal> {
    play_between(setup, Army::BOTH.map(|army| Bot::new(army, skills[army], chart.clone())))
}

pub(super) fn play_between(setup: GameSetup, mut bots: [Bot; 2]) -> Result<Umpire, Refusal> {
    let mut game = Umpire::deal(setup);
    while let Some(order) = next_order(|seat| game.view(seat), &mut bots) {
        game.order(order)?;
    }
    Ok(game)
}

impl GameStats {
    pub fn of(game: &Umpire) -> Self {
        let view = game.view(Seat::Umpire);
        let mut trial = Self { turns: view.progress().turn, ..Self::default() };
        for event in game.journal().iter().flat_map(|entry| &entry.events) {
            match *event {
                Event::Ended(outcome) => trial.winner = outcome.winner,
                Event::Eliminated { piece, loss } if loss != Loss::Fell => {
                    view.piece(piece).into_iter().for_each(|it| trial.losses[it.army] += 1)
                }
                Event::Discovered { army, how: Discovery::Blundered, .. } => trial.blunders[army] += 1,
                Event::CombatOpened { .. } => trial.combats += 1,
                _ => {}
            }
        }
        let in_play = game.journal()[1..].iter().flat_map(|entry| &entry.events);
        let mut found: Vec<_> = in_play
            .filter_map(|it| if let Event::Discovered { marker, .. } = *it { Some(marker) } else { None })
            .collect();
        found.sort();
        found.dedup();
        Self { markers_found: found.len() as u32, ..trial }
    }
}
