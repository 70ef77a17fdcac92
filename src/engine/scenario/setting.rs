//! What everyone at the table can see before the first piece is placed.

use std::sync::Arc;

use bevy::ecs::component::Component;

use super::{AreaId, Army, Colour, CommandId, Flag, MarkerId, Scan, Scenery, Uniform, Works, file::Hint};
use crate::engine::{
    geometry::{Base, Bounds, Line, Point, Region, Ring, Solid},
    rules::{AreaKind, Bearing, Degrees, Going, Inches, MarkerGround, RuleSet, Rules},
};

/// The checked map and terms of a battle. It holds no secret: no marker's number, no unit and no script.
pub struct Setting {
    pub title: String,
    pub about: String,
    pub rule_set: RuleSet,
    pub table: Point,
    /// A wide frame round the table, which no piece may enter.
    pub off_table: Region,
    pub turns: u16,
    pub clock: Option<Clock>,
    pub entrenching: Option<bool>,
    /// Whether it holds outside a match.
    pub command_range: bool,
    pub scenery: Scenery,
    pub picture: Option<MapPicture>,
    pub areas: Vec<Area>,
    pub roads: Vec<Road>,
    pub crossings: Vec<Crossing>,
    pub works: Vec<PlacedWorks>,
    pub markers: Vec<MarkerSite>,
    pub objectives: Vec<ObjectiveSite>,
    pub armies: [ArmyInfo; 2],
    pub commands: Vec<CommandInfo>,
    pub hints: Vec<Hint>,
    /// The army and the turn of each unit that comes on later, which both players are told.
    pub arrivals: Vec<(Army, u16)>,
    /// Where pieces start or come on, so that the map's title can keep clear of them.
    pub set_up: Vec<Base>,
    /// Whether either army has any.
    pub has_baggage: bool,
}

impl Setting {
    /// The table's edge counts as on it.
    pub fn is_on_table(&self, point: Point) -> bool {
        point.cmpge(Point::ZERO).all() && point.cmple(self.table).all()
    }

    pub fn area(&self, id: AreaId) -> &Area {
        &self.areas[id.0]
    }

    pub fn marker(&self, id: MarkerId) -> &MarkerSite {
        &self.markers[id.index()]
    }

    pub fn marker_named(&self, key: &str) -> Option<MarkerId> {
        self.markers.iter().position(|marker| marker.key == key).map(MarkerId::new)
    }

    pub fn command(&self, id: CommandId) -> &CommandInfo {
        &self.commands[id.index()]
    }

    /// How many of its army's commands are listed before this one.
    pub fn rank_of(&self, id: CommandId) -> usize {
        self.commands[..id.index()].iter().filter(|other| other.army == self.command(id).army).count()
    }

    pub fn army_named(&self, name: &str) -> Option<Army> {
        let exactly = Army::BOTH.into_iter().find(|&army| self.armies[army].name == name);
        let in_any_case = |&army: &Army| self.armies[army].name.to_lowercase() == name.to_lowercase();
        exactly.or_else(|| Army::BOTH.into_iter().find(in_any_case))
    }
}

/// The author's own map, and where it lies.
pub struct MapPicture {
    pub scan: Arc<Scan>,
    /// Before it is turned.
    pub bounds: Bounds,
    /// Clockwise, about its south-west corner.
    pub turn: Degrees,
    pub tracing: bool,
}

#[derive(Clone, Copy)]
pub struct Clock {
    /// In minutes after midnight.
    pub start: u32,
    pub turn_minutes: u32,
}

impl Clock {
    /// The hour and minute at which a turn starts.
    pub fn at(self, turn: u16) -> (u32, u32) {
        let minutes = self.start + self.turn_minutes * u32::from(turn.saturating_sub(1));
        (minutes / 60 % 24, minutes % 60)
    }
}

pub struct Area {
    pub key: String,
    pub name: Option<String>,
    pub kind: AreaKind,
    /// Empty for a river, which has a course instead.
    pub outline: Ring,
    pub region: Region,
    pub downhill: Option<Bearing>,
    pub course: Option<Course>,
}

pub struct Course {
    pub line: Line,
    pub width: Inches,
    pub min_fords: u16,
    pub fordable: bool,
}

impl Area {
    /// The area's going, where no marker replaces it.
    pub fn going(&self, rules: &Rules) -> Going {
        let fordable = self.course.as_ref().is_some_and(|course| course.fordable);
        if fordable { Going::Ford } else { rules.ground.of(self.kind).going }
    }

    /// Which way a slope falls at a point. The very top of a hill has no such way.
    pub fn downhill_at(&self, point: Point) -> Option<Bearing> {
        self.downhill.or_else(|| (point - self.outline.centroid()).try_normalize().map(Bearing::of))
    }

    /// Whether `first` is on this slope, and higher up it than `second`.
    pub fn is_higher(&self, first: Point, second: Point) -> bool {
        let drop = |point: Point| match self.downhill {
            Some(downhill) => point.dot(downhill.direction()),
            None => point.distance(self.outline.centroid()),
        };
        self.region.collider().contains(first) && drop(first) + Inches::SLACK.0 < drop(second)
    }
}

pub struct Road {
    pub name: Option<String>,
    pub style: super::RoadStyle,
    pub line: Line,
    pub region: Region,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrossingKind {
    Bridge,
    Ford,
}

#[derive(Component, Clone)]
pub struct Crossing {
    pub name: Option<String>,
    pub kind: CrossingKind,
    pub river: AreaId,
    /// The crossing itself, from bank to bank, facing the way over.
    pub deck: Base,
}

pub struct PlacedWorks {
    pub name: Option<String>,
    pub works: Works,
    pub region: Region,
}

pub struct MarkerSite {
    pub key: String,
    pub at: Point,
    pub ground: MarkerGround,
    /// None in the open.
    pub area: Option<AreaId>,
    pub region: Region,
}

pub struct ObjectiveSite {
    pub name: String,
    pub at: Point,
    pub points: u32,
    pub held_by: Option<Army>,
}

pub struct ArmyInfo {
    pub name: String,
    pub colour: Colour,
    pub uniform: Uniform,
    pub flag: Flag,
    pub wins_with: Option<u32>,
    pub ferocious: bool,
}

pub struct CommandInfo {
    pub name: String,
    /// A letter or two that marks its pieces.
    pub initials: String,
    pub army: Army,
    pub rating: u8,
    pub tags: Vec<String>,
}
