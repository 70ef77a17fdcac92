//! Entry zero: the markers are dealt, and the armies take their places.

use super::{Condition, Discovery, Event, GameSetup, Mode, agenda::Task, components::PieceToken};
use crate::engine::scenario::{Army, Battle, KnownMarker, ListedPiece, MarkerId};

pub fn deal(terms: &GameSetup) -> Vec<Task> {
    let (battle, numbers) = (&terms.battle, terms.battle.deal(&terms.rules, terms.seed));
    let dealt = |(index, &number)| Event::MarkerDealt { marker: MarkerId::new(index), number };
    let mut events: Vec<_> = numbers.iter().enumerate().map(dealt).collect();
    events.extend(battle.known.iter().flat_map(|known| found(known, numbers[known.marker.index()])));
    // By id, since the scenario's order would tell the enemy which block is which.
    let mut by_id: Vec<_> = battle.recruits.iter().collect();
    by_id.sort_by_key(|recruit| recruit.id);
    events.extend(by_id.iter().map(|recruit| mustered(recruit)));
    let set_up = by_id.iter().filter(|recruit| recruit.arrives == 1).map(|recruit| Task::Arrive(recruit.id));
    let looks = [Task::LookAround(battle.recruits.iter().map(|recruit| recruit.id).collect())];
    let begin = (terms.mode == Mode::Match).then_some(Task::BeginTurn);
    [Task::Announce(events)].into_iter().chain(set_up).chain(looks).chain(begin).collect()
}

/// The table as its author sees it, with every piece in its place, late or not, and only the fixed numbers.
/// Nothing is judged, so the battle may be full of flaws.
pub fn laid_out(battle: &Battle) -> Vec<Event> {
    let mut events = Vec::new();
    for (index, site) in battle.setting.markers.iter().enumerate() {
        let (marker, listed) = (MarkerId::new(index), battle.scenario.markers.iter().find(|it| it.at == site.at));
        if let Some(number) = listed.and_then(|listed| u8::try_from(listed.number?).ok()) {
            events.push(Event::MarkerDealt { marker, number });
            events.extend(battle.known.iter().filter(|it| it.marker == marker).flat_map(|known| found(known, number)));
        }
    }
    for recruit in &battle.recruits {
        let arrived = Event::Arrived { token: token(recruit), base: recruit.base, condition: condition(recruit) };
        events.extend([mustered(recruit), arrived]);
    }
    events
}

fn found(known: &KnownMarker, number: u8) -> Vec<Event> {
    let &KnownMarker { marker, known_to, .. } = known;
    let army = if known_to[Army::First] { Army::First } else { Army::Second };
    let works = known.works.clone().map(|works| Event::WorksShown { marker, works, dice: Vec::new(), known_to });
    let trail =
        known.trail.clone().map(|line| Event::TrailShown { marker, line, hours: None, dice: Vec::new(), known_to });
    let discovered = Event::Discovered { marker, army, piece: None, how: Discovery::Scouted, known_to };
    [discovered, Event::Disclosed { marker, number, known_to }].into_iter().chain(works).chain(trail).collect()
}

fn mustered(recruit: &ListedPiece) -> Event {
    let (identity, base, due) = (recruit.identity.clone(), recruit.base, recruit.arrives);
    Event::Mustered { token: token(recruit), identity, base, condition: condition(recruit), due }
}

fn token(&ListedPiece { id, army, leads, .. }: &ListedPiece) -> PieceToken {
    PieceToken { id, army, leads }
}

fn condition(recruit: &ListedPiece) -> Condition {
    Condition {
        state: recruit.state,
        formation: recruit.formation,
        improved: recruit.improved,
        immobilized: recruit.immobilized,
        stands: recruit.stands,
        mustered: recruit.mustered,
        disordered: recruit.disordered,
        dismounted: recruit.dismounted,
        silenced: recruit.silenced,
        low_on_ammunition: recruit.low_on_ammunition,
        ..Condition::default()
    }
}
