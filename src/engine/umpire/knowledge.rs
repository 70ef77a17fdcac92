//! One seat's world.

use std::sync::Arc;

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Entry, Event, GameSetup, Guess, MarkerView, Seat, View,
    agenda::Agenda,
    apply::{apply, change_marker, copy_in, forget_finds, found_at, show_works},
    components::{Index, MarkerFace, Roadway, TerrainArea},
    dice::Dice,
    progress::Progress,
};
use crate::engine::{
    geometry::BoundsIndex,
    rules::Rules,
    scenario::{AreaId, MarkerId, Setting},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    Match,
    /// No turn sequence, no command range, and a full allowance for each order.
    Demonstration,
}

/// What a world is a world of.
#[derive(Resource, Clone)]
pub struct SeatContext {
    pub setting: Arc<Setting>,
    pub rules: Arc<Rules>,
    pub mode: Mode,
    pub seat: Seat,
}

/// All that a seat knows, folded from the events as it saw them. What it never held, it cannot leak.
pub struct Knowledge {
    world: World,
    seat: Seat,
}

impl Knowledge {
    /// What a seat knows once it has seen these entries.
    pub fn after(setup: &GameSetup, seat: Seat, journal: &[Entry]) -> Self {
        let (setting, rules) = (setup.battle.setting.clone(), setup.rules.clone());
        let mut knowledge = Self::bare(SeatContext { setting, rules, mode: setup.mode, seat }, setup.seed);
        journal.iter().flat_map(|entry| &entry.events).for_each(|event| knowledge.witness(event));
        knowledge
    }

    /// An umpire's world, made only from what that view knows and from guesses.
    pub(super) fn guessed(view: View, guess: &mut impl Guess, seed: u64) -> Self {
        let mut knowledge = Self::bare(SeatContext { seat: Seat::Umpire, ..view.context().clone() }, seed);
        knowledge.guess_again(view, guess, seed);
        knowledge
    }

    /// Puts such a world back as the same view has it, which is quicker than to make another.
    pub(super) fn guess_again(&mut self, view: View, guess: &mut impl Guess, seed: u64) {
        let world = &mut self.world;
        world.insert_resource(Dice::new(seed));
        world.insert_resource(view.progress().clone());
        forget_finds(world, view.setting());
        for piece in view.roll() {
            let identity = piece.identity.cloned().or_else(|| piece.is_blank().then(|| guess.blank_block(view, piece)));
            copy_in(world, piece, identity, view.history(piece));
        }
        for marker in view.markers() {
            let (MarkerView { id, known_to, met_at, has_found, .. }, number) =
                (marker, marker.number.or_else(|| Some(guess.marker(view, marker))));
            change_marker(world, id, |face| *face = MarkerFace { id, number, known_to, met_at, has_found });
        }
        for (marker, works) in view.works().filter_map(|works| Some((works.found_at?, works))) {
            show_works(world, marker, works.it.clone(), works.ground.clone());
        }
        for (marker, trail) in view.roadways().filter_map(|trail| Some((trail.found_at?, trail))) {
            found_at(world, marker, |index| &mut index.roads)
                .insert((Roadway(trail.it.0.clone()), trail.ground.clone()));
        }
    }

    /// The map, before the deal.
    fn bare(context: SeatContext, seed: u64) -> Self {
        let (mut world, seat) = (World::new(), context.seat);
        let index = lay_out(&context.setting, &mut world);
        world.insert_resource(index);
        world.insert_resource(Progress::before_the_deal(&context.setting));
        world.insert_resource(context);
        if seat == Seat::Umpire {
            world.insert_resource(Dice::new(seed));
            world.init_resource::<Agenda>();
        }
        Self { world, seat }
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    pub fn view(&self) -> View<'_> {
        View::of(&self.world)
    }

    /// Takes in as much of an event as this seat may see.
    pub fn witness(&mut self, event: &Event) {
        if let Some(seen) = event.seen_by(self.seat()) {
            if self.seat == Seat::Umpire {
                self.world.resource_mut::<Dice>().pairing.follow(event);
            }
            apply(&mut self.world, &seen);
        }
    }

    pub(super) fn world(&self) -> &World {
        &self.world
    }

    pub(super) fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

/// Spawns the map.
fn lay_out(setting: &Setting, world: &mut World) -> Index {
    let mut index = Index {
        piece_bounds: BoundsIndex::of(setting.table, []),
        marker_bounds: BoundsIndex::of(setting.table, setting.markers.iter().map(|it| it.region.bounds())),
        area_bounds: BoundsIndex::of(setting.table, setting.areas.iter().map(|it| it.region.bounds())),
        works_bounds: BoundsIndex::of(setting.table, setting.works.iter().map(|it| it.region.bounds())),
        ..Index::default()
    };
    for (id, area) in setting.areas.iter().enumerate() {
        let marked = setting.markers.iter().any(|marker| marker.area == Some(AreaId(id)));
        let (area, ground) = (TerrainArea { id: AreaId(id), marked }, area.region.collider());
        index.areas.push((world.spawn((area, ground.clone())).id(), area, ground.clone()));
    }
    for (id, marker) in setting.markers.iter().enumerate() {
        let face = MarkerFace {
            id: MarkerId::new(id),
            number: None,
            known_to: [false; 2],
            met_at: [None; 2],
            has_found: [false; 2],
        };
        let ground = marker.region.collider();
        index.markers.push((world.spawn((face, ground.clone())).id(), face, ground.clone()));
    }
    for road in &setting.roads {
        index.roads.push(world.spawn((Roadway(road.line.clone()), road.region.collider().clone())).id());
    }
    for placed in &setting.works {
        index.works.push(world.spawn((placed.works.clone(), placed.region.collider().clone())).id());
    }
    index
}
