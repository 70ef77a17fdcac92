//! A saved game as a history of play, and the same orders given again under another rule.

use std::sync::Arc;

use super::{Halt, PlayHistory, PlayedEntries, PlayedStep};
use crate::engine::{
    rules::Switch,
    umpire::{Condition, Decision, Entry, Event, GameSetup, Mode, Order, Seat, Umpire, View},
};

/// The game as it was played and, if a rule is given, as it would have gone with that rule the other way. The rival ends
/// where the two tables part, since the later orders were given for only one of them.
pub fn replay(game: &Umpire, compared: Option<&Switch>) -> PlayHistory {
    let mut history =
        PlayHistory { tracks: Vec::new(), takes: Vec::new(), script: Vec::new(), chances: Default::default() };
    let (track, journal) = (history.branch(game), game.journal());
    let own = |entries| PlayedEntries { track, entries, halt: None };
    let Some(rule) = compared else {
        history.takes.extend([0..1, 1..journal.len()].map(|run| PlayedStep {
            step: None,
            own: own(run),
            compared: None,
            rival: None,
        }));
        return history;
    };
    let compared = || Some(rule.clone());
    let rules = Arc::new(game.setup().rules.flipped(rule, !game.setup().rules.has(rule)));
    let mut rival = Umpire::deal(GameSetup { rules, ..game.setup().clone() });
    let (other, mut next) = (history.branch(&rival), 1);
    history.takes.push(PlayedStep {
        step: None,
        own: own(0..1),
        compared: compared(),
        rival: Some(PlayedEntries { track: other, ..own(0..1) }),
    });
    rival.pair_dice_with(&journal[1..]);
    let mut played = game.knowledge(Seat::Umpire, 1);
    for run in journal[1..].chunk_by(|before, after| is_quiet(before) && is_quiet(after)) {
        let mut halts = Vec::new();
        for entry in run {
            // With no turns to tell two combats of the same pair apart, dice are paired order by order.
            if rival.setup().mode == Mode::Demonstration {
                rival.pair_dice_with(std::slice::from_ref(entry));
            }
            halts.extend(follow(&mut rival, entry, rule));
        }
        run.iter().flat_map(|entry| &entry.events).for_each(|event| played.witness(event));
        let has_parted = !halts.is_empty() || !look_alike([played.view(), rival.view(Seat::Umpire)]);
        let footage = history.film(other, &rival, halts.into_iter().next());
        history.takes.push(PlayedStep {
            step: None,
            own: own(next..next + run.len()),
            compared: compared(),
            rival: Some(footage),
        });
        next += run.len();
        if has_parted && game.setup().mode == Mode::Match {
            history.takes.push(PlayedStep { step: None, own: own(next..journal.len()), compared: None, rival: None });
            break;
        }
    }
    history
}

/// Whether every piece is in the same place and state. Which blocks are face up is no difference.
fn look_alike(tables: [View; 2]) -> bool {
    let [one, other] =
        tables.map(|view| view.pieces().map(|it| (it.id, it.base, Condition { face_up: false, ..it.condition })));
    one.eq(other)
}

/// Such orders are shown together.
fn is_quiet(entry: &Entry) -> bool {
    entry.order.as_ref().is_some_and(|order| order.piece().is_some() && !matches!(order, Order::Fight { .. }))
}

/// Gives the order of an entry, if it still has a place in the rival game.
fn follow(rival: &mut Umpire, entry: &Entry, rule: &Switch) -> Option<Halt> {
    let order = match entry.order.clone() {
        Some(Order::Flip { switch, on }) if switch == *rule => Order::Flip { switch, on: !on },
        Some(order) => order,
        None => {
            *rival =
                Umpire::take_over(&GameSetup { mode: Mode::Demonstration, ..rival.setup().clone() }, rival.journal());
            return None;
        }
    };
    let is_a_reply = matches!(order, Order::Answer(_) | Order::Fight { .. } | Order::BreakOff { .. } | Order::Fire);
    let mut given = rival.order(order.clone());
    if given.is_err() && !is_a_reply {
        catch_up(rival);
        given = rival.order(order.clone());
    }
    // Once the game itself has moved on, so must its rival, however many more rounds that takes.
    let moves_on = |event: &Event| matches!(event, Event::TurnBegan { .. } | Event::HalfTurnBegan(_) | Event::Ended(_));
    if entry.events.iter().any(moves_on) {
        catch_up(rival);
    }
    let refusal = given.err().filter(|_| !is_a_reply && rival.view(Seat::Umpire).progress().outcome.is_none())?;
    Some(Halt { piece: order.piece(), refusal })
}

/// Fights out, and answers, whatever only the rival game is waiting on.
fn catch_up(rival: &mut Umpire) {
    loop {
        let order = match rival.view(Seat::Umpire).decision() {
            Decision::Question(question) => question.topic.plainest_answer().map(Order::Answer),
            Decision::Combat(contact) => Some(Order::Fight { piece: contact.attacker, to_the_end: true }),
            Decision::Fire(_) => Some(Order::Fire),
            _ => None,
        };
        if order.is_none_or(|order| rival.order(order).is_err()) {
            return;
        }
    }
}
