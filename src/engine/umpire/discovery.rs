//! The discovery system: a piece that collides with unknown ground scouts it, or blunders into it.

use super::{
    Answer, Discovery, Event, Piece, Question, Topic, View,
    agenda::{Ruling, Task, Truth},
    components::Effort,
    finds,
    movement::{March, Pace, PendingBlunder},
    recoil::end_of_recoil,
};
use crate::engine::{
    geometry::Along,
    rules::{Arm, Going, Inches},
    scenario::MarkerId,
};

enum Approach {
    Scout,
    Blunder,
}

/// The first unit of an army to reach an unknown marker scouts it, unless it is in no state to.
fn approach(arm: Option<Arm>, pace: Pace) -> Approach {
    match (arm, pace) {
        (Some(Arm::Artillery | Arm::HorseArtillery), _) | (_, Pace::Charge) => Approach::Blunder,
        _ => Approach::Scout,
    }
}

pub fn discovery(truth: Truth) -> Option<Ruling> {
    let view = truth.view();
    let ruling = match *truth.task()? {
        Task::Collision { ref march, at, ref markers } => {
            view.on_table(march.piece).map(|piece| match approach(piece.arm(), march.pace) {
                Approach::Scout => scout(piece, march, at, markers),
                Approach::Blunder => stumble(view, piece, march, at, markers),
            })
        }
        Task::Blunder(ref march) => view.on_table(march.piece).and_then(|piece| blunder(view, piece, march)),
        Task::Ditch { ref march, marker } => {
            view.on_table(march.piece).map(|piece| ditch(view, piece, march, marker, truth.answer()))
        }
        Task::Discover { marker, piece, how, has_time } => {
            view.piece(piece).map(|finder| finds::discover(&truth, view.marker(marker), finder, how, has_time))
        }
        Task::LayTrail { marker, army, has_time } => finds::lay_trail(&truth, view.marker(marker), army, has_time),
        _ => return None,
    };
    Some(ruling.unwrap_or_default())
}

/// A scout halts at the edge, unharmed, and may then go on with what is left of its move.
fn scout(piece: Piece, march: &March, entry: Along, markers: &[MarkerId]) -> Ruling {
    let at = march.route.nudged(entry, -Inches::STOP_SHORT, piece.base.size);
    let march = March { effort: Effort { done: false, scouted: true, ..march.effort }, ..march.clone() };
    let learn = |&marker| Task::Discover { marker, piece: piece.id, how: Discovery::Scouted, has_time: true };
    Ruling::doing([Task::Halt { march, at }]).then(markers.iter().map(learn))
}

/// A blunderer goes an inch further in before the find tells.
fn stumble(view: View, piece: Piece, march: &March, entry: Along, markers: &[MarkerId]) -> Ruling {
    let mut march = march.clone();
    let just_before =
        piece.base.placed(march.route.pose_at(march.route.nudged(entry, -Inches::SLACK, piece.base.size)));
    for marker in markers.iter().map(|&marker| view.marker(marker)) {
        let impassable = marker.find.is_some_and(|find| find.going == Going::Impassable);
        // Only a road or a crossing lets a base lie over unknown ground before it has moved in.
        let kept_on_road = impassable && entry < march.route.end() && just_before.overlaps(marker.ground);
        let depth = view.rules().variable_terrain.blunder_depth;
        let until = if kept_on_road { entry } else { march.route.after(entry, depth) };
        march.stumbles.push(PendingBlunder { marker: marker.id, entry, until, kept_on_road });
    }
    march.stumbles.sort_by(|a, b| a.until.total_cmp(&b.until));
    Ruling::doing([Task::March(march)])
}

/// The marker turns face up, and the piece suffers what lay under it.
fn blunder(view: View, piece: Piece, march: &March) -> Option<Ruling> {
    let mut march = march.clone();
    let PendingBlunder { marker, entry, kept_on_road, .. } = *march.stumbles.first()?;
    let (find, turned_up) = (view.marker(marker).find.unwrap_or_default(), Ruling::doing(turn_up(&march).take(1)));
    march.stumbles.remove(0);
    let others: Vec<_> = turn_up(&march).collect();
    let edge = march.route.nudged(entry, -Inches::STOP_SHORT, piece.base.size);
    Some(match (find.going == Going::Impassable, march.pace == Pace::Charge) {
        (true, _) if kept_on_road => turned_up.then(others).then([Task::Halt { march, at: edge }]),
        (true, true) => turned_up.then(others).then([Task::WreckCharge(piece.id), Task::RecoilToEdge { march, edge }]),
        (true, false) => {
            march.waived.push(marker);
            let stuck = piece.shown().into_iter().chain([Event::Immobilized { piece: piece.id }]).collect();
            turned_up.then(others).then([Task::Halt { at: march.at, march }, Task::Announce(stuck)])
        }
        (false, true) if find.trips_horses() => {
            turned_up.then([Task::WreckCharge(piece.id), Task::Ditch { march, marker }])
        }
        (false, _) => turned_up.then([Task::March(march)]),
    })
}

/// The owner of a charge that has met a ditch chooses to recoil or to press on.
fn ditch(view: View, piece: Piece, march: &March, marker: MarkerId, answer: Option<Answer>) -> Ruling {
    match answer {
        None => {
            let ends = [end_of_recoil(view, piece, march, marker), march.end_if_pressed(view, piece, marker)];
            Ruling::asking(Question { army: piece.army, private: false, topic: Topic::Ditch { piece: piece.id, ends } })
        }
        Some(Answer::PressOn) => {
            let mut march = march.clone();
            march.waived.push(marker);
            Ruling::of(view.rule_system().press_on(piece)).then([Task::March(march)])
        }
        Some(_) => Ruling::doing(turn_up(march)).then([Task::RecoilFromDitch { march: march.clone(), marker }]),
    }
}

/// Turns up each marker that the piece has blundered into.
fn turn_up(march: &March) -> impl Iterator<Item = Task> + use<> {
    let (piece, how) = (march.piece, Discovery::Blundered);
    march.meeting().into_iter().map(move |marker| Task::Discover { marker, piece, how, has_time: true })
}
