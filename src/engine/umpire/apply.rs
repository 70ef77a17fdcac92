//! The only code that changes a world.

use bevy::ecs::prelude::*;

use super::{
    Change, Condition, Contact, Event,
    clauses::{History, remember},
    components::{Effort, Expected, FoundAt, Index, MarkerFace, PieceRecord, PieceToken, Roadway},
    dice::Dice,
    knowledge::SeatContext,
    progress::Progress,
};
use crate::engine::{
    geometry::{Base, Pose, Region, Stride},
    rules::{Side, State, blocks::Fate, clause::is_same_name},
    scenario::{Identity, MarkerId, PieceId},
    umpire::Discovery,
};

/// An event about a piece that this world lacks does nothing, so that a damaged save cannot panic here.
pub fn apply(world: &mut World, event: Event) {
    world.get_resource_mut::<Dice>().into_iter().for_each(|mut dice| dice.pairing.follow(&event));
    remember(world, &event);
    sequence(world, &event);
    contacts(&mut world.resource_mut::<Progress>().contacts, &event);
    condition(world, &event);
    entities(world, event);
    refresh_records(world);
}

fn refresh_records(world: &mut World) {
    while let Some(piece) = world.resource_mut::<Index>().stale.pop() {
        let old = world.resource_mut::<Index>().records[piece.index()].take();
        let new = entity_of(world, piece).and_then(|entity| PieceRecord::of(world.entity(entity), old));
        world.resource_mut::<Index>().records[piece.index()] = new;
    }
}

fn sequence(world: &mut World, event: &Event) {
    let setting = world.resource::<SeatContext>().setting.clone();
    let mut progress = world.resource_mut::<Progress>();
    progress.cup.apply(event, &setting);
    match *event {
        Event::TurnBegan { turn } => progress.turn = turn,
        Event::HalfTurnBegan(army) => progress.half = Some(army),
        Event::FireOpened(ref phase) => progress.fire = Some(phase.clone()),
        Event::Aimed(new) => {
            let aims = progress.fire.iter_mut().flat_map(|phase| &mut phase.aims);
            aims.filter(|aim| aim.piece == new.piece).for_each(|aim| *aim = new);
        }
        Event::FireClosed => progress.fire = None,
        Event::WorksUnsettled { marker, army } => progress.unsettled_works.push((marker, army)),
        Event::WorksSettled { army } => progress.unsettled_works.retain(|&(_, finder)| finder != army),
        Event::ObjectiveTaken { objective, by } => {
            progress.holders.get_mut(objective).into_iter().for_each(|holder| *holder = Some(by));
        }
        Event::Asked { ref question, ref pending } => {
            (progress.question, progress.pending) = (Some(question.clone()), pending.clone());
        }
        Event::Answered { .. } => (progress.question, progress.pending) = (None, Vec::new()),
        Event::TakenOver => (progress.cup, progress.half, progress.fire, progress.outcome) = Default::default(),
        Event::Ended(outcome) => (progress.outcome, progress.question, progress.fire) = (Some(outcome), None, None),
        _ => {}
    }
}

fn contacts(contacts: &mut Vec<Contact>, event: &Event) {
    match *event {
        Event::Moved { piece, ref route, .. } if route.legs().iter().any(|leg| leg.stride != Stride::AboutFace) => {
            contacts.retain(|contact| !contact.involves(piece));
        }
        Event::Disengaged { piece } | Event::Eliminated { piece, .. } => {
            contacts.retain(|contact| !contact.involves(piece));
        }
        Event::Contacted(new) => {
            // The block that last moved in attacks.
            contacts.retain(|old| old.attacker != new.attacker && old.pieces() != [new.defender, new.attacker]);
            contacts.push(new);
        }
        Event::CombatOpened { attacker, defender } => {
            for contact in contacts.iter_mut().filter(|contact| contact.defender == defender) {
                (contact.under_way, contact.open) = (true, contact.attacker == attacker);
            }
        }
        Event::HitsTaken { piece, ref walk } => {
            for contact in contacts.iter_mut().filter(|contact| contact.under_way) {
                if contact.defender == piece {
                    contact.tallies[Side::Defender] = walk.tally;
                } else if contact.attacker == piece && contact.open {
                    contact.tallies[Side::Attacker] = walk.tally;
                }
            }
        }
        Event::RoundRolled { pieces, matchup, .. } if !matchup.bombardment => {
            let fought = contacts.iter_mut().filter(|contact| contact.pieces() == pieces);
            fought.for_each(|contact| {
                (contact.rounds, contact.tallies[Side::Attacker].has_fought) = (contact.rounds.saturating_add(1), true)
            });
            let fellows = contacts.iter_mut().filter(|contact| contact.defender == pieces[Side::Defender]);
            fellows.for_each(|contact| contact.tallies[Side::Defender].has_fought = true);
        }
        Event::MeleeRolled { pieces: [lead, defender], saved, excused, .. } => {
            for contact in contacts.iter_mut().filter(|contact| contact.defender == defender) {
                for side in Side::BOTH.into_iter().filter(|&side| side == Side::Defender || contact.attacker == lead) {
                    contact.tallies[side].excused = contact.tallies[side].excused.saturating_add(excused[side]);
                }
                let tally = &mut contact.tallies[Side::Defender];
                (contact.rounds, tally.absorbed) =
                    (contact.rounds.saturating_add(1), tally.absorbed.saturating_add(saved));
            }
        }
        Event::Ended(_) => contacts.clear(),
        _ => {}
    }
}

fn condition(world: &mut World, event: &Event) {
    let mut change = |piece: PieceId, change: &dyn Fn(&mut Condition)| {
        if let Some(mut condition) = piece_mut(world, piece).and_then(EntityWorldMut::into_mut::<Condition>) {
            change(&mut condition);
        }
    };
    match *event {
        Event::Shown { piece, .. } => change(piece, &|now| now.face_up = true),
        Event::TurnedBack { piece } => change(piece, &|now| now.face_up = false),
        Event::Moved { piece, .. } => change(piece, &|now| now.improved = false),
        Event::Formed { piece, formation } => change(piece, &|now| (now.formation, now.improved) = (formation, false)),
        Event::Entrenched { piece } => change(piece, &|now| now.improved = true),
        Event::Rallied { piece } => change(piece, &|now| now.state = State::Fresh),
        Event::Became { piece, state } => change(piece, &|now| now.state = state),
        Event::Immobilized { piece } => change(piece, &|now| now.immobilized = true),
        Event::ChargeWrecked { piece } => change(piece, &|now| now.state = State::Spent),
        Event::PressedOn { piece } => change(piece, &|now| now.pressed_on = true),
        Event::Eliminated { piece, .. } => change(piece, &|now| (now.state, now.stands) = (State::Eliminated, 0)),
        Event::Changed { piece, change: what } => change(piece, &|now| what.apply(now)),
        Event::Maneuvered { piece, result, .. } => change(piece, &|now| now.allowance = result.allowance),
        Event::StandsLost { piece, lost, stands, state, in_melee, .. } => change(piece, &|now| {
            (now.stands, now.state) = (stands, state);
            now.lost_lately = now.lost_lately.saturating_add(if in_melee { 0 } else { lost });
        }),
        Event::Overruled { piece, condition, .. } => change(piece, &|now| *now = condition),
        Event::Captured { piece, by } => change(piece, &|now| now.captured_by = Some(by)),
        Event::HitsTaken { piece, ref walk } if walk.fate >= Fate::Spent => {
            change(piece, &|now| now.state = State::Spent)
        }
        Event::RoundRolled { pieces, matchup, .. } if !matchup.bombardment => {
            pieces.into_iter().for_each(|piece| change(piece, &|now| now.pressed_on = false));
        }
        Event::RoundRolled { pieces: [gun, _], .. } => change(gun, &|now| now.fired = true),
        _ => {}
    }
}

fn entities(world: &mut World, event: Event) -> Option<()> {
    match event {
        Event::MarkerDealt { marker, number } | Event::Disclosed { marker, number, .. } => {
            face_of(world, marker)?.number = Some(number);
        }
        Event::Discovered { marker, army, known_to, piece, how } => {
            let comer = piece
                .filter(|_| matches!(how, Discovery::Scouted | Discovery::Blundered))
                .and_then(|it| entity_of(world, it));
            let at = comer.and_then(|it| world.get::<Pose>(it)).map(|pose| pose.at);
            let face = face_of(world, marker)?.into_inner();
            face.met_at[army] = face.met_at[army].or(at);
            face.has_found[army] = true;
            face.known_to = known_to;
        }
        Event::DiceLoaded(faces) => world.get_resource_mut::<Dice>()?.load(faces),
        Event::DiceUsed { stream, drawn, scripted } => {
            world.get_resource_mut::<Dice>()?.advance(stream, drawn, scripted)
        }
        Event::Mustered { token, identity, base, condition, due } => {
            let mut piece = enlist(world, token, base, condition);
            piece.insert(Expected(due));
            piece.insert(identity?);
        }
        Event::Arrived { token, base, condition } => _ = enlist(world, token, base, condition).remove::<Expected>(),
        Event::Shown { piece, identity } => _ = piece_mut(world, piece)?.insert(identity),

        Event::Moved { piece, route, .. } => _ = piece_mut(world, piece)?.insert(route.destination()?),
        Event::Tagged { piece, tag, carries, .. } => {
            let mut piece = piece_mut(world, piece)?;
            let tags = &mut piece.get_mut::<Identity>()?.into_inner().tags;
            tags.retain(|own| !is_same_name(own, &tag));
            tags.extend(carries.then_some(tag));
        }
        Event::Exerted { piece, effort, .. } => _ = piece_mut(world, piece)?.insert(effort),
        Event::TurnBegan { .. } => {
            change_all(world, |effort, now| (*effort, now.pressed_on, now.fired) = (Effort::default(), false, false))
        }
        Event::HalfTurnBegan(_) => change_all(world, |_, now| Change::Settled.apply(now)),
        Event::TakenOver => change_all(world, |effort, now| {
            *effort = Effort::default();
            Change::Settled.apply(now);
        }),
        Event::Reshaped { piece, base }
        | Event::StandsLost { piece, base, .. }
        | Event::Overruled { piece, base, .. } => {
            piece_mut(world, piece)?.insert((base.pose, Base::collider(base.size)));
        }
        Event::WorksShown { marker, works, .. } => {
            let collider = works.region().collider().clone();
            found_at(world, marker, |index| &mut index.works).insert((works, collider));
        }
        Event::TrailShown { marker, line, .. } => {
            let region = Region::along(&line, world.resource::<SeatContext>().rules.ground.road_width);
            found_at(world, marker, |index| &mut index.roads).insert((Roadway(line), region.collider().clone()));
        }
        Event::RulesChanged(rules) => world.resource_mut::<SeatContext>().rules = rules,
        _ => {}
    }
    Some(())
}

fn entity_of(world: &World, piece: PieceId) -> Option<Entity> {
    *world.resource::<Index>().pieces.get(piece.index())?
}

/// Every change to one piece comes through here, so that its record is kept true.
fn piece_mut(world: &mut World, piece: PieceId) -> Option<EntityWorldMut<'_>> {
    let entity = entity_of(world, piece)?;
    world.resource_mut::<Index>().stale.push(piece);
    Some(world.entity_mut(entity))
}

fn change_all(world: &mut World, change: fn(&mut Effort, &mut Condition)) {
    for (mut effort, mut condition) in world.query::<(&mut Effort, &mut Condition)>().iter_mut(world) {
        change(&mut effort, &mut condition);
    }
    let mut index = world.resource_mut::<Index>();
    index.records.iter_mut().flatten().for_each(|record| change(&mut record.effort, &mut record.condition));
}

fn face_of(world: &mut World, marker: MarkerId) -> Option<Mut<'_, MarkerFace>> {
    let entity = *world.resource::<Index>().markers.get(marker.index())?;
    world.get_mut(entity)
}

/// Sets a piece up, spawning it if this world has not heard of it.
fn enlist(world: &mut World, token: PieceToken, base: Base, condition: Condition) -> EntityWorldMut<'_> {
    let entity = entity_of(world, token.id).unwrap_or_else(|| world.spawn_empty().id());
    let Index { pieces, records, stale, .. } = world.resource_mut::<Index>().into_inner();
    pieces.resize(pieces.len().max(token.id.index() + 1), None);
    records.resize_with(pieces.len(), || None);
    pieces[token.id.index()] = Some(entity);
    stale.push(token.id);
    let mut piece = world.entity_mut(entity);
    piece.insert((token, base.pose, Base::collider(base.size), condition, Effort::default(), History::default()));
    piece
}

/// The entity in one list of the index that a marker turned up, spawned if it is new.
fn found_at(world: &mut World, marker: MarkerId, list: fn(&mut Index) -> &mut Vec<Entity>) -> EntityWorldMut<'_> {
    let listed = list(&mut world.resource_mut::<Index>()).clone();
    let known = listed.into_iter().find(|&entity| world.get::<FoundAt>(entity).is_some_and(|found| found.0 == marker));
    let entity = known.unwrap_or_else(|| {
        let entity = world.spawn(FoundAt(marker)).id();
        list(&mut world.resource_mut::<Index>()).push(entity);
        entity
    });
    world.entity_mut(entity)
}
