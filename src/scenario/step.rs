//! The steps of a script.

use serde::{Deserialize, Serialize};

use crate::{
    geometry::Point,
    rules::{Bearing, Formation, Inches, Switch},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Step {
    Dice(Vec<i64>),
    Move {
        unit: String,
        to: Point,
        #[serde(default)]
        via: Vec<Point>,
        facing: Option<Bearing>,
        #[serde(default)]
        keep_facing: bool,
    },
    Attack {
        unit: String,
        target: String,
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
    Choose(Choice),
    Concede(String),
    With(Switch),
    Without(Switch),
    Marker {
        id: String,
        number: i64,
    },
    Chapter(String),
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

/// A script's answer to the umpire's question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    Recoil,
    PressOn,
    Roll,
    Link,
    Support,
    Breakthrough,
}

impl Step {
    pub fn caption(&self) -> Option<&str> {
        match self {
            Self::Say(text) | Self::Speak { text, .. } => Some(text),
            _ => None,
        }
    }

    /// The pieces that it names, each with the field that names it.
    pub fn pieces(&self) -> Vec<(&'static str, &str)> {
        match self {
            Self::Attack { unit, target } | Self::Shoot { unit, target } => vec![("unit", unit), ("target", target)],
            Self::Move { unit, .. }
            | Self::Fight { unit, .. }
            | Self::BreakOff { unit }
            | Self::Entrench { unit }
            | Self::Rally { unit }
            | Self::Form { unit, .. } => vec![("unit", unit)],
            _ => Vec::new(),
        }
    }
}
