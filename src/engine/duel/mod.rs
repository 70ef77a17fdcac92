//! One attack or one fire, set on a small table of its own so that the umpire's own odds and dice decide it.

mod arranging;
mod odds;
mod search;
mod table;
#[cfg(test)]
mod tests;

pub use self::{
    odds::DuelOdds,
    search::{SLIGHT, telling_duel, variations},
    table::{IDS, terrain_of},
};
use crate::engine::{
    rules::{
        Arm, Formation, Inches, MarkerGround, Quality, RuleSet, Side, State,
        clause::{GroundKind, Who},
    },
    scenario::TerrainKind,
};
use serde::{Deserialize, Serialize};

/// It has a field for each thing that a clause can test before the dice fall.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Duel {
    pub rule_set: RuleSet,
    /// The attacker fires from this far, and does not close.
    pub fires_from: Option<Inches>,
    pub troops: [DuelTroops; 2],
    pub ground: DuelGround,
    /// What the attacker stands in.
    pub attackers_ground: GroundKind,
    pub in_the_flank: bool,
    /// Zero for no turn in particular.
    pub turn: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DuelTroops {
    pub arm: Arm,
    pub quality: Quality,
    pub state: State,
    /// In Brigades, before any losses.
    pub stands: u8,
    /// None for the usual one.
    pub formation: Option<Formation>,
    pub dismounted: bool,
    pub disordered: bool,
    pub supported: bool,
    pub moved: bool,
    pub fired: bool,
    pub pressed_on: bool,
    /// This is not its first time.
    pub seasoned: bool,
    pub tags: Vec<String>,
    /// Empty for the usual name.
    pub army: String,
    /// Of its command, if it has one.
    pub rating: Option<u8>,
    pub neighbours: Vec<Neighbour>,
}

/// A piece that stands beside one of the two as they fight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Neighbour {
    pub who: Who,
    pub gap: Inches,
    pub arm: Arm,
    pub quality: Quality,
    pub spent: bool,
    pub rating: u8,
    pub tags: Vec<String>,
}

/// What the defender holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum DuelGround {
    Open,
    Improved,
    Terrain(TerrainKind),
    /// A marker of that number, which both armies know.
    Find(MarkerGround, u8),
}

impl Default for DuelTroops {
    fn default() -> Self {
        Self {
            arm: Arm::Infantry,
            quality: Quality::Regular,
            state: State::Fresh,
            stands: 6,
            formation: None,
            dismounted: false,
            disordered: false,
            supported: false,
            moved: false,
            fired: false,
            pressed_on: false,
            seasoned: false,
            tags: Vec::new(),
            army: String::new(),
            rating: None,
            neighbours: Vec::new(),
        }
    }
}

impl Neighbour {
    pub fn new(who: Who, gap: Inches) -> Self {
        Self { who, gap, arm: Arm::Infantry, quality: Quality::Regular, spent: false, rating: 3, tags: Vec::new() }
    }
}

impl DuelGround {
    /// Open ground, to measure by, and then each kind.
    const FORTIFICATIONS: [Self; 5] = [
        Self::Open,
        Self::Terrain(TerrainKind::Fort),
        Self::Improved,
        Self::Terrain(TerrainKind::Breastworks),
        Self::Terrain(TerrainKind::Trenches),
    ];
    pub const OTHERS: [Self; 5] = [
        Self::Terrain(TerrainKind::Wood),
        Self::Terrain(TerrainKind::Town),
        Self::Terrain(TerrainKind::Slope),
        Self::Terrain(TerrainKind::Field),
        Self::Terrain(TerrainKind::Ford),
    ];

    pub fn name(self) -> String {
        match self {
            Self::Open => "Open ground".to_owned(),
            Self::Improved => "Improved Position".to_owned(),
            Self::Terrain(kind) => kind.name(),
            Self::Find(ground, number) => format!("{ground:?} marker {number}"),
        }
    }
}

impl Duel {
    /// A range at which fire is sure to tell, in either rule set.
    pub const USUAL_RANGE: Inches = Inches(3.0);

    /// Regular infantry on both sides, face to face in the open.
    pub fn plain(rule_set: RuleSet) -> Self {
        Self {
            rule_set,
            fires_from: None,
            troops: Default::default(),
            ground: DuelGround::Open,
            attackers_ground: GroundKind::Open,
            in_the_flank: false,
            turn: 0,
        }
    }

    pub fn name(&self) -> String {
        let [attacker, defender] = Side::BOTH.map(|side| self.name_of(side));
        format!(
            "{attacker} {} {defender}: {}",
            if self.fires_from.is_some() { "firing on" } else { "against" },
            self.ground.name()
        )
    }

    pub fn name_of(&self, side: Side) -> String {
        let DuelTroops { arm, quality, state, disordered, .. } = self.troops[side];
        let state = if state == State::Fresh { String::new() } else { format!("{} ", state.name()) };
        let disordered = if disordered { "Disordered " } else { "" };
        format!("{state}{disordered}{} {}", quality.name(), arm.name().to_lowercase())
    }

    /// Only Blocks has Improved Positions.
    pub fn fortifications(&self) -> impl Iterator<Item = DuelGround> + use<> {
        let is_of_blocks = self.rule_set == RuleSet::Blocks;
        DuelGround::FORTIFICATIONS.into_iter().filter(move |&it| it != DuelGround::Improved || is_of_blocks)
    }

    /// The formations that a side may be given, the usual one first.
    pub fn formations(&self, side: Side) -> &'static [Formation] {
        match (self.rule_set, self.troops[side].arm.is_artillery()) {
            (RuleSet::Blocks, _) => &[Formation::Line, Formation::Column],
            (RuleSet::Brigades, true) => &[Formation::Unlimbered, Formation::Limbered],
            (RuleSet::Brigades, false) => &[Formation::Line, Formation::DoubleLine, Formation::Column],
        }
    }

    /// The nearest fight that its rule set has.
    pub fn made_possible(mut self) -> Self {
        let is_of_blocks = self.rule_set == RuleSet::Blocks;
        for side in Side::BOTH {
            self.troops[side].arm = if self.troops[side].arm == Arm::Baggage && !is_of_blocks {
                Arm::Infantry
            } else {
                self.troops[side].arm
            };
            let (formations, troops) = (self.formations(side), &mut self.troops[side]);
            troops.formation = troops.formation.filter(|it| formations[1..].contains(it));
            troops.dismounted &= !is_of_blocks && troops.arm == Arm::Cavalry;
            troops.disordered &= !is_of_blocks && !troops.arm.is_artillery();
            troops.state = match troops.state {
                State::Worn if is_of_blocks => State::Spent,
                State::Spent if !is_of_blocks && troops.arm.is_artillery() => State::Worn,
                State::Eliminated => State::Fresh,
                state => state,
            };
        }
        if self.ground == DuelGround::Improved && !is_of_blocks {
            self.ground = DuelGround::Terrain(TerrainKind::Breastworks);
        }
        self
    }
}
