//! Editing a script. Each edit returns the new place of the cursor, which stands before the step of that index.

use std::ops::Range;

pub use super::ids::tell_pieces_apart;
use crate::engine::{
    scenario::{Scenario, Step},
    script,
    umpire::{Event, Seat, Umpire},
};

/// Writes down those entries of a game. Each marker that has been found as it was dealt keeps that number.
pub fn record(lesson: &mut Scenario, cursor: usize, game: &Umpire, entries: Range<usize>) -> usize {
    for event in &game.journal()[0].events {
        if let Event::MarkerDealt { marker, number } = *event
            && let now = game.view(Seat::Umpire).marker(marker)
            && (now.known_to != [false; 2] && now.number == Some(number))
            && let Some(listed) = lesson.markers.get_mut(marker.index())
        {
            (listed.number, listed.one_of) = (Some(number.into()), None);
        }
    }
    entries.flat_map(|entry| script::transcribe(game, entry)).fold(cursor, |cursor, step| insert(lesson, cursor, step))
}

/// Of several moves of the camera with nothing between them, only the last is kept.
pub fn insert(lesson: &mut Scenario, cursor: usize, step: Step) -> usize {
    let script = &mut lesson.script;
    let cursor = cursor.min(script.len());
    match (script[..cursor].last_mut(), &step) {
        (Some(last @ Step::Look { .. }), Step::Look { .. }) => {
            *last = step;
            cursor
        }
        _ => {
            script.insert(cursor, step);
            cursor + 1
        }
    }
}

/// The steps that move and go together: each by itself, but an order with its dice.
pub fn rows(script: &[Step]) -> Vec<Range<usize>> {
    let takes_dice = |step: &Step| !step.pieces().is_empty() || matches!(step, Step::Choose(_) | Step::With(_));
    let runs = script.chunk_by(|a, b| matches!(a, Step::Dice(_)) && takes_dice(b));
    runs.scan(0, |start, run| Some(std::mem::replace(start, *start + run.len())..*start)).collect()
}

pub fn delete(lesson: &mut Scenario, cursor: usize, row: usize) -> usize {
    let steps = rows(&lesson.script).get(row).cloned().unwrap_or_default();
    lesson.script.drain(steps.clone());
    cursor - (cursor.clamp(steps.start, steps.end) - steps.start)
}

/// Exchanges a row with the next. A cursor between the two goes before them.
pub fn exchange(lesson: &mut Scenario, cursor: usize, row: usize) -> usize {
    let Some([first, second]) = rows(&lesson.script).get(row..).and_then(<[_]>::first_chunk).cloned() else {
        return cursor;
    };
    lesson.script[first.start..second.end].rotate_left(first.len());
    if (first.start..second.end).contains(&cursor) { first.start } else { cursor }
}

/// Whether a change could have been made from the list of steps, and so may be undone there.
pub fn differs_in_script_or_title(was: &Scenario, now: &Scenario) -> bool {
    was.script != now.script || was.title != now.title
}

/// A position does not say who is attacking whom, so these steps do.
pub fn attacks(game: &Umpire) -> Vec<Step> {
    let key = |piece| Some(game.setup().battle.listed_piece(piece)?.key.clone());
    let contacts = game.view(Seat::Umpire).progress().contacts.iter();
    contacts.filter_map(|it| Some(Step::Attack { unit: key(it.attacker)?, target: key(it.defender)? })).collect()
}

/// Just after the last step in which a script differs from what it was.
pub fn cursor_after_change(was: &[Step], now: &[Step]) -> usize {
    let alike = |(a, b): &(&Step, &Step)| a == b;
    let head = was.iter().zip(now).take_while(alike).count();
    now.len() - was[head..].iter().rev().zip(now[head..].iter().rev()).take_while(alike).count()
}
