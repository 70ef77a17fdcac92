//! The only code that changes a world.

use bevy::ecs::{component::Mutable, prelude::*};

use super::{
    Change, Condition, Contact, Event, Piece, View,
    clauses::{History, remember},
    components::{Effort, Expected, FoundAt, Index, MarkerFace, PieceRecord, PieceToken, Roadway},
    dice::Dice,
    knowledge::SeatContext,
    progress::Progress,
};
use crate::engine::{
    geometry::{Base, Bounds, Collider, Pose, Region, Stride},
    rules::{Side, State, blocks::Fate, clause::is_same_name},
    scenario::{Identity, MarkerId, PieceId, Setting, Works},
    umpire::Discovery,
};

/// An event about a piece that this world lacks does nothing, so that a damaged save cannot panic here.
pub fn apply(world: &mut World, event: &Event) {
    if let Event::DiceUsed { stream, drawn, scripted } = *event {
        return world.get_resource_mut::<Dice>().into_iter().for_each(|mut dice| dice.advance(stream, drawn, scripted));
    }
    remember(world, event);
    if let Event::AlterRolled { command, success, .. } = *event {
        let setting = world.resource::<SeatContext>().setting.clone();
        world.resource_mut::<Progress>().cup.try_to_alter(command, success, &setting);
    }
    let progress = world.resource_mut::<Progress>().into_inner();
    sequence(progress, event);
    contacts(&mut progress.contacts, event);
    condition(world, event);
    entities(world, event);
}

fn sequence(progress: &mut Progress, event: &Event) {
    progress.cup.apply(event);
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
    let mut change =
        |piece: PieceId, change: &dyn Fn(&mut Condition)| _ = change_part(world, piece, |it| &mut it.condition, change);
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

fn entities(world: &mut World, event: &Event) -> Option<()> {
    match *event {
        Event::MarkerDealt { marker, number } | Event::Disclosed { marker, number, .. } => {
            change_marker(world, marker, |face| face.number = Some(number))?;
            world.resource_mut::<Index>().markers_found += 1;
        }
        Event::Discovered { marker, army, known_to, piece, how } => {
            let comer = piece
                .filter(|_| matches!(how, Discovery::Scouted | Discovery::Blundered))
                .and_then(|it| entity_of(world, it));
            let at = comer.and_then(|it| world.get::<Pose>(it)).map(|pose| pose.at);
            change_marker(world, marker, |face| {
                face.met_at[army] = face.met_at[army].or(at);
                face.has_found[army] = true;
                face.known_to = known_to;
            })?;
        }
        Event::DiceLoaded(ref faces) => world.get_resource_mut::<Dice>()?.load(faces.clone()),

        Event::Mustered { token, ref identity, base, condition, due } => {
            enlist(world, token, base, condition);
            change_piece(world, token.id, |piece| {
                piece.insert(Expected(due));
                identity.iter().for_each(|identity| _ = piece.insert(identity.clone()));
            })?;
        }
        Event::Arrived { token, base, condition } => {
            enlist(world, token, base, condition);
            change_piece(world, token.id, |piece| _ = piece.remove::<Expected>())?;
        }
        Event::Shown { piece, ref identity } => change_piece(world, piece, |piece| _ = piece.insert(identity.clone()))?,
        Event::Moved { piece, ref route, .. } => {
            let end = route.destination()?;
            change_part(world, piece, |it| &mut it.base.pose, |pose| *pose = end)?;
        }
        Event::Tagged { piece, ref tag, carries, .. } => change_piece(world, piece, |piece| {
            if let Some(mut identity) = piece.get_mut::<Identity>() {
                identity.tags.retain(|own| !is_same_name(own, tag));
                identity.tags.extend(carries.then(|| tag.clone()));
            }
        })?,
        Event::Exerted { piece, effort, .. } => change_part(world, piece, |it| &mut it.effort, |now| *now = effort)?,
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
            change_piece(world, piece, |piece| _ = piece.insert((base.pose, Base::collider(base.size))))?;
        }
        Event::WorksShown { marker, ref works, .. } => {
            show_works(world, marker, works.clone(), works.region().collider().clone());
        }
        Event::TrailShown { marker, ref line, .. } => {
            let region = Region::along(line, world.resource::<SeatContext>().rules.ground.road_width);
            found_at(world, marker, |index| &mut index.roads)
                .insert((Roadway(line.clone()), region.collider().clone()));
        }
        Event::RulesChanged(ref rules) => world.resource_mut::<SeatContext>().rules = rules.clone(),
        _ => {}
    }
    Some(())
}

fn entity_of(world: &World, piece: PieceId) -> Option<Entity> {
    *world.resource::<Index>().pieces.get(piece.index())?
}

/// Changes a piece's entity, and makes its record again.
fn change_piece(world: &mut World, piece: PieceId, change: impl FnOnce(&mut EntityWorldMut)) -> Option<()> {
    let index = world.resource_mut::<Index>().into_inner();
    let (entity, old) = ((*index.pieces.get(piece.index())?)?, index.records[piece.index()].take());
    change(&mut world.entity_mut(entity));
    let (record, index) = (PieceRecord::of(world.entity(entity), old)?, world.resource_mut::<Index>().into_inner());
    index.piece_bounds.place(piece.index(), record.footprint);
    index.records[piece.index()] = Some(record);
    Some(())
}

/// Changes one component, and its copy in the record. It is quicker than [`change_piece`].
fn change_part<C: Component<Mutability = Mutable> + Copy>(
    world: &mut World,
    piece: PieceId,
    part: fn(&mut PieceRecord) -> &mut C,
    change: impl FnOnce(&mut C),
) -> Option<()> {
    let index = world.resource_mut::<Index>().into_inner();
    let (entity, record) = ((*index.pieces.get(piece.index())?)?, index.records[piece.index()].as_mut()?);
    let before = record.base.pose.at;
    change(part(record));
    if record.base.pose.at != before {
        record.footprint = record.base.bounds();
        index.piece_bounds.place(piece.index(), record.footprint);
    }
    let changed = *part(record);
    *world.get_mut(entity)? = changed;
    Some(())
}

fn change_all(world: &mut World, change: fn(&mut Effort, &mut Condition)) {
    for (mut effort, mut condition) in world.query::<(&mut Effort, &mut Condition)>().iter_mut(world) {
        change(&mut effort, &mut condition);
    }
    let mut index = world.resource_mut::<Index>();
    index.records.iter_mut().flatten().for_each(|record| change(&mut record.effort, &mut record.condition));
}

pub fn change_marker(world: &mut World, marker: MarkerId, change: impl FnOnce(&mut MarkerFace)) -> Option<()> {
    let (entity, face, _) = world.resource_mut::<Index>().into_inner().markers.get_mut(marker.index())?;
    change(face);
    let (entity, face) = (*entity, *face);
    *world.get_mut(entity)? = face;
    Some(())
}

pub fn set_down(world: &mut World, piece: PieceId, base: Base, condition: Condition) {
    change_part(world, piece, |it| &mut it.base.pose, |pose| *pose = base.pose);
    change_part(world, piece, |it| &mut it.condition, |now| *now = condition);
    if View::of(world).piece(piece).is_some_and(|it| it.base.size != base.size) {
        change_piece(world, piece, |piece| _ = piece.insert(Base::collider(base.size)));
    }
}

/// Spawns a piece just as another world has it, but for its identity.
pub fn copy_in(world: &mut World, piece: Piece, identity: Option<Identity>, history: History) {
    if entity_of(world, piece.id).is_none() {
        enlist(world, piece.token(), piece.base, piece.condition);
    }
    change_piece(world, piece.id, |entity| {
        entity.insert((piece.pose(), Base::collider(piece.base.size), piece.condition, piece.effort, history));
        identity.into_iter().for_each(|identity| _ = entity.insert(identity));
        piece.due.into_iter().for_each(|due| _ = entity.insert(Expected(due)));
    });
}

pub fn show_works(world: &mut World, marker: MarkerId, works: Works, ground: Collider) {
    let bounds = Bounds::of(works.line.points().iter().copied()).grown(1.0);
    let entity = found_at(world, marker, |index| &mut index.works).insert((works, ground)).id();
    let index = world.resource_mut::<Index>().into_inner();
    index.works.iter().position(|&it| it == entity).into_iter().for_each(|nth| index.works_bounds.place(nth, bounds));
}

/// Despawns the works and trails that markers have turned up.
pub fn forget_finds(world: &mut World, setting: &Setting) {
    let index = world.resource_mut::<Index>().into_inner();
    let found = [index.works.split_off(setting.works.len()), index.roads.split_off(setting.roads.len())];
    found.into_iter().flatten().for_each(|entity| _ = world.despawn(entity));
}

/// Sets a piece up, spawning it if this world has not heard of it.
fn enlist(world: &mut World, token: PieceToken, base: Base, condition: Condition) {
    let entity = entity_of(world, token.id).unwrap_or_else(|| world.spawn_empty().id());
    let Index { pieces, records, .. } = world.resource_mut::<Index>().into_inner();
    pieces.resize(pieces.len().max(token.id.index() + 1), None);
    records.resize_with(pieces.len(), || None);
    pieces[token.id.index()] = Some(entity);
    world.entity_mut(entity).insert((
        token,
        base.pose,
        Base::collider(base.size),
        condition,
        Effort::default(),
        History::default(),
    ));
}

/// The entity in one list of the index that a marker turned up, spawned if it is new.
pub fn found_at(world: &mut World, marker: MarkerId, list: fn(&mut Index) -> &mut Vec<Entity>) -> EntityWorldMut<'_> {
    let listed = list(&mut world.resource_mut::<Index>()).clone();
    let known = listed.into_iter().find(|&entity| world.get::<FoundAt>(entity).is_some_and(|found| found.0 == marker));
    let entity = known.unwrap_or_else(|| {
        let entity = world.spawn(FoundAt(marker)).id();
        list(&mut world.resource_mut::<Index>()).push(entity);
        entity
    });
    world.entity_mut(entity)
}
