//! A scenario that has passed its checks.

use std::sync::Arc;

use bevy::ecs::component::Component;
use serde::{Deserialize, Serialize};

use super::{AreaId, Army, CommandId, Passage, PieceId, Scenario, Setting, check};
use crate::{
    geometry::{Base, Collider, Leg, Route},
    rules::{AreaKind, Arm, Formation, Quality, Rules, Switch},
    text::{Faults, Flaws, Megabytes, Source},
};

pub struct Battle {
    pub scenario: Scenario,
    pub setting: Arc<Setting>,
    /// The HQs and then the units, in the scenario's order.
    pub recruits: Vec<Recruit>,
}

/// A piece as the scenario lists it.
pub struct Recruit {
    pub id: PieceId,
    pub key: String,
    pub army: Army,
    /// None for an HQ.
    pub identity: Option<Identity>,
    pub leads: Option<CommandId>,
    pub base: Base,
    pub arrives: u16,
    pub formation: Formation,
    pub spent: bool,
    pub improved: bool,
    /// Zero for a block or an HQ.
    pub stands: u8,
    pub dismounted: bool,
}

/// What a blank block hides.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    /// Its id in the scenario.
    pub key: String,
    pub name: String,
    pub arm: Arm,
    pub quality: Quality,
    pub command: Option<CommandId>,
    /// A battery of light guns.
    #[serde(default)]
    pub light: bool,
}

/// The players' changes to a scenario's house rules.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub with: Vec<Switch>,
    pub without: Vec<Switch>,
}

impl Overrides {
    /// Those switches and no others, whatever the scenario says.
    pub fn exactly(switches: &[Switch]) -> Self {
        let (with, without) = Switch::ALL.into_iter().partition(|switch| switches.contains(switch));
        Self { with, without }
    }

    fn rules(&self, scenario: &Scenario) -> Rules {
        let on = scenario.house_rules.iter().chain(&self.with).copied();
        Rules::with(on.filter(|switch| !self.without.contains(switch)))
    }
}

impl Battle {
    pub const LIMIT: Megabytes = Megabytes(16);

    /// Reads a scenario, and reports all its faults together.
    pub fn read(source: &Source, overrides: &Overrides) -> Result<(Self, Rules), Faults> {
        source.require_at_most(Self::LIMIT, "a scenario")?;
        let scenario: Scenario = source.parse(Scenario::FORMAT)?;
        let rules = overrides.rules(&scenario);
        let battle = Self::check(scenario, &rules).map_err(|flaws| source.trace(flaws))?;
        Ok((battle, rules))
    }

    pub fn check(scenario: Scenario, rules: &Rules) -> Result<Self, Flaws> {
        let (battle, mut flaws) = check::assemble(scenario, rules)?;
        check::set_up(&battle, rules, &mut flaws);
        check::script(&battle, &mut flaws);
        flaws.or(battle)
    }

    /// For a game already dealt, whose set-up is not judged again.
    pub fn reassemble(scenario: Scenario, rules: &Rules) -> Result<Self, Flaws> {
        check::assemble(scenario, rules).and_then(|(battle, flaws)| flaws.or(battle))
    }

    pub fn piece_named(&self, key: &str) -> Option<PieceId> {
        // A unit comes first, should a command share its id.
        self.recruits.iter().rev().find(|recruit| recruit.key == key).map(|recruit| recruit.id)
    }

    /// Whether a listed unit stands on this ground, which belongs to `area` if it has one.
    pub(super) fn stands_on(&self, recruit: &Recruit, ground: &Collider, area: Option<AreaId>) -> bool {
        let core = recruit.base.core();
        if recruit.identity.is_none() || !core.overlaps(ground) {
            return false;
        }
        let in_place = Route::from(Leg::slide(core.pose, core.pose.at));
        let roads = self.setting.roads.iter().map(|road| road.region.collider());
        let roads = matches!(recruit.formation, Formation::Column | Formation::Limbered).then_some(roads);
        let is_water = area.is_some_and(|area| self.setting.area(area).kind == AreaKind::River);
        !Passage::new(&in_place, core.size, roads, self.setting.crossings.iter())
            .feels(ground, area, is_water)
            .is_empty()
    }
}
