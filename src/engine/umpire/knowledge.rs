//! One seat's world.

use std::sync::Arc;

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Entry, Event, GameSetup, Seat, View,
    agenda::Agenda,
    apply::apply,
    components::{Index, MarkerFace, Roadway, TerrainArea},
    dice::Dice,
    progress::Progress,
};
use crate::engine::{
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
#[derive(Resource)]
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
        let (mut world, setting) = (World::new(), &setup.battle.setting);
        let index = lay_out(setting, &mut world);
        world.insert_resource(index);
        world.insert_resource(Progress::before_the_deal(setting));
        world.insert_resource(SeatContext {
            setting: setting.clone(),
            rules: setup.rules.clone(),
            mode: setup.mode,
            seat,
        });
        if seat == Seat::Umpire {
            world.insert_resource(Dice::new(setup.seed));
            world.init_resource::<Agenda>();
        }
        let mut knowledge = Self { world, seat };
        journal.iter().flat_map(|entry| &entry.events).for_each(|event| knowledge.witness(event));
        knowledge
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
    let mut index = Index::default();
    for (id, area) in setting.areas.iter().enumerate() {
        let marked = setting.markers.iter().any(|marker| marker.area == Some(AreaId(id)));
        index.areas.push(world.spawn((TerrainArea { id: AreaId(id), marked }, area.region.collider().clone())).id());
    }
    for (id, marker) in setting.markers.iter().enumerate() {
        let face = MarkerFace {
            id: MarkerId::new(id),
            number: None,
            known_to: [false; 2],
            met_at: [None; 2],
            has_found: [false; 2],
        };
        index.markers.push(world.spawn((face, marker.region.collider().clone())).id());
    }
    for road in &setting.roads {
        index.roads.push(world.spawn((Roadway(road.line.clone()), road.region.collider().clone())).id());
    }
    for placed in &setting.works {
        index.works.push(world.spawn((placed.works.clone(), placed.region.collider().clone())).id());
    }
    index
}
