//! The modifiers and hits of Blocks in words.

use super::{capitalised, counted};
use crate::engine::rules::{
    AreaKind, CoverFrom,
    blocks::{Cause, Combat, Fate, Fighter, Hit, Notch},
};

pub fn cause(cause: Cause) -> String {
    match cause {
        Cause::Cover(CoverFrom::Area(AreaKind::Slope)) => "Cover from the slope".to_owned(),
        Cause::Cover(CoverFrom::Area(kind)) => format!("Cover in the {}", kind.name()),
        Cause::Cover(CoverFrom::Feature(feature)) => format!("Cover from {}", feature.name()),
        Cause::Cover(CoverFrom::Crossing) => "Attacking across water".to_owned(),
        Cause::Cover(CoverFrom::Fortification(kind)) => format!("Cover from the {}", kind.name()),
        Cause::Flanking => "Striking a flank".to_owned(),
        Cause::Flanked => "Fighting while flanked".to_owned(),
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

/// What will soften or sharpen the next hits on a block: each cause, and its effect.
pub fn resilience(fighter: &Fighter, combat: &Combat) -> Vec<(String, String)> {
    let (nerve, tally, quality) = (combat.nerve(fighter.quality), fighter.tally, fighter.quality.name().to_owned());
    let shelter = fighter.shelter.map(|shelter| {
        let absorbs = fighter.absorbs();
        let effects =
            [(absorbs > 0).then(|| format!("absorbs {absorbs}")), shelter.ignores_retreat.then(|| "no retreat".into())];
        (capitalised(shelter.kind.name()), effects.into_iter().flatten().collect::<Vec<_>>().join(", "))
    });
    let shrugs = nerve.hits_ignored.saturating_sub(tally.shrugged);
    let elite = (shrugs > 0).then(|| (quality.clone(), format!("ignores {}", counted(shrugs, "hit"))));
    let counts = nerve.first_hit_counts;
    let militia = (counts > 1 && !tally.bloodied).then(|| (quality, format!("first hit counts as {counts}")));
    [shelter, elite, militia].into_iter().flatten().collect()
}
