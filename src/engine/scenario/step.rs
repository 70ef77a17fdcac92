//! The steps of a script.

use serde::{Deserialize, Serialize};

use crate::engine::{
    geometry::Point,
    rules::{Bearing, Formation, Inches, State, Switch, is_default},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Step {
    Dice(Vec<i64>),
    Move {
        unit: String,
        to: Point,
        #[serde(default, skip_serializing_if = "is_default")]
        via: Vec<Point>,
        facing: Option<Bearing>,
        #[serde(default, skip_serializing_if = "is_default")]
        keep_facing: bool,
    },
    Attack {
        unit: String,
        target: String,
    },
    /// By the cheapest legal way, it ends square behind that friend and touching its rear.
    Support {
        unit: String,
        friend: String,
    },
    Fight {
        unit: String,
        rounds: Option<u16>,
    },
    BreakOff {
        unit: String,
    },
    Entrench {
        unit: String,
    },
    Rally {
        unit: String,
    },
    Shoot {
        unit: String,
        target: String,
    },
    Form {
        unit: String,
        formation: Formation,
    },
    TurnWorks {
        marker: String,
        facing: Bearing,
    },
    Overrule {
        unit: String,
        set: Amendment,
    },
    Choose(Choice),
    Concede(String),
    /// Begins that turn, for the clauses that ask which it is.
    Turn(u16),
    /// A brigade rolls on the maneuver table, and has that much of a move until it rolls again.
    Maneuver {
        unit: String,
    },
    /// Applies the clauses for the end of a turn, and begins the next.
    EndTurn,
    With(Switch),
    Without(Switch),
    Marker {
        id: String,
        number: i64,
    },
    Chapter(String),
    /// Words over the table, with bars for any odds or for a study.
    Card {
        title: String,
        #[serde(default, skip_serializing_if = "is_default")]
        lines: Vec<String>,
        #[serde(default, skip_serializing_if = "is_default")]
        bars: Vec<Bar>,
    },
    Rewind,
    Say(String),
    Speak {
        text: String,
        clip: String,
    },
    Pause(f64),
    At(f64),
    Look {
        at: Point,
        width: Inches,
    },
    Arrow {
        from: Point,
        to: Point,
    },
    Ring {
        at: Point,
    },
    Compare(Switch),
    ShowAs(String),
    ShowAll,
}

/// One chance on a card, without a rule and with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bar {
    pub label: String,
    pub without: f64,
    pub with: f64,
    /// The least and the most that each of the two is likely to be.
    pub intervals: Option<[[f64; 2]; 2]>,
}

/// A script's answer to the umpire's question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    Recoil,
    PressOn,
    Roll,
    Link,
    Support,
    Breakthrough,
    /// Picks one of several units that could step in, or fight next.
    Unit(String),
    Decline,
}

/// What the players agree is so of a piece, whatever the rules say. The rest of it stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Amendment {
    pub at: Option<Point>,
    pub facing: Option<Bearing>,
    pub state: Option<State>,
    pub stands: Option<u8>,
    pub improved: Option<bool>,
    pub immobilized: Option<bool>,
    pub disordered: Option<bool>,
    pub silenced: Option<bool>,
    pub low_on_ammunition: Option<bool>,
}

impl Step {
    pub fn caption(&self) -> Option<&str> {
        match self {
            Self::Say(text) | Self::Speak { text, .. } => Some(text),
            _ => None,
        }
    }

    pub fn switch(&self) -> Option<&Switch> {
        if let Self::With(switch) | Self::Without(switch) | Self::Compare(switch) = self { Some(switch) } else { None }
    }

    /// The pieces that it names, each with the field that names it.
    pub fn pieces(&self) -> Vec<(&'static str, &str)> {
        match self {
            Self::Attack { unit, target } | Self::Shoot { unit, target } => vec![("unit", unit), ("target", target)],
            Self::Support { unit, friend } => vec![("unit", unit), ("friend", friend)],
            Self::Move { unit, .. }
            | Self::Fight { unit, .. }
            | Self::BreakOff { unit }
            | Self::Entrench { unit }
            | Self::Rally { unit }
            | Self::Maneuver { unit }
            | Self::Form { unit, .. }
            | Self::Overrule { unit, .. }
            | Self::Choose(Choice::Unit(unit)) => vec![("unit", unit)],
            _ => Vec::new(),
        }
    }

    pub fn pieces_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Attack { unit, target } | Self::Shoot { unit, target } | Self::Support { unit, friend: target } => {
                vec![unit, target]
            }
            Self::Move { unit, .. }
            | Self::Fight { unit, .. }
            | Self::BreakOff { unit }
            | Self::Entrench { unit }
            | Self::Rally { unit }
            | Self::Maneuver { unit }
            | Self::Form { unit, .. }
            | Self::Overrule { unit, .. }
            | Self::Choose(Choice::Unit(unit)) => vec![unit],
            _ => Vec::new(),
        }
    }

    /// Whether playing it copies the game so far.
    pub fn branches(&self) -> bool {
        matches!(self, Self::Rewind | Self::Compare(_))
    }

    /// Whether it changes only what is seen and heard, and goes by without closing a question.
    pub fn is_for_show(&self) -> bool {
        matches!(
            self,
            Self::Say(_)
                | Self::Speak { .. }
                | Self::At(_)
                | Self::Card { .. }
                | Self::Pause(_)
                | Self::Look { .. }
                | Self::Arrow { .. }
                | Self::Ring { .. }
                | Self::ShowAs(_)
                | Self::ShowAll
        )
    }
}
