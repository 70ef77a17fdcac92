//! Modifiers and hits in words.

use crate::rules::{
    AreaKind,
    blocks::{Cause, CoverFrom, Fate, Hit, Notch},
};

/// With a proper minus sign.
pub fn signed(value: i8) -> String {
    format!("{}{}", if value < 0 { '−' } else { '+' }, value.unsigned_abs())
}

pub fn cause(cause: Cause) -> String {
    match cause {
        Cause::Cover(CoverFrom::Area(AreaKind::Slope)) => "Cover from the slope".to_owned(),
        Cause::Cover(CoverFrom::Area(kind)) => format!("Cover in the {}", kind.name()),
        Cause::Cover(CoverFrom::Feature(feature)) => format!("Cover from {}", feature.name()),
        Cause::Cover(CoverFrom::Crossing) => "Attacking across water".to_owned(),
        Cause::Cover(CoverFrom::Fortification(kind)) => format!("Cover from the {}", kind.name()),
        Cause::Flanking => "Has the enemy's flank".to_owned(),
        Cause::Flanked => "Flanked".to_owned(),
        Cause::CavalryOnFreshInfantry => "Cavalry on fresh infantry".to_owned(),
        Cause::CavalryOnSpentInfantry => "Cavalry on spent infantry".to_owned(),
        Cause::PressedOn => "Came through a ditch".to_owned(),
    }
}

/// What became of a hit, such as "absorbed by the fort".
pub fn hit(hit: Hit) -> String {
    match hit {
        Hit::Absorbed(kind) => format!("absorbed by the {}", kind.name()),
        Hit::Shrugged => "ignored by Elite".to_owned(),
        Hit::Lost => "lost".to_owned(),
        Hit::Taken { to, doubled } => {
            let step = match to {
                Notch::Fresh | Notch::Spent => "spent",
                Notch::Retreat => "retreat",
                Notch::Eliminated => "eliminated",
            };
            if doubled { format!("doubled on Militia, {step}") } else { step.to_owned() }
        }
    }
}

pub fn fate(fate: Fate) -> &'static str {
    match fate {
        Fate::Unharmed => "Unharmed",
        Fate::Spent => "Spent",
        Fate::Holds => "Holds on",
        Fate::Retreats => "Retreats",
        Fate::Eliminated => "Eliminated",
    }
}
