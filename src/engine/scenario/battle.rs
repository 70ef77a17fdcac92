//! A scenario that has passed its checks.

use std::sync::Arc;

use bevy::ecs::component::Component;
use serde::{Deserialize, Serialize};

use super::{AreaId, Army, CommandId, MarkerId, PieceId, RoadUse, Scan, Scenario, Setting, Works, check};
use crate::engine::{
    geometry::{Base, Collider, Leg, Line, Route},
    ron::{Faults, Flaws, Megabytes, Place, Source},
    rules::{AreaKind, Arm, Formation, HouseRule, Quality, Rules, State, Switch},
};

pub struct Battle {
    pub scenario: Scenario,
    pub setting: Arc<Setting>,
    /// The HQs and then the units, in the scenario's order.
    pub listed_pieces: Vec<ListedPiece>,
    pub known: Vec<KnownMarker>,
}

/// A marker that was found before the battle opens.
pub struct KnownMarker {
    pub marker: MarkerId,
    pub known_to: [bool; 2],
    pub works: Option<Works>,
    pub trail: Option<Line>,
}

/// A piece as the scenario lists it.
pub struct ListedPiece {
    pub id: PieceId,
    pub key: String,
    pub army: Army,
    /// None for an HQ.
    pub identity: Option<Identity>,
    pub leads: Option<CommandId>,
    pub base: Base,
    pub arrives: u16,
    pub formation: Formation,
    pub state: State,
    pub improved: bool,
    /// Zero for a block or an HQ.
    pub stands: u8,
    /// The stands that it had before any losses.
    pub mustered: u8,
    pub dismounted: bool,
    pub immobilized: bool,
    pub disordered: bool,
    pub silenced: bool,
    pub low_on_ammunition: bool,
    pub seasoned: bool,
    pub fired: bool,
    pub pressed_on: bool,
}

/// What a blank block hides.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    /// The piece's id in the scenario.
    pub key: String,
    pub name: String,
    pub arm: Arm,
    pub quality: Quality,
    pub command: Option<CommandId>,
    /// A battery of light guns.
    #[serde(default)]
    pub light: bool,
    /// Its own and its command's, and any that clauses have given it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
}

/// The players' changes to a scenario's house rules.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub with: Vec<Switch>,
    pub without: Vec<Switch>,
}

impl Overrides {
    /// Those switches and no others, for a scenario that lists these.
    pub fn exactly(switches: &[Switch], listed: &[Switch]) -> Self {
        Self { with: switches.to_vec(), without: listed.iter().filter(|it| !switches.contains(it)).cloned().collect() }
    }

    pub fn set(&mut self, switch: &Switch, on: bool) {
        self.without.retain(|other| other != switch);
        (if on { &mut self.with } else { &mut self.without }).push(switch.clone());
    }

    /// The rules in force for a scenario that lists these switches.
    pub fn rules(&self, listed: &[Switch]) -> Rules {
        let on = listed.iter().chain(&self.with).cloned();
        Rules::with(on.filter(|switch| !self.without.contains(switch)))
    }
}

impl Scenario {
    pub fn parse(source: &Source) -> Result<Self, Faults> {
        source.require_at_most(Battle::LIMIT, "a scenario")?;
        if HouseRule::is_in(source) {
            return Err(Faults::whole(&source.name, "this is a house rule. Give it to a battle with --with"));
        }
        let mut scenario: Self = source.parse_within(Self::FORMAT, Self::quota)?;
        let read = scenario.limits().or(()).and_then(|()| scenario.read_rule_files(source).or(()));
        read.map(|()| scenario).map_err(|flaws| source.trace(flaws))
    }

    /// The picture that is its map, if it has one, from the folder of the file that holds it.
    pub fn map_beside(&self, source: &Source) -> Result<Option<Arc<Scan>>, String> {
        let kept = self.picture.as_ref().filter(|picture| !picture.tracing);
        kept.map(|picture| Scan::beside(source, &picture.file)).transpose()
    }
}

impl Battle {
    pub const LIMIT: Megabytes = Megabytes(16);

    /// Reads a scenario, and reports all its faults together.
    pub fn read(source: &Source, overrides: &Overrides) -> Result<(Self, Rules), Faults> {
        let scenario = Scenario::parse(source)?;
        let (rules, scan) = (overrides.rules(&scenario.house_rules), scenario.map_beside(source));
        let checked =
            Self::survey(scenario, &rules, scan.clone().unwrap_or_default()).and_then(|(battle, mut flaws)| {
                if let Err(cause) = scan {
                    flaws.add(Place::of("picture").then("file"), cause);
                }
                flaws.or(battle)
            });
        Ok((checked.map_err(|flaws| source.trace(flaws))?, rules))
    }

    /// As much of a battle as can be built, and all that is wrong with it. Nothing can be built past the limits.
    pub fn survey(scenario: Scenario, rules: &Rules, scan: Option<Arc<Scan>>) -> Result<(Self, Flaws), Flaws> {
        let (battle, mut flaws) = check::assemble(scenario, rules, scan)?;
        check::set_up(&battle, rules, &mut flaws);
        check::script(&battle, &mut flaws);
        Ok((battle, flaws))
    }

    /// Rebuilds the battle of a game already dealt, whose set-up is not judged again.
    pub fn reassemble(scenario: Scenario, rules: &Rules, scan: Option<Arc<Scan>>) -> Result<Self, Flaws> {
        check::assemble(scenario, rules, scan).and_then(|(battle, flaws)| flaws.or(battle))
    }

    pub fn listed_piece(&self, id: PieceId) -> Option<&ListedPiece> {
        self.listed_pieces.iter().find(|listed_piece| listed_piece.id == id)
    }

    pub fn piece_named(&self, key: &str) -> Option<PieceId> {
        // A unit comes first, should a command share its id.
        self.listed_pieces.iter().rev().find(|listed_piece| listed_piece.key == key).map(|listed_piece| listed_piece.id)
    }

    /// Whether a listed unit stands on this ground, which belongs to `area` if it has one.
    /// One that is stuck fast may be anywhere.
    pub(super) fn stands_on(&self, listed_piece: &ListedPiece, ground: &Collider, area: Option<AreaId>) -> bool {
        let core = listed_piece.base.core();
        if listed_piece.identity.is_none() || listed_piece.immobilized || !core.overlaps(ground) {
            return false;
        }
        let in_place = Route::from(Leg::slide(core.pose, core.pose.at));
        let roads = self.setting.roads.iter().map(|road| road.region.collider());
        let roads = matches!(listed_piece.formation, Formation::Column | Formation::Limbered).then_some(roads);
        let is_water = area.is_some_and(|area| self.setting.area(area).kind == AreaKind::River);
        !RoadUse::new(&in_place, core.size, roads, self.setting.crossings.iter())
            .feels(ground, area, is_water)
            .is_empty()
    }
}
