//! Clauses: the parts of a house rule that say when. `docs/house-rules.md` teaches them.

mod book;
mod check;
mod conflict;
mod effect;
mod in_force;
pub mod vocabulary;

use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

pub(super) use self::book::ClauseCache;
pub use self::{
    book::NamedClause,
    check::MOST_CLAUSES,
    effect::{CombatResult, Effect, Keep, NewState},
    in_force::Effects,
};
use super::{AreaKind, Arm, Formation, Inches, Quality, Side, State};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clause {
    /// Without one, it goes by its rule's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub when: When,
    #[serde(default, skip_serializing_if = "Tests::is_empty")]
    pub unit: Tests,
    #[serde(default, skip_serializing_if = "Tests::is_empty")]
    pub foe: Tests,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub turns: Vec<u16>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub except_turns: Vec<u16>,
    /// The most that the unit and its foe may be apart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<Inches>,
    /// The least that one die must show.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub roll: Option<u8>,
    pub then: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray, EnumCount)]
pub enum When {
    Fight,
    Fire,
    UnderFire,
    Move,
    Attack,
    Rally,
    Entrench,
    Maneuver,
    /// The unit is an HQ or a leader, whose help or range is being worked out.
    Lead,
    AfterMove,
    AfterFire,
    AfterFight,
    TurnEnd,
}

/// All that are given must hold, and a list means any of its items.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tests {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arm: Vec<Arm>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub quality: Vec<Quality>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub state: Vec<State>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub formation: Vec<Formation>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub army: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tag: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ground: Vec<GroundKind>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub enters: Vec<GroundKind>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub role: Vec<Role>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flanked: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fortified: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cover: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disordered: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub supported: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moved: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fired: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pressed_on: Option<bool>,
    /// It has at least so many.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stands: Option<u8>,
    /// It is, or is under, a leader who is rated at least so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub near: Vec<Near>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub first: Vec<First>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub went: Vec<Direction>,
    /// It ends its move at least so far from where it began.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<Inches>,
    /// It takes at least so many hits, or loses so many stands, from one roll.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hits: Option<u8>,
    /// What it has just suffered.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub result: Vec<CombatResult>,
    /// One of its dice shows one of these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rolled: Vec<u8>,
    /// More of its dice show the first face than the second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rolled_more: Option<(u8, u8)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not: Option<Box<Tests>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub any: Vec<Tests>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Near {
    pub who: Who,
    pub within: Inches,
    #[serde(default, skip_serializing_if = "Tests::is_empty")]
    pub is: Tests,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum Who {
    Leader,
    Friend,
    Enemy,
}

/// A kind of area, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
pub enum GroundKind {
    Open,
    Field,
    Wood,
    Slope,
    Town,
    Fort,
    River,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Attacking,
    Defending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum First {
    Round,
    Time,
}

/// The way that a move goes, by the facing with which it began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    Forward,
    Sideways,
    Back,
}

impl Clause {
    pub fn new(when: When, then: Vec<Effect>) -> Self {
        let (unit, foe, turns, except_turns) = Default::default();
        Self { name: None, when, unit, foe, turns, except_turns, within: None, roll: None, then }
    }

    pub fn holds_in_turn(&self, turn: u16) -> bool {
        (self.turns.is_empty() || self.turns.contains(&turn)) && !self.except_turns.contains(&turn)
    }

    /// Every group of tests in it, however deep.
    pub fn groups(&self) -> Vec<&Tests> {
        [self.unit.groups(), self.foe.groups()].concat()
    }

    /// The tags that it tests, gives or takes.
    pub fn tags(&self) -> impl Iterator<Item = &String> {
        let tested = self.groups().into_iter().flat_map(|tests| &tests.tag);
        tested.chain(self.then.iter().filter_map(|effect| match effect.on_whoever() {
            Effect::Tag(tag) | Effect::Untag(tag) => Some(tag),
            _ => None,
        }))
    }
}

impl When {
    pub fn has_foe(self) -> bool {
        matches!(self, Self::Fight | Self::Fire | Self::UnderFire | Self::Attack | Self::AfterFire | Self::AfterFight)
    }

    /// Whether it comes once a result has been applied, so that its effects cannot alter any odds.
    pub fn is_afterwards(self) -> bool {
        matches!(self, Self::AfterMove | Self::AfterFire | Self::AfterFight | Self::TurnEnd)
    }
}

impl Tests {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// This group and every group within it.
    pub fn groups(&self) -> Vec<&Self> {
        let inner = self.not.as_deref().into_iter().chain(&self.any).chain(self.near.iter().map(|near| &near.is));
        [self].into_iter().chain(inner.flat_map(Self::groups)).collect()
    }

    /// Whether the piece itself, and not a neighbour, is put to such a test.
    pub fn asks(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.not.as_deref().into_iter().chain(&self.any).any(|inner| inner.asks(test))
    }
}

impl GroundKind {
    pub fn of(area: AreaKind) -> Self {
        match area {
            AreaKind::Field => Self::Field,
            AreaKind::Wood => Self::Wood,
            AreaKind::Slope => Self::Slope,
            AreaKind::Town => Self::Town,
            AreaKind::Fort => Self::Fort,
            AreaKind::River => Self::River,
        }
    }
}

impl Role {
    pub fn side(self) -> Side {
        if self == Self::Attacking { Side::Attacker } else { Side::Defender }
    }
}

/// Names and tags match in any letter case, and whatever spaces are round them.
pub fn is_same_name(one: &str, other: &str) -> bool {
    one.trim().chars().flat_map(char::to_lowercase).eq(other.trim().chars().flat_map(char::to_lowercase))
}
