//! What the entities of a world are made of, beside their colliders and poses.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::engine::{
    geometry::{Base, Bounds, BoundsIndex, Collider, Line, Point, Pose},
    rules::{Formation, Inches, State, brigades::Allowance, is_default},
    scenario::{AreaId, Army, CommandId, Identity, MarkerId, PieceId},
};

/// Each entity by its stable id. Everything is walked in this order, so no outcome hangs on the ECS's own.
#[derive(Resource, Default)]
pub struct Index {
    /// None for a piece that this seat has not heard of.
    pub pieces: Vec<Option<Entity>>,
    /// A copy of each one's components, since a piece is read thousands of times for each time that it changes.
    pub records: Vec<Option<PieceRecord>>,
    /// Where the pieces, markers, areas and works are.
    pub piece_bounds: BoundsIndex,
    pub marker_bounds: BoundsIndex,
    pub area_bounds: BoundsIndex,
    pub works_bounds: BoundsIndex,

    /// Each with a copy of its components, for the same reason.
    pub markers: Vec<(Entity, MarkerFace, Collider)>,
    /// How many times a marker has been given its number here.
    pub markers_found: usize,
    pub areas: Vec<(Entity, TerrainArea, Collider)>,
    /// The scenario's roads, then found trails.
    pub roads: Vec<Entity>,
    /// The scenario's works, then found ones.
    pub works: Vec<Entity>,
}

pub struct PieceRecord {
    pub token: PieceToken,
    pub identity: Option<Identity>,
    pub base: Base,
    /// So that a search can pass over the pieces that are far off.
    pub footprint: Bounds,
    pub condition: Condition,
    pub effort: Effort,
    pub due: Option<u16>,
}

impl PieceRecord {
    pub fn is_on_table(&self) -> bool {
        self.due.is_none() && self.condition.state != State::Eliminated
    }

    /// `old` lends its identity, which seldom changes.
    pub fn of(entity: EntityRef, old: Option<Self>) -> Option<Self> {
        let (base, identity) = (Base::of(*entity.get()?, entity.get()?), entity.get());
        Some(Self {
            token: *entity.get()?,
            identity: old.and_then(|it| it.identity).filter(|it| Some(it) == identity).or_else(|| identity.cloned()),
            base,
            footprint: base.bounds(),
            condition: *entity.get()?,
            effort: *entity.get()?,
            due: entity.get::<Expected>().map(|due| due.0),
        })
    }
}

/// What anyone can tell of a piece, blank or not.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PieceToken {
    pub id: PieceId,
    pub army: Army,
    /// The command of which it is the HQ.
    pub leads: Option<CommandId>,
}

/// A reinforcement, and the turn on which it is due.
#[derive(Component, Clone, Copy)]
pub struct Expected(pub u16);

/// A piece's state, which both armies see.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Condition {
    pub state: State,
    pub formation: Formation,
    pub face_up: bool,
    pub improved: bool,
    pub immobilized: bool,
    /// It came on through a ditch, and has not yet fought.
    pub pressed_on: bool,
    pub captured_by: Option<Army>,

    /// The stands that are left. Only Brigades uses the fields from here on.
    pub stands: u8,
    /// The stands that it started with.
    pub mustered: u8,
    /// Stands lost in this half-turn, outside melees.
    pub lost_lately: u8,
    pub allowance: Allowance,
    pub disordered: bool,
    pub dismounted: bool,
    pub silenced: bool,
    pub low_on_ammunition: bool,
    /// It has fired in this turn.
    pub fired: bool,
    /// It has broken through in this half-turn.
    pub broke_through: bool,
    /// It was set up as one that has had all its first times.
    #[serde(skip_serializing_if = "is_default")]
    pub seasoned: bool,
}

impl Condition {
    /// Only the units of Brigades are made of stands.
    pub fn has_stands(&self) -> bool {
        self.mustered > 0
    }
}

/// What a piece has done this turn.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Effort {
    /// Where it stood before it did anything. None while it has done nothing.
    pub began: Option<Pose>,
    pub scouted: bool,
    /// Its move is over, though it may still change formation with what is left.
    pub done: bool,
    /// Known only to its own army.
    pub spending: Spending,
}

impl Effort {
    /// A breakthrough is a fresh move, but horse that have scouted still may not charge.
    pub(super) fn for_a_breakthrough(self) -> Self {
        Self { scouted: self.scouted, ..Self::default() }
    }
}

/// How much of a move is used up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Spending {
    pub spent: Inches,
    pub pivots: u8,
    /// The cost of bad going that falls once a move.
    pub toll_paid: bool,
}

#[derive(Component, Clone, Copy)]
pub struct MarkerFace {
    pub id: MarkerId,
    /// None in the world of a seat that does not know it.
    pub number: Option<u8>,
    pub known_to: [bool; 2],
    /// For each army, where its unit stood that moved up to it.
    pub met_at: [Option<Point>; 2],
    /// Whether each army has come upon it, and not merely been shown it.
    pub has_found: [bool; 2],
}

#[derive(Component, Clone, Copy)]
pub struct TerrainArea {
    pub id: AreaId,
    /// Markers lie in it, and stand in for it while Variable Terrain is on.
    pub marked: bool,
}

/// A road or a trail.
#[derive(Component)]
pub struct Roadway(pub Line);

/// The marker that turned up these works or this trail.
#[derive(Component, Clone, Copy)]
pub struct FoundAt(pub MarkerId);
