//! Keeping the two sides of a comparison in step, and calling out how they differ.

use super::{Trace, event_timer::EventTimer, incident::Incident};
use crate::engine::{
    prose,
    prose::standing,
    rules::Switch,
    scenario::{Army, PieceId},
    script::Halt,
    umpire::{Manner, Refusal, View},
};

/// Each side's incidents in order. Those of a kind play together, and a side with nothing to match waits.
pub fn in_step(sides: &[Vec<Incident>]) -> Vec<Vec<Option<&Incident>>> {
    let [left, right] = sides else {
        return sides.iter().flatten().map(|only| vec![Some(only)]).collect();
    };
    let (mut left, mut right, mut pairs) = (&left[..], &right[..], Vec::new());
    while !left.is_empty() || !right.is_empty() {
        let wait = |own: &[Incident], other: &[Incident]| {
            let kind = own.first().map(|next| next.kind);
            other.iter().position(|later| Some(later.kind) == kind).unwrap_or(usize::MAX)
        };
        // The side whose match is nearer waits for it. If neither has one, they play together as they are.
        let (left_waits, right_waits) = (wait(left, right), wait(right, left));
        let from_left = if left_waits >= right_waits { left.split_off_first() } else { None };
        let from_right = if right_waits >= left_waits { right.split_off_first() } else { None };
        pairs.push(vec![from_left, from_right]);
    }
    pairs
}

/// What the side of a comparison is called.
pub fn side_name(view: View, rule: &Switch) -> String {
    match view.rules().has(rule) {
        true => format!("With {}", rule.name()),
        false if view.rules().switches.is_empty() => "Standard rules".to_owned(),
        false => format!("Without {}", rule.name()),
    }
}

/// What both sides have in common is said once, before their differences or after.
pub fn caption(sides: &[Vec<String>], rule: Option<&Switch>) -> String {
    let ([without, with], Some(rule)) = (sides, rule) else { return sides.concat().join(" ") };
    let [mut without, mut with] = [without, with].map(|parts| parts.iter().map(|it| sentences(it)).collect::<Vec<_>>());
    let (mut said, mut name) = (take_opening(&mut without, &mut with), rule.name());
    // Only a whole run can be shared, since "The second drives it back" may be said of either unit.
    for (word, own, other) in [("Without", &without, &with), ("With", &with, &without)] {
        let own = own.iter().filter(|&run| !other.contains(run)).flatten().cloned().collect::<Vec<_>>().join(" ");
        if !own.is_empty() {
            let own = own.replace(&format!("{}: ", rule.name()), "");
            said.push(format!("{word} {}: {own}", std::mem::replace(&mut name, "the rule")));
        }
    }
    let shared: Vec<_> = without.iter().filter(|&run| with.contains(run)).flatten().cloned().collect();
    said.extend((!shared.is_empty()).then(|| format!("Either way: {}", shared.join(" "))));
    said.join(" ")
}

/// A run of hits is told in several sentences, of which the two sides may share the first.
fn sentences(run: &str) -> Vec<String> {
    run.replace(". The ", ".\nThe ").lines().map(str::to_owned).collect()
}

/// Removes the sentences that both sides start with, and returns them.
fn take_opening(without: &mut [Vec<String>], with: &mut [Vec<String>]) -> Vec<String> {
    let mut opening = Vec::new();
    for (left, right) in without.iter_mut().zip(with) {
        let shared = left.iter().zip(&*right).take_while(|(a, b)| a == b).count();
        opening.extend(left.drain(..shared));
        right.drain(..shared);
        if !left.is_empty() || !right.is_empty() {
            break;
        }
    }
    opening
}

/// The reason may be a secret of the army that was refused.
pub fn notice(view: View, halt: &Halt) -> String {
    let piece = halt.piece.and_then(|piece| view.piece(piece));
    match piece.filter(|piece| view.seat().is_privy_to(piece.army)) {
        Some(_) if halt.refusal == Refusal::NotFighting => {
            "Here there is no more fighting to do. This side holds.".to_owned()
        }
        Some(piece) => {
            format!("The order is refused for {}. {} This side holds.", prose::the_piece(view, piece.id), halt.refusal)
        }
        None => "That order is no longer possible. This side holds.".to_owned(),
    }
}

/// The most telling difference between the two tables, as each side has it. Empty if there is none.
pub fn verdicts(sides: [&EventTimer; 2], involved: &[PieceId]) -> [String; 2] {
    let tables = sides.map(EventTimer::view);
    let differing = |words: [String; 2]| (words[0] != words[1]).then_some(words);
    let of_piece = |piece: PieceId| {
        let both = [tables[0].piece(piece)?, tables[1].piece(piece)?];
        let went = sides.map(|side| withdrawal(side, piece));
        let told = |nth: usize| {
            let stays = went[1 - nth].map(|_| "holds");
            let deed = went[nth].or(stays).filter(|_| both[nth].is_on_table()).map(|deed| format!(", and {deed}"));
            format!("{}: {}{}", prose::piece(tables[nth], piece), standing(both[nth]), deed.unwrap_or_default())
        };
        let alike = standing(both[0]) == standing(both[1]) && went[0] == went[1];
        (!alike).then(|| [told(0), told(1)])
    };
    let place = |piece: PieceId| {
        let both = [tables[0].on_table(piece)?, tables[1].on_table(piece)?];
        let lead = (both[1].pose().at - both[0].pose().at).dot(both[0].pose().facing.direction());
        let told = |nth: usize| {
            format!(
                "{}: {}",
                prose::piece(tables[nth], piece),
                if (lead > 0.0) == (nth == 1) { "further on" } else { "further back" }
            )
        };
        (lead.abs() > 0.1).then(|| [told(0), told(1)])
    };
    let everyone = || involved.iter().copied().chain(tables[0].roll().map(|piece| piece.id));
    let of_markers = || {
        tables[0]
            .markers()
            .zip(tables[1].markers())
            .find_map(|(a, b)| differing([a, b].map(|it| knowers(tables[0], it.known_to))))
    };
    let of_trails = || differing(sides.map(|side| side.annotations.traces.iter().find_map(trail).unwrap_or_default()));
    everyone()
        .find_map(of_piece)
        .or_else(|| everyone().find_map(place))
        .or_else(of_markers)
        .or_else(of_trails)
        .unwrap_or_default()
}

fn withdrawal(side: &EventTimer, id: PieceId) -> Option<&'static str> {
    side.annotations.traces.iter().find_map(|trace| match *trace {
        Trace::Withdrawal { piece, manner, .. } if piece == id => {
            Some(if manner == Manner::Recoil { "recoils" } else { "retreats" })
        }
        _ => None,
    })
}

fn knowers(view: View, known_to: [bool; 2]) -> String {
    match Army::BOTH.into_iter().filter(|&army| known_to[army]).collect::<Vec<_>>()[..] {
        [] => "Nobody knows".to_owned(),
        [only] => format!("Only {} knows", view.setting().armies[only].name),
        _ => "Both armies know".to_owned(),
    }
}

fn trail(trace: &Trace) -> Option<String> {
    if let Trace::Clock { hours: [from, to], .. } = trace { Some(format!("From {from} to {to} o'clock")) } else { None }
}
