//! Entry zero: the markers are dealt, and the armies take their places.

use super::{Condition, Discovery, Event, GameSetup, Mode, agenda::Task, components::PieceToken};
use crate::engine::scenario::{Army, Battle, KnownMarker, ListedPiece, MarkerId};

pub fn deal(setup: &GameSetup) -> Vec<Task> {
    let (battle, numbers) = (&setup.battle, setup.battle.deal(&setup.rules, setup.seed));
    let dealt = |(index, &number)| Event::MarkerDealt { marker: MarkerId::new(index), number };
    let mut events: Vec<_> = numbers.iter().enumerate().map(dealt).collect();
    events.extend(battle.known.iter().flat_map(|known| found(known, numbers[known.marker.index()])));
    // By id, since the scenario's order would tell the enemy which block is which.
    let mut by_id: Vec<_> = battle.listed_pieces.iter().collect();
    by_id.sort_by_key(|listed_piece| listed_piece.id);
    events.extend(by_id.iter().map(|listed_piece| mustered(listed_piece)));
    let set_up =
        by_id.iter().filter(|listed_piece| listed_piece.arrives == 1).map(|listed_piece| Task::Arrive(listed_piece.id));
    let looks = [Task::LookAround(battle.listed_pieces.iter().map(|listed_piece| listed_piece.id).collect())];
    let begin = (setup.mode == Mode::Match).then_some(Task::BeginTurn);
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
    for listed_piece in &battle.listed_pieces {
        let arrived =
            Event::Arrived { token: token(listed_piece), base: listed_piece.base, condition: condition(listed_piece) };
        events.extend([mustered(listed_piece), arrived]);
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

fn mustered(listed_piece: &ListedPiece) -> Event {
    let (identity, base, due) = (listed_piece.identity.clone(), listed_piece.base, listed_piece.arrives);
    Event::Mustered { token: token(listed_piece), identity, base, condition: condition(listed_piece), due }
}

fn token(&ListedPiece { id, army, leads, .. }: &ListedPiece) -> PieceToken {
    PieceToken { id, army, leads }
}

fn condition(listed_piece: &ListedPiece) -> Condition {
    Condition {
        state: listed_piece.state,
        formation: listed_piece.formation,
        improved: listed_piece.improved,
        immobilized: listed_piece.immobilized,
        stands: listed_piece.stands,
        mustered: listed_piece.mustered,
        disordered: listed_piece.disordered,
        dismounted: listed_piece.dismounted,
        silenced: listed_piece.silenced,
        low_on_ammunition: listed_piece.low_on_ammunition,
        seasoned: listed_piece.seasoned,
        fired: listed_piece.fired,
        pressed_on: listed_piece.pressed_on,
        ..Condition::default()
    }
}
